//! The ways in which a workload is built and run.

use ofverbs_tests::{Route, Scratch};

pub const SHIM: &str = "$STAGE/lib/libofverbs.so.1";
/// The table's two columns.
pub const ROUTES: [Build; 2] = [Build::Rebuilt, Build::Preloaded];

#[derive(Clone, Copy, Debug)]
pub enum Build {
    HandPort,
    Rebuilt,
    Preloaded,
    /// With the `ofv_` names, which `-DOFED_VERBS` turns the legacy ones into.
    OwnNames,
    /// As a binary of MLNX_OFED 4.9, whose experimental verbs are inline.
    Mlnx,
}

impl Build {
    pub fn compile(self, scratch: &Scratch, workload: &str) {
        let files = format!(
            "-O2 -o {workload}-{self:?} $ROOT/benches/{workload}.c $ROOT/tests/support/{{adapter,process}}.c"
        );
        let gcc = format!("gcc $CFLAGS -pthread -I$ROOT/tests/support {files}");
        let own_names = "-DOFED_VERBS -include infiniband/ofverbs-defs.h \
            $(PKG_CONFIG_PATH=$STAGE/lib/pkgconfig pkg-config --cflags --libs ofverbs)";
        scratch.ok(match self {
            Self::HandPort => format!("{gcc} -DHAND_PORT -libverbs"),
            Self::Rebuilt => Route::Rebuilt.compile(&files),
            Self::Preloaded => Route::Old("LAYOUT_A").compile(&files),
            Self::Mlnx => Route::Old("MLNX_49").compile(&files),
            Self::OwnNames => format!("{gcc} {own_names}"),
        });
    }

    /// Runs a workload on the simulator under `tool`, and returns the numbers that it prints.
    pub fn run(
        self,
        scratch: &Scratch,
        options: &str,
        tool: &str,
        workload: &str,
        arguments: &str,
    ) -> Vec<f64> {
        if !scratch.path(format!("{workload}-{self:?}")).exists() {
            self.compile(scratch, workload);
        }
        let settings = match self {
            Self::Preloaded => format!("LD_PRELOAD={SHIM}"),
            Self::Mlnx => format!("LD_PRELOAD={SHIM} OFV_EXP=1"),
            _ => String::new(),
        };
        numbers(&scratch.ok(format!(
            "{settings} ofv sim {options} -- {tool} ./{workload}-{self:?} {arguments}"
        )))
    }
}

pub fn numbers(output: &str) -> Vec<f64> {
    output.split_whitespace().map(|word| word.parse().expect("a number")).collect()
}
