//! Makes the one call that fails a test again, for a student who wants to watch it.

use crate::attempt;
use crate::launch::Launch;
use crate::protocol::Orders;
use crate::runner::Test;
use crate::serve::{Entry, STACK_BYTES};
use crate::session::{self, OurFault, Session};
use crate::watchdog::Limits;
use crate::worker::{Mode, Worker};
use std::rc::Rc;
use std::{io, panic, thread};

pub struct Call<'a> {
    pub test: &'a Test,
    pub shown: String,
    arguments: Vec<u8>,
    limits: Limits,
}

/// Runs `tests` in workers, until a call fails one of them.
pub fn first_failing<'a>(
    tests: &[&'a Test],
    orders: Orders,
    launch: &Rc<Launch>,
) -> Result<Option<Call<'a>>, OurFault> {
    session::keep_panics();
    let orders = Rc::new(orders);
    for &test in tests {
        let limits = Limits::of(test.size, orders.limits);
        let session = || Session::new(&test.listed(), limits, &orders, launch);
        if let (Some(failure), _) = attempt::settle(test.body, session)?
            && let Some(arguments) = failure.arguments
        {
            return Ok(Some(Call { test, shown: failure.finding.call, arguments, limits }));
        }
    }
    Ok(None)
}

impl Call<'_> {
    /// Makes it within the test's limits, and shows all that it prints.
    pub fn in_worker(&self, launch: &Launch) -> io::Result<()> {
        let mut worker = Worker::start(launch, self.limits, Mode::Shown)?;
        let request = (self.test.function.to_owned(), vec![self.arguments.clone()]);
        worker.ask(&request, vec![self.shown.clone()]);
        let fell_silent = worker.answer().is_none();
        worker.finish(fell_silent).map(drop)
    }

    /// Makes it with no limits in this very process, which is the one that a debugger watches.
    pub fn here(&self, entries: &[Entry]) -> io::Result<()> {
        // Rust's own hook comes back, and prints a panic.
        drop(panic::take_hook());
        let entry = entries.iter().find(|entry| entry.name == self.test.function);
        thread::scope(|scope| {
            let caller = thread::Builder::new().name(self.test.function.into());
            let call = || entry.map(|entry| entry.call(&self.arguments));
            caller.stack_size(STACK_BYTES).spawn_scoped(scope, call).map(drop)
        })
    }
}
