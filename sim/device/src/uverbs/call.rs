//! A command as its handler sees it.

use std::fs::File;

use nix::errno::Errno;
use ofv_sim_wire::command::Command;
use zerocopy::{FromBytes, Immutable, IntoBytes};

use crate::adapter::Adapter;
use crate::context::{Context, ContextId, Key, Owner};
use crate::error::Result;
use crate::fabric::Fabric;

pub type Response = Vec<u8>;

pub fn respond(value: impl IntoBytes + Immutable) -> Result<Response> {
    Ok(value.as_bytes().to_vec())
}

/// One command on its way through the kernel.
pub struct Call<'a> {
    pub fabric: &'a mut Fabric,
    pub id: ContextId,
    pub adapter: usize,
    pub command: &'a Command<'a>,
    pub file: Option<File>,
}

impl Call<'_> {
    pub fn request<T: FromBytes>(&self) -> Result<T> {
        Ok(T::read_from_prefix(self.command.body).map_err(|_| Errno::EINVAL)?.0)
    }

    pub fn context(&mut self) -> Result<&mut Context> {
        self.fabric.context(self.id)
    }

    pub fn adapter(&self) -> &Adapter {
        &self.fabric.adapters[self.adapter]
    }

    pub fn owner(&self, handle: u32) -> Owner {
        Owner { context: self.id, handle }
    }

    pub fn key(&self, number: u32) -> Key {
        Key { adapter: self.adapter, number }
    }

    /// The commands whose whole request is a handle of the kind that `lookup` accepts.
    pub fn destroy<T>(&mut self, lookup: fn(&Context, u32) -> Result<T>) -> Result<Response> {
        let handle: u32 = self.request()?;
        lookup(self.context()?, handle)?;
        self.fabric.destroy(self.owner(handle))?;
        Ok(Response::default())
    }
}
