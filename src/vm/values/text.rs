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
