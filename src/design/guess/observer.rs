//! A simulated observer, who keeps a belief in floats while games are dealt.

use indexmap::IndexSet;
use rayon::prelude::*;
use rustc_hash::FxBuildHasher;

use crate::chain::Chances;
use crate::chain::chances::{forecast, posterior};
use crate::odds::{OddsError, STREAMS, ratio};
use crate::randomiser::{Dice, Explorer, Model};
use crate::{Limits, Number};

/// The deals in a game before the observer's guesses count, and the deals that count. Each pair is for quick rules, and
/// then the least for slow ones.
const WARM_UP: (usize, usize) = (400, 130);
const COUNTED: (usize, usize) = (800, 252);

/// A belief over more states than this is too slow to keep up.
const LARGEST_BELIEF: usize = 500;

/// A state less likely than this is forgotten.
const NEGLIGIBLE: f64 = 1e-14;

/// What a deal counts for, from the chances that the observer gives each symbol.
type DealScore = fn(&[f64]) -> f64;

/// The mean score of a deal. `None` if the belief grows too large.
pub(super) fn mean(model: &Model, score: DealScore, seed: u64, limits: &Limits) -> Result<Option<Number>, OddsError> {
    let play = |stream| watch(model, score, Dice::stream(seed, stream), limits).transpose();
    let streams: Option<Result<Vec<(f64, f64)>, OddsError>> = (0..STREAMS).into_par_iter().map(play).collect();
    Ok(streams.transpose()?.map(|streams| ratio(streams.into_iter(), None)))
}

/// The sum of the scores of the deals that count, and their number.
fn watch(model: &Model, score: DealScore, mut dice: Dice, limits: &Limits) -> Result<Option<(f64, f64)>, OddsError> {
    let [warm_up, counted] = [WARM_UP, COUNTED].map(|(deals, least)| model.affordable(deals, least));
    let mut explorer = Explorer::unmerged(model, limits);
    let mut belief: Vec<(usize, f64)> = explorer.mass(&model.rules.start())?.shares();
    let (mut rows, mut met, mut sum) = (Chances::new(), IndexSet::<usize, FxBuildHasher>::default(), 0.0);
    for deal in 0..warm_up + counted {
        if belief.len() > LARGEST_BELIEF {
            return Ok(None);
        }
        for &(state, _) in &belief {
            if met.insert(state) {
                let row = explorer.deals(state)?;
                let total = row.iter().map(|(_, weight)| weight).sum();
                rows.push(row.iter().map(|(step, weight)| (*step, weight)), &total, &total);
            }
        }
        let row = |state| rows.row(met.get_index_of(&state).expect("its row was just added"));
        let chances = forecast(&belief, row);
        sum += if deal < warm_up { 0.0 } else { score(&Vec::from_iter(chances.iter().map(|(_, chance)| *chance))) };
        let mut draw = dice.unit();
        let is_drawn = |(_, chance): &&(usize, f64)| {
            draw -= chance;
            draw < 0.0
        };
        let likeliest = || chances.iter().max_by(|a, b| a.1.total_cmp(&b.1));
        let (dealt, _) = chances.iter().find(is_drawn).or_else(likeliest).expect("some deal can come");
        belief = posterior(&belief, *dealt, row);
        belief.retain(|(_, share)| *share > NEGLIGIBLE);
    }
    Ok(Some((sum, counted as f64)))
}
