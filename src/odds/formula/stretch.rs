//! How far fitted formulas go on agreeing with the exact solver.

use dashu_base::Abs;

use super::Findings;
use super::family::{Agreement, Point, Sampled};
use crate::LimitError;
use crate::algebra::{Region, Stretch};
use crate::exact::{Fraction, fraction};

/// A count is tried at every value up to this one, and this many further if it starts near there.
const HIGHEST_COUNT: u32 = 40;
const FURTHER_COUNTS: u32 = 20;

/// Any other letter is tried at these many even steps each way, and then very near the end.
const PROBES: u32 = 17;
const NEAR_THE_END: [u64; 2] = [1_009, 1_000_000_007];

/// The end of a piece is found to about one part in 2^this of a step.
const BISECTIONS: usize = 22;

/// With several letters, the box is halved up to this often, until its corners and some inner points agree.
const HALVINGS: usize = 12;
const INNER_POINTS: usize = 12;

struct Prober<'a> {
    family: &'a dyn Sampled,
    findings: &'a Findings,
    anchor: Point,
    agreed: usize,
}

/// The box around `anchor` in which the findings were right wherever they were tried, and at how many points.
pub(super) fn checked(family: &dyn Sampled, findings: &Findings, anchor: Point) -> Result<(Region, usize), LimitError> {
    let mut prober = Prober { family, findings, anchor, agreed: 1 };
    let mut ends = Vec::new();
    for (place, letter) in family.letters().iter().enumerate() {
        let value = prober.anchor[place].clone();
        ends.push(if letter.is_whole {
            let lowest = (&value - Fraction::from(HIGHEST_COUNT)).max(Fraction::ZERO);
            let highest = (&value + Fraction::from(FURTHER_COUNTS)).max(HIGHEST_COUNT.into());
            [prober.last_count(place, &lowest, -1)?, prober.last_count(place, &highest, 1)?]
        } else {
            let far = &value * Fraction::from(10u8);
            let highest = if value < Fraction::ONE { Fraction::ONE } else { far.clone() };
            [prober.end(place, &far.min(Fraction::ZERO))?, prober.end(place, &highest)?]
        });
    }
    for halving in 0..=HALVINGS {
        if ends.len() == 1 || prober.agrees_in(&ends)? {
            break;
        }
        for ((ends, centre), letter) in ends.iter_mut().zip(&prober.anchor).zip(family.letters()) {
            for end in ends {
                let reach = if halving == HALVINGS { Fraction::ZERO } else { (&*end - centre) / Fraction::from(2u8) };
                *end = match letter.is_whole {
                    true => centre + Fraction::from(reach.trunc()),
                    false => middle(centre, &(centre + &reach + &reach)),
                };
            }
        }
    }
    let stretch = |([low, high], is_whole): ([Fraction; 2], bool)| {
        let is_closed = is_whole || low == high;
        Stretch { low: Some(low), high: Some(high), includes_low: is_closed, includes_high: is_closed, is_whole }
    };
    let stretches = ends.into_iter().zip(family.letters().iter().map(|letter| letter.is_whole)).map(stretch).collect();
    let region = Region { stretches, conditions: Vec::new(), inside: prober.anchor };
    Ok((with_ends(family, findings, region)?, prober.agreed))
}

/// Includes each end of a lone letter's stretch at which the exact solver agrees.
///
/// A formula in k can't be tried for every k, and a formula may be written with its letter as a divisor, so the
/// stretch stays open for the first and at 0.
pub(super) fn with_ends(family: &dyn Sampled, findings: &Findings, mut region: Region) -> Result<Region, LimitError> {
    let has_powers = findings.figures.iter().any(|(_, finding)| matches!(finding, super::FormulaFinding::Powers(..)));
    if let ([Stretch { low, high, includes_low, includes_high, .. }], false) =
        (&mut region.stretches[..], matches!(findings.in_k, Some(Ok(_))) || has_powers)
    {
        for (end, is_included) in [(low, includes_low), (high, includes_high)] {
            if let Some(end) = end.clone().filter(|end| !end.is_zero() && !*is_included) {
                *is_included = family.compare(findings, &[end])? == Agreement::Equal;
            }
        }
    }
    Ok(region)
}

impl Prober<'_> {
    fn compare(&mut self, point: &[Fraction]) -> Result<Agreement, LimitError> {
        self.family.limits().report("checking", self.agreed as u64, None)?;
        let comparison = self.family.compare(self.findings, point)?;
        self.agreed += usize::from(comparison == Agreement::Equal);
        Ok(comparison)
    }

    fn compare_along(&mut self, letter: usize, value: &Fraction) -> Result<Agreement, LimitError> {
        let mut point = self.anchor.clone();
        point[letter] = value.clone();
        self.compare(&point)
    }

    fn last_count(&mut self, letter: usize, limit: &Fraction, direction: i8) -> Result<Fraction, LimitError> {
        let mut last = self.anchor[letter].clone();
        while let next = &last + Fraction::from(direction)
            && (limit - &next) * Fraction::from(direction) >= Fraction::ZERO
            && self.compare_along(letter, &next)? == Agreement::Equal
        {
            last = next;
        }
        Ok(last)
    }

    /// Where the piece ends on the way to `limit`.
    fn end(&mut self, letter: usize, limit: &Fraction) -> Result<Fraction, LimitError> {
        let from = self.anchor[letter].clone();
        let even = (1..PROBES).map(|step| (fraction(step, PROBES), false));
        let last = NEAR_THE_END.map(|part| (fraction(part - 1, part), true));
        let mut good = from.clone();
        for (share, is_last) in even.chain(last) {
            let next = &from + (limit - &from) * share;
            match self.compare_along(letter, &next)? {
                Agreement::Equal => good = next,
                Agreement::Unknown if is_last => return Ok(good),
                _ => return self.boundary(letter, good, next),
            }
        }
        Ok(limit.clone())
    }

    /// The simple fraction at which agreement stops, or else the last value known to agree.
    fn boundary(&mut self, letter: usize, mut good: Fraction, mut bad: Fraction) -> Result<Fraction, LimitError> {
        for _ in 0..BISECTIONS {
            let between = middle(&good, &bad);
            if self.compare_along(letter, &between)? == Agreement::Equal { good = between } else { bad = between }
        }
        let candidates = [good.clone(), bad.clone(), Fraction::simplest_in(good.clone(), bad.clone())];
        let simplest = candidates.into_iter().min_by(|a, b| a.denominator().cmp(b.denominator())).unwrap_or_default();
        let just_inside = &simplest + (&good - &bad) * fraction(1u8, NEAR_THE_END[1]);
        Ok(if self.compare_along(letter, &just_inside)? == Agreement::Equal { simplest } else { good })
    }

    /// Whether no corner of the box, and none of some points in it, is against the findings.
    fn agrees_in(&mut self, ends: &[[Fraction; 2]]) -> Result<bool, LimitError> {
        let corners = 1usize << ends.len();
        for trial in 0..corners + INNER_POINTS {
            let mut point = Vec::new();
            for (place, ([low, high], letter)) in ends.iter().zip(self.family.letters()).enumerate() {
                let share = match trial < corners {
                    true => 1 + 1_007 * (trial >> place & 1),
                    false => 1 + (trial + 7).pow(3) * (2 * place + 3).pow(2) % 1_007,
                };
                let value = low + (high - low) * fraction(share, 1_009u16);
                point.push(if letter.is_whole { value.round().into() } else { value });
            }
            if !matches!(self.compare(&point)?, Agreement::Equal | Agreement::Invalid) {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

/// A short fraction about half-way between two.
fn middle(a: &Fraction, b: &Fraction) -> Fraction {
    let (centre, slack) = ((a + b) / Fraction::from(2u8), (a - b).abs() / Fraction::from(16u8));
    if slack.is_zero() { centre } else { Fraction::simplest_in(&centre - &slack, centre + slack) }
}
