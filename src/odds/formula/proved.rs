//! Proved formulas, for rules with a chance that rises until it is capped at 1 (a [`CappedChance`]), as pity does.
//!
//! A *piece* is a range of the letters' values in which the same attempt is the first that can't miss. Within a piece,
//! and while each letter is between 0 and 1, the chain has the same steps, and each step's chance is linear in each
//! letter. So the chances at the corners of a small box fix them for the whole piece. The piece ends where the chance
//! on that attempt, or on the one before, crosses 1.

use super::family::{Agreement, LetteredFamily, Point, Sampled};
use super::solve::FormulaSolver;
use super::{Findings, TopicFigures, stretch};
use crate::algebra::{Multivariate, RationalFunction, Region};
use crate::exact::{Fraction, fraction};
use crate::odds::OddsError;
use crate::randomiser::{CappedChance, Model};

/// Boxes of these many sizes are tried, each a thousandth of the last.
const SIZES: usize = 5;

/// `None` if the rules make no such promise about these letters.
pub(super) fn solve(
    family: &LetteredFamily,
    present: &Model,
    groups: &[TopicFigures],
) -> Result<Option<(Findings, Region)>, OddsError> {
    let Some(chance) = &present.about.capped_chance else { return Ok(None) };
    let is_covered = |name: &str| CappedChance::PARAMETERS.iter().any(|known| known.eq_ignore_ascii_case(name));
    if !family.letters.iter().all(|letter| is_covered(&letter.parameter)) {
        return Ok(None);
    }
    let cell = PieceBox::near(family, Some(first_certain(chance)))
        .or_else(|| PieceBox::near(family, None))
        .ok_or_else(|| {
            OddsError::Inapplicable("there is a new formula at every turn near these values; ‹set› gives others".into())
        })?;
    let region = cell.region();
    let mut findings = Findings::default();
    for (topic, figures) in groups {
        let mut samples = Vec::new();
        for corner in &cell.corners {
            samples.extend(family.chain(corner, *topic, false)?);
        }
        if samples.len() < cell.corners.len() || samples.iter().any(|(outline, _)| *outline != samples[0].0) {
            return Ok(None);
        }
        let chance = |place: usize| cell.interpolate(samples.iter().map(|(_, chances)| chances[place].clone()));
        let (chain, start) = samples[0].0.filled(&Vec::from_iter((0..samples[0].1.len()).map(chance)));
        findings.join(FormulaSolver { family, chain, start, inside: &region.inside }.answer(*topic, figures)?);
    }
    // The proof rests on a promise by the rules, so a broken one must not go unseen.
    if family.compare(&findings, &region.inside)? == Agreement::Different {
        return Ok(None);
    }
    let region = stretch::with_ends(family, &findings, region)?;
    Ok(Some((findings, region)))
}

/// The first attempt that can't miss, or `u64::MAX` if there is none.
fn first_certain(chance: &CappedChance) -> u64 {
    let (mut uncertain, mut certain) = (0, u64::MAX);
    while certain - uncertain > 1 {
        let middle = uncertain + (certain - uncertain) / 2;
        if chance.uncapped(middle) < Fraction::ONE { uncertain = middle } else { certain = middle }
    }
    certain
}

/// A box that lies in one piece.
struct PieceBox {
    corners: Vec<Point>,
    chances: Vec<CappedChance>,
    first_certain: u64,
}

impl PieceBox {
    /// Beside the present values, in the piece of `wanted` if that is given.
    fn near(family: &LetteredFamily, wanted: Option<u64>) -> Option<Self> {
        let present = family.present();
        let count = 1usize << present.len();
        for (size, sides) in (1..=SIZES).flat_map(|size| (0..count).map(move |sides| (size, sides))) {
            let coordinate = |corner: usize, letter: usize| {
                let unit = if present[letter].is_zero() { &Fraction::ONE } else { &present[letter] };
                let offset = unit * fraction(1 + (corner >> letter & 1), 1009u64.pow(size as u32));
                if sides >> letter & 1 == 0 { &present[letter] + offset } else { &present[letter] - offset }
            };
            let corners: Vec<Point> = (0..count)
                .map(|corner| (0..present.len()).map(|letter| coordinate(corner, letter)).collect())
                .collect();
            let chances: Vec<_> =
                corners.iter().map_while(|corner| family.model(corner)?.about.capped_chance).collect();
            let Some(piece) = wanted.or(chances.first().map(first_certain)) else { continue };
            let is_inner = corners.iter().flatten().all(|value| !value.is_one());
            if is_inner && chances.len() == count && chances.iter().all(|chance| first_certain(chance) == piece) {
                return Some(Self { corners, chances, first_certain: piece });
            }
        }
        None
    }

    /// The function of degree one in each letter that has these values at the corners.
    fn interpolate(&self, values: impl Iterator<Item = Fraction>) -> RationalFunction {
        let mut values: Vec<RationalFunction> = values.map(|value| RationalFunction::number(&value)).collect();
        for (letter, (near, far)) in self.corners[0].iter().zip(&self.corners[self.corners.len() - 1]).enumerate() {
            let offset = &RationalFunction::letter(letter) - &RationalFunction::number(near);
            let share = &offset / &RationalFunction::number(&(far - near));
            values = values.chunks(2).map(|pair| &pair[0] + &(&(&pair[1] - &pair[0]) * &share)).collect();
        }
        values.swap_remove(0)
    }

    /// The whole piece.
    fn region(&self) -> Region {
        let attempts = [self.first_certain - 1, self.first_certain].into_iter().filter(|&attempt| attempt > 0);
        let margin =
            |attempt| self.interpolate(self.chances.iter().map(|chance| chance.uncapped(attempt))).complement();
        let mut walls: Vec<Multivariate> = attempts.map(|attempt| margin(attempt).numerator().clone()).collect();
        let mut centre = Vec::new();
        for (letter, (near, far)) in self.corners[0].iter().zip(&self.corners[self.corners.len() - 1]).enumerate() {
            walls.extend([Multivariate::letter(letter), &Multivariate::one() - &Multivariate::letter(letter)]);
            centre.push((near + far) / Fraction::from(2u8));
        }
        Region::around(centre, &walls)
    }
}
