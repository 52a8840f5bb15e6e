//! Interned strings.

/// Equal strings in one heap have equal handles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Str(pub u32);

/// Strings that have the same handle in every heap: these two, the ASCII letters, and then a language's own.
pub(crate) mod names {
    use super::Str;

    pub const EMPTY: Str = Str(0);
    /// What every veiled card is called while exploring.
    pub const BLIND: Str = Str(1);
    pub(in crate::vm::values) const TEXTS: [&str; 2] = ["", "\0any symbol"];
    pub const FIRST_OWN: u32 = TEXTS.len() as u32 + 128;
}

/// Defines a constant for each of a language's own names, and `ALL`, which lists their texts.
macro_rules! well_known {
    ($($constant:ident $text:literal)*) => {
        #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
        enum Position { $($constant),* }
        $(pub(super) const $constant: $crate::vm::values::Str = $crate::vm::values::Str($crate::vm::values::names::FIRST_OWN + Position::$constant as u32);)*
        pub(super) const ALL: &[&str] = &[$($text),*];
    };
}
pub(crate) use well_known;
