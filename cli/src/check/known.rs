//! The programs that `ofv check` recognizes, and what each needs.
//!
//! A test compares docs/known-programs.md with [`tables`], and has a case for every row.

use std::fmt;

use memchr::memmem;
use ofverbs_abi::link::{EDR, HDR, QDR, SETTINGS, Setting};

use Cure::{Advice, Flag, Impossible, Link, OfvRun, OlderLink, Set, SetToAdapter, Vital};
use When::*;

pub type Release = [u32; 3];

pub struct Program {
    pub name: &'static str,
    /// A string that the file has in which it calls the verbs.
    pub mark: &'static str,
    /// A string that this file has if it was built with XRC, even on the modern verbs.
    pub xrc_mark: Option<&'static str>,
    /// Finds the release in a part of that file.
    pub release: fn(&[u8]) -> Option<Release>,
    pub needs: &'static [Need],
}

pub struct Need {
    /// All of these have to hold.
    pub when: &'static [When],
    pub cure: Cure,
    pub why: &'static str,
}

#[derive(PartialEq)]
pub enum When {
    /// The row is for the command that turns XRC on.
    ForXrc,
    /// An unknown release counts as the oldest.
    Before(Release),
    From(Release),
    /// The file also has this string.
    Has(&'static str),
    Lacks(&'static str),
    /// It has MLNX_OFED's inline verbs.
    Experimental,
    ModernXrc,
    FasterThan(u8),
    TwoLanes,
    OnlyRoce,
    /// There are InfiniBand ports, and each needs a GRH.
    OnlyGrh,
    NoNameStartsWith(&'static str),
    NewGlibc,
    LockedBelowMib(u64),
}

pub enum Cure {
    OfvRun,
    Flag(&'static str),
    Set(&'static str, &'static str),
    /// A variable that has to name the adapter.
    SetToAdapter(&'static str),
    /// It has to be told of no more than this speed, and of four lanes for two.
    Link(u8),
    /// What `Link` comes to where the default of OFV_LINK is enough.
    OlderLink,
    /// Something that a command cannot do.
    Advice(&'static str),
    /// The same, and without it results are wrong.
    Vital(&'static str),
    /// The same, and without it there is no command.
    Impossible(&'static str),
}

const fn need(when: &'static [When], cure: Cure, why: &'static str) -> Need {
    Need { when, cure, why }
}

impl Cure {
    pub fn is_impossible(&self) -> bool {
        matches!(self, Impossible(_))
    }
}

impl Need {
    pub fn conditions(&self) -> String {
        Vec::from_iter(self.when.iter().map(When::to_string)).join(", ")
    }
}

const DROPS_PORT: &str = "it drops a port whose speed it does not know, and falls back to TCP";
const OTHER_PORT: Cure = Impossible("an InfiniBand port that needs no GRH");
const ONLY_LIDS: &str = "it addresses its peers by LID alone";
const TURNS_XRC_ON: &str = "this turns XRC on";
const CONNECTS_XRC: &str = "this is its way to connect XRC QPs";

pub const PROGRAMS: &[Program] = &[
    Program {
        name: "Open MPI",
        mark: "mca-btl-openib-device-params.ini",
        xrc_mark: Some("openib_xrc_domain_"),
        release: open_mpi_release,
        needs: &[
            need(&[Before([1, 6, 0]), FasterThan(QDR)], Link(QDR), DROPS_PORT),
            need(&[From([1, 6, 0]), Before([3, 0, 2]), FasterThan(EDR)], Link(EDR), DROPS_PORT),
            need(&[From([3, 0, 2]), FasterThan(HDR)], Link(HDR), DROPS_PORT),
            need(
                &[Before([4, 0, 3]), TwoLanes],
                Link(HDR),
                "it drops a port of two lanes, and any named speed reports four",
            ),
            need(
                &[From([1, 7, 5]), Before([3, 0, 0])],
                Vital("an `MPI_Barrier` after each `MPI_Win_fence`"),
                "the fence can return before a large one-sided put has arrived, which gives wrong data",
            ),
            need(
                &[ForXrc],
                Set("OMPI_MCA_btl_openib_receive_queues", "X,4096,1024:X,12288,512:X,65536,512"),
                TURNS_XRC_ON,
            ),
            need(
                &[ForXrc],
                Set("OMPI_MCA_pml", "ob1"),
                "UCX or MXM would take the place of its own transports",
            ),
            need(
                &[ForXrc],
                Set("OMPI_MCA_btl", "openib,self"),
                "the job then fails where it would fall back to TCP",
            ),
            need(
                &[ForXrc, Before([1, 7, 4])],
                Set("OMPI_MCA_btl_openib_cpc_include", "xoob"),
                CONNECTS_XRC,
            ),
            need(
                &[ForXrc, From([1, 7, 4])],
                Set("OMPI_MCA_btl_openib_cpc_include", "udcm"),
                CONNECTS_XRC,
            ),
            need(
                &[ForXrc, From([2, 0, 0])],
                Set("OMPI_MCA_osc", "pt2pt"),
                "its other way to do one-sided calls fails on XRC",
            ),
            need(
                &[ForXrc, From([4, 0, 0])],
                Set("OMPI_MCA_btl_openib_allow_ib", "1"),
                "it leaves InfiniBand ports to UCX",
            ),
            need(
                &[ForXrc, ModernXrc],
                OfvRun,
                "it would crash in MPI_Finalize, on a fault of the mlx5 provider",
            ),
            need(&[ForXrc, OnlyRoce], OTHER_PORT, ONLY_LIDS),
            need(&[ForXrc, OnlyGrh], OTHER_PORT, ONLY_LIDS),
        ],
    },
    Program {
        name: "UCX",
        mark: "Invalid active_speed on %s:%d: %d",
        xrc_mark: None,
        release: |_| None,
        needs: &[
            need(
                &[FasterThan(EDR)],
                Link(EDR),
                "1.2 refuses HDR, and releases up to 1.11 refuse NDR",
            ),
            need(&[TwoLanes], Link(EDR), "releases before 1.5 refuse two lanes"),
            need(
                &[Experimental],
                Set("UCX_TLS", "rc_verbs,ud_verbs,sm,self"),
                "its mlx5 transports read the private structs of MLNX_OFED's provider",
            ),
            need(
                &[OnlyGrh, Has("IS_GLOBAL")],
                Set("UCX_IB_IS_GLOBAL", "y"),
                "1.8 and earlier do not see that a port needs a GRH",
            ),
        ],
    },
    Program {
        name: "Intel MPI",
        mark: "I_MPI_OFA_USE_XRC",
        xrc_mark: None,
        release: intel_mpi_release,
        needs: &[
            need(
                &[NewGlibc],
                Flag("--old-libc"),
                "on two hosts it crashes in MPI_Init, in a call of strtok that glibc 2.17 forgave",
            ),
            need(
                &[LockedBelowMib(32)],
                Advice("`ulimit -l` of at least 32768"),
                "with less locked memory it does not use InfiniBand",
            ),
            need(&[ForXrc], Set("I_MPI_FABRICS", "shm:ofa"), "this fabric is the one that has XRC"),
            need(
                &[ForXrc],
                Set("I_MPI_OFA_USE_XRC", "1"),
                "this asks for XRC, but 2018.0.3 has used RC all the same; OFV_SUMMARY=1 shows which",
            ),
        ],
    },
    Program {
        name: "MVAPICH 1",
        mark: "VIADEV_DEVICE",
        xrc_mark: None,
        release: |_| None,
        needs: &[need(&[ForXrc], Set("VIADEV_USE_XRC", "1"), TURNS_XRC_ON)],
    },
    Program {
        name: "MVAPICH2",
        mark: "MV2_IBA_HCA",
        xrc_mark: None,
        release: |_| None,
        needs: &[
            need(
                &[Has("Invalid link speed"), FasterThan(HDR)],
                Link(HDR),
                "it complains of a link that it does not know, and tunes itself for FDR",
            ),
            need(
                &[Has("Invalid link speed"), NoNameStartsWith("mlx")],
                SetToAdapter("MV2_IBA_HCA"),
                "it passes over adapters with other names, and fails with \"Failed to open HCA\"",
            ),
            need(
                &[Has("Invalid link speed"), OnlyGrh],
                OTHER_PORT,
                "on InfiniBand it addresses its peers by LID alone",
            ),
            need(
                &[Lacks("Invalid link speed"), OnlyRoce],
                Set("MV2_USE_RDMAOE", "1"),
                "old releases such as 1.7 do not find RoCE by themselves",
            ),
            need(&[ForXrc], Set("MV2_USE_XRC", "1"), TURNS_XRC_ON),
        ],
    },
    Program {
        name: "GASNet",
        mark: "GASNET_IBV_PORTS",
        xrc_mark: Some("GASNET_USE_XRC"),
        release: |_| None,
        needs: &[
            need(&[OnlyRoce], OTHER_PORT, ONLY_LIDS),
            need(&[OnlyGrh], OTHER_PORT, ONLY_LIDS),
            need(
                &[ForXrc],
                Set("GASNET_USE_SRQ", "1"),
                "its XRC needs shared receive queues, which small jobs do without",
            ),
            need(
                &[ForXrc],
                Set("GASNET_USE_XRC", "1"),
                "this turns XRC on, in a job with several hosts and several ranks on one of them",
            ),
            need(
                &[ForXrc, Lacks("GASNET_SUPERNODE_MAXSIZE")],
                Impossible("a build with `--enable-pshm`"),
                "without shared memory between ranks it uses RC, and does not say so",
            ),
        ],
    },
];

/// A plugin describes itself with its name in 64 bytes, and then the three numbers of its release.
fn open_mpi_release(bytes: &[u8]) -> Option<Release> {
    let mut name = [0; 64];
    name[..6].copy_from_slice(b"openib");
    memmem::find_iter(bytes, &name).find_map(|at| {
        let (numbers, _) = bytes.get(at + 64..at + 76)?.as_chunks();
        let release = [0, 1, 2].map(|index| u32::from_ne_bytes(numbers[index]));
        (release[0] > 0 && release.iter().all(|&number| number < 100)).then_some(release)
    })
}

/// It has a string such as `2018 Update 3`.
fn intel_mpi_release(bytes: &[u8]) -> Option<Release> {
    let number = |digits: &[u8]| str::from_utf8(digits).ok()?.parse().ok();
    memmem::find_iter(bytes, " Update ").find_map(|at| {
        Some([number(bytes.get(at.checked_sub(4)?..at)?)?, 0, number(bytes.get(at + 8..=at + 8)?)?])
    })
}

/// The value of OFV_LINK for a speed.
pub fn name_of(speed: u8) -> &'static str {
    SETTINGS.iter().find(|(_, its)| *its == Setting::AtMost(speed)).map_or("auto", |(name, _)| name)
}

pub fn dotted([major, minor, patch]: Release) -> String {
    format!("{major}.{minor}.{patch}")
}

impl fmt::Display for When {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            ForXrc => write!(out, "for XRC"),
            Before(release) => write!(out, "before {}", dotted(*release)),
            From(release) => write!(out, "from {}", dotted(*release)),
            Has(text) => write!(out, "if it has the string `{text}`"),
            Lacks(text) => write!(out, "if it lacks the string `{text}`"),
            Experimental => write!(out, "built on MLNX_OFED"),
            ModernXrc => write!(out, "built on the modern XRC verbs"),
            FasterThan(speed) => {
                write!(out, "on a link faster than {}", name_of(*speed).to_uppercase())
            }
            TwoLanes => write!(out, "on a link of two lanes"),
            OnlyRoce => write!(out, "on RoCE"),
            OnlyGrh => write!(out, "on InfiniBand that needs a GRH"),
            NoNameStartsWith(start) => write!(out, "if no adapter's name starts with `{start}`"),
            NewGlibc => write!(out, "with a glibc after 2.17"),
            LockedBelowMib(size) => write!(out, "with under {size} MiB of locked memory"),
        }
    }
}

impl fmt::Display for Cure {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            OfvRun => write!(out, "`ofv run`"),
            Flag(flag) => write!(out, "`ofv run {flag}`"),
            Set(name, value) => write!(out, "`{name}={value}`"),
            SetToAdapter(name) => write!(out, "`{name}=ADAPTER`"),
            Link(speed) => write!(out, "`OFV_LINK={}`", name_of(*speed)),
            OlderLink => write!(out, "the older link that `ofv run` reports"),
            Advice(text) | Vital(text) | Impossible(text) => write!(out, "{text}"),
        }
    }
}

/// The whole list, in Markdown.
pub fn tables() -> String {
    let table = |Program { name, mark, needs, .. }: &Program| {
        let rows = needs
            .iter()
            .map(|need| format!("| {} | {} | {} |\n", need.conditions(), need.cure, need.why));
        let rows: String = rows.collect();
        format!(
            "## {name}\n\nKnown by the string `{mark}`.\n\n| When | Needs | Why |\n|---|---|---|\n{rows}"
        )
    };
    Vec::from_iter(PROGRAMS.iter().map(table)).join("\n")
}
