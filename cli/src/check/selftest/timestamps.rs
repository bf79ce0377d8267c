//! The timestamps of completions, against the host's clock and the adapter's.

use std::time::{Duration, Instant};

use anyhow::{Context as _, Result};
use rdma_sys::ibv_wr_opcode::IBV_WR_RDMA_WRITE;

use super::feature::{Feature, value};
use super::subject::Subject;
use crate::verbs::exp_layout::Wc;
use crate::verbs::experimental::{Wanted, read_clock};
use crate::verbs::library::errno_of;

const PAUSE: Duration = Duration::from_millis(20);
/// How far the two clocks' rates may differ. Time daemons slew the host's by up to a twelfth.
const TOLERANCE: f64 = 0.1;

fn is_missing(error: &anyhow::Error) -> bool {
    matches!(errno_of(error), Some(libc::ENOSYS | libc::EOPNOTSUPP))
}

pub fn test(subject: &Subject, feature: &mut Feature) -> Result<()> {
    let (khz, mask) = (subject.attr.hca_core_clock, subject.attr.timestamp_mask);
    if khz == 0 || mask == 0 {
        feature.lacks("the adapter or its driver reports no clock");
        return Ok(());
    }
    let mut pair = match subject.pair(Wanted { timestamps: true, ..Wanted::default() }) {
        Err(error) if is_missing(&error) => {
            feature
                .lacks(format!("the adapter has a clock, but no CQ with timestamps ({error:#})"));
            return Ok(());
        }
        pair => pair?,
    };
    let clock_before = read_clock(&pair.context);
    let mut write = || -> Result<_> {
        let posted = Instant::now();
        let wc = pair.rdma(IBV_WR_RDMA_WRITE, pair.remote(0), 8).context("an RDMA write")?;
        Ok((posted, wc, Instant::now()))
    };
    let (first_posted, first, first_seen) = write()?;
    std::thread::sleep(PAUSE);
    let (second_posted, second, second_seen) = write()?;

    let stamped = [&first, &second].map(|wc| wc.exp_wc_flags & Wc::WITH_TIMESTAMP != 0);
    feature.compare("completions have a timestamp", &[value("flag", true, stamped == [true; 2])]);

    // Each completion came between its post and its poll, however busy the host is.
    let cycles = |from: u64, to: u64| to.wrapping_sub(from) & mask;
    let least = (second_posted - first_seen).mul_f64(1.0 - TOLERANCE).as_micros();
    let most = (second_seen - first_posted).mul_f64(1.0 + TOLERANCE).as_micros();
    let found = u128::from(cycles(first.timestamp, second.timestamp)) * 1000 / u128::from(khz);
    feature.judge(
        format!("the time between two completions, at {khz} kHz"),
        (least..=most).contains(&found),
        &[("microseconds", format!("{least} to {most}"), found.to_string())],
    );

    match clock_before {
        Err(error) if is_missing(&error) => feature.lacks(
            "reading the clock needs a driver that maps it, which mlx5 does only where pages have 4 KiB",
        ),
        before => {
            let (before, after) = (before?, read_clock(&pair.context)?);
            feature.judge(
                "a timestamp lies between two readings of the clock",
                cycles(before, first.timestamp) <= cycles(before, after),
                &[("cycles", format!("{before} to {after}"), first.timestamp.to_string())],
            );
        }
    }
    pair.finish()
}
