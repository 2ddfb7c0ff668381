//! `grader watch`

use crate::cancel;
use crate::course::{Course, Exercise};
use crate::failures::BOLD;
use crate::student::keys::{self, SingleKeys};
use crate::student::overview::{self, GOOD};
use crate::student::saves::{self, Saves};
use crate::student::{self, Checker, Progress, Stage, Untouched, hints, warnings};
use crate::text::first_lines;
use anyhow::Result;
use std::collections::BTreeSet;
use std::io::{self, IsTerminal, Read, Write};
use std::process::ExitCode;
use std::sync::mpsc::{self, Receiver, Sender};
use std::{env, iter, thread};

/// The last line of every report, by which a script knows that the report is whole.
const WAITING: &str = "Watching for a save. Keys: h hint, s show, l list, r run again, q quit";
const CLEAR_SCREEN: &str = "\x1b[H\x1b[2J";

enum Event {
    /// The exercise at this place in the course.
    Saved(usize),
    Hint,
    Show,
    List,
    Advice,
    RunAgain,
    Quit,
}

struct Watch<'a> {
    course: &'a Course,
    checker: Checker<'a>,
    all: Vec<Progress<'a>>,
    /// The exercise that was saved last.
    latest: Option<&'a Exercise>,
}

pub fn run(course: &Course) -> Result<ExitCode> {
    // Listening starts first, so that a save during the first check is not missed.
    let (sender, events) = mpsc::channel();
    listen_for_saves(course, sender.clone());
    let is_typed = io::stdin().is_terminal();
    let mut _single_keys = None;
    if is_typed && keys::can_be_read() {
        _single_keys = io::stdout().is_terminal().then(SingleKeys::switch_on);
        listen_for_keys(sender.clone());
    }

    let mut watch = match Watch::start(course) {
        Err(_) if cancel::is_requested() => return Ok(ExitCode::SUCCESS),
        watch => watch?,
    };
    show_report(&format!("{}\n{}", watch.list(), watch.next_step()))?;
    if !is_typed {
        // A script's keys are all there at once, and are answers to the first report.
        listen_for_keys(sender);
    }
    watch.follow(&events)?;
    Ok(ExitCode::SUCCESS)
}

impl<'a> Watch<'a> {
    fn start(course: &'a Course) -> Result<Watch<'a>> {
        let mut checker = Checker::new(course)?;
        let all = loop {
            match checker.check_course() {
                Err(error) if cancel::caused(&error) && !cancel::is_requested() => {}
                all => break all?,
            }
        };
        let latest = student::exercise_here(course);
        let mut watch = Watch { course, checker, all, latest };
        watch.prepare_next()?;
        Ok(watch)
    }

    /// Answers events until the user quits.
    fn follow(&mut self, events: &Receiver<Event>) -> Result<()> {
        let mut stale = BTreeSet::new();
        while let Ok(first) = events.recv() {
            for event in iter::once(first).chain(events.try_iter()) {
                match event {
                    Event::Saved(place) => {
                        self.latest = Some(&self.course.exercises[place]);
                        stale.insert(place);
                    }
                    Event::RunAgain => stale.extend(0..self.all.len()),
                    Event::Hint => show(&self.hint())?,
                    Event::Show => match self.play() {
                        _ if cancel::is_requested() => return Ok(()),
                        text => show(&text)?,
                    },
                    Event::List => show(&self.list())?,
                    Event::Advice => show(&self.advice())?,
                    Event::Quit => return Ok(()),
                }
            }
            if stale.is_empty() {
                continue;
            }
            show_report(&match self.check(&stale) {
                Ok(report) => report,
                // The event that cancelled it is on its way.
                Err(error) if cancel::caused(&error) || cancel::is_requested() => continue,
                Err(error) => format!("error: {}", first_lines(&format!("{error:#}"), 20)),
            })?;
            stale.clear();
            // A failure here shows itself when those tests are needed.
            let _ = self.prepare_next();
        }
        Ok(())
    }

    fn next(&self) -> Option<&Progress<'a>> {
        student::next(&self.all, self.latest)
    }

    /// Builds the tests while the student reads, so that the first save is as quick as any.
    fn prepare_next(&mut self) -> Result<()> {
        let next = self.next().filter(|next| next.stage() == Stage::NotStarted);
        self.checker.prepare(&Vec::from_iter(next.map(|next| next.exercise)))
    }

    fn check(&mut self, places: &BTreeSet<usize>) -> Result<String> {
        let exercises: Vec<_> = places.iter().map(|&place| &self.course.exercises[place]).collect();
        // One exercise is the one being written, where even a comment may break the build.
        let untouched = if places.len() == 1 { Untouched::Test } else { Untouched::Skip };
        for (&place, progress) in places.iter().zip(self.checker.check(&exercises, untouched)?) {
            self.all[place] = progress;
        }
        let mut text = format!("{BOLD}{}{BOLD:#}\n\n", overview::tally(&self.all));
        let is_latest = |s: &&Progress| self.latest.is_some_and(|e| e.name == s.exercise.name);
        let passed = self.all.iter().find(is_latest).filter(|s| s.stage() == Stage::Done);
        if let Some(passed) = passed {
            let (name, paces) = (&passed.exercise.name, overview::paces(passed));
            text +=
                &format!("{GOOD}{name} passes.{GOOD:#} Press c for clippy's advice.\n{paces}\n");
        }
        Ok(text + &self.next_step() + &warnings::rest(None, passed))
    }

    fn next_step(&self) -> String {
        match (self.next(), self.checker.caveat()) {
            (Some(next), _) => overview::exercise(next) + &warnings::rest(Some(next), []),
            (None, Some(caveat)) => format!("{}\n{caveat}\n", overview::all_done()),
            (None, None) => overview::all_done(),
        }
    }

    /// On the exercise that was saved last if it passes, or else on all that do.
    fn advice(&self) -> String {
        let done = || self.all.iter().filter(|progress| progress.stage() == Stage::Done);
        let latest = done().find(|one| self.latest.is_some_and(|e| e.name == one.exercise.name));
        let chosen = latest.map_or_else(|| done().collect(), |latest| vec![latest]);
        let advice = chosen.iter().map(|progress| self.checker.advice(progress));
        match advice.collect::<Result<Vec<_>>>() {
            Ok(all) if all.is_empty() => "Clippy's advice comes when an exercise passes.".into(),
            Ok(all) => all.join("\n"),
            Err(error) if cancel::caused(&error) => String::new(),
            Err(error) => format!("error: {}", first_lines(&format!("{error:#}"), 20)),
        }
    }

    /// The exercise that was saved last is played even if it passes.
    fn play(&mut self) -> String {
        let Some(exercise) = self.latest.or(self.next().map(|next| next.exercise)) else {
            return overview::all_done();
        };
        student::show::play(self.course, &mut self.checker, exercise, None, None)
            .unwrap_or_else(|error| format!("error: {}", first_lines(&format!("{error:#}"), 20)))
    }

    fn list(&self) -> String {
        overview::overview(self.course, &self.all, self.next())
    }

    fn hint(&self) -> String {
        self.next().map_or_else(overview::all_done, |next| hints::next(self.course, next))
    }
}

/// In a terminal, a report takes the place of the one before.
fn show_report(text: &str) -> io::Result<()> {
    if io::stdout().is_terminal() && env::var_os("TERM").is_none_or(|name| name != "dumb") {
        // This is no colour, so it is written even under NO_COLOR.
        write!(anstream::AutoStream::always_ansi(io::stdout()), "{CLEAR_SCREEN}")?;
    }
    show(text)
}

fn show(text: &str) -> io::Result<()> {
    anstream::stdout().write_all(format!("\n{}\n\n{WAITING}\n", text.trim_end()).as_bytes())
}

fn listen_for_saves(course: &Course, events: Sender<Event>) {
    let mut exercises: Vec<_> = course.exercises.iter().map(Saves::of).collect();
    thread::spawn(move || {
        loop {
            thread::sleep(saves::INTERVAL);
            for (place, saves) in exercises.iter_mut().enumerate() {
                if saves.has_new() {
                    // In this order, or it could cancel the very check that it asks for.
                    cancel::if_allowed();
                    let _ = events.send(Event::Saved(place));
                }
            }
        }
    });
}

/// The end of the input ends only the listening: a script may well start `watch` with none.
fn listen_for_keys(events: Sender<Event>) {
    thread::spawn(move || {
        for key in io::stdin().lock().bytes().map_while(Result::ok) {
            let event = match key.to_ascii_lowercase() {
                b'h' => Event::Hint,
                b'c' => Event::Advice,
                b's' => Event::Show,
                b'l' => Event::List,
                b'r' => Event::RunAgain,
                b'q' | keys::CTRL_C => {
                    let _ = events.send(Event::Quit);
                    return cancel::everything();
                }
                _ => continue,
            };
            let _ = events.send(event);
        }
    });
}
