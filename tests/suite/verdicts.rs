//! `ofv check` says what really happens, over a family of programs, flaws and environments.

use ofverbs_tests::{MPI_WITH_PLUGIN, is_soak, site};
use serde_json::Value;

/// Each way to reach XRC, and the start of the command that links such a program.
const KINDS: [(&str, &str); 8] = [
    ("old", "gcc main.o user.o -Lofed -libverbs"),
    ("dlsym", "gcc main.o by_dlsym.o"),
    ("weak", "gcc main.o weakly.o -Lofed -libverbs"),
    ("modern", "gcc main.o modern.o -libverbs"),
    ("rebuilt", "ofv build -- gcc main.o user.o -libverbs"),
    ("library", "gcc main.o -L. -lold -Wl,-rpath,$PWD"),
    ("relinked", "ofv build -- gcc main.o -L. -lold -Wl,-rpath,$PWD"),
    ("plugin", "gcc main.o -Lmpi/lib -lmpi -Wl,-rpath,$PWD/mpi/lib"),
];

/// Each oddity: more arguments for the link, and what is done to the program `$P` afterwards.
const ODDITIES: [(&str, &str, &str); 17] = [
    ("none", "", ""),
    ("no_loader", "-Wl,-dynamic-linker,/lib64/ld-absent.so.3", ""),
    ("no_sections", "", "zero $P 40 8 && zero $P 60 4"),
    ("sysv_hash", "-no-pie -Wl,--hash-style=sysv", ""),
    ("huge", "", "truncate -s 1G $P"),
    ("not_executable", "", "chmod -x $P"),
    ("rpath_to_ofed", "-Wl,--disable-new-dtags,-rpath,$PWD/ofed", ""),
    ("rpath_with_lib", "tokens/lib/libtoken.so -Wl,-rpath,'${ORIGIN}/tokens/$LIB'", ""),
    (
        "behind_a_link",
        "tokens/lib/libtoken.so -Wl,-rpath,'$ORIGIN/../tokens/lib'",
        "mv $P tokens && ln -s tokens/$P",
    ),
    ("no_library", "tokens/lib/libtoken.so", ""),
    ("huge_library", "./libhuge.so", ""),
    ("cut_library", "-Lwhole -lcut -Wl,-rpath,$PWD/broken", ""),
    ("junk_library", "-Lwhole -ljunk -Wl,-rpath,$PWD/broken", ""),
    ("no_version", "needs_version.o -Lwhole -lversion -Wl,-rpath,$PWD/broken", ""),
    ("uncalled", "./libuncalled.so", ""),
    ("bound_at_once", "./libnow.so", ""),
    ("no_variable", "./libvariable.so", ""),
];

const ENVIRONMENTS: [&str; 5] = [
    "true",
    "ulimit -v 800000",
    "export LD_LIBRARY_PATH=$PWD/ofed:$LD_LIBRARY_PATH",
    "export LD_BIND_NOW=1",
    "export LD_PRELOAD=$PWD/ofed/libibverbs.so.1:$LD_PRELOAD",
];

const INPUTS: &str = r#"
    gcc -c -fPIC user.c && gcc -shared -o libold.so user.o -Lofed -libverbs
    for way in by_dlsym weakly modern; do gcc -c -D${way^^} -o $way.o user.c; done
    library() { echo "$2" | gcc -shared -fPIC -o $1 -x c - "${@:3}"; }
    mkdir -p broken whole tokens/{lib64,lib/$(gcc -print-multiarch)}
    library libhuge.so 'int data = 1;' && cp libhuge.so whole/libcut.so && cp libhuge.so whole/libjunk.so
    head -c 2000 libhuge.so >broken/libcut.so && echo junk >broken/libjunk.so && truncate -s 1G libhuge.so
    library tokens/lib/libtoken.so '' -Wl,-soname,libtoken.so
    for dir in tokens/lib64 tokens/lib/*/; do cp tokens/lib/libtoken.so $dir; done
    library libuncalled.so 'void absent(void); void f(void) { absent(); }' -Wl,-z,lazy
    library libnow.so 'void absent(void); void f(void) { absent(); }' -Wl,-z,now
    library libvariable.so 'extern int absent; int f(void) { return absent; }'
    library whole/libversion.so 'void f(void) {}' -Wl,--version-script=<(echo 'NEW { f; };')
    library broken/libversion.so 'void f(void) {}' -Wl,--version-script=<(echo 'OLD { f; };')
    echo 'void f(void); void g(void) { f(); }' | gcc -c -o needs_version.o -x c -
"#;

#[test]
fn the_verdict_of_check_is_the_outcome_of_run() {
    let scratch = site();
    scratch.ok(MPI_WITH_PLUGIN);
    scratch.ok(INPUTS);
    let mut script = String::from(
        "ulimit -c 0
         zero() { head -c $3 /dev/zero | dd of=$1 bs=1 seek=$2 conv=notrunc status=none; }
         status() { \"$@\" >/dev/null 2>&1 && echo 0 || echo 1; }\n",
    );
    let mut cases = Vec::new();
    for (k, (kind, link)) in KINDS.iter().enumerate() {
        for (o, (oddity, arguments, afterwards)) in ODDITIES.iter().enumerate() {
            // Outside the soak: each kind as it is, and each oddity in two kinds.
            if !is_soak() && o > 0 && k != 0 && k != 1 + o % (KINDS.len() - 1) {
                continue;
            }
            let program = format!("{kind}-{oddity}");
            script += &format!(
                "P={program}; {link} -o $P -Wl,--no-as-needed,--allow-shlib-undefined {arguments}\n{afterwards}\n"
            );
            for (e, environment) in ENVIRONMENTS.iter().enumerate() {
                if is_soak() || o == 0 || e == 1 || (k == 0 && e == 3) {
                    let n = cases.len();
                    script += &format!(
                        "({environment}; ofv check --json ./$P >{n}.json || true
                          echo $(status ofv run -- ./$P) $(status ./$P) >{n}.outcome)\n"
                    );
                    cases.push(format!("{program} after `{environment}`"));
                }
            }
        }
    }
    scratch.write("family.sh", script);
    scratch.ok("ofv sim -- bash -e family.sh");

    let (mut disagreements, mut outcomes) = (Vec::new(), std::collections::BTreeSet::new());
    for (n, case) in cases.iter().enumerate() {
        let report: Value = serde_json::from_str(&scratch.read(&format!("{n}.json"))).unwrap();
        let command = report["binary"]["command"].as_str().filter(|_| report["working"] == true);
        let predicted = match command {
            None => "1 1\n",
            Some(command) if command.contains("/ofv run -- ") => "0 1\n",
            Some(_) => "0 0\n",
        };
        let outcome = scratch.read(&format!("{n}.outcome"));
        if outcome != predicted {
            disagreements
                .push(format!("{case}: with and without `ofv run` it gives {outcome}{report}"));
        }
        outcomes.insert(outcome);
    }
    assert!(disagreements.is_empty(), "{}", disagreements.join("\n\n"));
    assert_eq!(outcomes.len(), 3, "the family lacks an outcome");
}
