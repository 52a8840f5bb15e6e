//! Fractions, linear systems, polynomials and recurrences. Nothing here knows of chains.
//!
//! [`BigRational`](num_rational::BigRational) is the type of parameters, formulas and results. Its
//! gcd is too slow for long numbers, so the inner loops hold dashu's integers over one denominator.

mod approximate;
mod bounds;
mod decimal;
mod dense_vector;
mod factor;
mod fraction;
pub(crate) mod linear;
mod literal;
mod lowest;
pub(crate) mod notation;
mod number;
mod parallel;
mod polynomial;
mod recurrence;
mod scalar;
mod sparse_vector;
mod spelt;
mod sums;
mod wide_float;

pub(crate) use approximate::{Approximate, Quantity, compounded};
pub(crate) use decimal::Decimal;
pub(crate) use dense_vector::DenseVector;
pub(crate) use factor::{small_divisors, small_factors, without_squares};
pub(crate) use fraction::{Fraction, fraction, from_rational, gcd, lcm, product_of, sum_of, to_rational, words};
pub(crate) use literal::parse_fraction;
pub use literal::{NumberError, parse_number};
pub use number::{Method, Number};
pub(crate) use parallel::{is_worth_threads, map_indices};
pub(crate) use polynomial::Polynomial;
pub(crate) use recurrence::Recurrence;
pub(crate) use scalar::{Float, Scalar, Subtract};
pub(crate) use sparse_vector::{SparseVector, sum_by_key, tidy_weights};
pub(crate) use spelt::{Printable, Speller, Spelt, SpeltFraction};
pub(crate) use sums::{product_cost, weighted_sum};
pub use wide_float::WideFloat;
