//! Names reach the terminal as text and the shell as they are, and a failure is no verdict.

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;

use ofverbs_tests::{assert_has, site};

use super::report;

const NAMES: [&[u8]; 9] = [
    b"\x1b[2Jcleared",
    b"forged, runs as it is\nline",
    b"ends in a newline\n",
    "c1\u{9b}del\x7fbidi\u{202e}".as_bytes(),
    b"not utf-8 \xff%s\\'",
    b"a=b",
    b"-option",
    b"%1",
    b"$(false) `false` \"*\" 'it' !",
];

#[test]
fn no_name_brings_a_control_character_and_each_command_works() {
    let scratch = site();
    scratch.ok("gcc -shared -fPIC -o libuser.so -DMODERN user.c -libverbs
         gcc -o modern main.o -L. -luser && gcc -o old main.o user.c -Lofed -libverbs
         gcc -shared -fPIC -o odd.so -Wl,-soname,$'lib\\e[8m\\n.so' plain.c
         gcc -o lacking plain.c -Wl,--no-as-needed odd.so");
    let is_text =
        |text: &str| text.chars().all(|letter| matches!(letter, '\n' | ' '..='~' | '\u{fffd}'));
    for name in NAMES {
        let name = OsStr::from_bytes(name);
        std::fs::write(scratch.path("name"), [name.as_bytes(), b"/"].concat()).unwrap();
        let dir = "dir=$(cat name);";
        scratch.ok(format!(
            "{dir} mkdir -p -- \"$dir\"{{bin,lib}} && cp -- libuser.so \"$dir\"lib && cp -- modern \"$dir\"bin
             cp -- old \"$dir\"bin/\"${{dir%/}}\""
        ));
        for program in ["bin/modern", "bin/\"${dir%/}\""] {
            let output = scratch.ok(format!("{dir} ofv check --no-adapter -- \"$dir\"{program}"));
            let command = output.split_once("run it with: ").unwrap().1;
            assert!(is_text(&output), "{output}");
            scratch.write("command", command);
            let shell = if name.as_bytes().ends_with(b"\n") { "bash" } else { "sh" };
            scratch.ok(format!(
                "LD_LIBRARY_PATH=\"/a b:$LD_LIBRARY_PATH\" ofv sim -- {shell} command"
            ));
        }
    }
    for (arguments, status) in
        [(".", 1), ("--json .", 1), ("lacking", 1), ("$'\\e[2J\\nabsent'", 2)]
    {
        let finished = scratch.run(format!("ofv check --no-adapter {arguments}")).expect(status);
        let output = finished.stdout + &finished.stderr;
        assert!(
            is_text(&output) && !output.contains("\nline") && !output.contains("\nabsent"),
            "{output}"
        );
    }
    let missing =
        &report(&scratch, "ofv check --no-adapter lacking", 1)["binary"]["missing_libraries"];
    assert_eq!(missing[0], "lib\x1b[8m\n.so");
}

#[test]
fn a_failure_of_ofv_itself_gives_125_and_no_verdict() {
    let scratch = site();
    scratch.ok("gcc -o old main.o user.c -Lofed -libverbs && mkdir own && cp $(gcc -print-file-name=libibverbs.so.1) own");
    scratch.ok("cp -a $STAGE tree && rm -rf tree/lib/ofverbs/rdma-core");
    let failing = |call: &str| format!("strace -o /dev/null -e inject={call}");
    for (command, cause) in [
        ("cp $STAGE/lib/ofverbs/ofv lone && ./lone check".into(), "not part of an installed tree"),
        ("ofv check --bundled".into(), "no rdma-core of its own"),
        (
            format!(
                "LD_LIBRARY_PATH=$PWD/own {} ofv check --no-adapter old",
                failing("statfs:error=EIO")
            ),
            "no safe place",
        ),
        (format!("ofv sim -- {} ofv check", failing("memfd_create:error=EMFILE")), "memfd_create"),
        (
            format!(
                "{} -P $PWD/old ofv check --no-adapter $PWD/old",
                failing("openat:error=ENFILE")
            ),
            "Too many open files",
        ),
    ] {
        let finished =
            scratch.run(format!("PATH=$PWD/tree/bin:$PATH; {command} --json")).expect(125);
        assert_eq!(finished.stdout, "");
        assert_has(&finished.stderr, cause);
    }
}
