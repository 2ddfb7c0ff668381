//! How values travel between a test and the worker.
//!
//! What the worker sends is untrusted, so decoding never panics and never reserves room for more
//! items than the message has bytes.

use std::io::{self, Read, Write};

/// The largest message. A square of order 1,001 takes 4 MB.
pub const MAX_MESSAGE: usize = 16 << 20;

/// A value that can be sent. Every value takes at least one byte.
pub trait Wire: Sized {
    fn put(&self, bytes: &mut Vec<u8>);
    /// Reads a value from the front of `bytes`, and moves past it.
    fn take(bytes: &mut &[u8]) -> Option<Self>;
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
    ($($number:ty),*) => {$(
        impl Wire for $number {
            #[inline]
            fn put(&self, bytes: &mut Vec<u8>) {
                bytes.extend_from_slice(&self.to_le_bytes());
            }
            #[inline]
            fn take(bytes: &mut &[u8]) -> Option<Self> {
                let (front, rest) = bytes.split_first_chunk()?;
                *bytes = rest;
                Some(Self::from_le_bytes(*front))
            }
        }
    )*};
}
numbers!(u8, u16, u32, u64, u128, usize, i8, i16, i32, i64, i128, isize, f32, f64);

macro_rules! tuples {
    ($(($($part:ident $index:tt),+))*) => {$(
        impl<$($part: Wire),+> Wire for ($($part,)+) {
            fn put(&self, bytes: &mut Vec<u8>) {
                $(self.$index.put(bytes);)+
            }
            fn take(bytes: &mut &[u8]) -> Option<Self> {
                Some(($($part::take(bytes)?,)+))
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
}

impl Wire for bool {
    fn put(&self, bytes: &mut Vec<u8>) {
        bytes.push(u8::from(*self));
    }
    fn take(bytes: &mut &[u8]) -> Option<Self> {
        u8::take(bytes)?.try_into().ok()
    }
}

impl Wire for char {
    fn put(&self, bytes: &mut Vec<u8>) {
        u32::from(*self).put(bytes);
    }
    fn take(bytes: &mut &[u8]) -> Option<Self> {
        char::from_u32(u32::take(bytes)?)
    }
}

impl Wire for String {
    fn put(&self, bytes: &mut Vec<u8>) {
        self.as_bytes().to_vec().put(bytes);
    }
    fn take(bytes: &mut &[u8]) -> Option<Self> {
        String::from_utf8(Vec::take(bytes)?).ok()
    }
}

impl<T: Wire> Wire for Vec<T> {
    fn put(&self, bytes: &mut Vec<u8>) {
        self.len().put(bytes);
        for item in self {
            item.put(bytes);
        }
    }
    fn take(bytes: &mut &[u8]) -> Option<Self> {
        let length = usize::take(bytes)?;
        let mut items = Vec::with_capacity(length.min(bytes.len() / size_of::<T>().max(1)));
        for _ in 0..length {
            items.push(T::take(bytes)?);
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
}

/// Defines a struct or an enum, with named fields, that can be sent.
#[macro_export]
macro_rules! wire_type {
    (
        $(#[$attribute:meta])*
        pub struct $name:ident {
            $($(#[$field_attribute:meta])* pub $field:ident: $type:ty),+ $(,)?
        }
    ) => {
        $(#[$attribute])*
        pub struct $name {
            $($(#[$field_attribute])* pub $field: $type),+
        }

        impl $crate::wire::Wire for $name {
            fn put(&self, bytes: &mut Vec<u8>) {
                $($crate::wire::Wire::put(&self.$field, bytes);)+
            }
            fn take(bytes: &mut &[u8]) -> Option<Self> {
                Some($name { $($field: $crate::wire::Wire::take(bytes)?),+ })
            }
        }
    };
    (
        $(#[$attribute:meta])*
        pub enum $name:ident {
            $($(#[$variant_attribute:meta])* $variant:ident $({ $($field:ident: $type:ty),+ $(,)? })?),+ $(,)?
        }
    ) => {
        $(#[$attribute])*
        pub enum $name {
            $($(#[$variant_attribute])* $variant $({ $($field: $type),+ })?),+
        }

        const _: () = {
            use $crate::wire::Wire;

            enum Tag {
                $($variant),+
            }

            impl Wire for $name {
                fn put(&self, bytes: &mut Vec<u8>) {
                    match self {
                        $($name::$variant $({ $($field),+ })? => {
                            bytes.push(Tag::$variant as u8);
                            $($($field.put(bytes);)+)?
                        })+
                    }
                }
                fn take(bytes: &mut &[u8]) -> Option<Self> {
                    let tag = u8::take(bytes)?;
                    $(if tag == Tag::$variant as u8 {
                        return Some($name::$variant $({ $($field: Wire::take(bytes)?),+ })?);
                    })+
                    None
                }
            }
        };
    };
}
