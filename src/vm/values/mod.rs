//! Values, and the heap that holds them.
//!
//! A value is a small `Copy` word. Objects refer to each other by index and all have one layout, so
//! nothing is dropped recursively and a heap can be walked without knowing what it holds.

mod beyond;
mod heap;
mod object;
mod stop;
mod text;
mod unknown;
mod value;
mod view;
mod word;

pub(crate) use beyond::Beyond;
pub(crate) use heap::{Heap, Store};
pub(crate) use object::{Kind, Object};
pub(crate) use stop::{Run, Stop, need, raise, refuse};
pub(crate) use text::{Str, names, well_known};
pub(crate) use unknown::{Anonymous, Cause, Origin, Shape, SymbolSpelling, Unknown};
pub(crate) use value::{Exact, Ref, Value, saturated};
pub(crate) use view::Stage;
pub(crate) use word::{Tag, Word};
