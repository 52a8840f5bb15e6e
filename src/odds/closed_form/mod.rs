//! after(k) and window(k) as formulas in k: derived from the chain, proved, and put in their simplest form.

mod generating;
mod notation;
mod piecewise;
mod powers;
mod recurrence;

use num_rational::BigRational;

use super::Wait;
use crate::exact::{Fraction, Polynomial, from_rational, to_rational};
use crate::{LimitError, Limits};
use generating::Generating;
use notation::Case;
use recurrence::Tail;

/// Formulas for the two long-run drought chances.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ClosedForms {
    /// No hit in the k deals after a hit.
    pub after: ClosedForm,
    /// No hit in k deals from a random late moment.
    pub window: ClosedForm,
}

/// One chance, for every k.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ClosedForm {
    /// The formula in plain text, with its cases parted by semicolons.
    pub text: String,
    /// The same in LaTeX.
    pub latex: String,
    /// Each case in plain text: a formula, and the k for which it holds. Where no case holds k = 0, the chance is 1.
    pub cases: Vec<(String, String)>,
    /// The sum of value(k)·z^k is `numerator / denominator`, in lowest terms. The lowest power comes first.
    pub numerator: Vec<BigRational>,
    /// It begins with 1.
    pub denominator: Vec<BigRational>,
    /// The last case, if it is not a formula but the approximate behaviour for large k.
    pub(crate) has_tail: bool,
    /// Whether the cases are values and a recurrence, for want of a formula.
    pub(crate) is_listing: bool,
    /// Each case in Python, unless they end in a recurrence.
    pub(crate) pieces: Option<Vec<(String, notation::LengthSpan)>>,
}

impl ClosedForm {
    /// The exact chance at `k`.
    ///
    /// ```
    /// use drought_odds::odds::{Question, odds};
    /// use drought_odds::{Limits, catalogue};
    ///
    /// let forms = odds(&catalogue::model("nes")?, &Question::new(), &Limits::default())?.closed_forms.unwrap();
    /// assert_eq!(forms.after.at(2, &Limits::default())?.to_string(), "1269/1568");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// The fraction is longer, or takes more work, than the `limits` allow.
    pub fn at(&self, k: u64, limits: &Limits) -> Result<BigRational, LimitError> {
        let polynomial =
            |coefficients: &[BigRational]| Polynomial::new(coefficients.iter().map(from_rational).collect());
        let generating =
            Generating { numerator: polynomial(&self.numerator), denominator: polynomial(&self.denominator) };
        Ok(to_rational(&generating.value(k, limits)?))
    }
}

/// `after` is the wait from one hit to the next.
pub(super) fn closed_forms(after: &Wait, rate: &Fraction, limits: &Limits) -> Result<ClosedForms, LimitError> {
    let of_after = Generating::of(after, limits)?;
    let of_window = of_after.of_windows(rate, limits)?;
    let factors = powers::RatioFactors::of(&of_after.denominator);
    let tail = if factors.is_none() { Tail::of(after) } else { None };
    // The denominators differ only if some games never hit, and the windows then level off above 0.
    let window = match of_window.denominator == of_after.denominator {
        true => form("window", &of_window, factors.as_ref(), tail.map(|tail| tail.of_windows(rate))),
        false => form("window", &of_window, powers::RatioFactors::of(&of_window.denominator).as_ref(), None),
    };
    Ok(ClosedForms { after: form("after", &of_after, factors.as_ref(), tail), window })
}

fn form(name: &str, generating: &Generating, factors: Option<&powers::RatioFactors>, tail: Option<Tail>) -> ClosedForm {
    let (mut cases, is_listing) = match factors {
        _ if generating.denominator.degree() == 0 => piecewise::cases(generating.numerator.coefficients()),
        Some(factors) => (powers::cases(generating, factors), false),
        None => (recurrence::cases(name, generating), true),
    };
    cases.extend(tail.map(Tail::case));
    let rationals = |polynomial: &Polynomial| polynomial.coefficients().iter().map(to_rational).collect();
    let is_recurrence = is_listing && generating.denominator.degree() > 0;
    let piece = |case: &Case| Some((case.formula.python.clone(), case.span?));
    ClosedForm {
        pieces: (!is_recurrence).then(|| cases.iter().filter_map(piece).collect()),
        text: Case::text(&cases),
        latex: Case::latex(&cases),
        cases: cases.into_iter().map(|case| (case.formula.text, case.range.text)).collect(),
        numerator: rationals(&generating.numerator),
        denominator: rationals(&generating.denominator),
        has_tail: tail.is_some(),
        is_listing,
    }
}
