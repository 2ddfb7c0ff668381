//! Runs one test, and runs it again if the machine may have decided how it went.

use crate::failure::{Failure, Mismatch};
use crate::fault::{Fault, MAX_THREADS};
use crate::record::{fingerprint, fingerprint_bytes};
use crate::replay;
use crate::session::{OurFault, Reply, SESSION, Session};
use std::any::Any;
use std::panic::{self, AssertUnwindSafe};
use std::sync::RwLock;
use std::{mem, thread};

const TRIES: usize = 3;

/// The test's failure, if it has one, and its session as it ended.
pub type Attempt = Result<(Option<Failure>, Session), OurFault>;
type Payload = Box<dyn Any + Send>;

/// Each try gets a new session, and so a new worker.
pub fn settle(body: fn(), session: impl Fn() -> Session) -> Attempt {
    let mut attempt = run_once(body, session());
    for _ in 1..TRIES {
        if is_in_doubt(&attempt) {
            attempt = run_once(body, session());
        }
    }
    attempt
}

/// A narrow miss or a crash that comes back every time is the code's own. Our trouble never is.
fn is_in_doubt(attempt: &Attempt) -> bool {
    match attempt {
        Ok((Some(failure), _)) => matches!(failure.fault, Some(Fault::Late(_) | Fault::Signal(_))),
        Ok((None, _)) | Err(OurFault::Course(_)) => false,
        Err(OurFault::Machine(_)) => true,
    }
}

fn run_once(body: fn(), session: Session) -> Attempt {
    SESSION.set(Some(session));
    let ended = panic::catch_unwind(body).err();
    let mut session = SESSION.take().expect("only this function takes the session");
    let failure = panic::catch_unwind(AssertUnwindSafe(|| conclude(&mut session, ended)));
    let failure = failure.map_err(|payload| match payload.downcast() {
        Ok(fault) => *fault,
        Err(other) => OurFault::Course(message(&other)),
    })?;
    let is_of_threads = failure.as_ref().is_some_and(|f| f.fault == Some(Fault::Threads));
    if is_of_threads && !has_threads_to_spare() {
        return Err(OurFault::Machine("the machine has too few free threads".into()));
    }
    Ok((failure, session))
}

/// A test ends early with a `Failure`, with `OurFault`, or with the message of an `assert!`.
fn conclude(session: &mut Session, ended: Option<Payload>) -> Option<Failure> {
    let (offence, printed) = session.end();
    if let Some(mut failure) = session.failure.take() {
        match ended {
            Some(payload) if payload.is::<OurFault>() => panic::resume_unwind(payload),
            Some(_) => failure.finding.all_answers = None,
            None => {}
        }
        return Some(failure);
    }
    let calls = mem::take(&mut session.plain_calls);
    let last = calls.last();
    let call = last.map_or(format!("{}(..)", session.function), |last| last.shown.clone());
    let sum_up = |reply: &Reply| match reply {
        Ok(bytes) => (fingerprint_bytes(bytes), last.map(|l| (l.show)(bytes)).unwrap_or_default()),
        Err(fault) => (fingerprint(&fault.essence()), fault.describe()),
    };
    let (last_fingerprint, got) = last.map(|last| sum_up(&last.reply)).unwrap_or_default();

    let mut failure = match (ended, offence) {
        (None, None) => return None,
        (Some(payload), _) if payload.is::<OurFault>() => panic::resume_unwind(payload),
        (Some(payload), None | Some(Fault::Late(_))) => match payload.downcast::<Failure>() {
            // A judge or a compile case has said all that there is to say.
            Ok(failure) if last.is_none_or(|_| failure.finding.call != call) => {
                return Some(*failure);
            }
            Ok(failure) => *failure,
            Err(other) => Failure::wrong(
                call,
                Mismatch { got, wanted: String::new(), picture: message(&other) },
            ),
        },
        (_, Some(offence)) => Failure::stopped(call, offence, Mismatch::default()),
    };
    failure.arguments = failure.arguments.or(last.map(|last| last.arguments.clone()));
    if calls.is_empty() || !failure.is_repeatable() {
        return Some(failure.printing(&printed).or_for_printing(&printed, session.is_stuck));
    }
    let replies: Vec<_> = calls.iter().map(|call| sum_up(&call.reply).0).collect();
    failure.finding.signature = Some(fingerprint(&replies));
    let arguments: Vec<_> = calls.iter().map(|call| call.arguments.clone()).collect();
    Some(replay::alone(session, failure, &arguments, last_fingerprint, &printed, sum_up))
}

fn message(payload: &Payload) -> String {
    let message = payload.downcast_ref::<String>().map(String::as_str);
    message.or(payload.downcast_ref::<&str>().copied()).unwrap_or_default().into()
}

/// Whether the worker could have had all the threads that a test allows.
fn has_threads_to_spare() -> bool {
    let gate = RwLock::new(());
    thread::scope(|scope| {
        let _closed = gate.write();
        (0..MAX_THREADS).all(|_| {
            let small = thread::Builder::new().stack_size(1 << 16);
            small.spawn_scoped(scope, || drop(gate.read())).is_ok()
        })
    })
}
