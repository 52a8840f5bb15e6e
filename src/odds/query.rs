//! A question checked against one model, with its names turned into symbols.

use rustc_hash::FxHashSet;

use super::HIT;
use super::answer::Context;
use super::collector::Copies;
use super::race::Racetrack;
use super::value::Values;
use super::wait::Detail;
use super::{Level, OddsError, Question};
use crate::Limits;
use crate::randomiser::{Model, Pity, Symbol, SymbolError, View, WhenGuaranteed};

/// The highest pity counter that is spelt out as a sequence.
const HIGHEST_PITY: u64 = 1_000_000;

#[derive(Clone)]
pub(super) struct Query<'a> {
    pub model: &'a Model,
    pub question: &'a Question,
    pub limits: &'a Limits,
    pub target: Vec<Symbol>,
    /// Tells hits from misses.
    pub view: View,
    /// What was seen before now. It is empty at the start of a game.
    pub seen: Vec<Symbol>,
    /// Whether `seen` is the opening of a game.
    pub from_start: bool,
    /// The model, with the start from which `seen` opens a game.
    pub opening: Model,
    /// One is waited for, and several are raced.
    pub patterns: Vec<Vec<Symbol>>,
    pub race: Option<Racetrack>,
    /// A symbol is here once for each copy.
    pub collect: Option<Vec<Symbol>>,
    pub values: Option<Values>,
    pub detail: Detail,
}

impl<'a> Query<'a> {
    pub fn new(model: &'a Model, question: &'a Question, limits: &'a Limits) -> Result<Self, OddsError> {
        check_counts(question, limits)?;
        refuse_sequences(model, question)?;
        let patterns = patterns(model, question)?;
        let race = (patterns.len() > 1).then(|| Racetrack::new(&patterns)).transpose()?;
        let all = || Ok((0..model.symbols().len()).filter(|&symbol| !model.is_blank(symbol)).collect());
        let collect =
            question.collect.as_deref().map(|text| if text.trim().is_empty() { all() } else { model.copies(text) });
        let collect: Option<Vec<Symbol>> = collect.transpose()?;
        if collect.as_ref().is_some_and(Vec::is_empty) {
            return Err(inapplicable("‹collect› has nothing to wait for, since no item is dealt"));
        }
        if collect.as_deref().is_some_and(has_copies) || question.value.is_some() {
            model.refuse_to_count()?;
        }
        let values = question.value.as_deref().map(|text| Values::read(model, text)).transpose()?;
        let target = match model.target(question.target.as_deref()) {
            // These questions name their own symbols, so any target will do for the rest.
            Err(SymbolError::NoTarget(_))
                if !patterns.is_empty()
                    || collect.is_some()
                    || question.any_symbol
                    || question.is_only_about_rates()
                    || question.is_target_idle =>
            {
                vec![patterns.iter().chain(&collect).flatten().next().copied().unwrap_or(0)]
            }
            Err(SymbolError::NoTarget(_)) if values.is_some() => {
                values.iter().filter_map(Values::most_valuable).collect()
            }
            target => target?,
        };
        let mut opening = model.clone();
        let (seen, from_start) = match (question.pity, &question.given) {
            (Some(_), Some(_)) => return Err(inapplicable("‹pity› stands for a ‹given›, so give only one of them")),
            (Some((misses, guaranteed)), None) => pity_sequence(&mut opening, misses, guaranteed)?,
            (None, Some(given)) => (model.sequence(given)?, question.from_start),
            (None, None) => (Vec::new(), true),
        };
        let detail = if question.exact { Detail::Exact } else { Detail::Readable };
        let view = View::hits(model.symbols().len(), &target);
        Ok(Self {
            model,
            question,
            limits,
            target,
            view,
            seen,
            from_start,
            opening,
            patterns,
            race,
            collect,
            values,
            detail,
        })
    }

    /// Whether the collection depends on what else a deal holds, or on how many units.
    pub fn counts_units(&self) -> bool {
        let depends = |wanted: &[Symbol]| self.model.about.no_symbols.is_some() || has_copies(wanted);
        self.model.hauls.is_some() && self.collect.as_deref().is_some_and(depends)
    }

    /// The part of the query that `watched` can answer, which is all of it unless the model has hauls.
    pub fn without_hauls<'w>(&self, watched: &'w Model) -> Query<'w>
    where
        'a: 'w,
    {
        match self.model.hauls {
            None => self.clone(),
            Some(_) => Query {
                collect: self.collect.clone().filter(|_| !self.counts_units()),
                ..self.about(watched, &self.target)
            },
        }
    }

    /// The same question about a `model` that stands for this one's hauls, with nothing to collect or to value.
    pub fn about<'m>(&self, model: &'m Model, target: &[Symbol]) -> Query<'m>
    where
        'a: 'm,
    {
        let (view, opening) = (View::hits(model.symbols().len(), target), model.clone());
        Query { model, target: target.into(), view, opening, collect: None, values: None, ..self.clone() }
    }

    /// Each symbol that is to be collected, with its copies.
    pub fn collection(&self) -> Vec<(String, usize)> {
        let mut copies = indexmap::IndexMap::new();
        self.collect.iter().flatten().for_each(|&symbol| *copies.entry(symbol).or_insert(0) += 1);
        copies.into_iter().map(|(symbol, copies)| (self.model.symbols()[symbol].clone(), copies)).collect()
    }

    /// The one pattern, unless there is none or a race.
    pub fn pattern(&self) -> Option<&[Symbol]> {
        if let [only] = &self.patterns[..] { Some(only) } else { None }
    }

    /// The copies of each symbol that the collection needs.
    pub fn wanted_copies(&self) -> Result<Vec<Copies>, OddsError> {
        let mut copies: Vec<Copies> = vec![0; self.model.symbols().len()];
        for &symbol in self.collect.iter().flatten() {
            let too_many = || inapplicable(&format!("‹collect› takes at most {} copies of a symbol", Copies::MAX));
            copies[symbol] = copies[symbol].checked_add(1).ok_or_else(too_many)?;
        }
        Ok(copies)
    }

    pub fn context(&self, is_solved: bool) -> Context {
        let (model, about) = (self.model, &self.model.about);

        Context {
            question: self.question.clone(),
            title: model.title().into(),
            unit: model.unit(),
            prize: about.prize,
            has_own_start: about.pity.as_ref().is_some_and(|counter| !counter.own_start.is_empty()),
            collection: Vec::new(),
            is_loot: about.is_loot,
            caveats: about.notes.clone(),
            leading_notes: about.leading_notes.clone(),
            seen: self.question.given.as_ref().map(|_| model.names(&self.seen)).unwrap_or_default(),
            patterns: self.patterns.iter().map(|pattern| model.names(pattern)).collect(),
            has_settled: true,
            simulated_game: None,
            is_solved,
        }
    }

    /// Whether now is something other than a new game.
    pub fn has_given(&self) -> bool {
        self.question.given.is_some() || self.question.pity.is_some()
    }

    /// The levels of the gap's quantiles: p50, p95, p99 and any others that were asked for.
    pub fn levels(&self) -> Vec<Level> {
        [50, 95, 99].map(Level::percent).into_iter().chain(self.question.levels.iter().copied()).collect()
    }

    /// The levels of the total's quantiles.
    pub fn total_levels(&self) -> Vec<Level> {
        let usual = [1, 10, 50, 90, 99].map(Level::percent);
        Vec::from_iter(
            usual.iter().chain(&self.question.total_levels).copied().collect::<std::collections::BTreeSet<_>>(),
        )
    }

    /// The numbers of hits to wait for.
    pub fn hit_counts(&self) -> &[u64] {
        if self.question.hits.is_empty() { &[1] } else { &self.question.hits }
    }

    /// Tells apart the symbols in `named`, and the hits from the misses among the rest.
    pub fn view_naming(&self, named: impl IntoIterator<Item = Symbol>) -> View {
        let mut kinds: Vec<usize> = (0..self.model.symbols().len()).map(|symbol| self.view.kind(symbol)).collect();
        for symbol in named {
            kinds[symbol] = HIT + 1 + symbol;
        }
        View::new(kinds)
    }
}

fn inapplicable(reason: &str) -> OddsError {
    OddsError::Inapplicable(reason.into())
}

fn has_copies(wanted: &[Symbol]) -> bool {
    FxHashSet::from_iter(wanted).len() < wanted.len()
}

/// Where a deal can hold several items, nothing that is written as a sequence of symbols applies.
fn refuse_sequences(model: &Model, question: &Question) -> Result<(), OddsError> {
    let Some(refusal) = &model.about.no_symbols else { return Ok(()) };
    let settings = [
        ("‹pattern›", !question.patterns.is_empty()),
        ("‹given›", question.given.is_some()),
        ("‹any_symbol›", question.any_symbol),
        // A model that is watched for one target has lost its hauls.
        ("‹collect›", question.collect.is_some() && model.hauls.is_none()),
    ];
    match settings.into_iter().find(|(_, is_given)| *is_given) {
        Some((mark, _)) => Err(inapplicable(&format!("{mark}: {refusal}"))),
        None => Ok(()),
    }
}

fn patterns(model: &Model, question: &Question) -> Result<Vec<Vec<Symbol>>, OddsError> {
    let mut patterns = Vec::new();
    for text in &question.patterns {
        let whole = model.sequence(text)?;
        let Some(parts) = model.several_sequences(text) else {
            patterns.push(whole);
            continue;
        };
        if !question.is_pattern_listed {
            let race = Vec::from_iter(parts.iter().map(|part| format!("‹pattern={part}›")));
            return Err(inapplicable(&format!(
                "‹pattern› could be a race or one long pattern. For a race, give {}. For one pattern, give ‹pattern={}›",
                race.join(" and "),
                model.names(&whole).join(",")
            )));
        }
        for part in parts {
            patterns.push(model.sequence(part)?);
        }
    }
    Ok(patterns)
}

fn check_counts(question: &Question, limits: &Limits) -> Result<(), OddsError> {
    let counts = question.droughts.iter().chain(&question.game).chain(&question.hits).chain(&question.streaks);
    counts.chain(&question.within).try_for_each(|&count| limits.allow_k(count))?;
    match question {
        Question { hits, .. } if hits.contains(&0) => Err(inapplicable("‹hits=0› needs no wait; the least is 1")),
        Question { streaks, .. } if streaks.contains(&0) => {
            Err(inapplicable("‹streak=0› is no streak; the least is 1"))
        }
        Question { value: None, until, at_least, .. } if until.is_some() || !at_least.is_empty() => {
            Err(inapplicable("‹at_least› and ‹until› are about a total; say what a symbol is worth with ‹value›"))
        }
        Question { game: None, at_least, .. } if !at_least.is_empty() => {
            Err(inapplicable("‹at_least› is about the total in a game; give its deals with ‹game›"))
        }
        Question { until: Some(goal), .. } if *goal == 0.into() => {
            Err(inapplicable("‹until=0› needs no deals: a total starts at 0"))
        }
        Question { spark: Some(0), .. } => Err(inapplicable("‹spark=0› takes no deals; the least is 1")),
        Question { spark: Some(_), value, collect, patterns, streaks, .. }
            if value.is_some() || collect.is_some() || !patterns.is_empty() || !streaks.is_empty() =>
        {
            Err(inapplicable(
                "‹spark› gives a hit that is no deal, so it counts only towards ‹hits›, and not in a value, a collection, a pattern or a streak",
            ))
        }
        Question { game: None, streaks, droughts, given, pity, .. }
            if (given.is_some() || pity.is_some())
                && !streaks.is_empty()
                && droughts.is_empty()
                && !Question { streaks: Vec::new(), any_symbol: false, ..question.clone() }.is_beyond_droughts() =>
        {
            Err(inapplicable(
                "a ‹streak› counts from where you stand only within some number of deals; give that with ‹game›",
            ))
        }
        Question { game: Some(0), .. } => Err(inapplicable("‹game=0› has no deals; the least is 1")),
        _ => Ok(()),
    }
}

/// Deals that leave the counter at `misses`, and whether they open a game of `model`, whose start this may move.
fn pity_sequence(model: &mut Model, misses: u64, guaranteed: bool) -> Result<(Vec<Symbol>, bool), OddsError> {
    let name = model.name();
    let Some(Pity { miss, guarantee, losses, own_start, when_guaranteed, .. }) = model.about.pity.clone() else {
        return Err(inapplicable(&format!(
            "‹pity› and ‹guaranteed› need a pity counter, and {name} has none; say what you saw with ‹given›"
        )));
    };
    if guaranteed && guarantee.is_none() {
        return Err(inapplicable(&format!("‹guaranteed› needs a banner, and {name} has no featured prize")));
    }
    if guaranteed && losses == 0 {
        return Err(inapplicable(&format!("‹guaranteed› can't happen: {name} has no guarantee")));
    }
    if let Some(set) = own_start.iter().find(|set| **set != "radiance") {
        return Err(inapplicable(&format!(
            "{name} sets {set} itself, so set pity and guaranteed beside it, in place of ‹pity› and ‹guaranteed›"
        )));
    }
    if misses > HIGHEST_PITY {
        return Err(inapplicable(&format!("‹pity={misses}› is past the limit of {HIGHEST_PITY}")));
    }
    if let Some(WhenGuaranteed(rules)) = when_guaranteed.filter(|_| guaranteed) {
        model.rules = rules;
        return Ok((vec![miss; misses as usize], true));
    }
    let opening = guarantee.filter(|_| guaranteed).map(|standard| vec![standard; losses]).unwrap_or_default();
    Ok((opening.into_iter().chain(std::iter::repeat_n(miss, misses as usize)).collect(), !guaranteed))
}
