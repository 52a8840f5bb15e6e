//! The built-ins and the standard modules that randomisers use.
//!
//! What touches values directly is in Rust. What calls back into the user's code is in Python, in
//! `prelude/`, so that a run can pause inside it. Nothing here reaches outside the interpreter:
//! a data file is asked for by name, and is there when the analysis begins again.

mod builtins;
mod collections;
mod data;
mod format;
mod methods;
mod numbers;
mod ordering;
mod random;
mod reflection;
mod shortcuts;
mod shuffles;
mod strings;
mod watch;

use std::sync::LazyLock;

use crate::python::semantics::Library;

pub(super) static LIBRARY: LazyLock<Library> = LazyLock::new(|| {
    let tables = [
        builtins::NATIVES,
        reflection::NATIVES,
        numbers::NATIVES,
        ordering::NATIVES,
        random::NATIVES,
        shuffles::NATIVES,
        data::NATIVES,
        watch::NATIVES,
    ];
    Library::of(&tables, shortcuts::of, methods::call)
});

const BUILTINS: &str = concat!(
    include_str!("prelude/classes.py"),
    include_str!("prelude/iteration.py"),
    include_str!("prelude/containers.py"),
    include_str!("prelude/text.py"),
);

/// Each module's name, and the part of it that is written in Python.
pub(super) const SOURCES: &[(&str, &str)] = &[
    ("builtins", BUILTINS),
    ("_watch", include_str!("prelude/watch.py")),
    ("__future__", ""),
    ("abc", include_str!("prelude/abc.py")),
    ("asyncio", include_str!("prelude/asyncio.py")),
    ("bisect", include_str!("prelude/bisect.py")),
    ("collections", include_str!("prelude/collections.py")),
    ("collections.abc", "from typing import *"),
    ("copy", include_str!("prelude/copy.py")),
    ("csv", include_str!("prelude/csv.py")),
    ("dataclasses", include_str!("prelude/dataclasses.py")),
    ("enum", include_str!("prelude/enum.py")),
    ("fractions", ""),
    ("functools", include_str!("prelude/functools.py")),
    ("heapq", include_str!("prelude/heapq.py")),
    ("io", include_str!("prelude/io.py")),
    ("itertools", include_str!("prelude/itertools.py")),
    ("json", include_str!("prelude/json.py")),
    ("math", include_str!("prelude/math.py")),
    ("numpy", include_str!("prelude/numpy.py")),
    ("numpy.random", include_str!("prelude/numpy_random.py")),
    ("operator", include_str!("prelude/operator.py")),
    ("os", "import os.path as path"),
    ("os.path", include_str!("prelude/os_path.py")),
    ("pathlib", include_str!("prelude/pathlib.py")),
    ("queue", include_str!("prelude/queue.py")),
    ("random", include_str!("prelude/random.py")),
    ("secrets", include_str!("prelude/secrets.py")),
    ("string", include_str!("prelude/string.py")),
    ("sys", include_str!("prelude/sys.py")),
    ("tqdm", include_str!("prelude/tqdm.py")),
    ("tqdm.auto", "from tqdm import *"),
    ("types", include_str!("prelude/types.py")),
    ("typing", include_str!("prelude/typing.py")),
    ("typing_extensions", "from typing import *"),
];
