//! Scores a log against the built-ins that are easily mistaken for its model.
//!
//! If the model is true, another makes its log x times as likely no more than 1 time in x (Markov's inequality).

use std::sync::Arc;

use super::filter::{Beginning, ForwardFilter, HiddenChain};
use super::likelihood::Likelihood;
use super::verdict::TestResult;
use crate::randomiser::{Model, Symbol, View};
use crate::{Limits, catalogue};

/// This test may use this part of the chance of a false alarm, on top of the main test's.
const SHARE_OF_ALARMS: f64 = 1e-3;

/// These are quick to follow, and so are tried for every dealer of tetrominoes.
const OF_ANY_TETRIS: [&str; 4] = ["pure", "nes", "nes-biased", "nes-rom"];
const PAIRS: [[&str; 2]; 2] = [["tgm1", "tgm2"], ["genshin", "genshin-5"]];

/// The relative that is farthest ahead. `chain` is the model's, with every symbol told apart.
///
/// A relative that can't have dealt the log, or is past the `limits`, is no evidence against the model.
pub(super) fn test(
    model: &Model,
    chain: &Arc<HiddenChain>,
    games: &[Vec<Symbol>],
    from_start: bool,
    limits: &Limits,
) -> Option<TestResult> {
    let mut names = Vec::from_iter(OF_ANY_TETRIS.into_iter().filter(|_| model.is_tetris()));
    names.extend(PAIRS.into_iter().filter(|pair| pair.contains(&model.name())).flatten());
    names.retain(|&name| name != model.name());
    if names.is_empty() {
        return None;
    }
    // The model's own likelihood takes each game's kindest beginning, so that it is at least the true one.
    let beginnings = [Beginning::NewGame, Beginning::Stationary, Beginning::Anywhere];
    let filters = beginnings[..if from_start { 1 } else { 3 }]
        .iter()
        .map(|beginning| ForwardFilter::new(chain.clone(), beginning));
    let own = Likelihood::of(filters, (0..model.symbols().len()).map(Some).collect(), true).of_games(games)?;
    let lead = |name: &'static str| {
        let other = catalogue::model(name).ok()?;
        let chain = HiddenChain::new(&other, &View::full(other.symbols().len()), !from_start, limits).ok()?;
        let filter = ForwardFilter::new(chain, if from_start { &Beginning::NewGame } else { &Beginning::Unknown });
        let symbols = model.symbols().iter().map(|name| other.symbol(name).ok()).collect();
        Some((name, Likelihood::of([filter], symbols, false).of_games(games)? - own))
    };
    let (name, lead) = names.iter().copied().filter_map(lead).max_by(|one, other| one.1.total_cmp(&other.1))?;
    Some(TestResult {
        p_value: (-lead).exp() * names.len() as f64 / SHARE_OF_ALARMS,
        strongest: Some(format!("{name} fits it far better, and is {lead:.0} ahead in log-likelihood")),
    })
}
