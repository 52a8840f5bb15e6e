//! Many scores as one number: the least of the families' p-values, each weighted by Bonferroni's rule.

use super::scores::{Score, Subject};
use crate::evidence::tails::{chi_squared, squared_z, two_sided};

/// A variance below this is rounding: the model left no choice.
const NO_VARIANCE: f64 = 1e-9;

/// A cell is added to its family's sum of squares only if its variance is at least this, so that it is near enough to
/// normal.
const FILLED: f64 = 2.0;

/// If a family that is easier to explain is within this factor of the oddest, the answer names that one as the
/// evidence.
const NEARLY_AS_ODD: f64 = 3.0;

pub(super) struct TestStatistic {
    /// A p-value that errs on the high side. It isn't capped at 1, so that it ranks ordinary logs too.
    pub bound: f64,
    /// The oddest cell of the family that best explains `bound`.
    pub oddest: Option<Score>,
    /// The oddest cell that names a symbol, if `oddest` names none.
    pub example: Option<Score>,
    /// Whether that family is odd as a whole, more than in its oddest cell.
    pub is_widespread: bool,
}

impl TestStatistic {
    /// The families come plainest first. With `sums`, the squares of each family's counts are also added up.
    pub fn of(families: &[Vec<Score>], sums: bool) -> Self {
        let tested: Vec<(f64, Self)> = families.iter().filter_map(|cells| Self::of_family(cells, sums)).collect();
        let weight = |family: &Self| family.oddest.map_or(1.0, |cell| cell.subject.weight());
        let total: f64 = tested.iter().map(|(_, family)| weight(family)).sum();
        let weighted = |family: &Self| family.bound * total / weight(family);
        let bound = tested.iter().map(|(_, family)| weighted(family)).fold(f64::INFINITY, f64::min);
        // Where the p-values underflow, the squared z of each family still ranks them.
        let oddest = tested.iter().map(|(oddness, _)| *oddness).fold(0.0, f64::max);
        let is_telling = |(oddness, family): &(f64, Self)| match bound > 1e-12 {
            true => weighted(family) <= NEARLY_AS_ODD * bound,
            false => *oddness >= oddest / 2.0,
        };
        let names_symbol = |family: &Self| {
            family.oddest.is_some_and(|cell| !matches!(cell.subject, Subject::Leaning(_) | Subject::Repeat(_)))
        };
        let naming = tested.iter().filter(|(_, family)| names_symbol(family));
        let example = naming.max_by(|one, other| one.0.total_cmp(&other.0)).and_then(|(_, family)| family.oddest);
        match tested.iter().find(|family| is_telling(family)) {
            Some((_, named)) => Self { bound, example: example.filter(|_| !names_symbol(named)), ..*named },
            None => Self { bound: f64::INFINITY, oddest: None, example: None, is_widespread: false },
        }
    }

    /// With the squared z of its oddest cell. `None` if no cell could have gone otherwise.
    fn of_family(cells: &[Score], sums: bool) -> Option<(f64, Self)> {
        let (mut tested, mut oddest) = (0.0, None::<(f64, Score)>);
        let (mut squares, mut freedom) = (0.0, 0.0);
        for cell in cells {
            let excess = (cell.observed - cell.expected).abs() / cell.stride.max(NO_VARIANCE);
            if cell.variance < NO_VARIANCE && excess < 0.5 || cell.stride < NO_VARIANCE {
                continue;
            }
            let variance = (cell.variance / cell.stride.powi(2)).max(1e-300);
            // Half a step is allowed for the coarseness of counting.
            let oddness = squared_z(excess - 0.5, variance);
            tested += 1.0;
            if oddest.is_none_or(|(most, _)| oddness > most) {
                oddest = Some((oddness, *cell));
            }
            // Scaled as in Pearson's test, the counts of one family have covariance at most the identity.
            if sums && variance >= FILLED && !matches!(cell.subject, Subject::Leaning(_)) {
                squares += squared_z(excess, variance) * cell.variance / cell.expected;
                freedom += cell.variance / cell.expected;
            }
        }
        let (oddness, cell) = oddest?;
        let (alone, together) = (tested * two_sided(oddness.sqrt()), chi_squared(squares, freedom));
        let bound = if freedom > 1.0 { 2.0 * alone.min(together) } else { alone };
        Some((
            oddness,
            Self { bound, oddest: Some(cell), example: None, is_widespread: freedom > 1.0 && together < alone },
        ))
    }
}
