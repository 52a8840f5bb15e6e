//! Sums of polynomial·ratio^k, with square roots where they are needed, for each k mod d if need be.

use dashu_base::{BitTest, Signed, UnsignedAbs};
use dashu_int::IBig;
use num_integer::Integer;

use super::generating::Generating;
use super::notation::{Case, LengthSpan, Math, Term};
use super::piecewise;
use crate::exact::{Fraction, Polynomial, lcm, small_factors, without_squares};

/// A sum of more powers than this is harder to read than its recurrence.
const HIGHEST_DEGREE: usize = 16;

/// Nor is a formula of any use with coefficients this long, and factoring them is slow.
const MOST_BITS: usize = 6_000;

/// A denominator as a product of small factors in z^`stride`.
pub(super) struct RatioFactors {
    stride: usize,
    /// Monic polynomials whose roots are the ratios, with their multiplicities.
    factors: Vec<(Polynomial, usize)>,
}

impl RatioFactors {
    pub fn of(denominator: &Polynomial) -> Option<Self> {
        let with_stride = |stride: usize| {
            let ratios = denominator.strided(0, stride).reversed();
            let bits: usize = ratios.coefficients().iter().map(|value| value.denominator().bit_len()).sum();
            let is_small = ratios.degree() <= HIGHEST_DEGREE && bits <= MOST_BITS;
            let factors = match ratios.degree() {
                0 => Vec::new(),
                1 => vec![(ratios, 1)],
                _ => is_small.then(|| small_factors(&ratios))??,
            };
            Some(Self { stride, factors })
        };
        let powers = denominator.coefficients().iter().enumerate().filter(|(_, value)| !value.is_zero());
        let stride = powers.fold(0, |common, (power, _)| power.gcd(&common));
        let plain = with_stride(1);
        let is_rational =
            plain.as_ref().is_some_and(|plain| plain.factors.iter().all(|(factor, _)| factor.degree() == 1));
        if is_rational || stride <= 1 { plain } else { with_stride(stride).or(plain) }
    }
}

pub(super) fn cases(generating: &Generating, RatioFactors { stride, factors }: &RatioFactors) -> Vec<Case> {
    if *stride == 1 {
        let (first, formula) = formula(generating, factors, "k");
        let mut cases = piecewise::opening(&generating.values(first));
        cases.push(Case::from(first, formula));
        return cases;
    }
    let denominator = generating.denominator.strided(0, *stride);
    let (mut early, mut cases) = (Vec::new(), Vec::new());
    for residue in 0..*stride {
        let part =
            Generating { numerator: generating.numerator.strided(residue, *stride), denominator: denominator.clone() };
        let (first, formula) = formula(&part, factors, "m");
        early.extend(part.values(first).into_iter().zip((residue..).step_by(*stride)));
        let k = if residue == 0 { format!("k = {stride}m") } else { format!("k = {stride}m + {residue}") };
        let range = Math::atom(format!("{k}, m ≥ {first}"), format!("{k},\\ m \\ge {first}"));
        cases.push(Case {
            formula,
            range,
            span: Some(LengthSpan { from: first * stride + residue, to: None, every: *stride }),
        });
    }
    early.sort_by_key(|(_, k)| *k);
    early.iter().filter(|(_, k)| *k > 0).map(|(value, k)| Case::at(*k, value)).chain(cases).collect()
}

/// The first value of `variable` from which the formula holds, and the formula.
fn formula(generating: &Generating, factors: &[(Polynomial, usize)], variable: &str) -> (usize, Math) {
    let (first, order) = (generating.transient(), generating.denominator.degree());
    let mut ratios: Vec<(Surd, usize)> =
        factors.iter().map(|(factor, multiplicity)| (Surd::root_of(factor), *multiplicity)).collect();
    ratios.sort_by(|a, b| b.0.rational.cmp(&a.0.rational));

    // The unknowns weigh the sequences k^j·u and k^j·v, where ratio^(k − first) = u + v·√radicand.
    let mut equations: Vec<Vec<Fraction>> = vec![Vec::new(); order];
    for (ratio, multiplicity) in &ratios {
        let mut power = Surd { rational: Fraction::ONE, surd: Fraction::ZERO, ..ratio.clone() };
        for (k, equation) in (first..).zip(&mut equations) {
            for part in [&power.rational, &power.surd].into_iter().take(ratio.parts()) {
                equation.extend((0..*multiplicity).map(|degree| part * Fraction::from(k).pow(degree as isize)));
            }
            power = power.times(ratio);
        }
    }
    for (equation, value) in equations.iter_mut().zip(generating.values(first + order).drain(first..)) {
        equation.push(value);
    }
    let mut weights = solve(equations).into_iter();

    let exponent = if first == 0 { variable.into() } else { format!("{variable}-{first}") };
    let mut terms = Vec::new();
    for (ratio, multiplicity) in &ratios {
        let mut polynomial = || Polynomial::new(weights.by_ref().take(*multiplicity).collect());
        match ratio.parts() {
            1 => terms.extend(rational_term(&polynomial(), &ratio.rational, variable, &exponent)),
            _ => terms.extend(surd_terms([&polynomial(), &polynomial()], ratio, variable, &exponent)),
        }
    }
    (first, Math::sum(terms))
}

fn rational_term(weight: &Polynomial, ratio: &Fraction, variable: &str, exponent: &str) -> Option<Term> {
    let (is_negative, size) =
        Some(weight).filter(|weight| !weight.is_zero()).map(|weight| Math::polynomial(weight, variable))?;
    let power = Math::number(ratio).power(exponent);
    Some((
        is_negative,
        if ratio.is_one() {
            size
        } else if size.text == "1" {
            power
        } else {
            size.times(power)
        },
    ))
}

/// a·u + b·v is (a/2 + b/(2·radicand)·√radicand) times the power, plus the conjugate of that.
fn surd_terms([a, b]: [&Polynomial; 2], ratio: &Surd, variable: &str, exponent: &str) -> Vec<Term> {
    let mut terms = Vec::new();
    for sign in [Fraction::ONE, Fraction::NEG_ONE] {
        let power = Math::sum(vec![Surd { surd: &ratio.surd * &sign, ..ratio.clone() }.term()]).power(exponent);
        for degree in 0..=a.degree().max(b.degree()) {
            let (two, radicand) = (Fraction::from(2u8), ratio.radicand.clone());
            let surd = b.coefficient(degree) * &sign / (&two * Fraction::from(radicand.clone()));
            let weight = Surd { rational: a.coefficient(degree) / two, surd, radicand };
            if !(weight.rational.is_zero() && weight.surd.is_zero()) {
                let (is_negative, size) = weight.term();
                let factors = Math::monomial(variable, degree).into_iter().chain([power.clone()]);
                terms.push((is_negative, factors.fold(size, Math::times)));
            }
        }
    }
    terms
}

/// `rational + surd·√radicand`. The radicand is 0 for a rational number, and may be negative.
#[derive(Clone)]
struct Surd {
    rational: Fraction,
    surd: Fraction,
    radicand: IBig,
}

impl Surd {
    /// A root of an irreducible monic polynomial of degree one or two.
    fn root_of(factor: &Polynomial) -> Self {
        if factor.degree() == 1 {
            return Self { rational: -factor.coefficient(0), surd: Fraction::ZERO, radicand: IBig::ZERO };
        }
        let rational = -factor.coefficient(1) / Fraction::from(2u8);
        let (top, bottom) = (rational.sqr() - factor.coefficient(0)).into_parts();
        let (sign, top) = top.into_parts();
        let ((top_root, top_rest), (bottom_root, bottom_rest)) = (without_squares(top), without_squares(bottom));
        let surd = Fraction::from_parts(top_root.into(), bottom_root * &bottom_rest);
        Self { rational, surd, radicand: IBig::from_parts(sign, top_rest * bottom_rest) }
    }

    /// How many rational numbers it takes.
    fn parts(&self) -> usize {
        if self.radicand.is_zero() { 1 } else { 2 }
    }

    fn times(&self, other: &Self) -> Self {
        Self {
            rational: &self.rational * &other.rational
                + &self.surd * &other.surd * Fraction::from(self.radicand.clone()),
            surd: &self.rational * &other.surd + &self.surd * &other.rational,
            radicand: self.radicand.clone(),
        }
    }

    fn term(&self) -> Term {
        let common = lcm(self.rational.denominator(), self.surd.denominator());
        let is_negative = if self.rational.is_zero() { &self.surd } else { &self.rational }.is_negative();
        let scale = Fraction::from(common.clone()) * Fraction::from(if is_negative { -1 } else { 1 });
        let (unit, size) = (if self.radicand.is_negative() { "i" } else { "" }, (&self.radicand).unsigned_abs());
        let python = format!("sqrt({})", self.radicand);
        let root = if size.is_one() {
            Math::name(unit, unit.into(), python)
        } else {
            Math::name(format!("{unit}√{size}"), format!("{unit}\\sqrt{{{size}}}"), python)
        };
        let mut terms = Vec::new();
        if !self.rational.is_zero() {
            terms.push(Math::multiple(&(&self.rational * &scale), None));
        }
        if !self.surd.is_zero() {
            let (is_negative, size) = Math::multiple(&(&self.surd * &scale), None);
            // As a product even when it is bare, so that a power of it gets its brackets.
            terms.push((
                is_negative,
                if size.text == "1" { Math::name("", String::new(), "1".into()) } else { size }.beside(root),
            ));
        }
        (is_negative, Math::sum(terms).over(&common))
    }
}

/// Gauss–Jordan elimination on independent equations, each with its right-hand side last.
fn solve(mut equations: Vec<Vec<Fraction>>) -> Vec<Fraction> {
    let count = equations.len();
    for column in 0..count {
        let pivot =
            (column..count).find(|&row| !equations[row][column].is_zero()).expect("distinct powers are independent");
        equations.swap(column, pivot);
        let unit: Vec<Fraction> = equations[column].iter().map(|value| value / &equations[column][column]).collect();
        for equation in &mut equations {
            let factor = equation[column].clone();
            for (value, pivot) in equation.iter_mut().zip(&unit) {
                *value -= &factor * pivot;
            }
        }
        equations[column] = unit;
    }
    equations.into_iter().filter_map(|mut equation| equation.pop()).collect()
}
