//! A cost's quantiles and budgets between two climbs in doubles, with every price rounded down to a grid and rounded up to it.
//!
//! Every cell of the grid is visited, in blocks no longer than the least price, so that a step moves a whole block at once.

use dashu_int::UBig;

use super::Priced;
use super::ladder::Ladder;
use super::quantiles::CostQuery;
use crate::exact::{Fraction, WideFloat};
use crate::odds::sums::Interval;
use crate::{LimitError, Limits, Meter};

/// The grid is made finer until each bracket's width is at most this share of its cost, or this much chance.
const WIDTH: f64 = 0.0018;

/// The cells in the dearest price, on the first grid.
const FIRST_CELLS: u8 = 8;

/// The most operations in one climb, for a chain's default limit on work, and the most cells that it holds.
const OPERATIONS: f64 = 1.5e9;
const MOST_CELLS: usize = 1 << 24;

/// The operations in moving one cell along a step, and in beginning on a block.
const CELL_COST: f64 = 0.5;
const BLOCK_COST: f64 = 8.0;

/// A longer block would leave the processor's nearest cache.
const LONGEST_BLOCK: usize = 256;

/// Covers all that a climb can lose to underflow.
const UNDERFLOW: f64 = 1e-280;

/// What one climb shows.
struct Climbed {
    /// For each level, the first cell that may reach it and the first that surely does.
    quantiles: Vec<[Option<u64>; 2]>,
    /// The least and the greatest chance of each budget.
    budgets: Vec<[f64; 2]>,
    operations: f64,
    cells_held: usize,
}

/// The open questions, in doubles and in cells.
struct Open {
    levels: Vec<f64>,
    budgets: Vec<u64>,
    ever: f64,
}

impl Priced<'_> {
    /// Answers all that is left of `wanted`. The `amounts` are the prices in whole units.
    pub(super) fn bracket(
        &self,
        wanted: &mut CostQuery,
        amounts: &[UBig],
        patience: f64,
        limits: &Limits,
    ) -> Result<(), LimitError> {
        let paid = self.open_states().flat_map(|state| self.steps.steps(state)).map(|(step, _)| &amounts[step.kind]);
        let dearest = paid.max().cloned().unwrap_or_default();
        let (mut grid, meter, allowed) = (&dearest / FIRST_CELLS + 1u8, &mut Meter::new(limits), patience * OPERATIONS);
        let mut best = None;
        loop {
            let open = &Open::of(wanted, &grid);
            let mut climb = |extra: UBig| {
                open.climb(&Ladder::new(self, |kind| (&amounts[kind] + &extra) / &grid, limits)?, allowed, meter)
            };
            let Some(dear) = climb(&grid - 1u8)? else {
                // Once every price is one cell, a coarser grid takes no fewer.
                if best.is_some() || grid >= dearest {
                    break;
                }
                grid = dearest.clone();
                continue;
            };
            let Some(cheap) = climb(UBig::ZERO)? else { break };
            let room = (0.8 * allowed / dear.operations.max(cheap.operations))
                .min(0.4 * MOST_CELLS as f64 / dear.cells_held as f64);
            // A bracket's width is in proportion to the grid.
            let finer = (1.1 * cheap.width_with(&dear) / WIDTH).min(room);
            let is_fine = cheap.width_with(&dear) <= WIDTH || finer < 1.3 || grid.is_one();
            best = Some((cheap, dear, grid.clone()));
            if is_fine {
                break;
            }
            grid = (grid * 16u8 / (16.0 * finer) as u64).max(UBig::ONE);
        }
        let (cheap, dear, grid) = best.ok_or(LimitError::Work(limits.work))?;
        let quantiles = wanted.quantiles.iter_mut().filter(|row| row.1.is_none());
        for ((_, found), (low, high)) in quantiles.zip(cheap.quantiles.iter().zip(&dear.quantiles)) {
            *found = low[0]
                .zip(high[1])
                .map(|(low, high)| Interval { low: (&grid * low).into(), high: (&grid * high).into() });
        }
        let chance = |chance: f64| WideFloat::from_f64(chance).to_fraction().min(wanted.ever.clone());
        let chances =
            Vec::from_iter(dear.budgets.iter().zip(&cheap.budgets).map(|(low, high)| [low[0], high[1]].map(chance)));
        for ((_, found), [low, high]) in wanted.budgets.iter_mut().filter(|row| row.1.is_none()).zip(chances) {
            *found = Some(Interval { low, high });
        }
        Ok(())
    }
}

impl Climbed {
    /// The widest bracket, from this climb at the lower prices to a `dear` one.
    fn width_with(&self, dear: &Self) -> f64 {
        let share = |(low, high): (&[Option<u64>; 2], &[Option<u64>; 2])| {
            let (low, high) = (low[0].unwrap_or(0) as f64, high[1].unwrap_or(0) as f64);
            (high - low) / high.max(1.0)
        };
        let chances = self.budgets.iter().zip(&dear.budgets).map(|(high, low)| high[1] - low[0]);
        self.quantiles.iter().zip(&dear.quantiles).map(share).chain(chances).fold(0.0, f64::max)
    }
}

impl Open {
    fn of(wanted: &CostQuery, grid: &UBig) -> Self {
        let double = |value: &Fraction| value.to_f64().value();
        let cells = |budget: &UBig| (budget / grid).try_into().unwrap_or(u64::MAX);
        Self {
            levels: wanted.quantiles.iter().filter(|row| row.1.is_none()).map(|row| double(&row.0)).collect(),
            budgets: wanted.budgets.iter().filter(|row| row.1.is_none()).map(|row| cells(&row.0)).collect(),
            ever: double(&wanted.ever),
        }
    }

    /// `None` if it takes more than so many `operations`, or too many cells.
    fn climb(&self, ladder: &Ladder, operations: f64, meter: &mut Meter) -> Result<Option<Climbed>, LimitError> {
        let step = |((price, next), chance): &((UBig, usize), Fraction)| {
            (price.try_into().unwrap_or(MOST_CELLS).min(MOST_CELLS), *next, chance.to_f64().value())
        };
        let rows = Vec::from_iter(ladder.rows.iter().map(|row| Vec::from_iter(row.iter().map(step))));
        let (prices, mut entering) = (rows.iter().flatten().map(|step| step.0), vec![0usize; rows.len()]);
        rows.iter().flatten().for_each(|step| entering[step.1] += 1);
        let block = prices.clone().filter(|&price| price > 0).fold(LONGEST_BLOCK, usize::min);
        // Each state's cells are a ring, long enough that no step comes round to the block in hand.
        let ring = (prices.clone().max().unwrap_or(0) + block).next_multiple_of(block);
        if ring.saturating_mul(rows.len()) > MOST_CELLS {
            return Ok(None);
        }
        let mut masses = vec![0.0; ring * rows.len()];
        ladder.start.iter().for_each(|(state, chance)| masses[state * ring] += chance.to_f64().value());
        let block_cost = (prices.clone().count() + 2 * rows.len()) as f64 * (BLOCK_COST + CELL_COST * block as f64);
        // Within a block a path takes one paid step at most, and before it a free one from each state at most.
        let free_steps = prices.filter(|&price| price == 0).count().min(rows.len());
        let roundings = ((1 + free_steps) * (entering.into_iter().max().unwrap_or(0) + 3) + block) as f64;

        let (quantiles, budgets) = (vec![[None; 2]; self.levels.len()], vec![[0.0, 1.0]; self.budgets.len()]);
        let mut climbed = Climbed { quantiles, budgets, operations: 0.0, cells_held: masses.len() };
        let (mut moving, mut so_far) = (vec![0.0; block], 0.0);
        for blocks in 0u64.. {
            let (first, at) = (blocks * block as u64, (blocks * block as u64 % ring as u64) as usize);
            for (state, row) in rows.iter().enumerate().rev() {
                let own = &mut masses[state * ring + at..][..block];
                moving.copy_from_slice(own);
                own.fill(0.0);
                for &(price, next, chance) in row {
                    let onto = if at + price < ring { at + price } else { at + price - ring };
                    let (wrapped, ahead) = masses[next * ring..][..ring].split_at_mut(onto);
                    let (near, far) = moving.split_at(ahead.len().min(block));
                    ahead.iter_mut().zip(near).for_each(|(sum, mass)| *sum += mass * chance);
                    wrapped.iter_mut().zip(far).for_each(|(sum, mass)| *sum += mass * chance);
                }
            }
            // The last state to be moved is that of having arrived.
            let error = (blocks + 2) as f64 * roundings * f64::EPSILON;
            if self.note(&moving, first, &mut so_far, error, &mut climbed) {
                break;
            }
            climbed.operations += block_cost;
            meter.charge(block_cost, "adding up costs", blocks)?;
            if climbed.operations > operations {
                return Ok(None);
            }
        }
        Ok(Some(climbed))
    }

    /// Adds the `arrivals` of the cells from `first` on, which are off by a share `error`. True if nothing is left to find.
    fn note(&self, arrivals: &[f64], first: u64, so_far: &mut f64, error: f64, climbed: &mut Climbed) -> bool {
        let (ends, before) = (|chance: f64| [chance * (1.0 - error), chance * (1.0 + error) + UNDERFLOW], *so_far);
        let sums = || {
            arrivals.iter().scan(before, |sum, chance| {
                *sum += chance;
                Some(*sum)
            })
        };
        *so_far = sums().last().unwrap_or(before);
        for (&level, found) in self.levels.iter().zip(&mut climbed.quantiles) {
            for (cell, end) in
                found.iter_mut().zip([1, 0]).filter(|(cell, end)| cell.is_none() && ends(*so_far)[*end] >= level)
            {
                *cell = sums().position(|sum| ends(sum)[end] >= level).map(|place| first + place as u64);
            }
        }
        let past = first + arrivals.len() as u64;
        for (&budget, found) in self.budgets.iter().zip(&mut climbed.budgets).filter(|(budget, _)| **budget >= first) {
            *found = if budget < past {
                ends(sums().nth((budget - first) as usize).unwrap_or(before))
            } else {
                [ends(*so_far)[0], 1.0]
            };
        }
        let has_budgets = ends(*so_far)[1] >= self.ever || self.budgets.iter().all(|&budget| budget < past);
        has_budgets && climbed.quantiles.iter().all(|found| found[1].is_some())
    }
}
