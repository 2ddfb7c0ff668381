//! Fuzzes the decoder of answers, which reads whatever a submission cares to send.

use fastrand::Rng;
use kit::wire::{self, Wire};
use std::fmt::Debug;
use std::io::ErrorKind;

kit::wire_type! {
    #[derive(Debug, PartialEq)]
    pub enum Shape {
        Dot,
        Line { length: u8, label: String },
    }
}

/// An answer with every kind of part in it.
type Answer = (Option<Vec<Vec<u32>>>, Vec<Shape>, Result<bool, char>, Vec<()>, i64);

fn list<T>(random: &mut Rng, mut item: impl FnMut(&mut Rng) -> T) -> Vec<T> {
    (0..random.usize(..4)).map(|_| item(random)).collect()
}

fn answer(random: &mut Rng) -> Answer {
    let shape = |random: &mut Rng| match random.bool() {
        true => Shape::Dot,
        false => Shape::Line {
            length: random.u8(..),
            label: list(random, |random| random.char(..)).into_iter().collect(),
        },
    };
    (
        random.bool().then(|| list(random, |random| list(random, |random| random.u32(..)))),
        list(random, shape),
        if random.bool() { Ok(random.bool()) } else { Err(random.char(..)) },
        list(random, |_| ()),
        random.i64(..),
    )
}

/// Whatever is accepted must be exactly what the value would have been sent as.
fn decodes_faithfully<T: Wire + Debug>(bytes: &[u8]) -> bool {
    wire::decode::<T>(bytes).inspect(|value| assert_eq!(wire::encode(value), bytes)).is_some()
}

#[test]
fn every_value_comes_back_as_it_was_sent() {
    let mut random = Rng::with_seed(1);
    for _ in 0..2000 {
        let value = answer(&mut random);
        assert_eq!(wire::decode(&wire::encode(&value)), Some(value));
    }
}

#[test]
fn every_value_is_read_back_from_its_text() {
    let mut random = Rng::with_seed(3);
    for _ in 0..2000 {
        let value = (answer(&mut random),);
        let text = format!("{value:?}");
        assert_eq!(Wire::read(&mut text.as_str()), Some(value), "{text}");
    }
}

#[test]
fn damaged_answers_are_refused_or_read_faithfully() {
    let mut random = Rng::with_seed(2);
    let mut accepted = 0;
    for _ in 0..50_000 {
        let mut bytes = wire::encode(&answer(&mut random));
        for _ in 0..random.usize(1..4) {
            let at = random.usize(..bytes.len());
            match random.u8(..4) {
                0 => bytes[at] = random.u8(..),
                1 => bytes[at..].iter_mut().take(8).for_each(|byte| *byte = 0xff),
                2 => bytes.insert(at, random.u8(..3)),
                _ => bytes.truncate(at + 1),
            }
        }
        accepted += usize::from(decodes_faithfully::<Answer>(&bytes));
        decodes_faithfully::<kit::Panic>(&bytes);
        decodes_faithfully::<Vec<Vec<Vec<usize>>>>(&bytes);
    }
    assert!((1000..49_000).contains(&accepted), "the damage should go both ways: {accepted}");
}

#[test]
fn a_huge_length_is_refused_before_any_room_is_made_for_it() {
    assert_eq!(wire::decode::<Vec<Vec<u64>>>(&[0xff; 24]), None);
    assert_eq!(wire::decode::<Vec<()>>(&wire::encode(&usize::MAX)), None);
    assert_eq!(wire::receive(&mut &[0xff; 4][..]).unwrap_err().kind(), ErrorKind::FileTooLarge);
}
