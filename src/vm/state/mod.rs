//! A paused run as a canonical string of bytes, with whatever no deal depends on forgotten.

mod census;
mod counters;
mod decode;
mod encode;
mod image;
mod objects;
mod place;
mod relabel;
mod spent;
mod wire;

pub(crate) use census::Census;
pub(crate) use encode::{Encoder, Veil};
pub(crate) use image::Image;
pub(crate) use relabel::{Permutation, identity};

/// Two runs with equal snapshots have the same future.
pub(super) type Snapshot = std::sync::Arc<[u8]>;
