//! The form of last resort: first values and a recurrence, with the tail if one root dominates.

use approx::relative_eq;

use super::generating::Generating;
use super::notation::{Case, Math};
use crate::Limits;
use crate::exact::{Fraction, WideFloat};
use crate::odds::wait::{Floats, Wait};

/// The word operations spent waiting for the tail to show.
const WORK_FOR_TAIL: f64 = 3e7;

pub(super) fn cases(name: &str, generating: &Generating) -> Vec<Case> {
    let first = generating.numerator.coefficients().len().max(generating.denominator.degree());
    let term = |(lag, tap): (usize, &Fraction)| {
        let earlier = Math::atom(format!("{name}(k-{lag})"), format!("\\operatorname{{{name}}}(k-{lag})"));
        Math::multiple(&-tap, Some(earlier))
    };
    let taps = generating.denominator.coefficients().iter().enumerate().skip(1).filter(|(_, tap)| !tap.is_zero());
    // The value at k = 0 is always 1, and is left out.
    let mut cases =
        Vec::from_iter(generating.values(first).iter().enumerate().skip(1).map(|(k, value)| Case::at(k, value)));
    cases.push(Case::from(first, Math::sum(taps.map(term).collect())));
    cases
}

/// For large k the chance is about `scale · ratio^k`.
#[derive(Clone, Copy)]
pub(super) struct Tail {
    scale: f64,
    ratio: f64,
}

impl Tail {
    /// Finds the ratio by which the chance of still waiting shrinks in the end.
    ///
    /// It deals until every state's share shrinks by about the same factor as the total. That bound then holds for ever
    /// (Collatz and Wielandt), so no slower root can be hiding. If several roots have the greatest size, the shares
    /// never settle, and there is no tail.
    pub fn of(wait: &Wait) -> Option<Self> {
        let mut floats = Floats::<f64>::new(wait, &Limits::default());
        while floats.meter.spent() < WORK_FOR_TAIL && floats.waiting > 1e-200 {
            let (before, waiting) = (floats.mass.clone(), floats.waiting);
            floats.advance().ok()?;
            let ratio = floats.waiting / waiting;
            let keeps_pace = |(now, before): (&f64, &f64)| {
                *now <= ratio * before || relative_eq!(*now, ratio * before, epsilon = 0.0, max_relative = 1e-13)
            };
            if floats.mass.iter().zip(&before).all(keeps_pace) {
                let scale = floats.waiting / ratio.powf(floats.deals as f64);
                // Nearer to 1, the digits shown would say nothing.
                return (ratio > 0.0 && ratio < 1.0 - 1e-6).then_some(Self { scale, ratio });
            }
        }
        None
    }

    pub fn of_windows(self, rate: &Fraction) -> Self {
        Self { scale: WideFloat::from_fraction(rate).to_f64() * self.scale / (1.0 - self.ratio), ..self }
    }

    pub fn case(self) -> Case {
        let (leading, power) = WideFloat::from_f64(self.scale).scientific();
        let scale = match power {
            -3..=5 => Math::plain(format!("{:.*}", (5 - power) as usize, self.scale)),
            _ => Math::plain(format!("{leading:.5}")).times(Math::plain(10).power(&power.to_string())),
        };
        let Math { text, latex, .. } = scale.times(Math::plain(format!("{:.9}", self.ratio)).power("k"));
        Case {
            formula: Math::atom(format!("≈ {text}"), format!("\\approx {latex}")),
            range: Math::atom("large k", "\\text{large } k"),
            span: None,
        }
    }
}
