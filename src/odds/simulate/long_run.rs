//! The long-run figures, from long games.

use super::Simulation;
use super::drift::{Halves, drifting, unsettled};
use super::tally::{Tallies, Tally, ratio};
use crate::Number;
use crate::odds::{Count, Gap, HIT, Level, MOST_GAPS_LISTED, OddsError};
use crate::randomiser::{Sampler, View};

/// With fewer gaps than this in a game, where the game is cut off would bias the estimates.
const FEWEST_GAPS: f64 = 10.0;

/// What long games showed after their warm-up.
pub(in crate::odds) struct SimulatedLongRun {
    length: f64,
    /// For each stream, the count of each symbol.
    symbols: Vec<Vec<u64>>,
    gaps: Tallies,
    hit_runs: Tallies,
    symbol_runs: Tallies,
    /// How it shows, if the games have not settled. Every chance is then left open.
    pub drift: Option<String>,
    /// The deals in each game, if the rules keep something that may go on changing after them.
    pub game: Option<u64>,
}

#[derive(Default)]
struct Stream {
    symbols: Vec<u64>,
    /// The count of each symbol, then of the hits, and then of the deals that repeat the one before.
    halves: Halves,
    /// Whether a drought after its last hit outlasted it.
    is_cut_off: bool,
    gaps: Tally,
    hit_runs: Tally,
    symbol_runs: Tally,
}

impl SimulatedLongRun {
    pub fn new(simulation: &Simulation, view: &View) -> Result<Self, OddsError> {
        let mut long_run = Self {
            length: simulation.length as f64,
            symbols: Vec::new(),
            gaps: Tallies(Vec::new()),
            hit_runs: Tallies(Vec::new()),
            symbol_runs: Tallies(Vec::new()),
            drift: None,
            game: simulation.model.rules.why_large().map(|_| simulation.warm_up() + simulation.length),
        };
        let (mut halves, mut is_cut_off) = (Vec::new(), false);
        for stream in simulation.run(|sampler| play(simulation, view, sampler))? {
            halves.push(stream.halves);
            is_cut_off |= stream.is_cut_off;
            long_run.symbols.push(stream.symbols);
            long_run.gaps.0.push(stream.gaps);
            long_run.hit_runs.0.push(stream.hit_runs);
            long_run.symbol_runs.0.push(stream.symbol_runs);
        }
        if let Some(count) = drifting(simulation, &halves, 1.0) {
            let names = simulation.model.symbols().iter().map(String::as_str);
            let name = names.chain(["hits", "repeats"]).nth(count).unwrap_or_default();
            return Ok(Self { drift: Some(unsettled(simulation, &format!("the rate of {name}"))), ..long_run });
        }
        if is_cut_off {
            return Err(too_rare(simulation, "a hit late in some games"));
        }
        let with_hits = long_run.hit_runs.0.iter().filter(|runs| runs.len() > 0.0).count();
        if long_run.gaps.len() < FEWEST_GAPS * with_hits as f64 {
            return Err(too_rare(simulation, "a hit"));
        }
        Ok(long_run)
    }

    pub fn rate(&self) -> Number {
        self.streak_window(1, false)
    }

    pub fn share(&self, symbol: usize) -> Number {
        self.chance(self.symbols.iter().map(|counts| (counts[symbol] as f64, self.length)), self.deals())
    }

    /// `None` if no hit was seen, or the games have not settled.
    pub fn after(&self, k: u64) -> Option<Number> {
        (self.gaps.len() > 0.0 && self.drift.is_none()).then(|| self.gaps.chance(|gap| gap >= k))
    }

    /// A gap of g holds g − k + 1 windows among its g + 1 deals. A game with no gap is all windows.
    pub fn window(&self, k: u64) -> Number {
        let windows = |gaps: &Tally| match gaps.len() > 0.0 {
            true => (gaps.sum(|gap| (gap + 1).saturating_sub(k) as f64), gaps.sum(|gap| (gap + 1) as f64)),
            false => (self.length, self.length),
        };
        let trials = if self.gaps.len() > 0.0 { self.gaps.len() } else { self.deals() / k.max(1) as f64 };
        self.chance(self.gaps.0.iter().map(windows), trials)
    }

    pub fn streak_window(&self, k: u64, any_symbol: bool) -> Number {
        let windows = |runs: &Tally| (runs.sum(|run| (run + 1).saturating_sub(k) as f64), self.length);
        self.chance(self.runs(any_symbol).0.iter().map(windows), self.deals())
    }

    pub fn longest_streak(&self, any_symbol: bool) -> u64 {
        self.runs(any_symbol).max().unwrap_or(0)
    }

    /// `levels` begins with those of p50, p95 and p99.
    pub fn gap(&self, levels: Vec<Level>) -> Option<Gap> {
        let max_seen = self.gaps.max().filter(|_| self.drift.is_none())?;
        let quantiles: Vec<Count> = levels.iter().map(|level| self.gaps.quantile(level.chance())).collect();
        let p99 = quantiles[2];
        let listed = 0..(p99.value()? + 1).min(MOST_GAPS_LISTED);
        Some(Gap {
            mean: self.gaps.mean(|gap| gap as f64),
            variance: self.gaps.variance(),
            p50: quantiles[0],
            p95: quantiles[1],
            p99,
            max: Count::Unknown,
            max_ever: Count::Unknown,
            max_seen: Some(max_seen),
            distribution: listed.map(|length| self.gaps.chance(|gap| gap == length)).collect(),
            witness: None,
            repeat: self.gaps.chance(|gap| gap == 0),
            quantiles: levels.into_iter().zip(quantiles).collect(),
        })
    }

    fn chance(&self, streams: impl Iterator<Item = (f64, f64)> + Clone, trials: f64) -> Number {
        match ratio(streams, Some(trials)) {
            so_far if self.drift.is_some() => Number::Simulated { estimate: so_far.approx(), low: 0.0, high: 1.0 },
            settled => settled,
        }
    }

    fn runs(&self, any_symbol: bool) -> &Tallies {
        if any_symbol { &self.symbol_runs } else { &self.hit_runs }
    }

    fn deals(&self) -> f64 {
        self.length * self.symbols.len() as f64
    }
}

pub(super) fn too_rare(simulation: &Simulation, what: &str) -> OddsError {
    OddsError::TooRare(format!(
        "{what} is too rare for a simulation of {} deals (‹deals› makes it longer)",
        simulation.deals()
    ))
}

fn play(simulation: &Simulation, view: &View, sampler: &mut Sampler) -> Result<Stream, OddsError> {
    sampler.skip_about(simulation.warm_up())?;
    let (symbols, half) = (simulation.model.symbols().len(), simulation.length / 2);
    let mut stream = Stream { symbols: vec![0; symbols], ..Stream::default() };
    let mut early = Vec::new();
    let (mut last_hit, mut hit_run) = (None, 0);
    let (mut latest, mut symbol_run) = (usize::MAX, 0);
    for deal in 0..simulation.length {
        let symbol = sampler.deal()?;
        stream.symbols[symbol] += 1;
        if std::mem::replace(&mut latest, symbol) != symbol && symbol_run > 0 {
            stream.symbol_runs.add(std::mem::take(&mut symbol_run));
        }
        symbol_run += 1;
        if view.kind(symbol) == HIT {
            last_hit.replace(deal).inspect(|before| stream.gaps.add(deal - before - 1));
            hit_run += 1;
        } else if hit_run > 0 {
            stream.hit_runs.add(std::mem::take(&mut hit_run));
        }
        if deal + 1 == half {
            early = stream.counts(view);
        } else if deal + 1 == 2 * half {
            let late = stream.counts(view).iter().zip(&early).map(|(both, early)| both - early).collect();
            stream.halves = [std::mem::take(&mut early), late];
        }
    }
    stream.symbol_runs.add(symbol_run);
    if hit_run > 0 {
        stream.hit_runs.add(hit_run);
    }
    // The gap that is open at the end is more often a long one, so leaving it out would bias the rest.
    let Some(before) = last_hit else { return Ok(stream) };
    for deal in simulation.length..2 * simulation.length {
        if view.kind(sampler.deal()?) == HIT {
            stream.gaps.add(deal - before - 1);
            return Ok(stream);
        }
    }
    Ok(Stream { is_cut_off: true, ..stream })
}

impl Stream {
    /// What [`Self::halves`] counts, so far.
    fn counts(&self, view: &View) -> Vec<f64> {
        let counts = self.symbols.iter().map(|&count| count as f64);
        let hits = counts.clone().enumerate().filter(|(symbol, _)| view.kind(*symbol) == HIT).map(|(_, count)| count);
        let repeats = counts.clone().sum::<f64>() - self.symbol_runs.len() - 1.0;
        counts.chain([hits.sum(), repeats]).collect()
    }
}
