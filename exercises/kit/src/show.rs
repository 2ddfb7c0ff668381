//! Makes one call for `grader show`, and has the exercise draw it. No mark depends on this.

use crate::check::{Check, with_answers};
use crate::failure::{Failure, Mismatch};
use crate::fault::Fault;
use crate::judge::Case;
use crate::protocol::{Shown, Wish};
use crate::record::{Recorded, fingerprint};
use crate::session::Session;
use crate::wire;

type Input<C> = <C as Check>::Input;
type Output<C> = <C as Check>::Output;
type Read<C> = fn(&str) -> Result<Input<C>, String>;
type Draw<C> = fn(&Input<C>, &Output<C>, Option<&Output<C>>) -> Option<Drawing>;
type Change<C> = fn(&Input<C>) -> Input<C>;

/// How a function's run is played.
pub struct Player<C: Check> {
    /// Reads an input that the student names. The error says what is wanted, such as "a number".
    pub read: Read<C>,
    /// Gets the input, the student's answer, and the recorded answer if there is one.
    pub draw: Draw<C>,
    /// For a call that does not return: an input for which the adapter returns its first steps.
    pub first_steps: Option<Change<C>>,
}

pub struct Drawing {
    pub html: String,
    /// The first step that leaves the rule, in words.
    pub wrong: Option<String>,
}

/// Shows the input that is wished for, or else the first of `inputs` that goes wrong, or else the
/// last. The result travels as a test's failure does.
pub fn run<C: Check>(session: &mut Session, inputs: Vec<C::Input>, wish: &Wish) -> Option<Failure> {
    let player = C::PLAYER?;
    let probes = inputs.first().map(C::probes)?;
    let mut cases = with_answers::<C>(inputs, &session.orders.answers);
    if let Some(text) = &wish.input {
        let input = match (player.read)(text) {
            Ok(input) => input,
            Err(wanted) => {
                let mut refusal = Failure::wrong(String::new(), Mismatch::default());
                refusal.finding.shown =
                    Some(Shown { wanted_input: Some(wanted), ..Shown::default() });
                return Some(refusal);
            }
        };
        cases.extend(with_answers::<C>(probes, &session.orders.answers));
        let known = cases.into_iter().find(|case| fingerprint(&case.0) == fingerprint(&input));
        cases = vec![known.unwrap_or((input, Recorded { value: None, fingerprint: None }))];
    }
    let mut last = None;
    for (input, wanted) in cases {
        let result = last.insert(play(session, &player, input, wanted));
        if result.finding.shown.as_ref().is_some_and(|shown| shown.is_wrong) {
            break;
        }
    }
    last
}

fn play<C: Check>(
    session: &mut Session,
    player: &Player<C>,
    input: C::Input,
    wanted: Recorded<C::Output>,
) -> Failure {
    let call = C::show_call(&input);
    let (mut result, drawing, is_wrong) = match answer::<C>(session, &input) {
        Ok(got) => {
            let drawing = (player.draw)(&input, &got, wanted.get());
            let case = Case::<C> { input, got, wanted };
            let can_tell = case.wanted.fingerprint.is_some() || !C::RECORDED;
            let is_wrong = can_tell && !C::is_right(&case);
            let wanted =
                if is_wrong { C::wanted(&case.input, &case.wanted) } else { String::new() };
            let mismatch =
                Mismatch { got: C::show_output(&case.got), wanted, ..Mismatch::default() };
            (Failure::wrong(call, mismatch), drawing, is_wrong)
        }
        Err(fault) => {
            let again = player.first_steps.filter(|_| !matches!(fault, Fault::NotStarted(_)));
            let steps = again.and_then(|change| answer::<C>(session, &change(&input)).ok());
            let drawing = steps.and_then(|steps| (player.draw)(&input, &steps, None));
            (Failure::stopped(call, fault, Mismatch::default()), drawing, true)
        }
    };
    let (html, wrong_step) = drawing.map(|Drawing { html, wrong }| (html, wrong)).unzip();
    let wrong_step = wrong_step.flatten();
    let is_wrong = is_wrong || wrong_step.is_some();
    result.finding.shown = Some(Shown { html, wrong_step, is_wrong, wanted_input: None });
    result
}

fn answer<C: Check>(session: &mut Session, input: &C::Input) -> Result<C::Output, Fault> {
    session.ask(C::FUNCTION, vec![wire::encode(input)], session.limits);
    let answer = session.answer();
    session.end();
    answer
}
