//! Claims of the most that a run showed: its longest gap, streak or wait.

use super::judge::{Judge, Judged, is_by_game, judged};
use crate::Number;
use crate::evidence::EvidenceError;
use crate::evidence::tails::z_of;
use crate::exact::Fraction;
use crate::odds::{Figure, Reading};

fn whole(value: u64) -> Number {
    Number::from_fraction(&Fraction::from(value))
}

/// The claim beside its `bound`, if it passes that or the run's `length` is not known.
fn by_bound(claimed: u64, bound: Option<u64>, length: Option<u64>) -> Option<Judged> {
    let bound = bound.filter(|&bound| claimed > bound || length.is_none())?;
    let excess = claimed.saturating_sub(bound) as f64;
    Some(judged(claimed as f64, whole(bound), None, None, None, excess).impossible_if(claimed > bound))
}

impl Judge<'_> {
    pub fn longest_streak(&self, claimed: u64, deals: Option<u64>) -> Result<Judged, EvidenceError> {
        self.extreme(Figure::Streak, claimed, self.overall.streak.max.value(), deals, |k, deals| {
            let figure = Figure::StreakGame(k.max(1));
            match figure.read(&self.answer(&[figure], self.question.clone().game(deals))?) {
                Reading::Number(chance) if k > 0 => Ok(chance.approx()),
                _ => Ok(1.0),
            }
        })
    }

    /// Judges a claim about the longest gap, streak or wait in a run. `reaching` gives the chance that a run of some
    /// length has one at least so long.
    ///
    /// If the run's length is known, the claim is shown beside the median of such runs. Otherwise it is shown beside
    /// the `bound`.
    pub fn extreme(
        &self,
        figure: Figure,
        claimed: u64,
        bound: Option<u64>,
        length: Option<u64>,
        reaching: impl Fn(u64, u64) -> Result<f64, EvidenceError>,
    ) -> Result<Judged, EvidenceError> {
        if let Some(judged) = by_bound(claimed, bound, length) {
            return Ok(judged);
        }
        let setting = if is_by_game(figure) { "‹trials›" } else { "‹deals›" };
        let length = length.ok_or_else(|| {
            EvidenceError::Invalid(format!("{figure} grows with the run, so a claim of it needs {setting}"))
        })?;
        let (at_least, at_most) = (reaching(claimed, length)?, 1.0 - reaching(claimed + 1, length)?);
        let (mut median, mut beyond) = (0, claimed + 1);
        while reaching(beyond, length)? >= 0.5 {
            (median, beyond) = (beyond, 2 * beyond);
        }
        while median + 1 < beyond {
            let middle = median.midpoint(beyond);
            *if reaching(middle, length)? >= 0.5 { &mut median } else { &mut beyond } = middle;
        }
        let (p_value, difference) = ((2.0 * at_least.min(at_most)).clamp(0.0, 1.0), claimed as f64 - median as f64);
        let z = z_of(p_value).abs().copysign(difference);
        Ok(judged(claimed as f64, whole(median), None, Some(z), Some(p_value), difference))
    }

    pub fn longest(&self, claimed: u64, deals: Option<u64>) -> Result<Judged, EvidenceError> {
        if let Some(judged) = by_bound(claimed, self.longest_possible(), deals) {
            return Ok(judged);
        }
        let deals = deals.ok_or_else(|| {
            EvidenceError::Invalid("the longest gap grows with the run, so a claim of max needs ‹deals›".into())
        })?;
        let figures = [Figure::Game(claimed), Figure::Game(claimed + 1)];
        let answer = self.answer(&figures, self.question.clone().game(deals))?;
        let (at_least, at_most) = (answer.droughts[0].game.as_ref(), answer.droughts[1].game.as_ref());
        let at_least = at_least.map_or(1.0, |chance| chance.interval().1);
        let at_most = at_most.map_or(1.0, |longer| (1.0 - longer.interval().0).max(0.0));
        let p_value = (2.0 * at_least.min(at_most)).min(1.0);
        let expected = answer.longest.ok_or_else(|| {
            EvidenceError::Invalid(format!(
                "the longest gap in {deals} deals is too costly to work out (‹max_work› raises the limit)"
            ))
        })?;
        let (z, difference) = (z_of(p_value).abs().copysign(at_most - at_least), claimed as f64 - expected.approx());
        Ok(judged(claimed as f64, expected, None, Some(z), Some(p_value), difference))
    }
}
