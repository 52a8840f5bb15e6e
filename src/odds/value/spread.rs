//! A game's sum of amounts in floats, on a grid that is coarser than the amounts if it must be.
//!
//! Each amount is a whole number of cells and a remainder. The cells' sum has a distribution with a proved error,
//! and the remainders' sum is bounded, so every chance and quantile of the true sum is bracketed.

use dashu_base::DivEuclid;
use dashu_int::{IBig, UBig};

use super::ValuedChain;
use super::spectrum::{OUTSIDE, TotalSpectrum, window};
use crate::exact::Fraction;
use crate::odds::OddsError;
use crate::odds::sums::{RunningTotal, first_where};
use crate::{LimitError, Limits};

/// Stepping through the game in doubles is used if it should take fewer operations than this. The first limit applies
/// where the Fourier method could be used instead, and the second where it can't.
const OPERATIONS_BEFORE_SPECTRUM: f64 = 2e8;
const OPERATIONS_FOR_DEALING: f64 = 6e9;

/// The cells of a spectrum: for the amounts as they are, for rounded ones, and where every frequency matters.
const CELLS: [f64; 3] = [(1 << 26) as f64, (1 << 24) as f64, (1 << 17) as f64];

/// The mass dropped from each end after a deal.
const TRIMMED: f64 = 1e-22;

enum Cells {
    /// The chance of no more than each number of cells, from the first.
    Listed(Vec<f64>),
    Spectrum(TotalSpectrum),
}

pub(in crate::odds) struct Spread {
    cells: Cells,
    /// The sums of cells that are covered.
    first: u64,
    count: u64,
    /// The most that a chance is off by, which includes that of the remainders leaving their bounds.
    error: f64,
    grid: IBig,
    remainders: (IBig, IBig),
    /// Games with a deal above it are left out, so nothing is known of greater sums.
    ceiling: Option<IBig>,
    largest: IBig,
}

impl Spread {
    /// `deviation` is the sum's standard deviation, which only guides the choice of a grid.
    pub fn new(
        dealing: ValuedChain,
        deals: u64,
        amounts: &[UBig],
        ceiling: Option<IBig>,
        deviation: f64,
        limits: &Limits,
    ) -> Result<Self, OddsError> {
        let (chain, count) = (dealing.chain, deals as f64);
        let kept =
            |amount: &UBig| Some(amount.as_ibig().clone()).filter(|own| ceiling.as_ref().is_none_or(|top| own <= top));
        let amounts: Vec<Option<IBig>> = amounts.iter().map(kept).collect();
        let largest = amounts.iter().flatten().max().cloned().unwrap_or_default();
        let size = largest.to_f64().value();
        if size * count > 1e200 {
            return Err(OddsError::TooRare("the values have too many digits to be added up; round them".into()));
        }
        let width = (20.0 * deviation.min(size * count) + 6.0 * size).min(size * count);
        let operations = 0.5 * width * count * dealing.chain.step_count() as f64;
        let blank = Self {
            cells: Cells::Listed(Vec::new()),
            first: 0,
            count: 0,
            error: 0.0,
            grid: IBig::ONE,
            remainders: Default::default(),
            ceiling,
            largest,
        };
        if chain.len() == 1 && operations > OPERATIONS_BEFORE_SPECTRUM {
            return Ok(blank.by_spectrum(dealing, deals, &amounts, limits)?);
        }
        let allowed = OPERATIONS_FOR_DEALING * limits.work as f64 / Limits::default().work as f64;
        let grid = (operations / allowed).max(width * chain.len() as f64 / 1e7);
        // Rounding every deal would then blur the total more than a simulation does.
        if grid > 1.0 && grid * count > deviation / 2.0 {
            return Err(LimitError::Work(limits.work).into());
        }
        Ok(Self { grid: whole(grid.ceil().max(1.0)), ..blank }.by_dealing(dealing, deals, &amounts, limits)?)
    }

    /// Each amount's nearest number of cells and its remainder. One that is left out has no cells and no remainder.
    fn rounded(&self, amounts: &[Option<IBig>]) -> Vec<(Option<u64>, IBig)> {
        let round = |amount: &IBig| {
            let cells = (amount + &self.grid / 2) / &self.grid;
            (Some(u64::try_from(&cells).unwrap_or(u64::MAX)), amount - cells * &self.grid)
        };
        amounts.iter().map(|amount| amount.as_ref().map(round).unwrap_or_default()).collect()
    }

    fn bound_remainders(&mut self, rounded: &[(Option<u64>, IBig)], deals: u64) {
        let remainders = rounded.iter().map(|(_, remainder)| remainder * deals);
        self.remainders = (remainders.clone().min().unwrap_or_default(), remainders.max().unwrap_or_default());
    }

    fn by_dealing(
        mut self,
        dealing: ValuedChain,
        deals: u64,
        amounts: &[Option<IBig>],
        limits: &Limits,
    ) -> Result<Self, LimitError> {
        let rounded = self.rounded(amounts);
        self.bound_remainders(&rounded, deals);
        let largest = rounded.iter().filter_map(|(cells, _)| *cells).max().unwrap_or(0);
        let cells: Vec<u64> = rounded.iter().map(|(cells, _)| cells.unwrap_or(u64::MAX)).collect();
        let mut walk = RunningTotal::<f64>::new(dealing.chain, dealing.now, &cells, limits);
        while walk.deals < deals {
            // Only a deal that is left out can pass this.
            walk.advance(walk.lowest + walk.width as u64 + largest)?;
            self.error += walk.trim(TRIMMED);
        }
        let (mut chances, mut so_far) = (walk.totals(), 0.0);
        for chance in &mut chances {
            so_far += *chance;
            *chance = so_far;
        }
        self.error += (walk.roundings() + chances.len() as f64) * f64::EPSILON;
        Ok(Self { first: walk.lowest, count: chances.len() as u64, cells: Cells::Listed(chances), ..self })
    }

    fn by_spectrum(
        mut self,
        dealing: ValuedChain,
        deals: u64,
        amounts: &[Option<IBig>],
        limits: &Limits,
    ) -> Result<Self, LimitError> {
        let floats = dealing.chain.in_floats::<f64>();
        let terms = |size: &dyn Fn(usize) -> Option<f64>| {
            Vec::from_iter(floats.row(0).iter().filter_map(|(step, chance)| Some((size(step.kind)?, *chance))))
        };
        let (low, high) = window(&terms(&|kind| Some(amounts[kind].as_ref()?.to_f64().value())), deals);
        let span = (high - low).max(self.largest.to_f64().value() * 1e-7) + 4.0;
        let mut most = if span <= CELLS[0] { CELLS[0] } else { CELLS[1] };
        loop {
            self.grid = self.grid.max(whole((span / most).ceil()));
            let rounded = self.rounded(amounts);
            let cells = terms(&|kind| rounded[kind].0.map(|cells| cells as f64));
            let (low, high) = window(&cells, deals);
            if high - low + 3.0 > most || high > 2f64.powi(52) {
                self.grid *= 2;
                continue;
            }
            let (first, count) = (low.max(0.0) as u64, (high - low).max(0.0) as u64 + 3);
            let Some(spectrum) = TotalSpectrum::new(&cells, deals, first, count, limits)? else {
                most = CELLS[2];
                continue;
            };
            self.bound_remainders(&rounded, deals);
            let (low, high) = window(&terms(&|kind| Some(rounded[kind].1.to_f64().value())), deals);
            self.remainders = (self.remainders.0.max(whole(low.floor())), self.remainders.1.min(whole(high.ceil())));
            let error = spectrum.error + 4.0 * OUTSIDE;
            return Ok(Self { cells: Cells::Spectrum(spectrum), first, count, error, ..self });
        }
    }

    /// Whether leaving out the amounts above `ceiling` could make the grid much finer.
    pub fn gains_from(&self, ceiling: &IBig) -> bool {
        !self.grid.is_one() && *ceiling >= IBig::ZERO && ceiling * 2 < self.largest
    }

    /// The chance that the cells sum to less than `first + covered`.
    fn cumulative(&self, covered: u64) -> f64 {
        match &self.cells {
            _ if covered == 0 => 0.0,
            Cells::Listed(chances) => chances[covered as usize - 1],
            Cells::Spectrum(spectrum) => spectrum.below(self.first + covered),
        }
    }

    /// Bounds on the chance of no more than `sum`.
    pub fn at_most(&self, sum: &IBig) -> Option<(f64, f64)> {
        let chance = |remainder: &IBig| {
            let covered = (sum - remainder).div_euclid(&self.grid) - self.first + 1u8;
            self.cumulative(u64::try_from(covered.clamp(IBig::ZERO, self.count.into())).unwrap_or(0))
        };
        let is_known = self.ceiling.as_ref().is_none_or(|ceiling| sum <= ceiling);
        is_known.then(|| (chance(&self.remainders.1) - self.error, chance(&self.remainders.0) + self.error))
    }

    /// Bounds on a quantile. `None` if it may be above the ceiling.
    pub fn quantile(&self, level: f64) -> Option<(IBig, IBig)> {
        let reaching = |chance: f64| first_where(self.count + 1, |covered| self.cumulative(covered) >= chance);
        let sum = |covered: u64, remainder: &IBig| (IBig::from(self.first + covered) - 1) * &self.grid + remainder;
        let error = self.error + f64::EPSILON;
        let (low, high) = (reaching(level - error), reaching(level + error));
        // Within the error of 0 or of 1, a level may lie outside the cells that are covered.
        let low = if low == 0 { IBig::ZERO } else { sum(low, &self.remainders.0) };
        let high = if high > self.count { &self.largest * u64::MAX } else { sum(high, &self.remainders.1) };
        self.ceiling.as_ref().is_none_or(|ceiling| high <= *ceiling).then_some((low, high))
    }
}

fn whole(value: f64) -> IBig {
    Fraction::try_from(value).unwrap_or_default().floor()
}
