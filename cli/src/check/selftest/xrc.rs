//! Verified XRC messages between contexts on one port.

use std::fs::File;

use anyhow::{Result, anyhow, ensure};

use crate::verbs::device::{Loopback, domain_file};
use crate::verbs::endpoint::Endpoint;

/// An adapter may number its first QPs closely enough for a duplex QP, and later ones not.
const DUPLEX_PAIRS: u8 = 64;

/// Two contexts share a receive QP, which outlives its creator's registration.
pub fn shared<'a>(endpoint: impl Fn(&File) -> Result<Endpoint<'a>>, path: &Loopback) -> Result<()> {
    let file = domain_file()?;
    let (mut creator, mut sharer, mut sender) =
        (endpoint(&file)?, endpoint(&file)?, endpoint(&domain_file()?)?);
    let number = creator.context.create_receive_qp(creator.domain)?;
    sharer.context.register(sharer.domain, number)?;
    sharer.connect_receive_qp(number, path, sender.qp_number())?;
    sender.connect(path, number)?;
    sender.send_to(&mut creator, 1)?;
    sender.send_to(&mut sharer, 2)?;
    creator.context.unregister(creator.domain, number)?;
    creator.finish()?;
    sender.send_to(&mut sharer, 3)?;
    sharer.context.unregister(sharer.domain, number)?;
    sharer.finish()?;
    sender.finish()
}

/// Pairs of `IBV_QPT_XRC` QPs send to each other.
pub fn duplex<'a>(endpoint: impl Fn(&File) -> Result<Endpoint<'a>>, path: &Loopback) -> Result<()> {
    let (mut one, mut other) = (endpoint(&domain_file()?)?, endpoint(&domain_file()?)?);
    for pair in 1..=DUPLEX_PAIRS {
        let mut exchange = || {
            if pair > 1 {
                one.add_qp()?;
                other.add_qp()?;
            }
            ensure!(
                [&one, &other].iter().all(|end| end.qp_number() >> 24 != 0),
                "a QP can only send: OFV_XRC_QP=send is set, or the adapter's QP numbers are too far apart"
            );
            one.connect(path, other.qp_number())?;
            other.connect(path, one.qp_number())?;
            one.send_to(&mut other, 2 * pair)?;
            other.send_to(&mut one, 2 * pair + 1)
        };
        exchange().map_err(|error| anyhow!("{error:#} (pair {pair} of {DUPLEX_PAIRS})"))?;
    }
    one.finish()?;
    other.finish()
}
