//! The `main` of a test program.

use crate::api::Api;
use crate::launch::Launch;
use crate::protocol::{self, COURSE_FAULT, GRADE_FLAG, MACHINE_FAULT, Orders, PLAN_FLAG, Plan};
use crate::runner::{self, Test};
use crate::serve::{Entry, WORKER_FLAG, serve};
use crate::session::OurFault;
use crate::wire;
use std::process::{self, ExitCode};
use std::{env, io, thread};

/// Under `cargo test` the same program is started again as the worker.
pub fn run(api: &Api, tests: &[Test], entries: fn() -> Vec<Entry>) -> ExitCode {
    let result = match env::args().nth(1).as_deref() {
        Some(WORKER_FLAG) => serve(&entries()),
        Some(PLAN_FLAG) => Ok(print_plan(api, tests)),
        Some(GRADE_FLAG) => grade(api, tests),
        #[cfg(feature = "feedback")]
        _ => crate::feedback::cargo_test(api, tests, entries),
        #[cfg(not(feature = "feedback"))]
        _ => Err(OurFault::Course("only the grader starts this program".into())),
    };
    result.unwrap_or_else(|fault| {
        let (code, cause) = match fault {
            OurFault::Machine(cause) => (MACHINE_FAULT, cause),
            OurFault::Course(cause) => (COURSE_FAULT, cause),
        };
        eprintln!("the tests could not be run: {cause}");
        ExitCode::from(code)
    })
}

fn print_plan(api: &Api, tests: &[Test]) -> ExitCode {
    let functions = api.functions.iter().map(|function| protocol::Function {
        name: function.name.into(),
        signature: function.signature.into(),
        plain: function.plain.into(),
        arguments: function.arguments.into(),
        reach: function.reach.into(),
    });
    let plan =
        Plan { functions: functions.collect(), tests: tests.iter().map(Test::listed).collect() };
    println!("{}", protocol::reply(&plan));
    ExitCode::SUCCESS
}

fn grade(api: &Api, tests: &[Test]) -> Result<ExitCode, OurFault> {
    let orders =
        wire::receive(&mut io::stdin()).ok().and_then(|bytes| wire::decode::<Orders>(&bytes));
    let orders = orders.ok_or(OurFault::Machine("the grader's orders did not arrive".into()))?;
    // The grader holds our input open for as long as it lives and wants the result.
    thread::spawn(|| {
        let _ = io::copy(&mut io::stdin(), &mut io::sink());
        process::exit(MACHINE_FAULT.into());
    });
    let command = env::args_os().skip(2).collect();
    let launch = Launch::new(command, api.folder(), orders.is_hosted);
    let outcomes = runner::run_all(tests, orders, launch, |_| {})?;
    println!("{}", protocol::reply(&outcomes));
    Ok(ExitCode::SUCCESS)
}
