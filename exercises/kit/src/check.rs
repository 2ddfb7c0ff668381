//! A judge that is mostly data: recorded answers give the verdict, and a table gives the cause.

use crate::failure::Cause;
use crate::judge::{self, Case, Evidence, Judge, Stopped};
use crate::protocol::{Answers, Difference};
use crate::record::{self, Fingerprint, Recorded};
use crate::session::{self, Session};
use crate::show::{self, Player};
use crate::wire::{self, Wire};
use crate::{literal, text};
use std::fmt::Debug;

/// How many items of two lists are compared, from where they first differ.
const COMPARED: usize = 40;

/// The name of a cause in `causes.toml`, and whether it fits a wrong answer and all the evidence.
pub type Rule<C> = (&'static str, fn(&Case<C>, &Evidence<C>) -> bool);
/// The same for a call that did not return.
pub type StopRule<C> = (&'static str, fn(&Stopped<C>, &Evidence<C>) -> bool);

/// How one of the student's functions is checked. Only the first four items are needed.
pub trait Check: Sized + 'static {
    const FUNCTION: &'static str;
    /// The part of the book to reread when no cause names a better one.
    const SECTION: &'static str;
    /// The function's argument, or a tuple of its arguments, as owned values.
    type Input: Wire + Debug;
    type Output: Wire + Debug;

    /// What the answer is a list of, such as "board". Such a list is shown by its first difference.
    const ITEM: &'static str = "";
    /// Off where many answers are right, and `is_right` checks a property.
    const RECORDED: bool = true;
    /// For what no catalogued mistake covers. The first rule that fits gives the cause.
    const RULES: &'static [Rule<Self>] = &[];
    const STOP_RULES: &'static [StopRule<Self>] = &[];
    /// With one, `grader show` can play this function's run.
    const PLAYER: Option<Player<Self>> = None;

    /// Quick extra calls, made after `failing` has failed, which tell one mistake from another.
    fn probes(_failing: &Self::Input) -> Vec<Self::Input> {
        Vec::new()
    }

    /// Equal for answers that count as the same, such as two orders of a list whose order is free.
    fn fingerprint(output: &Self::Output) -> Fingerprint {
        record::fingerprint(output)
    }

    fn is_right(case: &Case<Self>) -> bool {
        case.wanted.is(<Self as Check>::fingerprint(&case.got))
    }

    /// The `ITEM`s of an answer, one a line, in the order in which they are compared.
    fn items(output: &Self::Output) -> Vec<String> {
        literal::items(&format!("{output:?}"))
    }

    fn show_call(input: &Self::Input) -> String {
        text::call(<Self as Check>::FUNCTION, input)
    }

    fn show_output(output: &Self::Output) -> String {
        let shown = text::short(output);
        match Self::ITEM {
            item if item.is_empty() || shown.len() <= text::WIDTH / 2 => shown,
            item => text::count(Self::items(output).len(), item),
        }
    }

    /// The right answer in a few words.
    fn wanted(_input: &Self::Input, wanted: &Recorded<Self::Output>) -> String {
        wanted.get().map_or("another answer".into(), <Self as Check>::show_output)
    }

    /// Shows where a wrong answer goes wrong, in at most 15 lines.
    fn picture(_case: &Case<Self>) -> String {
        String::new()
    }

    /// Fails the test unless every answer is right. Put small inputs first: the first failure is shown.
    fn check(inputs: impl IntoIterator<Item = Self::Input>) {
        let cases = session::judging(|| {
            let inputs = inputs.into_iter().collect();
            session::with(|session| {
                session.rules.extend(Self::RULES.iter().map(|rule| rule.0));
                session.rules.extend(Self::STOP_RULES.iter().map(|rule| rule.0));
                if let Some(wish) = &session.orders.clone().show {
                    show::run::<Self>(session, inputs, wish)?.fail();
                }
                if session.orders.recording {
                    write_down::<Self>(session, &inputs);
                    return None;
                }
                Some(with_answers::<Self>(inputs, &session.orders.answers))
            })
        });
        cases.into_iter().for_each(judge::check_and_go_on::<Self>);
    }
}

pub(crate) fn with_answers<C: Check>(
    inputs: Vec<C::Input>,
    record: &str,
) -> Vec<(C::Input, Recorded<C::Output>)> {
    if !C::RECORDED || inputs.is_empty() {
        let unknown = |input| (input, Recorded { value: None, fingerprint: None });
        return inputs.into_iter().map(unknown).collect();
    }
    let label = record::label(C::FUNCTION, &inputs);
    match record::look_up(record, &label, C::fingerprint) {
        Some(answers) if answers.len() == inputs.len() => inputs.into_iter().zip(answers).collect(),
        _ => session::give_up(format!("no answers are recorded for {label}; run `grader record`")),
    }
}

/// Records the answers to `inputs`, and to the probes that any of them can lead to.
fn write_down<C: Check>(session: &mut Session, inputs: &Vec<C::Input>) {
    if !C::RECORDED {
        return;
    }
    let mut write = |inputs: &Vec<C::Input>, is_graded| {
        let label = record::label(C::FUNCTION, inputs);
        if inputs.is_empty() || session.answers.iter().any(|known| known.label == label) {
            return;
        }
        session.ask(C::FUNCTION, inputs.iter().map(wire::encode).collect(), session.limits);
        let answer = |input: &C::Input| {
            let output = session.answer().unwrap_or_else(|fault| {
                session::give_up(format!("{} gives {}", C::show_call(input), fault.describe()))
            });
            let text = Some(text::cut(&output, record::MAX_TEXT + 1));
            let text = text.filter(|text| text.len() <= record::MAX_TEXT);
            (record::fingerprint(input), C::fingerprint(&output), text)
        };
        let calls = inputs.iter().map(answer).collect();
        session.end();
        session.answers.push(Answers { label, is_graded, calls });
    };
    write(inputs, true);
    inputs.iter().for_each(|input| write(&C::probes(input), false));
}

impl<C: Check> Judge for C {
    const FUNCTION: &'static str = C::FUNCTION;
    const SECTION: &'static str = C::SECTION;
    type Input = C::Input;
    type Output = C::Output;
    type Wanted = Recorded<C::Output>;

    fn is_right(case: &Case<C>) -> bool {
        <C as Check>::is_right(case)
    }

    fn wanted(input: &C::Input, wanted: &Recorded<C::Output>) -> String {
        <C as Check>::wanted(input, wanted)
    }

    fn show_call(input: &C::Input) -> String {
        <C as Check>::show_call(input)
    }

    fn show_output(output: &C::Output) -> String {
        <C as Check>::show_output(output)
    }

    fn picture(case: &Case<C>) -> String {
        <C as Check>::picture(case)
    }

    fn fingerprint(output: &C::Output) -> Fingerprint {
        <C as Check>::fingerprint(output)
    }

    fn probes_after(failing: &C::Input, record: &str) -> Vec<(C::Input, Recorded<C::Output>)> {
        with_answers::<C>(<C as Check>::probes(failing), record)
    }

    fn difference(case: &Case<C>) -> Option<Difference> {
        let wanted = C::items(case.wanted.get().filter(|_| !C::ITEM.is_empty())?);
        let got = C::items(&case.got);
        let equal = got.iter().zip(&wanted).take_while(|(got, wanted)| got == wanted).count();
        let skipped = equal.saturating_sub(1);
        let part = |items: Vec<String>| items.into_iter().skip(skipped).take(COMPARED).collect();
        // Beside nothing at all, the whole answer would be the difference.
        let is_telling = got != wanted && !got.is_empty() && !wanted.is_empty();
        is_telling.then(|| Difference {
            item: C::ITEM.into(),
            skipped,
            got: part(got),
            wanted: part(wanted),
        })
    }

    fn diagnose(case: &Case<C>, evidence: &Evidence<C>) -> Option<Cause> {
        C::RULES.iter().find(|(_, fits)| fits(case, evidence)).map(|rule| Cause::named(rule.0))
    }

    fn diagnose_stop(stop: &Stopped<C>, evidence: &Evidence<C>) -> Option<Cause> {
        let own = C::STOP_RULES.iter().find(|(_, fits)| fits(stop, evidence)).map(|rule| rule.0);
        let endless = || stop.fault.endless().filter(|_| evidence.is_stuck);
        own.or(stop.fault.general_cause()).or_else(endless).map(Cause::named)
    }
}
