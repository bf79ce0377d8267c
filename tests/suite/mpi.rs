//! A real MPI job: Debian's Open MPI, as four ranks on two simulated hosts. tests/mpi has its parts.

use std::collections::BTreeMap;
use std::fs;

use ofverbs_tests::{Scratch, assert_has, root};

const PASSED: &str = "\
rank 0 is on node1
rank 1 is on node1
rank 2 is on node2
rank 3 is on node2
ring: passed
all-to-all from 4 bytes to 1 MiB: passed
put, accumulate and get: passed
finalize: passed
";

/// How many QPs of each kind a rank connected, and how many receive QPs it joined.
#[derive(Debug, Default, PartialEq)]
struct Counts {
    xrc_send: u32,
    xrc_receive: u32,
    rc: u32,
    joined: u32,
}

/// By process id.
type Ranks = BTreeMap<u32, Counts>;

/// The ranks' own account, which must be all that they wrote to stderr.
fn summaries(stderr: &str) -> Ranks {
    let summary = |line: &str| {
        let numbers = line.split(|c: char| !c.is_ascii_digit()).flat_map(str::parse);
        let [pid, xrc_send, xrc_receive, rc, joined] = numbers.collect::<Vec<u32>>()[..] else {
            panic!("this is no summary: {line}\n{stderr}");
        };
        (pid, Counts { xrc_send, xrc_receive, rc, joined })
    };
    stderr.lines().map(summary).collect()
}

/// The adapters' account. The trace does not give the type of a QP that is modified, but a job has
/// XRC or RC throughout, and only a QP that sends goes on from RTR (state 2) to RTS (state 3).
fn traced(trace: &str) -> Ranks {
    let has_xrc = trace.contains("CREATE_QP type=9");
    let mut ranks = Ranks::new();
    let mut connected = Vec::new();
    for line in trace.lines().filter(|line| line.ends_with("-> 0")) {
        let words: Vec<_> = line.split(' ').collect();
        let rank = ranks.entry(words[0].parse().unwrap()).or_default();
        match words[..] {
            [_, "OPEN_QP", ..] => rank.joined += 1,
            // A UD QP has no peer.
            [pid, "MODIFY_QP", qp, _, "state=2", peer, ..] if peer.starts_with("dest=") => {
                connected.push((pid, qp));
                *(if has_xrc { &mut rank.xrc_receive } else { &mut rank.rc }) += 1;
            }
            [pid, "MODIFY_QP", qp, _, "state=3", ..]
                if has_xrc && connected.contains(&(pid, qp)) =>
            {
                rank.xrc_receive -= 1;
                rank.xrc_send += 1;
            }
            _ => {}
        }
    }
    ranks.retain(|_, counts| *counts != Counts::default());
    ranks
}

fn job(settings: &str, plugin: &str, model: &str) -> String {
    format!("{settings} $ROOT/tests/mpi/job.sh $TARGET {plugin} --model {model} --trace trace")
}

/// Runs a job whose data must be right, and whose summaries must agree with the trace.
/// Returns those, and what count-qps.sh says.
fn run(job: &str) -> (Ranks, String) {
    let scratch = Scratch::default();
    let finished = scratch.run(format!("OFV_SUMMARY=1 {job}")).expect(0);
    assert_eq!(finished.stdout, PASSED);
    let trace = scratch.read("trace");
    for host in ["node1", "node2"] {
        assert_has(&trace, &format!("OPEN {host}/mlx5_0 -> 0"));
    }
    let ranks = summaries(&finished.stderr);
    assert_eq!(ranks.len(), 4);
    assert_eq!(ranks, traced(&trace));
    (ranks, scratch.ok("$ROOT/tests/mpi/count-qps.sh trace"))
}

/// The job must use shared receive QPs and no RC.
fn run_on_xrc(job: &str) {
    let (ranks, created) = run(job);
    assert!(ranks.values().all(|rank| rank.xrc_send > 0 && rank.xrc_receive > 0), "{ranks:?}");
    assert!(ranks.values().any(|rank| rank.joined > 0), "{ranks:?}");
    assert_has(&created, "RC QPs: 0\n");
}

fn imports(plugin: &str) -> String {
    Scratch::default().ok(format!("readelf -W --dynamic --dyn-syms $TARGET/mpi/{plugin}/*.so"))
}

#[test]
fn open_mpi_runs_on_legacy_xrc_when_rebuilt() {
    run_on_xrc(&job("", "rebuilt", "connectx-7"));
    assert_has(&imports("rebuilt"), "ofv_reg_xrc_rcv_qp");
}

#[test]
fn open_mpi_runs_on_legacy_xrc_as_an_old_binary() {
    run_on_xrc(&job("", "old", "connectx-7"));
    let imports = imports("old");
    assert_has(&imports, "ibv_reg_xrc_rcv_qp@IBVERBS_1.1");
    assert_has(&imports, "ibv_query_port@IBVERBS_1.1");
    assert!(!imports.contains("ofv"), "{imports}");
}

#[test]
fn an_enabled_open_mpi_runs_on_legacy_xrc_with_no_ofv_in_the_job() {
    run_on_xrc(&job("", "enabled", "connectx-7"));
}

#[test]
fn open_mpi_runs_on_modern_xrc_under_ofv_run() {
    run_on_xrc(&job("OFV_LINK=hdr", "modern", "connectx-7"));
    let imports = imports("modern");
    assert!(!imports.contains("xrc_rcv_qp@") && !imports.contains("ofv"), "{imports}");
}

#[test]
fn open_mpi_runs_when_built_with_the_experimental_verbs() {
    run_on_xrc(&job("", "experimental", "connectx-7"));
    assert_has(&imports("experimental"), "ofv_exp_query_device");
}

#[test]
fn open_mpi_gets_its_qps_with_many_ranks_on_a_host() {
    // For each rank of a host, the fifth fields add to the depth of the QP to that host. These
    // give two ranks the depth that 16 have by default, which mlx5 refuses.
    let queues = "OMPI_MCA_btl_openib_receive_queues=X,4096,1024,768,2880:X,12288,512:X,65536,512";
    run_on_xrc(&job(queues, "old", "connectx-7"));
}

#[test]
fn open_mpi_drops_a_port_whose_true_speed_it_is_told() {
    let finished = Scratch::default().run(job("OFV_LINK=real", "rebuilt", "connectx-7")).expect(1);
    assert_has(&finished.stderr, "MPI_Init");
    assert_eq!(finished.stdout, "");
}

#[test]
fn a_job_that_fell_back_to_rc_would_be_noticed() {
    let queues = "OMPI_MCA_btl_openib_receive_queues=S,65536,256";
    let (ranks, created) = run(&job(queues, "rebuilt", "connectx-5"));
    assert!(ranks.values().all(|rank| rank.rc > 0 && rank.joined == 0), "{ranks:?}");
    assert!(!created.contains("RC QPs: 0\n"), "{created}");
}

#[test]
fn the_job_has_every_option_of_the_manuals_line() {
    let read = |path| fs::read_to_string(root().join(path)).unwrap();
    let (manual, script) = (read("docs/mpi.md"), read("tests/mpi/job.sh").replace('"', ""));
    let line = manual.split("```").find(|block| block.contains("btl_openib_receive_queues"));
    let words: Vec<_> = line.unwrap().split_whitespace().collect();
    let options: Vec<_> = words.windows(3).filter(|words| words[0] == "--mca").collect();
    assert!(options.len() > 2, "{words:?}");
    for option in options {
        let as_default = format!("OMPI_MCA_{}:={}}}", option[1], option[2]);
        assert!(script.contains(&option.join(" ")) || script.contains(&as_default), "{option:?}");
    }
}
