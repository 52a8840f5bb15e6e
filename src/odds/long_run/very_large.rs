//! The droughts of a model with up to some hundreds of millions of states, in floats with a proved error.

use crate::chain::{Lengths, LongRunShares, Misses, Needed, PackedChain};
use crate::exact::{Fraction, Quantity, WideFloat, fraction};
use crate::odds::query::Query;
use crate::odds::{Count, Gap, Level, MOST_GAPS_LISTED, OddsError, Time};
use crate::randomiser::{PackedModel, Symbol, unfit};
use crate::{LimitError, Meter, Number};

pub(in crate::odds) struct VeryLarge {
    /// Those met in exploring, and those between deals.
    pub states: (usize, usize),
    pub rate: Quantity,
    /// Whether every symbol has that rate.
    pub is_even: bool,
    /// The longest streak of hits, in the long run and ever.
    pub streaks: [Count; 2],
    /// A hit, the longest gap and a hit, if the gap has a bound.
    pub witness: Result<Option<Vec<Symbol>>, OddsError>,
    /// The longest run of misses: in the long run, ever, and at the start of a game.
    longest: [Option<u64>; 3],
    misses: Misses,
    /// The relative error of the long-run shares.
    error: f64,
}

impl VeryLarge {
    /// `lengths` are the droughts that will be asked about, beside any up to the gap's quantiles.
    pub fn new(query: &Query, lengths: &[u64]) -> Result<Self, OddsError> {
        let packed = PackedModel::new(query.model, &query.target, query.limits)?;
        let (chain, meter) = (&packed.chain, &mut Meter::new(query.limits));
        let long_run = chain.long_run(meter)?.map_err(unfit)?;
        let late = Vec::from_iter(long_run.shares.iter().map(|&share| u8::from(share > 0.0) * chain.all_lanes()));
        let reached = chain.reached(&late, meter)?;
        let late_and_ever = |runs: &Lengths| [&late, &reached].map(|lanes| runs.greatest(|state| lanes[state]));

        let streaks = late_and_ever(&chain.longest_runs(true, meter)?);
        if streaks[0] == Some(0) {
            return Err(unfit("the target is never dealt in the long run").into());
        }
        let runs = chain.longest_runs(false, meter)?;
        let [gap, ever] = late_and_ever(&runs);
        let opening = chain.start.iter().try_fold(0, |most, (place, _)| Some(runs.at(*place)?.max(most)));

        let deadlines = query.question.deadlines();
        let levels = query.levels().into_iter().chain(deadlines.levels()).filter(|level| *level < Level::CERTAIN);
        let possible = lengths.iter().filter(|&&k| ever.is_none_or(|ever| k <= ever));
        let needed = Needed {
            deals: possible.max().map_or(0, |k| k.saturating_add(1)),
            deadline: deadlines.deals().into_iter().max().unwrap_or(0),
            chance: levels.map(|level| 1.0 - level.chance()).fold(1.0, f64::min),
            longest: runs.greatest(|_| chain.all_lanes()),
        };
        let misses = chain.misses(&long_run, &needed, meter)?;
        let shown = gap.filter(|_| !query.question.is_brief && query.model.about.no_symbols.is_none());
        let witness = shown.map(|gap| witness(&packed, &long_run, (&runs, gap), meter)).transpose();
        let mut solved = Self {
            states: (packed.states_met(), chain.len()),
            rate: Quantity::Exact(fraction(1u8, chain.lanes)),
            is_even: packed.is_even(),
            streaks: streaks.map(Count::bound),
            witness,
            longest: [gap, ever, opening],
            misses,
            error: long_run.error,
        };
        if !solved.is_even {
            solved.rate = solved.first_hit_after(0);
        }
        solved.per_hit(&Quantity::ONE).ok_or_else(|| unfit("the target is too rare for that"))?;
        Ok(solved)
    }

    /// Why any other figure is simulated or left out.
    pub fn only_droughts() -> OddsError {
        OddsError::TooRare("a model this large is solved only for its droughts and its first wait".into())
    }

    /// One of `chances`, which are 0 past the `longest` run and never rise. `error` is relative, beside the rounding.
    fn chance(&self, chances: &[f64], longest: Option<u64>, k: u64, error: f64) -> Quantity {
        let Misses { rounding, underflow, .. } = self.misses;
        match (k, usize::try_from(k).ok().and_then(|k| chances.get(k))) {
            (0, _) => Quantity::ONE,
            _ if longest.is_some_and(|longest| k > longest) => Quantity::ZERO,
            (_, Some(&chance)) => within(chance, chance * (error + rounding) + underflow),
            (_, None) => within(0.0, 2.0 * chances[chances.len() - 1] + underflow),
        }
    }

    pub fn window(&self, k: u64) -> Quantity {
        self.chance(&self.misses.window, self.longest[0], k, self.error)
    }

    pub fn start(&self, k: u64) -> Quantity {
        self.chance(&self.misses.start, self.longest[2], k, 0.0)
    }

    /// The chance of k misses and then a hit, from a late moment. In the long run a hit and then k misses is as likely.
    ///
    /// It is a sum of the shares times chances, so their error stays relative, and only the rounding is magnified.
    fn first_hit_after(&self, k: u64) -> Quantity {
        let window = |k| self.chance(&self.misses.window, self.longest[0], k, 0.0);
        window(k).minus(&window(k.saturating_add(1))).times(&within(1.0, self.error))
    }

    fn per_hit(&self, amount: &Quantity) -> Option<Quantity> {
        match self.rate.exact() {
            Some(rate) => Some(amount.times(&Quantity::Exact(Fraction::ONE / rate))),
            None => amount.over(&self.rate),
        }
    }

    pub fn after(&self, k: u64) -> Quantity {
        if k == 0 { Quantity::ONE } else { self.per_hit(&self.first_hit_after(k)).expect("the rate is not 0") }
    }

    /// The sum over every k of `weight(k)` times the `chance`, for weights of at most 2k + 1.
    fn sum(&self, chance: impl Fn(u64) -> Quantity, weight: impl Fn(u64) -> u64) -> Quantity {
        let last = self.misses.window.len() as u64 - 1;
        let (value, error) = chance(last).in_floats();
        let tail = within(0.0, self.misses.tail((value + error).to_f64()));
        (0..last).map(|k| chance(k).times(&Quantity::Exact(weight(k).into()))).sum::<Quantity>().plus(&tail)
    }

    /// The fewest deals within which a wait ends with the chance `level`, if `waiting` is the chance that it doesn't.
    fn quantile(&self, waiting: impl Fn(u64) -> Quantity, level: Level) -> Count {
        let tail = Fraction::ONE - level.fraction();
        let order = |deals: u64| waiting(deals).number().orders(&tail);
        let deals = 0..=self.misses.window.len() as u64;
        let low = deals.clone().find(|&deals| order(deals).0.is_le());
        match low.zip(deals.clone().find(|&deals| order(deals).1.is_le())) {
            Some((low, high)) if low == high => Count::Finite(low),
            Some((low, high)) => Count::Estimated { value: low.midpoint(high), low, high },
            None => Count::Unknown,
        }
    }

    pub fn gap(&self, query: &Query) -> Gap {
        let quantile = |level| self.quantile(|deals| self.after(deals), level).less_one();
        let quantiles = Vec::from_iter(query.levels().into_iter().map(|level| (level, quantile(level))));
        let per_hit = |amount| self.per_hit(amount).expect("the rate is not 0");
        // A wait of w deals holds w(w + 1)/2 windows with no hit, counting the empty ones.
        let windows = self.sum(|k| self.window(k), |_| 1);
        let (wait, triangle) = (per_hit(&Quantity::ONE), per_hit(&windows));
        let chance_of = |gap| self.after(gap).minus(&self.after(gap + 1)).number();
        let listed = quantiles[2].1.value().map_or(0, |p99| MOST_GAPS_LISTED.min(p99 + 1));
        Gap {
            mean: wait.minus(&Quantity::ONE).number(),
            variance: triangle.plus(&triangle).minus(&wait.times(&wait.plus(&Quantity::ONE))).number(),
            p50: quantiles[0].1,
            p95: quantiles[1].1,
            p99: quantiles[2].1,
            max: Count::bound(self.longest[0]),
            max_ever: Count::bound(self.longest[1]),
            max_seen: None,
            distribution: (0..listed).filter(|_| !query.question.is_brief).map(chance_of).collect(),
            witness: None,
            repeat: chance_of(0),
            quantiles,
        }
    }

    /// The wait for the first hit of a new game.
    pub fn first_wait(&self, query: &Query) -> Time {
        let (deadlines, max) = (query.question.deadlines(), Count::bound(self.longest[2].map(|misses| misses + 1)));
        let quantile =
            |level| if level < Level::CERTAIN { self.quantile(|deals| self.start(deals), level) } else { max };
        let quantiles = Vec::from_iter(deadlines.levels().into_iter().map(quantile));
        let done_within = |deals| Quantity::ONE.minus(&self.start(deals)).number();
        let chances: Vec<Number> = deadlines.deals().into_iter().map(done_within).collect();
        let (mean, square) = (self.sum(|k| self.start(k), |_| 1), self.sum(|k| self.start(k), |k| 2 * k + 1));
        Time {
            mean: Some(mean.number()),
            variance: Some(square.minus(&mean.times(&mean)).number()),
            ..Time::new(&deadlines, &quantiles, max, chances)
        }
    }
}

fn within(value: f64, error: f64) -> Quantity {
    Quantity::float(WideFloat::from_f64(value), WideFloat::from_f64(error))
}

/// Leads a new game to the hub, on to where the longest `gap` begins, and through it.
///
/// At least one deal is made after the hub, and the last is a hit, since a miss would make a longer gap.
fn witness(
    packed: &PackedModel,
    long_run: &LongRunShares,
    (runs, gap): (&Lengths, u64),
    meter: &mut Meter,
) -> Result<Vec<Symbol>, OddsError> {
    let (chain, first) = (&packed.chain, packed.chain.start[0].0);
    let mut path = chain.descent(first, &long_run.to_hub, None);
    let beside_hub = chain.deals_from((long_run.hub, 0))[0];
    path.push(beside_hub);
    let to_gap = chain.distances(&beginnings(chain, long_run, runs, gap), Some(beside_hub.1), meter)?;
    path.extend(chain.descent(beside_hub.1, &to_gap, None));
    let lead_in = path.len() - 1;
    path.extend(chain.descent(path[lead_in].1, runs, Some(false)));
    path.push(chain.deals_from(path[path.len() - 1].1)[0]);
    match packed.replay(first, &path, &meter.limits).map_err(OddsError::from) {
        Ok(mut symbols) => Ok(symbols.split_off(lead_in)),
        Err(cancelled @ OddsError::Limit(LimitError::Cancelled)) => Err(cancelled),
        Err(_) => Err(OddsError::TooRare("it could not be replayed on the rules themselves".into())),
    }
}

/// The lanes of each long-run state in which a run of `gap` misses can begin.
fn beginnings(chain: &PackedChain, long_run: &LongRunShares, runs: &Lengths, gap: u64) -> Vec<u8> {
    let lanes = |(state, &share): (usize, &f64)| {
        let begins = |&lane: &usize| share > 0.0 && runs.at((state, lane)) == Some(gap);
        (0..chain.lanes).filter(begins).fold(0, |lanes, lane| lanes | 1 << lane)
    };
    long_run.shares.iter().enumerate().map(lanes).collect()
}
