//! An XRC domain, and the table of its registrations.

use std::collections::BTreeMap;
use std::ffi::c_int;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use ofverbs_abi::layout::ofv_xrc_domain;

use super::device::Device;
use crate::error::{Error, Result};
use crate::number::{QpNum, WireQpNum};
use crate::os::jump;
use crate::os::lock::Lock;
use crate::os::shared::Shared;
use crate::verbs::cookie::Cookie;
use crate::verbs::outcome::{Destroy, Destroyed, destroy_in};
use crate::verbs::qp::Qp;
use crate::verbs::srq::Srq;
use crate::verbs::xrcd::Xrcd;

pub const NOT_A_DOMAIN: Error = Error::invalid("not an open XRC domain");
const IN_USE: Error =
    Error::new(libc::EBUSY, "the domain still has an SRQ, a QP or a registration");

pub struct Domain {
    pub device: Arc<Device>,
    public: Shared<ofv_xrc_domain>,
    /// Set once the program has shown that it receives through receive QPs.
    uses_receive_qps: AtomicBool,
    /// No call but the domain's close holds this across a kernel command.
    contents: Lock<Contents>,
}

struct Contents {
    /// Each [`DomainInUse`] has a reference. `None` once it is closed.
    xrcd: Option<Arc<Xrcd>>,
    /// Each number has a lock of its own, so that a call delays only those on the same QP. An
    /// entry is empty only while a call is at work on it.
    registrations: BTreeMap<QpNum, Arc<Place>>,
    /// Objects whose clean-up failed. It is tried again when the domain closes.
    leftovers: Vec<Leftover>,
}

type Place = Lock<Option<Registration>>;

/// Being registered with a receive QP means holding a handle to it.
pub struct Registration {
    pub qp: Qp,
    /// The destination as this context last gave it, tag included.
    pub destination: WireQpNum,
}

/// An object that the program has no name for.
pub enum Leftover {
    Qp(Qp),
    Srq(Srq),
}

/// Keeps a domain from being closed, for an SRQ, a QP or a call under way.
#[derive(Clone)]
pub struct DomainInUse {
    pub domain: Arc<Domain>,
    pub xrcd: Arc<Xrcd>,
}

impl Domain {
    pub fn open(device: Arc<Device>, fd: c_int, flags: c_int) -> Result<Self> {
        let xrcd = Xrcd::open(device.context, fd, flags).map_err(|error| match error.errno.0 {
            libc::EOPNOTSUPP => Error::new(libc::ENOSYS, "the adapter has no XRC"),
            _ => error,
        })?;
        let context = device.context.as_ptr();
        Ok(Self {
            device,
            public: Shared::new(ofv_xrc_domain {
                context,
                handle: xrcd.handle(),
                xrcd: xrcd.as_ptr(),
            }),
            uses_receive_qps: AtomicBool::new(false),
            contents: Lock::new(Contents {
                xrcd: Some(Arc::new(xrcd)),
                registrations: BTreeMap::new(),
                leftovers: Vec::new(),
            }),
        })
    }

    /// What the program holds.
    pub fn as_ptr(&self) -> *mut ofv_xrc_domain {
        self.public.as_ptr()
    }

    pub fn uses_receive_qps(&self) -> bool {
        self.uses_receive_qps.load(Relaxed)
    }

    pub fn note_receive_qps(&self) {
        self.uses_receive_qps.store(true, Relaxed);
    }

    pub fn keep_open(self: Arc<Self>) -> Result<DomainInUse> {
        let xrcd =
            self.contents.lock()?.read(|contents| contents.xrcd.clone()).ok_or(NOT_A_DOMAIN)?;
        Ok(DomainInUse { domain: self, xrcd })
    }

    /// `false` also while another call is at work on that number.
    pub fn is_registered(&self, number: QpNum) -> Result<bool> {
        Ok(self.contents.lock()?.read(|contents| {
            let place = contents.registrations.get(&number).and_then(|place| place.try_lock());
            place.is_some_and(|place| place.read(Option::is_some))
        }))
    }

    pub fn close(&self) -> Result<()> {
        self.contents.lock()?.change(Contents::close)
    }

    /// Frees the shim's own handles, once the context is being closed. The kernel ends what they
    /// stand for. A handle that another call is using stays, since this waits for nobody.
    pub fn abandon(&self) {
        if let Some(contents) = self.contents.try_lock() {
            contents.change(Contents::abandon);
        }
    }
}

impl Contents {
    fn abandon(&mut self) {
        self.xrcd = None;
        let places = std::mem::take(&mut self.registrations).into_values();
        let found = places.filter_map(|place| place.try_lock()?.change(Option::take));
        found.for_each(|registration| registration.qp.abandon());
        for leftover in self.leftovers.drain(..) {
            if let Leftover::Qp(qp) = leftover {
                qp.abandon();
            }
        }
    }

    fn close(&mut self) -> Result<()> {
        let users = Arc::strong_count(self.xrcd.as_ref().ok_or(NOT_A_DOMAIN)?) - 1;
        if users > 0 || !self.registrations.is_empty() {
            return Err(IN_USE);
        }
        while let Some(leftover) = self.leftovers.pop() {
            if let Err((leftover, error)) = leftover.destroy() {
                self.leftovers.push(leftover);
                return Err(error);
            }
        }
        let mut xrcd = self.xrcd.take().and_then(Arc::into_inner);
        let result = destroy_in(&mut xrcd);
        self.xrcd = xrcd.map(Arc::new);
        result
    }
}

/// One call's reference to a number's place in the table.
struct Visit<'a>(&'a Lock<Contents>, QpNum, Option<Arc<Place>>);

impl Drop for Visit<'_> {
    /// References come and go only under the table's lock, so the last call removes an empty place.
    fn drop(&mut self) {
        let (Ok(contents), Some(place)) = (self.0.lock(), self.2.take()) else { return };
        contents.change(move |contents| {
            let is_last = Arc::strong_count(&place) == 2;
            if is_last && place.try_lock().is_some_and(|place| place.read(Option::is_none)) {
                contents.registrations.remove(&self.1);
            }
        });
    }
}

impl DomainInUse {
    /// Runs `work` on one number's registration, which no other call uses meanwhile.
    pub fn with_registration<T>(
        &self,
        number: QpNum,
        work: impl FnOnce(&mut Option<Registration>) -> Result<T>,
    ) -> Result<T> {
        let contents = &self.domain.contents;
        let place =
            contents.lock()?.change(|all| all.registrations.entry(number).or_default().clone());
        let result = jump::owning(Visit(contents, number, Some(place)), |visit| {
            visit.2.as_ref().ok_or(NOT_A_DOMAIN)?.lock()?.change(work)
        });
        result.inspect(|_| self.domain.note_receive_qps())
    }

    /// Destroys an object that the program has no name for, now or when the domain closes.
    pub fn dispose(&self, object: Leftover) {
        match &object {
            Leftover::Qp(qp) => qp.set_cookie(Cookie::muted()),
            Leftover::Srq(srq) => srq.set_cookie(Cookie::muted()),
        }
        if let Err((object, error)) = object.destroy() {
            log!(Error, "{error}; will try again when the domain closes");
            if let Ok(contents) = self.domain.contents.lock() {
                contents.change(|contents| contents.leftovers.push(object));
            }
        }
    }
}

impl Destroy for Leftover {
    fn destroy(self) -> Destroyed<Self> {
        match self {
            Self::Qp(qp) => qp.destroy().map_err(|(qp, error)| (Self::Qp(qp), error)),
            Self::Srq(srq) => srq.destroy().map_err(|(srq, error)| (Self::Srq(srq), error)),
        }
    }
}

impl Destroy for Registration {
    fn destroy(self) -> Destroyed<Self> {
        let Self { qp, destination } = self;
        qp.destroy().map_err(|(qp, error)| (Self { qp, destination }, error))
    }
}
