//! Source files, and their syntax trees within stated limits.

mod bindings;
mod libraries;
mod operators;
mod parse;
mod source;

pub(super) use bindings::{Bindings, changes_its_receiver, is_order_blind, root_name};
pub(super) use libraries::{TOOLS, WINDOWS, is_well_known};
pub(super) use parse::{parse_expression, parse_module};
pub(super) use source::read_source;
