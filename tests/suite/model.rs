//! Random calls on several contexts agree with a model of OFED's rules.

mod one_qp;

use std::collections::BTreeSet;

use nix::libc::{EAGAIN, EBUSY, EINVAL, O_CREAT, O_EXCL};
use ofverbs_tests::{Route, SUPPORT, Scratch, is_soak};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed, TestRunner};

/// Domain `slot` belongs to context `slot % CONTEXTS`, as in `tests/programs/model_driver.c`.
const CONTEXTS: usize = 3;
const SLOTS: usize = 6;

// `enum ibv_qp_state`.
const RESET: i32 = 0;
const INIT: i32 = 1;
const RTR: i32 = 2;
const RTS: i32 = 3;
const ERR: i32 = 6;

/// The verb, a domain slot, a choice among objects or files, and a state or flags.
type Call = (&'static str, usize, usize, i32);

#[derive(Clone, Copy)]
struct Opened {
    /// A file's index, or a number of its own for a private domain.
    identity: usize,
    uses_receive_qps: bool,
}

struct ReceiveQp {
    identity: usize,
    state: i32,
    registered: BTreeSet<usize>,
}

#[derive(Clone, Copy)]
struct XrcQp {
    slot: usize,
    state: i32,
    is_duplex: bool,
    /// Whether it was made duplex. Its number then keeps the tag.
    is_tagged: bool,
}

#[derive(Default)]
struct Model {
    slots: [Option<Opened>; SLOTS],
    private_domains: usize,
    receive_qps: Vec<ReceiveQp>,
    /// The slot of each. Destroyed ones keep their place.
    srqs: Vec<Option<usize>>,
    qps: Vec<Option<XrcQp>>,
}

/// With the full mask of the transition that usually leads to `to`.
fn step(state: &mut i32, to: i32) -> Result<i32, i32> {
    match (*state, to) {
        (_, RESET) | (INIT.., ERR) | (RESET | INIT, INIT) | (INIT, RTR) | (RTR, RTS) => *state = to,
        _ => return Err(EINVAL),
    }
    Ok(0)
}

impl Model {
    /// Aims a random call at an object that exists. `None` for what C leaves undefined.
    fn aim(&self, (verb, slot, choice, value): Call) -> Option<Call> {
        let pick = |alive: Vec<usize>| alive.get(choice % alive.len().max(1)).copied();
        let index = match verb {
            "open" => self.slots[slot].is_none().then_some(choice % 3)?,
            "destroy_srq" => {
                pick((0..self.srqs.len()).filter(|&i| self.srqs[i].is_some()).collect())?
            }
            "destroy_qp" | "move_qp" | "flush" => {
                pick((0..self.qps.len()).filter(|&i| self.qps[i].is_some()).collect())?
            }
            // One of the latest, or one past them.
            _ => self.receive_qps.len().saturating_sub(choice % 4),
        };
        Some((verb, slot, index, value))
    }

    fn call(&mut self, (verb, slot, index, value): Call) -> Result<i32, i32> {
        match verb {
            "open" => self.open(slot, index, value)?,
            "reopen" => {
                (slot % CONTEXTS..SLOTS).step_by(CONTEXTS).for_each(|slot| self.discard(slot))
            }
            "destroy_srq" => self.srqs[index] = None,
            "destroy_qp" => self.qps[index] = None,
            "move_qp" => self.move_qp(index, value, false)?,
            "flush" => {
                for state in [RESET, INIT, RTR, RTS, ERR] {
                    self.move_qp(index, state, value != 0)?;
                }
                // The completion names the QP.
                return Ok(-(index as i32));
            }
            _ => {
                return self
                    .call_on_domain((verb, slot, index, value), self.slots[slot].ok_or(EINVAL)?);
            }
        }
        Ok(0)
    }

    /// The peer is the QP itself, or else a plain number.
    fn move_qp(&mut self, index: usize, to: i32, is_own_peer: bool) -> Result<(), i32> {
        let qp = self.qps[index].as_mut().unwrap();
        let peer_is_tagged = is_own_peer && qp.is_tagged;
        if to == RTR && peer_is_tagged && !qp.is_duplex {
            return Err(EINVAL);
        }
        step(&mut qp.state, to)?;
        if to == RTR && !peer_is_tagged {
            qp.is_duplex = false;
            self.slots[qp.slot].as_mut().unwrap().uses_receive_qps = true;
        }
        Ok(())
    }

    fn open(&mut self, slot: usize, file: usize, flags: i32) -> Result<(), i32> {
        let exists = self.slots.iter().flatten().any(|opened| opened.identity == file);
        let identity = match file {
            0 => {
                self.private_domains += 1;
                100 + self.private_domains
            }
            _ if exists && flags & O_EXCL != 0 => return Err(EINVAL),
            _ if !exists && flags & O_CREAT == 0 => return Err(EAGAIN),
            _ => file,
        };
        self.slots[slot] = Some(Opened { identity, uses_receive_qps: false });
        Ok(())
    }

    fn call_on_domain(
        &mut self,
        (verb, slot, index, value): Call,
        opened: Opened,
    ) -> Result<i32, i32> {
        match verb {
            "close" => {
                let is_busy = self.receive_qps.iter().any(|qp| qp.registered.contains(&slot))
                    || self.srqs.contains(&Some(slot))
                    || self.qps.iter().flatten().any(|qp| qp.slot == slot);
                if is_busy {
                    return Err(EBUSY);
                }
                self.discard(slot);
            }
            "srq" => self.srqs.push(Some(slot)),
            "qp" => self.qps.push(Some(XrcQp {
                slot,
                state: RESET,
                is_duplex: !opened.uses_receive_qps,
                is_tagged: !opened.uses_receive_qps,
            })),
            _ => {
                let result =
                    self.call_on_receive_qp((verb, slot, index, value), opened.identity)?;
                self.slots[slot] = Some(Opened { uses_receive_qps: true, ..opened });
                return Ok(result);
            }
        }
        Ok(0)
    }

    fn call_on_receive_qp(
        &mut self,
        (verb, slot, index, value): Call,
        identity: usize,
    ) -> Result<i32, i32> {
        if verb == "create" {
            self.receive_qps.push(ReceiveQp { identity, state: RESET, registered: [slot].into() });
            return Ok(0);
        }
        let qp = self
            .receive_qps
            .get_mut(index)
            .filter(|qp| qp.identity == identity && !qp.registered.is_empty());
        let qp = qp.ok_or(EINVAL)?;
        match verb {
            "register" => {
                qp.registered.insert(slot);
                Ok(0)
            }
            "unregister" => qp.registered.remove(&slot).then_some(0).ok_or(EINVAL),
            "modify" => step(&mut qp.state, value),
            _ => Ok(-qp.state),
        }
    }

    fn discard(&mut self, slot: usize) {
        self.slots[slot] = None;
        self.receive_qps.iter_mut().for_each(|qp| qp.registered.retain(|&its| its != slot));
        self.srqs.iter_mut().for_each(|srq| *srq = srq.filter(|&its| its != slot));
        self.qps.iter_mut().for_each(|qp| *qp = qp.filter(|qp| qp.slot != slot));
    }

    /// The line that the driver prints after a call with this result.
    fn line(&self, result: i32) -> String {
        let handles: Vec<_> = self.receive_qps.iter().map(|qp| qp.registered.len()).collect();
        let halves = self.qps.iter().flatten().filter(|qp| qp.is_duplex).count();
        let totals = [
            self.slots.iter().flatten().count(),
            self.srqs.iter().flatten().count(),
            self.qps.iter().flatten().count(),
            handles.iter().sum::<usize>() + halves,
        ];
        totals
            .iter()
            .chain(&handles)
            .fold(result.to_string(), |line, count| format!("{line} {count}"))
    }
}

fn any_call() -> impl Strategy<Value = Call> {
    let call = |verbs: &'static [&'static str], values: &'static [i32]| {
        (select(verbs), 0..SLOTS, 0..12usize, select(values))
    };
    prop_oneof![
        6 => call(&["open"], &[0, O_CREAT, O_CREAT, O_CREAT, O_CREAT | O_EXCL]),
        10 => call(&["create", "register", "register", "unregister", "unregister", "query"], &[0]),
        8 => call(&["modify", "move_qp"], &[RESET, INIT, INIT, INIT, RTR, RTR, RTS, ERR]),
        6 => call(&["close", "srq", "qp", "destroy_srq", "destroy_qp"], &[0]),
        3 => call(&["flush"], &[0, 1, 1]),
        1 => call(&["reopen"], &[0]),
    ]
}

/// The same cases on every run, and fifty times as many in a soak.
fn runner(cases: u32) -> TestRunner {
    TestRunner::new(Config {
        cases: if is_soak() { cases * 50 } else { cases },
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    })
}

#[test]
fn random_calls_agree_with_the_model_on_every_result_and_live_object() {
    let scratch = Scratch::default();
    scratch.ok(Route::Rebuilt.compile(&format!("$ROOT/tests/programs/model_driver.c {SUPPORT}")));
    let outcomes = std::cell::RefCell::new(BTreeSet::new());
    let verdict = runner(60).run(&prop::collection::vec(any_call(), 1..200), |calls| {
        let (mut model, mut input, mut expected) = (Model::default(), String::new(), Vec::new());
        for call in calls {
            let Some(call @ (verb, slot, index, value)) = model.aim(call) else { continue };
            let result = model.call(call).unwrap_or_else(|errno| errno);
            input += &format!("{verb} {slot} {index} {value}\n");
            expected.push(model.line(result));
            outcomes.borrow_mut().insert((verb, result.max(0)));
        }
        scratch.write("calls", &input);
        let output = scratch.ok("ofv sim -- ./a.out <calls");
        prop_assert_eq!(output.lines().collect::<Vec<_>>(), expected, "after\n{}", input);
        Ok(())
    });
    verdict.unwrap();
    // Fourteen verbs succeed, eleven can give EINVAL, and there are EAGAIN and EBUSY.
    assert_eq!(outcomes.borrow().len(), 27, "the calls do not reach every outcome: {outcomes:?}");
}
