//! The product as a Rust program or another front end sees it: no command line, and no disk.

mod drops;
mod formulas;
mod misreadings;
mod own_rules;
mod requests;
mod results;
mod values;
