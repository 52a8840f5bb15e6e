//! The built-ins, and the packages that randomisers use.
//!
//! What touches values directly is in Rust, under a name that begins with `$` and that only the library can use. What calls
//! back into the user's code is in JavaScript, in `prelude/`, so that a run can pause inside it.

mod arrays;
mod control;
mod json;
mod numbers;
mod objects;
mod random;
mod shortcuts;
mod strings;
mod tables;

use std::sync::LazyLock;

use crate::javascript::semantics::Library;
use crate::vm::values::Value;

/// What stands for a member that the real runtime has, and this library doesn't.
pub(super) const LACKING: Value = Value::Native(0);
/// Takes a function, its `this` and its arguments.
pub(super) const CALL: Value = Value::Native(1);

pub(super) static LIBRARY: LazyLock<Library> = LazyLock::new(|| {
    let tables = [
        control::NATIVES,
        arrays::NATIVES,
        json::NATIVES,
        numbers::NATIVES,
        objects::NATIVES,
        random::NATIVES,
        strings::NATIVES,
        tables::NATIVES,
    ];
    Library::of(&tables, shortcuts::of, |_, _, _, _| Ok(None))
});

pub(super) fn native(name: &str) -> Option<Value> {
    LIBRARY.short_names.iter().position(|&known| known == name).map(|place| Value::Native(place as u16))
}

pub(super) const CORE: &str = concat!(
    include_str!("prelude/objects.js"),
    include_str!("prelude/arrays.js"),
    include_str!("prelude/primitives.js"),
    include_str!("prelude/iteration.js"),
);

pub(super) const WATCH: &str = include_str!("prelude/watch.js");

/// The files that are read when one of their globals is first named.
pub(super) const ON_DEMAND: &[(&str, &str)] = &[
    ("Map Set WeakMap WeakSet structuredClone", include_str!("prelude/tables.js")),
    ("Promise $awaited $promised $settle $unwrap", include_str!("prelude/promises.js")),
    ("Symbol", include_str!("prelude/symbols.js")),
    ("_ $lodash $crypto $seedrandom", include_str!("prelude/packages.js")),
    ("$watch $dealOne $dealLine $noted $grows $replaced", WATCH),
];

/// The names that a package is imported under, and the global that it exports.
pub(super) const PACKAGES: &[(&str, &str)] = &[
    ("lodash lodash-es underscore", "$lodash"),
    ("crypto node:crypto", "$crypto"),
    ("seedrandom alea", "$seedrandom"),
];
