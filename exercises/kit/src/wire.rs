//! How values travel between a test and the worker.
//!
//! What the worker sends is untrusted, so decoding never panics and never reserves room for more
//! items than the message has bytes.

#[doc(hidden)]
pub use crate::literal::{eat, within, word};

use crate::literal::quoted;
use std::io::{self, Read, Write};

/// The largest message. A square of order 1,001 takes 4 MB.
pub const MAX_MESSAGE: usize = 16 << 20;

/// A value that can be sent. Every value takes at least one byte.
pub trait Wire: Sized {
    fn put(&self, bytes: &mut Vec<u8>);
    /// Reads a value from the front of `bytes`, and moves past it.
    fn take(bytes: &mut &[u8]) -> Option<Self>;
    /// The same for the text that `{:?}` writes. Only a recorded answer needs it.
    fn read(_text: &mut &str) -> Option<Self> {
        None
    }

    /// Numbers have their own way with a list, which is quick even in an unoptimised program.
    fn put_all(items: &[Self], bytes: &mut Vec<u8>) {
        items.iter().for_each(|item| item.put(bytes));
    }

    fn take_all(length: usize, bytes: &mut &[u8]) -> Option<Vec<Self>> {
        let mut items = Vec::with_capacity(length.min(bytes.len() / size_of::<Self>().max(1)));
        for _ in 0..length {
            items.push(Self::take(bytes)?);
        }
        Some(items)
    }
}

pub fn encode(value: &impl Wire) -> Vec<u8> {
    let mut bytes = Vec::new();
    value.put(&mut bytes);
    bytes
}

/// The value in `bytes`, if they hold exactly one.
pub fn decode<T: Wire>(mut bytes: &[u8]) -> Option<T> {
    T::take(&mut bytes).filter(|_| bytes.is_empty())
}

/// Writes a message behind its length, in one piece.
pub fn send(pipe: &mut impl Write, message: &[u8]) -> io::Result<()> {
    let length = u32::try_from(message.len()).unwrap_or(u32::MAX);
    pipe.write_all(&[&length.to_le_bytes(), message].concat())
}

/// Reads one message. One that is too large is refused, unread, as `FileTooLarge`.
pub fn receive(pipe: &mut impl Read) -> io::Result<Vec<u8>> {
    let mut length = [0; 4];
    pipe.read_exact(&mut length)?;
    let length = u32::from_le_bytes(length) as usize;
    if length > MAX_MESSAGE {
        return Err(io::ErrorKind::FileTooLarge.into());
    }
    let mut message = vec![0; length];
    pipe.read_exact(&mut message)?;
    Ok(message)
}

macro_rules! numbers {
    ($($number:ty as $sent:ty),*) => {$(
        impl Wire for $number {
            fn put(&self, bytes: &mut Vec<u8>) {
                bytes.extend_from_slice(&(*self as $sent).to_le_bytes());
            }
            fn take(bytes: &mut &[u8]) -> Option<Self> {
                let (front, rest) = bytes.split_first_chunk()?;
                *bytes = rest;
                Some(<$sent>::from_le_bytes(*front) as Self)
            }
            fn read(text: &mut &str) -> Option<Self> {
                word(text).parse().ok()
            }
            fn put_all(items: &[Self], bytes: &mut Vec<u8>) {
                let start = bytes.len();
                bytes.resize(start + items.len() * size_of::<$sent>(), 0);
                for (chunk, item) in bytes[start..].as_chunks_mut().0.iter_mut().zip(items) {
                    *chunk = (*item as $sent).to_le_bytes();
                }
            }
            fn take_all(length: usize, bytes: &mut &[u8]) -> Option<Vec<Self>> {
                let front = bytes.split_off(..length.checked_mul(size_of::<$sent>())?)?;
                let number = |chunk: &_| <$sent>::from_le_bytes(*chunk) as Self;
                Some(front.as_chunks().0.iter().map(number).collect())
            }
        }
    )*};
}
// A `usize` always takes eight bytes, so that fingerprints are the same on every machine.
numbers!(u8 as u8, u16 as u16, u32 as u32, u64 as u64, u128 as u128, usize as u64, f32 as f32);
numbers!(i8 as i8, i16 as i16, i32 as i32, i64 as i64, i128 as i128, isize as i64, f64 as f64);

macro_rules! tuples {
    ($(($($part:ident $index:tt),+))*) => {$(
        impl<$($part: Wire),+> Wire for ($($part,)+) {
            fn put(&self, bytes: &mut Vec<u8>) {
                $(self.$index.put(bytes);)+
            }
            fn take(bytes: &mut &[u8]) -> Option<Self> {
                Some(($($part::take(bytes)?,)+))
            }
            fn read(text: &mut &str) -> Option<Self> {
                within(text, ["(", ")"], |text| Some(($($part::read(text)?,)+)))
            }
        }
    )*};
}
tuples! { (A 0) (A 0, B 1) (A 0, B 1, C 2) (A 0, B 1, C 2, D 3) (A 0, B 1, C 2, D 3, E 4) }

impl Wire for () {
    fn put(&self, bytes: &mut Vec<u8>) {
        bytes.push(0);
    }
    fn take(bytes: &mut &[u8]) -> Option<Self> {
        (u8::take(bytes)? == 0).then_some(())
    }
    fn read(text: &mut &str) -> Option<Self> {
        eat(text, "()")
    }
}

impl Wire for bool {
    fn put(&self, bytes: &mut Vec<u8>) {
        bytes.push(u8::from(*self));
    }
    fn take(bytes: &mut &[u8]) -> Option<Self> {
        u8::take(bytes)?.try_into().ok()
    }
    fn read(text: &mut &str) -> Option<Self> {
        word(text).parse().ok()
    }
}

impl Wire for char {
    fn put(&self, bytes: &mut Vec<u8>) {
        u32::from(*self).put(bytes);
    }
    fn take(bytes: &mut &[u8]) -> Option<Self> {
        char::from_u32(u32::take(bytes)?)
    }
    fn read(text: &mut &str) -> Option<Self> {
        quoted(text, '\'')?.parse().ok()
    }
}

impl Wire for String {
    fn put(&self, bytes: &mut Vec<u8>) {
        self.len().put(bytes);
        bytes.extend_from_slice(self.as_bytes());
    }
    fn take(bytes: &mut &[u8]) -> Option<Self> {
        String::from_utf8(Vec::take(bytes)?).ok()
    }
    fn read(text: &mut &str) -> Option<Self> {
        quoted(text, '"')
    }
}

impl<T: Wire> Wire for Vec<T> {
    fn put(&self, bytes: &mut Vec<u8>) {
        self.len().put(bytes);
        T::put_all(self, bytes);
    }
    fn take(bytes: &mut &[u8]) -> Option<Self> {
        T::take_all(usize::take(bytes)?, bytes)
    }
    fn read(text: &mut &str) -> Option<Self> {
        eat(text, "[")?;
        let mut items = Vec::new();
        while eat(text, "]").is_none() {
            items.push(T::read(text)?);
        }
        Some(items)
    }
}

impl<T: Wire> Wire for Option<T> {
    fn put(&self, bytes: &mut Vec<u8>) {
        self.is_some().put(bytes);
        if let Some(value) = self {
            value.put(bytes);
        }
    }
    fn take(bytes: &mut &[u8]) -> Option<Self> {
        if bool::take(bytes)? { T::take(bytes).map(Some) } else { Some(None) }
    }
    fn read(text: &mut &str) -> Option<Self> {
        if eat(text, "None").is_some() {
            return Some(None);
        }
        within(text, ["Some(", ")"], T::read).map(Some)
    }
}

impl<T: Wire, E: Wire> Wire for Result<T, E> {
    fn put(&self, bytes: &mut Vec<u8>) {
        self.is_ok().put(bytes);
        match self {
            Ok(value) => value.put(bytes),
            Err(error) => error.put(bytes),
        }
    }
    fn take(bytes: &mut &[u8]) -> Option<Self> {
        if bool::take(bytes)? { T::take(bytes).map(Ok) } else { E::take(bytes).map(Err) }
    }
    fn read(text: &mut &str) -> Option<Self> {
        if text.starts_with("Ok") {
            return within(text, ["Ok(", ")"], T::read).map(Ok);
        }
        within(text, ["Err(", ")"], E::read).map(Err)
    }
}
