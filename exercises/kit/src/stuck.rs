//! Finds where a call that never returned was, by making it again in a worker that samples itself.
//!
//! The test is decided before this worker starts, so nothing that it says can change a mark.

use crate::fault::Fault;
use crate::launch::Launch;
use crate::protocol::{Size, Stuck};
use crate::watchdog::Limits;
use crate::wire;
use crate::worker::{Mode, Worker};
use std::collections::BTreeSet;
use std::time::{Duration, Instant};

/// Time for the worker to read its own line numbers, and to take enough samples.
const SAMPLING: Duration = Duration::from_millis(300);
/// A first sample that interrupts the allocator blocks the worker, which then gives none at all.
const TRIES: usize = 3;
/// With more samples than this, the call is not sampled past its time for running.
const ENOUGH: usize = 60;
const MAX_SAMPLES: usize = 10_000;
/// The most frames that are reported, lines in a frame, and bytes in a file's name.
const MOST: usize = 200;

/// The student's file and line in each frame, the outermost first.
type Sample = Vec<(String, u32)>;

/// `None` if the call was not stuck, or the system cannot tell where.
pub fn find(
    launch: &Launch,
    (function, size): (&str, Size),
    arguments: Vec<u8>,
    fault: &Fault,
    limits: Limits,
) -> Option<Stuck> {
    let is_stuck = match fault {
        // A search that prunes too little is slow everywhere.
        Fault::Timeout(_) => size != Size::Pruning,
        _ => matches!(fault, Fault::Waiting(_) | Fault::Memory(_) | Fault::StackOverflow),
    };
    if !is_stuck || !cfg!(all(unix, target_pointer_width = "64")) {
        return None;
    }
    // A deep recursion ends the worker by itself, as soon as it is caught.
    let running = if *fault == Fault::StackOverflow { limits.cpu * 4 } else { limits.cpu / 4 };
    let cpu = SAMPLING + running;
    let limits = Limits { cpu, waiting: SAMPLING, overtime: Duration::ZERO, ..limits };
    let sample = |_| {
        let mut worker = Worker::start(launch, limits, Mode::Sampled).ok()?;
        worker.ask(&(function.to_owned(), vec![arguments.clone()]), Vec::new());
        let samples = read_samples(&mut worker, running);
        let _ = worker.finish(false);
        samples
    };
    let (is_exact, samples) =
        (0..TRIES).map_while(sample).find(|(_, samples)| !samples.is_empty())?;
    // The early ones may be of work that came before the trouble.
    let frames = lasting_frames(&samples[samples.len() / 2..]);
    let may_loop = !is_exact && !matches!(fault, Fault::Waiting(_));
    (!frames.is_empty()).then_some(Stuck { frames, may_loop })
}

/// Also tells whether there is just one, which caught a deep recursion or a failed allocation.
fn read_samples(worker: &mut Worker, enough: Duration) -> Option<(bool, Vec<Sample>)> {
    let mut samples = Vec::new();
    let mut since = None;
    for reply in std::iter::from_fn(|| worker.answer()).take(MAX_SAMPLES) {
        let (is_last, mut sample): (bool, Sample) = wire::decode(&reply.ok()?)?;
        sample.retain(|(file, line)| file.len() <= MOST && *line > 0);
        if is_last {
            return Some((true, vec![sample]));
        }
        samples.extend((!sample.is_empty()).then_some(sample));
        if since.get_or_insert_with(Instant::now).elapsed() > enough && samples.len() > ENOUGH {
            break;
        }
    }
    Some((false, samples))
}

/// The frames that stay from sample to sample, and so never returned, with the lines seen in each.
fn lasting_frames(samples: &[Sample]) -> Vec<(String, Vec<u32>)> {
    let mut frames = Vec::new();
    while let Some(places) = places_at(samples, frames.len()) {
        let Some((file, _)) = places.first() else { break };
        if places.iter().any(|(other, _)| other != file) {
            break;
        }
        frames.push((file.clone(), places.iter().map(|(_, line)| *line).take(MOST).collect()));
        // This frame moves from line to line, so what it calls does return.
        if places.len() > 1 {
            break;
        }
    }
    frames.split_off(frames.len().saturating_sub(MOST))
}

/// `None` unless most samples are this deep. Some instructions have no line, which hides a frame.
fn places_at(samples: &[Sample], depth: usize) -> Option<BTreeSet<&(String, u32)>> {
    let places: Vec<_> = samples.iter().filter_map(|sample| sample.get(depth)).collect();
    (2 * places.len() > samples.len()).then(|| places.into_iter().collect())
}
