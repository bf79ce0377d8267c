//! Random moves, requests, errors and failing commands on a connection agree with the state machine
//! of one QP, which knows nothing of halves, and so does every completion. RC QPs obey it too,
//! which checks the model itself.

use std::cell::RefCell;
use std::collections::BTreeSet;

use nix::libc::EDOM;
use ofverbs_tests::{Route, SUPPORT, Scratch};
use proptest::prelude::*;
use proptest::sample::select;

use super::{ERR, INIT, RESET, RTR, RTS, runner, step};

// `enum ibv_wc_status`.
const SUCCESS: i32 = 0;
const LOCAL_LENGTH: i32 = 1;
const LOCAL_PROTECTION: i32 = 4;
const FLUSHED: i32 = 5;
const INVALID_REQUEST: i32 = 9;
const REMOTE_ACCESS: i32 = 10;
const RETRIES_EXCEEDED: i32 = 12;

/// What the driver prints for a chain that it cannot post.
const SKIPPED: i32 = -1;
/// How many chains fit into the send queue before the one that polls their completions.
const MOST_LEFT: usize = 4;
/// What the driver prints in place of a receive's id.
const RECEIVE_ID: i32 = 9;

/// A request's opcode in `enum ibv_exp_wr_opcode`, and its completion's in `enum ibv_exp_wc_opcode`.
type Opcodes = (i32, i32);

const WRITE: Opcodes = (0, 1);
const SEND: Opcodes = (2, 0);
const READ: Opcodes = (4, 2);
const SWAP: Opcodes = (5, 3);
const ADD: Opcodes = (6, 4);
const MASKED_SWAP: Opcodes = (99, 9);
const MASKED_ADD: Opcodes = (100, 10);
const RECEIVED: i32 = 128;

/// What is wrong with a request.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Fault {
    None,
    LocalKey,
    RemoteKey,
    TooLong,
}

/// A signalled request, after a few unsignalled additions.
#[derive(Clone, Copy, Debug)]
struct Chain {
    opcodes: Opcodes,
    size: i32,
    fault: Fault,
    unsignalled: i32,
}

#[derive(Clone, Copy, Debug)]
enum Action {
    /// To a state, with the number of the kernel command that fails, or 0.
    Move(i32, u32),
    /// Posts a chain, and polls all that there is.
    Perform(Chain),
    /// Posts a chain, and leaves its completions for a later poll or a reset.
    Leave(Chain),
}

#[derive(Clone, Copy, Debug)]
struct Call {
    side: usize,
    action: Action,
    /// What the program then looks at: `events`, a `query` or `nothing`.
    look: &'static str,
}

impl Call {
    /// The same for a QP that takes no masked atomics.
    fn unmasked(mut self) -> Self {
        if let Action::Perform(chain) | Action::Leave(chain) = &mut self.action {
            (chain.opcodes, chain.size) = match chain.opcodes {
                MASKED_SWAP => (SWAP, 8),
                MASKED_ADD => (ADD, 8),
                others => (others, chain.size),
            };
        }
        self
    }

    fn verb(&self) -> &'static str {
        match self.action {
            Action::Move(..) => "move",
            Action::Perform(_) => "perform",
            Action::Leave(_) => "leave",
        }
    }

    /// The driver's input.
    fn line(&self) -> String {
        let arguments = match self.action {
            Action::Move(state, failing_command) => format!("{state} {failing_command} 0 0 0 0"),
            Action::Perform(chain) | Action::Leave(chain) => {
                let Chain { opcodes: (opcode, _), size, fault, unsignalled } = chain;
                format!("0 0 {opcode} {size} {} {unsignalled}", fault as i32)
            }
        };
        format!("{} {} {arguments} {}\n", self.verb(), self.side, self.look)
    }
}

/// The id, the status, the side whose `qp_num` it has, the opcode and the size.
type Completion = [i32; 5];

#[derive(Default)]
struct Qp {
    side: i32,
    state: i32,
    has_been_in_rts: bool,
    failures: i32,
    /// The completions that have not been polled, chain by chain.
    sent: Vec<Vec<Completion>>,
    received: Option<Completion>,
}

impl Qp {
    fn enter(&mut self, state: i32) {
        self.failures += i32::from(state == ERR && self.state != ERR);
        self.has_been_in_rts = state == RTS || (state == ERR && self.has_been_in_rts);
        self.state = state;
        if state == RESET {
            self.sent.clear();
        }
    }

    fn modify(&mut self, to: i32) -> i32 {
        let mut state = self.state;
        let result = step(&mut state, to).unwrap_or_else(|errno| errno);
        self.enter(state);
        result
    }

    fn request(&mut self, peer: &mut Self, fault: Fault) -> i32 {
        let status = match fault {
            _ if self.state == ERR => FLUSHED,
            Fault::LocalKey => LOCAL_PROTECTION,
            _ if !matches!(peer.state, RTR | RTS) => RETRIES_EXCEEDED,
            Fault::RemoteKey => REMOTE_ACCESS,
            Fault::TooLong => INVALID_REQUEST,
            Fault::None => return SUCCESS,
        };
        self.enter(ERR);
        if matches!(status, REMOTE_ACCESS | INVALID_REQUEST) {
            peer.enter(ERR);
        }
        status
    }

    /// Returns the status of the chain's last request. One that fails completes, signalled or not.
    fn post(&mut self, peer: &mut Self, chain: Chain) -> i32 {
        let mut completions = Vec::new();
        for id in 0..chain.unsignalled {
            let status = self.request(peer, Fault::None);
            completions.extend((status != SUCCESS).then_some([id, status, self.side, 0, 0]));
        }
        let status = self.request(peer, chain.fault);
        let (opcode, size) = match chain.opcodes {
            _ if status != SUCCESS => (0, 0),
            (_, opcode) if matches!(chain.opcodes, SEND | WRITE) => (opcode, 0),
            (_, opcode) => (opcode, chain.size),
        };
        completions.push([chain.unsignalled, status, self.side, opcode, size]);
        self.sent.push(completions);
        peer.received = match (chain.opcodes, status) {
            (SEND, SUCCESS) => Some([RECEIVE_ID, SUCCESS, peer.side, RECEIVED, chain.size]),
            (SEND, INVALID_REQUEST) => Some([RECEIVE_ID, LOCAL_LENGTH, peer.side, 0, 0]),
            _ => None,
        };
        status
    }
}

/// Takes the model through one call, and returns what the driver should have printed.
fn expected(qps: &mut [Qp; 2], only_sends: bool, call: Call, seen: &[i32]) -> Vec<i32> {
    let [own, peer] = qps.get_disjoint_mut([call.side, 1 - call.side]).unwrap();
    let receive_qp = &mut Qp { side: peer.side, state: RTR, ..Qp::default() };
    let peer = if only_sends { receive_qp } else { peer };
    let mut polled = Vec::new();
    let result = match call.action {
        // A move that the kernel fails changes nothing. One out of the connection may end in ERR.
        Action::Move(to, 1..) if seen[0] == EDOM => {
            if matches!(to, RESET | ERR) && own.state != RESET && seen[1 + call.side] == ERR {
                own.enter(ERR);
            }
            EDOM
        }
        Action::Move(to, _) => own.modify(to),
        _ if !own.has_been_in_rts => SKIPPED,
        Action::Leave(_) if own.sent.len() == MOST_LEFT => SKIPPED,
        Action::Leave(chain) => {
            own.post(peer, chain);
            0
        }
        Action::Perform(chain) => {
            let status = own.post(peer, chain);
            polled.extend(own.sent.drain(..).flatten().chain(peer.received.take()).flatten());
            status
        }
    };
    let shown = qps.each_ref().map(|qp| match call.look {
        "events" => qp.failures,
        "query" => qp.state,
        _ => 0,
    });
    [result].into_iter().chain(shown).chain(polled).collect()
}

fn any_chain(opcodes: &'static [Opcodes], faults: &'static [Fault]) -> BoxedStrategy<Chain> {
    let choices = (select(opcodes), select(&[4, 8, 16, 32][..]), select(faults), 0..3);
    let chain = |(opcodes, size, fault, unsignalled)| {
        let size = if matches!(opcodes, SWAP | ADD) { 8 } else { size };
        Chain { opcodes, size, fault, unsignalled }
    };
    choices.prop_map(chain).boxed()
}

/// A few calls. Whole connections are among them, or random moves would rarely reach RTS.
fn any_calls() -> impl Strategy<Value = Vec<Call>> {
    const FETCHING: &[Opcodes] = &[READ, SWAP, ADD, MASKED_SWAP, MASKED_ADD, MASKED_ADD];
    const LOOKING: &[&str] = &["events", "query"];
    // A program can do without a look when every QP that may fail gets a completion, which it polls.
    const POLLING: &[&str] = &["events", "query", "nothing", "nothing"];

    let moves = |scripts: Vec<Vec<i32>>, failing: &'static [u32]| {
        let choices = (select(scripts), 0..2usize, select(failing), select(LOOKING));
        choices.prop_map(|(states, side, failing_command, look)| {
            let look = if failing_command == 0 { look } else { "query" };
            let call = |state| Call { side, action: Action::Move(state, failing_command), look };
            states.into_iter().map(call).collect::<Vec<_>>()
        })
    };
    let posts = |action: fn(Chain) -> Action, opcodes, faults, looks: &'static [&str]| {
        (any_chain(opcodes, faults), 0..2usize, select(looks))
            .prop_map(move |(chain, side, look)| vec![Call { side, action: action(chain), look }])
    };
    let singly = [RESET, INIT, RTR, RTS, ERR].map(|state| vec![state]).to_vec();
    prop_oneof![
        7 => moves(vec![vec![RESET, INIT, RTR, RTS], vec![RESET, INIT, RTR, RTS], vec![RESET, INIT, RTR]], &[0]),
        2 => moves(vec![vec![RESET, INIT, RTR, RTS]], &[1, 2, 3]),
        4 => moves(singly, &[0, 0, 1, 2, 3]),
        4 => posts(Action::Perform, &[WRITE, SEND], &[Fault::None, Fault::None, Fault::LocalKey], POLLING),
        1 => posts(Action::Perform, &[SEND], &[Fault::TooLong], POLLING),
        1 => posts(Action::Perform, &[WRITE, MASKED_SWAP], &[Fault::RemoteKey], LOOKING),
        7 => posts(Action::Perform, FETCHING, &[Fault::None], POLLING),
        5 => posts(Action::Leave, FETCHING, &[Fault::None], LOOKING),
    ]
}

/// `kind` is the driver's argument. Returns the opcodes of the completions that succeeded.
fn check(kind: &str) -> Vec<i32> {
    let scratch = Scratch::default();
    scratch.ok(Route::Rebuilt.compile(&format!("$ROOT/tests/programs/one_qp_driver.c {SUPPORT}")));
    let (outcomes, opcodes) = (RefCell::new(BTreeSet::new()), RefCell::new(BTreeSet::new()));
    let verdict = runner(10).run(&prop::collection::vec(any_calls(), 1..120), |calls| {
        let suited = |&call: &Call| if kind.contains("masked") { call } else { call.unmasked() };
        let calls: Vec<_> = calls.iter().flatten().map(suited).collect();
        scratch.write("calls", calls.iter().map(Call::line).collect::<String>());
        let output = scratch.ok(format!("ofv sim -- ./a.out {kind} <calls"));
        prop_assert_eq!(output.lines().count(), calls.len());
        let mut qps = [0, 1].map(|side| Qp { side, ..Qp::default() });
        for (index, (&call, line)) in calls.iter().zip(output.lines()).enumerate() {
            let seen: Vec<i32> = line.split(' ').map(|word| word.parse().unwrap()).collect();
            let wanted = expected(&mut qps, kind.contains("sender"), call, &seen);
            prop_assert_eq!(&seen, &wanted, "call {}", index);
            outcomes.borrow_mut().insert((call.verb(), seen[0]));
            let successes = seen[3..].chunks(5).filter(|completion| completion[1] == SUCCESS);
            opcodes.borrow_mut().extend(successes.map(|completion| completion[3]));
        }
        Ok(())
    });
    verdict.unwrap();
    // Three results of a move, two of a chain that is left, and seven of one that is performed,
    // of which a peer that is always ready rules out one.
    let reachable = if kind.contains("sender") { 11 } else { 12 };
    assert_eq!(outcomes.borrow().len(), reachable, "the calls miss an outcome: {outcomes:?}");
    opcodes.take().into_iter().collect()
}

const STANDARD_OPCODES: [i32; 6] = [0, 1, 2, 3, 4, RECEIVED];
const ALL_OPCODES: [i32; 8] = [0, 1, 2, 3, 4, 9, 10, RECEIVED];

#[test]
fn an_rc_qp_obeys_the_state_machine_of_one_qp() {
    assert_eq!(check("rc"), STANDARD_OPCODES);
}

#[test]
fn a_duplex_qp_obeys_the_state_machine_of_one_qp() {
    assert_eq!(check("xrc"), STANDARD_OPCODES);
}

#[test]
fn masked_atomics_of_an_rc_qp_complete_as_the_model_says() {
    assert_eq!(check("masked-rc"), ALL_OPCODES);
}

#[test]
fn masked_atomics_of_an_xrc_sender_complete_as_the_model_says() {
    assert_eq!(check("masked-sender"), ALL_OPCODES);
}
