//! Checks a function on many inputs and, when it fails, reasons from all its answers together.

use crate::failure::{Cause, Failure, Mismatch};
use crate::fault::Fault;
use crate::protocol::Difference;
use crate::record::{Fingerprint, fingerprint};
use crate::session::{self, Reply, Session};
use crate::watchdog::Limits;
use crate::wire::{self, Wire};
use crate::{replay, text};
use std::fmt::Debug;

/// Enough panics to see what their inputs share.
const MAX_PANICS: usize = 300;

/// All that is known about judging one of the student's functions.
///
/// This is for a judge that works out its verdicts and its sentences in code. A `Check` is shorter.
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

    #[doc(hidden)]
    fn probes_after(_failing: &Self::Input, _record: &str) -> Vec<(Self::Input, Self::Wanted)> {
        Self::probes()
    }

    #[doc(hidden)]
    fn fingerprint(output: &Self::Output) -> Fingerprint {
        fingerprint(output)
    }

    #[doc(hidden)]
    fn difference(_case: &Case<Self>) -> Option<Difference> {
        None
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
        if let Some(mut failure) = failure_in::<Self>(cases) {
            // The test ends here, perhaps with inputs left to try.
            failure.finding.all_answers = None;
            failure.fail();
        }
    }
}

/// Like `Judge::check`, but after a wrong answer the test goes on, and fails at its end.
pub(crate) fn check_and_go_on<J: Judge>(cases: Vec<(J::Input, J::Wanted)>) {
    let Some(failure) = failure_in::<J>(cases) else { return };
    let later = failure.finding.all_answers;
    session::with(|session| match &mut session.failure {
        Some(first) => {
            first.finding.all_answers =
                first.finding.all_answers.zip(later).map(|both| fingerprint(&both));
        }
        None => session.failure = Some(failure),
    });
    // Code that does not come back is not called again.
    if later.is_none() {
        std::panic::resume_unwind(Box::new(()));
    }
}

fn failure_in<J: Judge>(cases: impl IntoIterator<Item = (J::Input, J::Wanted)>) -> Option<Failure> {
    let failure = session::judging(|| {
        let cases = cases.into_iter().collect();
        session::with(|session| first_failure::<J>(session, cases))
    });
    failure.map(|failure| failure.about(J::SECTION))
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
    /// Whether a single call on a small input used up the time or the memory.
    pub is_stuck: bool,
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
        self.always(|case| case.got == rule(&case.input))
    }

    /// Whether some calls returned, and all of those have `feature`.
    pub fn always(&self, feature: impl Fn(&Case<J>) -> bool) -> bool {
        self.answers().next().is_some() && self.answers().all(feature)
    }

    /// Whether some answers are right, some are wrong, and all the wrong ones have `feature`.
    pub fn wrong_only_when(&self, feature: impl Fn(&Case<J>) -> bool) -> bool {
        !self.right.is_empty() && !self.wrong.is_empty() && self.wrong.iter().all(feature)
    }

    /// Whether some calls returned, and those that did not are exactly those with `feature`.
    pub fn stops_exactly_when(&self, feature: impl Fn(&J::Input) -> bool) -> bool {
        self.stopped.iter().all(|stop| feature(&stop.input))
            && self.always(|case| !feature(&case.input))
    }

    /// Makes the calls, and returns for each the fingerprint of its reply, or `None` if it is right.
    /// Without `keep_all`, those after the first failure do not join the evidence.
    fn gather(
        &mut self,
        session: &mut Session,
        cases: Vec<(J::Input, J::Wanted)>,
        limits: Limits,
        keep_all: bool,
    ) -> Vec<Option<Fingerprint>> {
        let calls = cases.iter().map(|(input, _)| wire::encode(input)).collect();
        session.ask(J::FUNCTION, calls, limits);
        let mut marks = Vec::new();
        let (mut panics, mut keep) = (0, true);
        for (input, wanted) in cases {
            match session.answer() {
                Ok(got) => {
                    let case = Case { input, got, wanted };
                    let is_right = J::is_right(&case);
                    marks.push((!is_right).then(|| J::fingerprint(&case.got)));
                    if is_right { &mut self.right } else { &mut self.wrong }
                        .extend(keep.then_some(case));
                    keep &= is_right || keep_all;
                }
                Err(fault) => {
                    panics += 1;
                    let can_go_on = matches!(fault, Fault::Panic(_)) && panics < MAX_PANICS;
                    marks.push(Some(fingerprint(&fault.essence())));
                    self.stopped.extend(keep.then_some(Stopped { input, fault, wanted }));
                    keep &= keep_all;
                    if !can_go_on {
                        break;
                    }
                }
            }
        }
        marks
    }
}

fn first_failure<J: Judge>(
    session: &mut Session,
    cases: Vec<(J::Input, J::Wanted)>,
) -> Option<Failure> {
    let Some((last_input, _)) = cases.last() else {
        session::give_up(format!("a test of `{}` has no cases", J::FUNCTION));
    };
    let last_call = J::show_call(last_input);
    let calls: Vec<_> = cases.iter().map(|(input, _)| wire::encode(input)).collect();
    session.announce(cases.iter().map(|(input, _)| J::show_call(input)));
    let mut evidence = Evidence::<J> {
        right: Vec::new(),
        wrong: Vec::new(),
        stopped: Vec::new(),
        is_stuck: false,
    };
    let marks = evidence.gather(session, cases, session.limits, session.is_small);
    let (offence, printed) = session.end();
    evidence.is_stuck = session.is_stuck;

    let Some((index, mark)) = marks.iter().enumerate().find_map(|(i, mark)| Some((i, (*mark)?)))
    else {
        // Every answer is right, but they took more than the test allows.
        let failure = Failure::stopped(last_call, offence?, Mismatch::default());
        return Some(failure.printing(&printed).or_for_printing(&printed, false));
    };
    let is_whole = marks.len() == calls.len() && offence.is_none();
    let all_answers = is_whole.then(|| fingerprint(&marks));
    let mut returned = evidence.answers().map(|case| J::fingerprint(&case.got));
    let first = returned.next();
    let samples = first.into_iter().chain(returned.find(|other| Some(*other) != first)).collect();
    drop(returned);
    let marks = if session.is_small { marks } else { marks[..=index].to_vec() };

    let is_first = |input: &J::Input| wire::encode(input) == calls[index];
    let stop = evidence.stopped.first().filter(|stop| is_first(&stop.input));
    let (input, wanted, fault) = match stop {
        Some(stop) => (&stop.input, &stop.wanted, Some(stop.fault.clone())),
        None => (&evidence.wrong[0].input, &evidence.wrong[0].wanted, None),
    };
    let call = J::show_call(input);
    let mut mismatch = Mismatch { wanted: J::wanted(input, wanted), ..Mismatch::default() };
    if offence == Some(Fault::ReadStdin) {
        return Some(Failure::stopped(call, Fault::ReadStdin, mismatch));
    }

    // More calls are worth making only to code that comes back from them.
    let comes_back = evidence.stopped.iter().all(|stop| matches!(stop.fault, Fault::Panic(_)));
    let probes = comes_back.then(|| J::probes_after(input, &session.orders.answers));
    let probed = probes.filter(|probes| !probes.is_empty()).map(|probes| {
        let marks =
            evidence.gather(session, probes, Limits::without_overtime(session.orders.limits), true);
        session.end();
        marks
    });

    let mut failure = match fault {
        None => {
            let case = &evidence.wrong[0];
            (mismatch.got, mismatch.picture) = (J::show_output(&case.got), J::picture(case));
            let mut failure = Failure::wrong(call, mismatch);
            failure.finding.difference = J::difference(case);
            failure.because(J::diagnose(case, &evidence))
        }
        Some(fault @ Fault::NotStarted(_)) => Failure::stopped(call, fault, mismatch),
        Some(fault) => Failure::stopped(call, fault, mismatch)
            .because(J::diagnose_stop(&evidence.stopped[0], &evidence)),
    };
    failure.arguments = Some(calls[index].clone());
    if !failure.is_repeatable() {
        return Some(failure.printing(&printed).or_for_printing(&printed, evidence.is_stuck));
    }
    (failure.finding.all_answers, failure.finding.samples) = (all_answers, samples);
    failure.finding.was_probed = probed.is_some();
    failure.finding.signature = Some(fingerprint(&(index, mark, probed.unwrap_or(marks))));
    let sum_up = |reply: &Reply| match session::decode(reply) {
        Ok(output) => (J::fingerprint(&output), J::show_output(&output)),
        Err(fault) => (fingerprint(&fault.essence()), fault.describe()),
    };
    Some(replay::alone(session, failure, &calls[..=index], mark, &printed, sum_up))
}
