//! What a static library needs. MVAPICH 1 and GASNet install no other kind.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use object::read::archive::ArchiveFile;
use object::read::elf::ElfFile64;
use object::{NativeEndian, Object, ObjectSymbol, ReadCache, archive};

use super::binary::Binary;
use super::experimental;
use super::needs::{Found, Search, Traits};

pub struct Archive {
    /// The functions that only ofverbs has.
    pub shim_symbols: BTreeSet<String>,
    programs: Vec<Found>,
}

impl Archive {
    /// `None` for any other file, and for a library that uses no verbs.
    pub fn read(path: &Path) -> Option<Self> {
        let mut file = File::open(path).ok()?;
        let mut magic = [0; 8];
        file.read_exact(&mut magic).ok().filter(|()| magic == archive::MAGIC)?;
        let headers = ReadCache::new(file.try_clone().ok()?);
        let (mut verbs, mut search) = (BTreeSet::new(), Search::new());
        // One member at a time, since the whole can take gigabytes.
        for member in ArchiveFile::parse(&headers).ok()?.members().map_while(Result::ok) {
            let cache = ReadCache::new(&file);
            let Ok(bytes) = member.data(&cache) else { break };
            let Ok(object) = ElfFile64::<NativeEndian>::parse(bytes) else { continue };
            let names = object.symbols().filter(|symbol| symbol.is_undefined());
            let names = names.filter_map(|symbol| symbol.name().ok());
            let is_verb = |name: &&str| name.starts_with("ibv_") || name.starts_with("ofv_");
            verbs.extend(names.filter(is_verb).map(str::to_owned));
            search.visit(bytes);
        }
        if verbs.is_empty() {
            return None;
        }
        let is_xrc = |name: &String| name.contains("_xrc_");
        let is_rebuilt = verbs.iter().any(|name| name.starts_with("ofv_"));
        let has_legacy_xrc = verbs.iter().any(is_xrc);
        let asks_the_old_way = verbs.iter().any(|name| name.starts_with("ofv_query_port"))
            || (has_legacy_xrc && !is_rebuilt);
        verbs.retain(|name| name.starts_with("ofv_") || is_xrc(name));
        let traits = Traits { has_legacy_xrc, asks_the_old_way, is_rebuilt, ..Traits::default() };
        Some(Self { shim_symbols: verbs, programs: search.finish(traits) })
    }

    /// It has no command of its own.
    pub fn verdict(mut self, path: &Path) -> Binary {
        let rebuilt_with_exp = experimental::rebuilt(self.shim_symbols.iter().map(String::as_str));
        self.shim_symbols.retain(|name| name.contains("_xrc_"));
        Binary {
            path: path.display().to_string(),
            uses_verbs: true,
            legacy_symbols: self.shim_symbols,
            rebuilt_with_exp,
            found: self.programs.into_iter().collect(),
            ..Binary::default()
        }
    }
}
