//! Checks a function on many inputs and, when it fails, reasons from all its answers together.

use crate::fault::Fault;
use crate::feedback::{Cause, Failure, Mismatch};
use crate::session::{self, Session};
use crate::text;
use crate::watchdog::Limits;
use crate::wire::{self, Wire};
use crate::worker::Printed;
use std::fmt::Debug;

/// Enough panics to see what their inputs share.
const MAX_PANICS: usize = 300;

/// All that is known about judging one of the student's functions.
pub trait Judge: Sized {
    const FUNCTION: &'static str;
    /// The part of the book to reread when no cause names a better one.
    const SECTION: &'static str;

    /// The function's argument, or a tuple of its arguments, as owned values.
    type Input: Wire + Debug;
    type Output: Wire + Debug;
    /// What a test knows about the right answer: the answer itself, a count, or nothing.
    type Wanted;

    fn is_right(case: &Case<Self>) -> bool;

    /// The right answer in a few words. It never spells out a whole hidden fixture.
    fn wanted(input: &Self::Input, wanted: &Self::Wanted) -> String;

    fn show_call(input: &Self::Input) -> String {
        text::call(Self::FUNCTION, input)
    }

    fn show_output(output: &Self::Output) -> String {
        text::short(output)
    }

    /// Shows where a wrong answer goes wrong, in at most 15 lines.
    fn picture(_case: &Case<Self>) -> String {
        String::new()
    }

    /// Quick extra calls, made only after a failure, so that a narrow test has wide evidence.
    fn probes() -> Vec<(Self::Input, Self::Wanted)> {
        Vec::new()
    }

    /// The cause of the wrong answer `case`, if the evidence shows one.
    fn diagnose(_case: &Case<Self>, _evidence: &Evidence<Self>) -> Option<Cause> {
        None
    }

    /// The cause of a call that did not return, if the evidence shows one.
    fn diagnose_stop(_stop: &Stopped<Self>, _evidence: &Evidence<Self>) -> Option<Cause> {
        None
    }

    /// Fails the test unless every case is right. Put small cases first: the first failure is shown.
    fn check(cases: impl IntoIterator<Item = (Self::Input, Self::Wanted)>) {
        let failure = session::judging(|| {
            let cases = cases.into_iter().collect();
            session::with(|session| first_failure::<Self>(session, cases))
        });
        if let Some(failure) = failure {
            failure.fail();
        }
    }
}

/// A call that returned.
pub struct Case<J: Judge> {
    pub input: J::Input,
    pub got: J::Output,
    pub wanted: J::Wanted,
}

/// A call that did not.
pub struct Stopped<J: Judge> {
    pub input: J::Input,
    pub fault: Fault,
    pub wanted: J::Wanted,
}

/// The calls of one test, then its probes, sorted by how they went.
pub struct Evidence<J: Judge> {
    pub right: Vec<Case<J>>,
    pub wrong: Vec<Case<J>>,
    pub stopped: Vec<Stopped<J>>,
}

impl<J: Judge> Evidence<J> {
    /// Every call that returned, rightly or not.
    pub fn answers(&self) -> impl Iterator<Item = &Case<J>> {
        self.right.iter().chain(&self.wrong)
    }

    /// Whether `rule` predicts every answer, the right ones too. That is strong evidence that the
    /// student's code follows it.
    pub fn follows(&self, rule: impl Fn(&J::Input) -> J::Output) -> bool
    where
        J::Output: PartialEq,
    {
        self.wrong.iter().chain(&self.right).all(|case| case.got == rule(&case.input))
    }

    /// Whether the calls that did not return are exactly those whose input has `feature`.
    pub fn stops_exactly_when(&self, feature: impl Fn(&J::Input) -> bool) -> bool {
        self.stopped.iter().all(|stop| feature(&stop.input))
            && self.answers().all(|case| !feature(&case.input))
    }

    fn new() -> Self {
        Evidence { right: Vec::new(), wrong: Vec::new(), stopped: Vec::new() }
    }

    /// Makes the calls, and returns how the first failure among them went.
    fn gather(
        &mut self,
        session: &mut Session,
        cases: Vec<(J::Input, J::Wanted)>,
        limits: Limits,
        go_on: bool,
    ) -> Option<First> {
        let calls = cases.iter().map(|(input, _)| wire::encode(input)).collect();
        session.ask(J::FUNCTION, calls, limits);
        let mut first = None;
        let mut panics = 0;
        for (input, wanted) in cases {
            match session.answer() {
                Ok(got) => {
                    let case = Case { input, got, wanted };
                    if J::is_right(&case) {
                        self.right.push(case);
                    } else {
                        first.get_or_insert(First::Wrong);
                        self.wrong.push(case);
                    }
                }
                Err(fault) => {
                    first.get_or_insert(First::Stopped);
                    panics += 1;
                    let can_go_on = matches!(fault, Fault::Panic(_)) && panics < MAX_PANICS;
                    self.stopped.push(Stopped { input, fault, wanted });
                    if !can_go_on {
                        break;
                    }
                }
            }
            if first.is_some() && !go_on {
                break;
            }
        }
        first
    }
}

#[derive(Clone, Copy)]
enum First {
    Wrong,
    Stopped,
}

fn first_failure<J: Judge>(
    session: &mut Session,
    cases: Vec<(J::Input, J::Wanted)>,
) -> Option<Failure> {
    let Some((last_input, _)) = cases.last() else {
        session::give_up(format!("a test of `{}` has no cases", J::FUNCTION));
    };
    let last_call = J::show_call(last_input);
    let mut evidence = Evidence::<J>::new();
    let first = evidence.gather(session, cases, session.limits, session.is_small);
    let (offence, mut printed) = session.end();

    let Some(first) = first else {
        // Every answer is right, but they took more than the test allows.
        let failure = Failure::stopped(last_call, offence?, Mismatch::default());
        return Some(failure.about(J::SECTION).printing(&printed));
    };
    let (input, wanted) = match first {
        First::Wrong => (&evidence.wrong[0].input, &evidence.wrong[0].wanted),
        First::Stopped => (&evidence.stopped[0].input, &evidence.stopped[0].wanted),
    };
    let call = J::show_call(input);
    let mut mismatch = Mismatch { wanted: J::wanted(input, wanted), ..Mismatch::default() };
    if offence == Some(Fault::ReadStdin) {
        return Some(Failure::stopped(call, Fault::ReadStdin, mismatch).about(J::SECTION));
    }

    // More calls are worth making only to code that comes back from them.
    if evidence.stopped.iter().all(|stop| matches!(stop.fault, Fault::Panic(_))) {
        if !printed.start.is_empty() {
            printed = printed_by::<J>(session, input);
        }
        let probes = J::probes();
        if !probes.is_empty() {
            evidence.gather(session, probes, session.probe_limits, true);
            session.end();
        }
    }

    let failure = match first {
        First::Wrong => {
            let case = &evidence.wrong[0];
            mismatch.got = J::show_output(&case.got);
            mismatch.picture = J::picture(case);
            Failure::wrong(call, mismatch).because(J::diagnose(case, &evidence))
        }
        First::Stopped => {
            let stop = &evidence.stopped[0];
            let failure = Failure::stopped(call, stop.fault.clone(), mismatch);
            match stop.fault {
                Fault::NotStarted(_) => failure,
                _ => failure.because(J::diagnose_stop(stop, &evidence)),
            }
        }
    };
    Some(failure.about(J::SECTION).printing(&printed))
}

/// Makes one call by itself, so that the student sees the printing of that call only.
fn printed_by<J: Judge>(session: &mut Session, input: &J::Input) -> Printed {
    session.ask(J::FUNCTION, vec![wire::encode(input)], session.limits);
    let _ = session.answer::<J::Output>();
    session.end().1
}
