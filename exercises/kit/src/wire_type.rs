//! Lets a struct or an enum travel like the types in `wire`.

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
            fn read(text: &mut &str) -> Option<Self> {
                $crate::wire::eat(text, stringify!($name))?;
                $crate::read_fields!(text, $name { $($field),+ })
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
                fn read(text: &mut &str) -> Option<Self> {
                    match $crate::wire::word(text) {
                        $(stringify!($variant) => $crate::read_fields!(text, $name::$variant $({ $($field),+ })?),)+
                        _ => None,
                    }
                }
            }
        };
    };
}

/// Reads the braces and the fields of `$path`, as `{:?}` writes them.
#[doc(hidden)]
#[macro_export]
macro_rules! read_fields {
    ($text:ident, $($path:ident)::+) => {
        Some($($path)::+)
    };
    ($text:ident, $($path:ident)::+ { $($field:ident),+ }) => {
        $crate::wire::within($text, ["{", "}"], |text| {
            Some($($path)::+ { $($field: {
                $crate::wire::eat(text, concat!(stringify!($field), ":"))?;
                $crate::wire::Wire::read(text)?
            }),+ })
        })
    };
}
