//! The messages of the English catalogue, as build.rs lists them.

macro_rules! codes {
    ($($name:ident($($field:ident)*) $text:literal)*) => {
        /// Which phrase it is. Its name is that of its message in the catalogues.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Code {
            $(#[doc = concat!("``` ", $text, " ```")] $name),*
        }

        impl Code {
            /// Every code.
            pub const ALL: &[Self] = &[$(Self::$name),*];

            /// Such as `IllegalMove`.
            pub fn name(self) -> &'static str {
                [$(stringify!($name)),*][self as usize]
            }

            /// The names of a phrase's fields.
            pub fn fields(self) -> &'static [&'static str] {
                const FIELDS: &[&[&str]] = &[$(&[$(stringify!($field)),*]),*];
                FIELDS[self as usize]
            }
        }

        /// A type for each code, by which [`phrase!`](crate::phrase) has its fields checked.
        #[allow(missing_docs, reason = "they are those of `Code`")]
        pub mod fields {
            $(pub struct $name { $(pub $field: ()),* })*
        }
    };
}

include!(concat!(env!("OUT_DIR"), "/codes.rs"));
