//! A sequence that ends, as polynomials on ranges of k where that is shorter than its table.

use dashu_int::IBig;

use super::notation::{Case, Math, Term};
use crate::exact::{DenseVector, Fraction, Polynomial, gcd, lcm};

/// Two bags of ten sets give degree 20.
const HIGHEST_DEGREE: usize = 24;

const FARTHEST_ROOT: usize = 20_000;

/// More cases than this are a table in all but name.
const MOST_PIECES: usize = 6;

/// The cases, and whether they are only a table.
pub(super) fn cases(values: &[Fraction]) -> (Vec<Case>, bool) {
    let mut cases = opening(values);
    let is_table = cases.len() + 1 == values.len() || cases.len() > MOST_PIECES;
    cases.push(Case::from(values.len(), Math::plain(0)));
    (cases, is_table)
}

/// Cases for the first values of a sequence.
pub(super) fn opening(values: &[Fraction]) -> Vec<Case> {
    // Zeros past the end let a polynomial that has roots there be recognised from fewer values.
    let mut whole: Vec<IBig> = DenseVector::from_fractions(values).numerators.into_iter().map(IBig::from).collect();
    whole.resize(values.len() + HIGHEST_DEGREE, IBig::ZERO);
    let differences: Vec<Vec<IBig>> =
        std::iter::successors(Some(whole), |row| Some(row.windows(2).map(|pair| &pair[1] - &pair[0]).collect()))
            .take(HIGHEST_DEGREE + 2)
            .collect();

    let (mut cases, mut first, mut covered) = (Vec::new(), 0, 0);
    while covered < values.len() {
        // A piece may share its first value with the piece before, as it usually does in a bag.
        let piece =
            (first..=covered).filter_map(|first| longest_piece(&differences, first)).max_by_key(|piece| piece.last);
        let formula = piece.filter(|piece| piece.last > covered).and_then(|piece| {
            let last = piece.last.min(values.len() - 1);
            let formula = simplest(&piece.polynomial(values), (2 * values.len()).min(FARTHEST_ROOT));
            let listed: usize = values[covered..=last].iter().map(|value| Math::number(value).text.len() + 12).sum();
            (formula.text.len() + 16 < listed).then_some((last, formula))
        });
        match formula {
            Some((last, formula)) => {
                cases.push(Case::between(covered, last, formula));
                (first, covered) = (last, last + 1);
            }
            None => {
                cases.extend((covered > 0).then(|| Case::at(covered, &values[covered])));
                (first, covered) = (covered + 1, covered + 1);
            }
        }
    }
    cases
}

struct Piece {
    first: usize,
    last: usize,
    degree: usize,
}

/// The polynomial through the values from `first` that foretells the most further values, if any does.
fn longest_piece(differences: &[Vec<IBig>], first: usize) -> Option<Piece> {
    let foretold =
        |degree: usize| differences[degree + 1].iter().skip(first).take_while(|value| value.is_zero()).count();
    let degree =
        (0..=HIGHEST_DEGREE).rev().max_by_key(|&degree| foretold(degree)).filter(|&degree| foretold(degree) > 0)?;
    Some(Piece { first, last: first + degree + foretold(degree), degree })
}

impl Piece {
    /// Newton's forward-difference formula.
    fn polynomial(&self, values: &[Fraction]) -> Polynomial {
        let mut row: Vec<Fraction> =
            (0..=self.degree).map(|step| values.get(self.first + step).cloned().unwrap_or_default()).collect();
        let (mut sum, mut basis) = (Polynomial::default(), Polynomial::new(vec![Fraction::ONE]));
        for step in 0..=self.degree {
            sum = &sum - &basis.scaled(&-&row[0]);
            basis = basis
                .times(&Polynomial::with_root((self.first + step).into()))
                .scaled(&(Fraction::ONE / Fraction::from(step + 1)));
            row = row.windows(2).map(|pair| &pair[1] - &pair[0]).collect();
        }
        sum
    }
}

/// The shortest of: the polynomial factored, 1 less a factored one, and the polynomial multiplied out.
fn simplest(polynomial: &Polynomial, reach: usize) -> Math {
    let one = Polynomial::new(vec![Fraction::ONE]);
    let mut forms = vec![Math::sum(vec![Math::polynomial(polynomial, "k")])];
    if polynomial.degree() > 0 {
        forms.insert(0, Math::sum(vec![(false, Math::plain(1)), factored(&(polynomial - &one), reach)]));
        forms.insert(0, Math::sum(vec![factored(polynomial, reach)]));
    }
    forms.into_iter().min_by_key(|form| form.text.chars().count()).expect("there is a form")
}

/// Takes out the whole roots no farther from 0 than `reach`.
fn factored(polynomial: &Polynomial, reach: usize) -> Term {
    let (mut rest, mut factors) = (polynomial.clone(), Vec::new());
    let common = polynomial.coefficients().iter().fold(1u8.into(), |common, value| lcm(&common, value.denominator()));
    let whole = polynomial.scaled(&common.into());
    let is_root = |&x: &i64| {
        whole.coefficients().iter().rev().fold(IBig::ZERO, |sum, value| sum * x + value.numerator()).is_zero()
    };
    for root in (0..=reach as i64).chain((1..=reach as i64).map(|size| -size)).filter(is_root) {
        let mut count = 0;
        while rest.degree() > 0 && rest.at(&root.into()).is_zero() {
            // 13 − k reads better than k − 13 where it is the positive one.
            let factor =
                Polynomial::with_root(root.into()).scaled(&if root > 1 { Fraction::NEG_ONE } else { Fraction::ONE });
            rest = rest.divided_by(&factor).0;
            count += 1;
        }
        let factor = match root {
            0 => Math::plain("k"),
            ..=1 => Math::sum(vec![(false, Math::plain("k")), (root > 0, Math::plain(root.abs()))]).tight(),
            _ => Math::sum(vec![(false, Math::plain(root)), (true, Math::plain("k"))]).tight(),
        };
        factors.push(if count == 1 { factor } else { factor.power(&count.to_string()) });
    }
    let coefficients = rest.coefficients();
    let top =
        coefficients.iter().fold(0u8.into(), |common, value| gcd(&common, &value.numerator().clone().into_parts().1));
    let bottom = coefficients.iter().fold(1u8.into(), |common, value| lcm(&common, value.denominator()));
    let content = Fraction::from_parts(top.into(), bottom);
    let (is_negative, remainder) = Math::polynomial(&rest.scaled(&(Fraction::ONE / &content)), "k");
    factors.extend((rest.degree() > 0).then_some(remainder));
    let product = factors.into_iter().reduce(Math::beside).expect("a polynomial that isn't constant has a factor");
    (is_negative, Math::plain(content.numerator()).scaling(product).over(content.denominator()))
}
