//! Reads a randomiser from the user's own JavaScript or TypeScript, and follows every random choice in it.
//!
//! The code runs in an interpreter written here. It needs no Node installed, and can touch nothing outside that interpreter.

// Each layer uses only those above it.
mod names;

mod syntax;

mod semantics;

mod library;

mod compile;

mod entry;

#[cfg(test)]
mod tests;

pub(super) use self::semantics::JavaScript;
