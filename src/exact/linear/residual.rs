//! What is left of the sources as the digits of a solution are taken away, in whole numbers.
//!
//! After k digits X of the solution to A·x = b, the residual r has A·X + p^k·r = b. Digits are below
//! p/2 in size, so r never passes the sum of its equation's weights.

use dashu_base::UnsignedAbs;
use dashu_int::{IBig, UBig};
use multiversion::multiversion;

use super::{Prime, System};
use crate::exact::words;

/// With weights that sum to less than this, a residual fits 32 bits.
const NARROW_SUM: u64 = 1 << 29;

/// With weights that sum to less than this, a residual fits 64 bits.
const WORD_SUM: u64 = 1 << 61;

/// Columns of a narrow matrix added in one pass.
const GROUP: usize = 8;

/// The equations of a system, in the fastest form that holds them.
pub(super) struct ResidualEquations<'a> {
    system: &'a System<'a>,
    prime: Prime,
    forms: Vec<Form>,
    /// Every weight, column by column, if the system is dense and they are all short.
    narrow: Vec<u16>,
    word: Vec<(u32, i64)>,
    /// The cost of one [`Residual::advance`], in operations.
    pub cost: f64,
}

enum Form {
    /// In `narrow`, with this diagonal.
    Narrow(i32),
    /// A run of `word`, with the diagonal negated among the terms.
    Word(std::ops::Range<usize>),
    /// The system's own terms, with the residual at this place in [`Residual::long`].
    Long(usize),
}

impl<'a> ResidualEquations<'a> {
    pub fn new(system: &'a System<'a>, prime: Prime) -> Self {
        Self::narrow(system, prime).unwrap_or_else(|| Self::sparse(system, prime))
    }

    fn narrow(system: &'a System<'a>, prime: Prime) -> Option<Self> {
        let size = system.len();
        let mut narrow =
            (system.term_count() * 8 >= size * size).then(|| vec![0; size.next_multiple_of(GROUP) * size])?;
        let form = |equation: usize| {
            let diagonal = i32::try_from(&system.diagonal[equation]).ok()?;
            let mut sum = diagonal as u64;
            for &(unknown, weight) in system.terms(equation) {
                let weight = u16::try_from(weight).ok()?;
                (narrow[unknown * size + equation], sum) = (weight, sum + u64::from(weight));
            }
            (sum < NARROW_SUM).then_some(Form::Narrow(diagonal))
        };
        let forms = (0..size).map(form).collect::<Option<_>>()?;
        Some(Self { system, prime, forms, narrow, word: Vec::new(), cost: size as f64 * (6.0 + 0.06 * size as f64) })
    }

    fn sparse(system: &'a System<'a>, prime: Prime) -> Self {
        let mut all = Self { system, prime, forms: Vec::new(), narrow: Vec::new(), word: Vec::new(), cost: 0.0 };
        let (clamped, mut long_count) = (|weight: &UBig| u64::try_from(weight).unwrap_or(u64::MAX), 0);
        for equation in 0..system.len() {
            let (terms, diagonal) = (system.terms(equation), &system.diagonal[equation]);
            if terms.iter().map(|(_, weight)| clamped(weight)).fold(clamped(diagonal), u64::saturating_add) < WORD_SUM {
                let start = all.word.len();
                all.word.extend(terms.iter().map(|&(unknown, weight)| (unknown as u32, clamped(weight) as i64)));
                all.word.push((equation as u32, -(clamped(diagonal) as i64)));
                all.forms.push(Form::Word(start..all.word.len()));
                all.cost += 6.0 + 0.7 * terms.len() as f64;
            } else {
                all.forms.push(Form::Long(long_count));
                long_count += 1;
                all.cost += 100.0 + 8.0 * words(diagonal);
                all.cost += terms.iter().map(|(_, weight)| 30.0 + 2.0 * words(weight)).sum::<f64>();
            }
        }
        all
    }
}

pub(super) struct Residual<'a> {
    equations: &'a ResidualEquations<'a>,
    /// The whole residual of an equation that isn't long. A long one has only the digit just fed here.
    short: Vec<i64>,
    long: Vec<IBig>,
}

impl<'a> Residual<'a> {
    pub fn zero(equations: &'a ResidualEquations<'a>) -> Self {
        let long = equations.forms.iter().filter(|form| matches!(form, Form::Long(_))).map(|_| IBig::ZERO).collect();
        Self { equations, short: vec![0; equations.forms.len()], long }
    }

    /// Adds the next digit of one source.
    pub fn feed(&mut self, equation: usize, digit: i32) {
        self.short[equation] += i64::from(digit);
    }

    pub fn residues(&self, residues: &mut [u32]) {
        let prime = self.equations.prime;
        // A multiple of the prime that makes every short residual positive.
        let offset = u64::from(prime.get()) << (prime.get().leading_zeros() + 31);
        for (residue, &short) in residues.iter_mut().zip(&self.short) {
            *residue = prime.reduce(offset.wrapping_add_signed(short));
        }
        if !self.long.is_empty() {
            for (residue, form) in residues.iter_mut().zip(&self.equations.forms) {
                if let Form::Long(place) = *form {
                    let size = prime.residue(&(&self.long[place]).unsigned_abs());
                    *residue =
                        prime.add(*residue, if self.long[place] < IBig::ZERO { prime.negate(size) } else { size });
                }
            }
        }
    }

    /// Takes away the next digits of the solution, and divides by the prime.
    pub fn advance(&mut self, digits: &[i32]) {
        let ResidualEquations { system, prime, forms, narrow, word, .. } = self.equations;
        let narrow_sums = if narrow.is_empty() { Vec::new() } else { narrow_product(narrow, digits) };
        // The quotient is whole and fits its integer type, so it can be found by arithmetic that wraps.
        let inverse = inverse_modulo_word(prime.get());
        for (equation, (form, short)) in forms.iter().zip(&mut self.short).enumerate() {
            *short = match form {
                Form::Narrow(diagonal) => {
                    let sum = narrow_sums[equation].wrapping_sub(diagonal.wrapping_mul(digits[equation]));
                    sum.wrapping_add(*short as i32).wrapping_mul(inverse as i32).into()
                }
                Form::Word(run) => {
                    let product =
                        |&(unknown, weight): &(u32, i64)| weight.wrapping_mul(digits[unknown as usize].into());
                    word[run.clone()].iter().map(product).fold(*short, i64::wrapping_add).wrapping_mul(inverse)
                }
                Form::Long(place) => {
                    let long = &mut self.long[*place];
                    *long += IBig::from(*short) - &system.diagonal[equation] * IBig::from(digits[equation]);
                    for &(unknown, weight) in system.terms(equation) {
                        *long += weight * IBig::from(digits[unknown]);
                    }
                    *long /= IBig::from(prime.get());
                    0
                }
            };
        }
    }

    pub fn values(&self) -> Vec<IBig> {
        let value = |(form, &short): (&Form, &i64)| match *form {
            Form::Long(place) => &self.long[place] + short,
            _ => IBig::from(short),
        };
        self.equations.forms.iter().zip(&self.short).map(value).collect()
    }
}

/// Newton's iteration. An odd number is its own inverse to three bits, and each round doubles them.
fn inverse_modulo_word(odd: u32) -> i64 {
    let odd = i64::from(odd);
    (0..5).fold(odd, |inverse, _| inverse.wrapping_mul(2i64.wrapping_sub(odd.wrapping_mul(inverse))))
}

/// `columns` times `digits`, modulo 2^32. The columns are padded with zeros to whole groups.
#[multiversion(targets("x86_64+avx2"))]
fn narrow_product(columns: &[u16], digits: &[i32]) -> Vec<i32> {
    let size = digits.len();
    let mut sums = vec![0i32; size];
    for (columns, digits) in columns.chunks_exact(GROUP * size).zip(digits.chunks(GROUP)) {
        let columns: [&[u16]; GROUP] = std::array::from_fn(|member| &columns[member * size..][..size]);
        let digits: [i32; GROUP] = std::array::from_fn(|member| digits.get(member).copied().unwrap_or(0));
        for (row, sum) in sums.iter_mut().enumerate() {
            for member in 0..GROUP {
                *sum = sum.wrapping_add(digits[member].wrapping_mul(columns[member][row].into()));
            }
        }
    }
    sums
}
