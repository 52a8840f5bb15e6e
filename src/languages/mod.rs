//! The languages whose code can be read. Each compiles to the machine in `vm`, and says what its operations mean.

#[cfg(feature = "python")]
pub mod python;
