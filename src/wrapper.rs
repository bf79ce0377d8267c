//! The life of a wrapper: what a program gets for an XRC SRQ or a type-5 QP.

use std::ffi::c_void;

use crate::domain::Pin;
use crate::error::{Error, Result};
use crate::event::Twins;
use crate::monitor::{Generation, Halt, Slot};
use crate::qp::Halves;
use crate::shared::Shared;
use crate::state::state;
use crate::verbs::{Context, Cookie, Srq, hooks};

/// Room for either kind. It is zero well past the end of a modern QP, so that
/// `ibv_qp_to_qp_ex` finds no extended QP in it.
type Face = [u64; 64];

/// The pointer that the program holds.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct WrapperId(usize);

impl WrapperId {
    /// The real objects point at their wrapper's last byte, as no object of the program would.
    const COOKIE_OFFSET: usize = size_of::<Face>() - 1;

    pub fn new<T>(pointer: *mut T) -> Self {
        Self(pointer as usize)
    }

    pub fn from_cookie(cookie: Cookie) -> Self {
        Self((cookie.0 as usize).wrapping_sub(Self::COOKIE_OFFSET))
    }

    pub fn cookie(self) -> Cookie {
        Cookie((self.0 + Self::COOKIE_OFFSET) as *mut c_void)
    }

    pub fn as_ptr<T>(self) -> *mut T {
        self.0 as *mut T
    }
}

/// The modern objects behind a wrapper.
pub enum Parts {
    Srq(Srq),
    Qp(Halves),
}

impl Parts {
    fn destroy(&mut self) -> Result<()> {
        match self {
            Self::Srq(srq) => srq.destroy(),
            Self::Qp(halves) => halves.destroy(),
        }
    }
}

pub struct Wrapper {
    /// Events that the program has been given and has not acknowledged.
    pub unacknowledged: u32,
    /// While it is being destroyed, it gives out no more events.
    pub closing: bool,
    pub twins: Twins,
    parts: Slot<Parts>,
    holds: Option<Holds>,
    born: Generation,
    _face: Shared<Face>,
}

/// What a wrapper needs to stay as it is. Dropping it takes the lock.
struct Holds {
    context: Context,
    domain: Option<Pin>,
}

impl Holds {
    fn new(context: Context, domain: Option<Pin>) -> Result<Self> {
        let mut state = state().lock();
        *state.hooked.entry(context).or_default() += 1;
        let hooked = hooks::install(context);
        drop(state);
        let holds = Self { context, domain };
        hooked.map(|()| holds)
    }
}

impl Drop for Holds {
    fn drop(&mut self) {
        let mut state = state().lock();
        match state.hooked.get_mut(&self.context) {
            Some(1) => {
                state.hooked.remove(&self.context);
                hooks::remove(self.context);
            }
            Some(wrappers) => *wrappers -= 1,
            None => {}
        }
    }
}

/// Makes a wrapper. `build` makes its parts, with the wrapper's cookie, and what the program sees.
pub fn create<T>(
    context: Context,
    domain: Option<Pin>,
    build: impl FnOnce(Cookie, Option<&Pin>) -> Result<(Parts, T)>,
) -> Result<WrapperId> {
    const { assert!(size_of::<T>() < size_of::<Face>() && align_of::<T>() <= align_of::<Face>()) };
    let holds = Holds::new(context, domain)?;
    let face = Shared::<Face>::new([0; 64]);
    let id = WrapperId::new(face.as_ptr());
    let (parts, public) = build(id.cookie(), holds.domain.as_ref())?;
    // SAFETY: a `T` fits, and nobody else has the pointer yet.
    unsafe { id.as_ptr::<T>().write(public) };
    let wrapper = Wrapper {
        unacknowledged: 0,
        closing: false,
        twins: Twins::default(),
        parts: Slot::Idle(parts),
        holds: Some(holds),
        born: Generation::current(),
        _face: face,
    };
    state().lock().wrappers.insert(id, wrapper);
    Ok(id)
}

/// Runs `work` on a wrapper's parts, which no other call uses meanwhile.
pub fn with_parts<T>(id: WrapperId, work: impl FnOnce(&mut Parts) -> Result<T>) -> Result<T> {
    let mut parts = state().when(|state| state.wrapper(id)?.parts.lend())?;
    let result = work(&mut parts);
    give_back(id, parts);
    result
}

fn give_back(id: WrapperId, parts: Parts) {
    state().update(|state| state.wrapper(id).map(|wrapper| wrapper.parts = Slot::Idle(parts)).ok());
}

pub fn destroy(id: WrapperId) -> Result<()> {
    // Like any destroy, this waits for the acks. It does so first: until it acks, the thread with
    // the event may go on posting to the object and modifying it.
    let mut parts = state().when(|state| {
        let wrapper = state.wrapper(id)?;
        wrapper.closing = true;
        if wrapper.unacknowledged > 0 && wrapper.born == Generation::current() {
            return Err(Halt::Wait);
        }
        wrapper.parts.lend()
    })?;
    if let Err(error) = parts.destroy() {
        state().lock().wrappers.entry(id).and_modify(|wrapper| wrapper.closing = false);
        give_back(id, parts);
        return Err(error);
    }
    let wrapper = state().update(|state| state.wrappers.remove(&id));
    drop(wrapper);
    Ok(())
}

/// Ends the wrappers of a context that is being closed. It waits for no ack.
pub fn discard_all(context: Context) {
    let is_on_context =
        |wrapper: &Wrapper| wrapper.holds.as_ref().is_some_and(|holds| holds.context == context);
    let ids: Vec<_> = state()
        .lock()
        .wrappers
        .iter()
        .filter(|(_, wrapper)| is_on_context(wrapper))
        .map(|(id, _)| *id)
        .collect();
    for id in ids {
        let own_parts = state().when(|state| {
            let wrapper = state.wrapper(id)?;
            wrapper.closing = true;
            if wrapper.born != Generation::current() {
                return Err(Error::invalid("the parent process still uses it").into());
            }
            wrapper.parts.lend()
        });
        if let Ok(mut parts) = own_parts {
            // The kernel frees whatever fails twice, and only the provider's memory is lost.
            let _ = parts.destroy().or_else(|_| parts.destroy());
        }
        let holds = state().update(|state| {
            let wrapper = state.wrappers.get_mut(&id)?;
            let holds = wrapper.holds.take();
            wrapper.parts = Slot::Gone;
            // An ack that is still to come has to find the wrapper.
            if wrapper.unacknowledged == 0 {
                state.wrappers.remove(&id);
            }
            holds
        });
        drop(holds);
    }
}

/// Counts an ack, if the pointer is a wrapper's.
pub fn acknowledge(id: WrapperId) -> bool {
    let Some(state) = crate::state::state_if_used() else { return false };
    state.update(|state| {
        let Some(wrapper) = state.wrappers.get_mut(&id) else { return false };
        wrapper.unacknowledged = wrapper.unacknowledged.saturating_sub(1);
        if wrapper.unacknowledged == 0 && wrapper.holds.is_none() {
            state.wrappers.remove(&id);
        }
        true
    })
}
