//! Runs one test, and runs it again if the machine may have decided how it went.

use crate::fault::{Fault, MAX_THREADS};
use crate::feedback::{Failure, Mismatch};
use crate::session::{self, OurFault, SESSION, Session};
use std::any::Any;
use std::sync::RwLock;
use std::{panic, thread};

const TRIES: usize = 3;

/// The test's failure, if it has one. Each try gets a new session, and so a new worker.
pub fn settle(body: fn(), session: impl Fn() -> Session) -> Result<Option<Failure>, OurFault> {
    let mut result = run_once(body, session());
    for _ in 1..TRIES {
        if is_in_doubt(&result) {
            result = run_once(body, session());
        }
    }
    result
}

/// A narrow miss or a crash that comes back every time is the code's own. Our trouble never is.
fn is_in_doubt(result: &Result<Option<Failure>, OurFault>) -> bool {
    match result {
        Ok(Some(failure)) => matches!(failure.fault, Some(Fault::Late(_) | Fault::Signal(_))),
        Ok(None) | Err(OurFault::Course(_)) => false,
        Err(OurFault::Machine(_)) => true,
    }
}

fn run_once(body: fn(), session: Session) -> Result<Option<Failure>, OurFault> {
    let function = session.function;
    SESSION.set(Some(session));
    let body = panic::catch_unwind(body);
    let ending = panic::catch_unwind(|| session::with(Session::end));
    let last_call = SESSION.take().and_then(|session| session.last_call);
    let (call, got) = last_call.unwrap_or((format!("{function}(..)"), String::new()));

    let failure = match (body, ending) {
        (Ok(()), Ok((None, _))) => return Ok(None),
        (_, Err(payload)) => failure_from(payload, call, got)?,
        (Err(payload), Ok((None | Some(Fault::Late(_)), printed))) => {
            let failure = failure_from(payload, call, got)?;
            if printed.start.is_empty() { failure } else { failure.printing(&printed) }
        }
        (_, Ok((Some(offence), _))) => Failure::stopped(call, offence, Mismatch::default()),
    };
    if failure.fault == Some(Fault::Threads) && !has_threads_to_spare() {
        return Err(OurFault::Machine("the machine has too few threads to spare".into()));
    }
    Ok(Some(failure))
}

/// A test ends early with a `Failure`, with `OurFault`, or with the message of an `assert!`.
fn failure_from(
    payload: Box<dyn Any + Send>,
    call: String,
    got: String,
) -> Result<Failure, OurFault> {
    let payload = match payload.downcast::<Failure>() {
        Ok(failure) => return Ok(*failure),
        Err(other) => other,
    };
    let payload = match payload.downcast::<OurFault>() {
        Ok(fault) => return Err(*fault),
        Err(other) => other,
    };
    let message = payload.downcast_ref::<String>().map(String::as_str);
    let picture = message.or(payload.downcast_ref::<&str>().copied()).unwrap_or_default().into();
    Ok(Failure::wrong(call, Mismatch { got, wanted: String::new(), picture }))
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
