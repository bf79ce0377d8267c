//! Whether old code is calling. Whatever changes a result needs evidence of that, since old and
//! modern code share processes.
//!
//! All of it goes by `dl_iterate_phdr`, which does not wait for a library's constructor as `dlsym`
//! does, and during which no library can be unloaded.

mod elf;
mod stack;

use std::hash::{DefaultHasher, Hasher};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use ofverbs_abi::age::{self, Age, Imports, Table};
use ofverbs_abi::loaded::{self, Object};
use ofverbs_abi::private::{HAS_OLD_USER, IS_NEAR_MLNX_OFED, OPENER_IMPORTS_VERBS};

use super::borrowed::Context;
use crate::config;
use crate::os::lock::Lock;
use crate::os::stderr;
use elf::Symbols;

/// Whose behaviour a caller expects.
#[derive(Clone, Copy, PartialEq)]
pub enum Era {
    Modern,
    Ofed,
    MlnxOfed,
}

#[derive(Clone, Copy)]
struct Code {
    age: Age,
    imports_query_port: bool,
}

const NO_CODE: Code = Code { age: Age::NoVerbs, imports_query_port: false };

fn is_shim(object: Object) -> bool {
    object.contains((is_shim as *const ()).addr())
}

/// It makes calls for others, whose age counts. MLNX_OFED's own copy may be loaded, and is old.
fn is_librdmacm(object: Object, code: Code) -> bool {
    !code.age.is_old() && loaded::file_name(object.name()).starts_with(b"librdmacm.")
}

/// Each object is examined once. The shim has both of MLNX_OFED's messages itself, and is not.
fn code_in(object: Object) -> Code {
    static KNOWN: Lock<Vec<(u64, Code)>> = Lock::new(Vec::new());

    // An address can be another library's after a `dlclose`. The notes have the build's id.
    let mut identity = DefaultHasher::new();
    identity.write(object.name().to_bytes());
    for header in object.headers() {
        identity.write_u64(header.p_filesz);
        if header.p_type == libc::PT_NOTE {
            identity.write(object.segment(header).unwrap_or_default());
        }
    }
    let identity = identity.finish();
    let known = || KNOWN.lock_or_take_over(None).ok();
    let find = |known: &Vec<(u64, Code)>| {
        known.iter().find(|(its, _)| *its == identity).map(|(_, code)| *code)
    };
    known().and_then(|known| known.read(find)).unwrap_or_else(|| {
        let code = if is_shim(object) { NO_CODE } else { examine(object) };
        if let Some(known) = known() {
            known.change(|known| known.push((identity, code)));
        }
        code
    })
}

fn examine(object: Object) -> Code {
    let mut imports = Imports::default();
    if let Some(symbols) = Symbols::of(object) {
        symbols.imports(&[*b"ibv_", *b"ofv_"], |name| imports.add_name(name));
        symbols.needed_versions().for_each(|version| imports.add_version(version));
    }
    let search = || {
        log!(Debug, "  searching {}", name_of(object));
        let is_constant = |header: &&libc::Elf64_Phdr| {
            header.p_type == libc::PT_LOAD && header.p_flags & libc::PF_W == 0
        };
        let constants = object.headers().iter().filter(is_constant);
        constants.filter_map(|header| age::mark_in(object.segment(header)?)).max()
    };
    Code { age: imports.age(search), imports_query_port: imports.has_query_port }
}

fn name_of(object: Object) -> String {
    match object.name().to_bytes() {
        b"" => "the program".into(),
        name => name.escape_ascii().to_string(),
    }
}

struct Caller {
    code: Code,
    /// An address in it.
    address: usize,
    is_behind_librdmacm: bool,
}

/// The first object on the stack that does not merely pass the call of `verb` on.
///
/// A function that ends with the call may have left the stack already. Its own caller is then found.
fn caller(verb: &[u8]) -> Caller {
    let mut found = Caller { code: NO_CODE, address: 0, is_behind_librdmacm: false };
    let has_looked = stack::walk(|address| {
        let goes_on = loaded::find_object(|object| {
            object.contains(address).then(|| {
                if is_shim(object) {
                    return true;
                }
                let code = code_in(object);
                let is_librdmacm = is_librdmacm(object, code);
                found.is_behind_librdmacm |= is_librdmacm;
                // A profiler wraps the verb under its own name.
                let passes_on = is_librdmacm
                    || !code.age.is_old()
                        && Symbols::of(object).is_some_and(|its| its.defines(verb));
                if !passes_on {
                    (found.code, found.address) = (code, address);
                }
                passes_on
            })
        });
        goes_on.unwrap_or(false)
    });
    if !has_looked {
        // Any old code in the process may be the caller.
        let old = |object: Object| Some(code_in(object)).filter(|code| code.age.is_old());
        found.code = loaded::find_object(old).unwrap_or(NO_CODE);
    }
    found
}

/// Takes note of who opens a context and of what else is loaded. Says whether the context is to
/// get the table of experimental verbs.
pub fn survey(context: Context) -> bool {
    let opener = caller(b"ibv_open_device");
    let (mut ages, mut names, mut openers_name) = (Vec::new(), Vec::new(), String::new());
    loaded::find_object(|object| {
        let code = code_in(object);
        if code.age != Age::NoVerbs && !is_librdmacm(object, code) {
            ages.push(code.age);
            names.push(name_of(object));
        }
        if object.contains(opener.address) {
            openers_name = name_of(object);
        }
        None::<()>
    });
    // librdmacm opens each adapter once, for all the code in the process.
    let age = match opener.code.age {
        age if age == Age::NoVerbs || !opener.is_behind_librdmacm => age,
        _ => Age::Unknown,
    };
    let table = Table::decide(config::exp(), age, &ages);
    explain(table, &names, &openers_name);
    for (sign, holds) in [
        (HAS_OLD_USER, age.is_old()),
        (OPENER_IMPORTS_VERBS, !matches!(age, Age::NoVerbs | Age::Modern)),
        (IS_NEAR_MLNX_OFED, table.is_given() || ages.iter().any(|age| age.is_for_mlnx_ofed())),
    ] {
        context.add_signs(if holds { sign } else { 0 });
    }
    table.is_given()
}

fn explain(table: Table, names: &[String], opener: &str) {
    static HAS_WARNED: AtomicBool = AtomicBool::new(false);

    let name = |index: usize| names.get(index).map_or("", String::as_str);
    let (object, reason) = match table {
        Table::NeededBy(index) => (name(index), "is from MLNX_OFED 3 or 4"),
        Table::AskedFor => (opener, "opens it with OFV_EXP=1"),
        Table::TurnedOff => (opener, "opens it with OFV_EXP=0"),
        Table::NotNeeded => (opener, "opens it, and nothing that is loaded needs them"),
        Table::NotForOpener => (opener, "opens it, and is modern"),
        Table::HarmfulTo(index, _) => (name(index), "is from MLNX_OFED 2"),
    };
    let verdict = if table.is_given() { "gets the" } else { "gets no" };
    log!(Debug, "  the context {verdict} experimental verbs: {object} {reason}");
    if let Table::HarmfulTo(_, Some(needing)) = table
        && !HAS_WARNED.swap(true, Relaxed)
    {
        stderr::line(format_args!(
            "{} gets no experimental verbs, because {object} is from MLNX_OFED 2 and would crash on them. \
             Run the two in separate processes.",
            name(needing)
        ));
    }
}

/// The era of the code that has called `verb`. Where its object does not show that, what the context
/// has been used for decides.
pub fn era(context: Context, verb: &[u8]) -> Era {
    let (age, signs) = (caller(verb).code.age, context.signs());
    if age == Age::Modern || !age.is_old() && signs & HAS_OLD_USER == 0 {
        Era::Modern
    } else if age.is_for_mlnx_ofed() || signs & IS_NEAR_MLNX_OFED != 0 {
        Era::MlnxOfed
    } else {
        Era::Ofed
    }
}

pub fn is_old(context: Context, verb: &[u8]) -> bool {
    era(context, verb) != Era::Modern
}

/// Whether a call of the symbol `ibv_query_port` comes from code that imports it. Today's headers
/// go through the context instead, so such code is old.
pub fn has_imported_query_port(context: Context) -> bool {
    match caller(b"ibv_query_port").code {
        Code { age: Age::Modern, .. } => false,
        // It has looked the verb up, unless a function that ended with the call has left the stack.
        Code { age: Age::NoVerbs, .. } => context.signs() & OPENER_IMPORTS_VERBS != 0,
        Code { age, imports_query_port } => imports_query_port || age.is_old(),
    }
}
