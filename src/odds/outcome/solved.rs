//! One field, from the chain of the game.

use indexmap::{IndexMap, IndexSet};

use super::copies::RepeatedRounds;
use super::ends::Ends;
use super::law::{Cut, Finite, Law, LawFigures, LawQuery, Summary};
use super::ledger::Ledger;
use super::totals::TotalLaw;
use super::{Amounts, Asked, Bar, Chance, Field, MOST_VALUES, OutcomeQuestion, disagreement, histogram, likeliest};
use crate::exact::{Fraction, parse_fraction};
use crate::odds::sums::Interval;
use crate::odds::{Level, OddsError};
use crate::randomiser::{Ending, Fault, Game, Keeping, Numeral, Returned, Trusted};
use crate::{Limits, Number};

/// Where values have no end, they are listed until only this chance is left.
const LEFT_OVER: f64 = 1e-6;

pub(super) struct SolvedGame {
    /// `None` if it has a value that can't be counted.
    pub field: Option<Field>,
    /// Why the field has no more than its mean, its variance and its bounds, if it hasn't.
    unfinished: Option<String>,
    pub ends: Number,
    /// Every field that the game has.
    pub fields: IndexSet<String>,
    pub trusted: Trusted,
}

impl SolvedGame {
    /// Why the field must be simulated after all. What the trial games refute is dropped.
    pub fn doubt(&mut self, game: &Game) -> Option<String> {
        let refuted = match (&game.trials.fault, &self.field) {
            (Some(Fault::Crash(_)), _) => {
                Some("a trial game raised an exception that the analysis had passed over".into())
            }
            (_, Some(field)) if self.unfinished.is_none() => {
                disagreement(field, &self.ends, &game.trials.played, game.trials.is_biased)
                    .map(|how| format!("in trial games {how}"))
            }
            _ => None,
        };
        if let Some(Fault::Refused(obstacle)) = &game.trials.fault {
            let obstacle = obstacle.lines().next().unwrap_or_default();
            self.trusted.1.push(format!("Trial games stop at {obstacle}. The result doesn't depend on that line, and it is assumed not to raise."));
        }
        self.field.take_if(|_| refuted.is_some());
        refuted.or(self.unfinished.take())
    }
}

pub(super) fn field(
    game: &Game,
    name: &str,
    question: &OutcomeQuestion,
    limits: &Limits,
) -> Result<SolvedGame, OddsError> {
    let course = game.rules.course(name, Keeping::Sums, limits)?;
    let (ends, asked) = (Ends::of(&course, limits), question.of_field(name));
    ends.refuse_crashes()?;
    let (fields, trusted) = (course.fields.clone(), course.trusted.clone());
    let mut solved =
        SolvedGame { field: None, unfinished: None, ends: ends.chance(|_| true)?.number(), fields, trusted };
    if course.endings.contains(&Ending::Value(Returned::Unfit)) {
        return Ok(solved);
    }

    let has_sums = course.endings.contains(&Ending::Sum);
    let is_word = |ending: &Ending| matches!(ending, Ending::Value(Returned::Word(_)));
    let has_words = course.endings.iter().any(is_word);
    let (mut numbers, mut words) = (Vec::new(), Vec::new());
    for (ending, chance) in course.endings.iter().zip(if has_words || !has_sums { ends.chances()? } else { Vec::new() })
    {
        match ending {
            Ending::Value(Returned::Word(word)) => {
                words.push(Chance { value: word.clone(), amount: None, chance: chance.number() })
            }
            Ending::Value(Returned::Number(amount, numeral)) if !has_sums => {
                numbers.push((amount.clone(), *numeral, chance.number()))
            }
            _ => {}
        }
    }
    words.sort_by_cached_key(|word| std::cmp::Reverse(word.chance.wide()));
    numbers.sort_by(|a, b| a.0.cmp(&b.0));

    let share = Interval::of(&ends.chance(|ending| !is_word(ending))?.number());
    let (law, numeral): (Option<Box<dyn Law>>, _) = match course.rounds {
        _ if !has_sums => {
            let given =
                |(amount, _, chance): &(Fraction, _, Number)| (amount.clone(), Interval::of(chance).over(&share));
            let is_truth = numbers.iter().all(|(_, numeral, _)| *numeral == Numeral::Truth);
            let law = (!numbers.is_empty()).then(|| Box::new(Finite::new(numbers.iter().map(given).collect())) as _);
            (law, if is_truth { Numeral::Truth } else { Numeral::Whole })
        }
        Some(rounds) => {
            RepeatedRounds::new(&course, rounds, limits).map(|(law, numeral)| (Some(Box::new(law) as _), numeral))?
        }
        None => {
            let (ledger, numeral) = Ledger::of(&course, &ends, None, limits)?;
            (Some(Box::new(TotalLaw::new(ledger, limits)?)), numeral)
        }
    };

    let mut field = Field { name: name.into(), is_complete: true, ..Field::default() };
    if let Some(law) = law {
        let reader = LawReader { law: &*law, share: &share, asked: &asked, is_exact: question.exact, limits };
        let mut amounts = Amounts { is_truth: numeral == Numeral::Truth, ..reader.summary() };
        match reader.read(&mut amounts, &mut field.named) {
            Ok(found) if has_sums => {
                field.is_complete = found.is_complete && found.listed.len() <= MOST_VALUES;
                let listed = likeliest(found.listed, |(_, chance)| chance.wide().ln());
                numbers.extend(listed.into_iter().map(|(amount, chance)| (amount, numeral, reader.of_all(chance))));
            }
            Ok(_) => {}
            Err(error) => solved.unfinished = Some(error.out_of_reach().ok_or(error)?),
        }
        field.amounts = (!has_words).then_some(amounts);
    }
    let chance = |(amount, numeral, chance): (Fraction, Numeral, Number)| Chance {
        value: game.rules.spell(&amount, numeral),
        amount: Some(amount.to_f64().value()),
        chance,
    };
    field.list(numbers.into_iter().map(chance).chain(words), &asked, game, || Number::from_fraction(&Fraction::ZERO));
    Ok(SolvedGame { field: Some(field), ..solved })
}

/// The values that are too rare to be listed count as one, which has the rest of the mean and of the variance.
fn skew(summary: &Summary, found: &LawFigures) -> f64 {
    let (mean, deviation) = (&summary.mean.low, summary.variance.low.to_f64().value().sqrt());
    let score = |amount: &Fraction| (amount - mean).to_f64().value() / deviation;
    let moment =
        |power| found.listed.iter().map(|(amount, chance)| chance.approx() * score(amount).powi(power)).sum::<f64>();
    let (first, second) = (-moment(1), 1.0 - moment(2));
    let skew = moment(3) + if second > 1e-6 && !found.listed.is_empty() { second * second / first } else { 0.0 };
    if skew.is_finite() { skew } else { 0.0 }
}

impl Field {
    /// Takes the likeliest of the `values`, and those that are `asked` for. One that isn't there has the chance `unseen`.
    pub(super) fn list(
        &mut self,
        values: impl Iterator<Item = Chance>,
        asked: &Asked,
        game: &Game,
        unseen: impl Fn() -> Number,
    ) {
        let mut by_name = IndexMap::<String, Chance>::new();
        for value in values {
            let add =
                |same: &mut Chance| same.chance = (Interval::of(&same.chance) + Interval::of(&value.chance)).number();
            by_name.entry(value.value.clone()).and_modify(add).or_insert(value);
        }
        for value in &asked.values {
            // A word that the game has nowhere is a slip, and no chance of 0 should hide that.
            let is_meant = game.rules.mentions(value)
                || [0u8, 1].iter().any(|&it| game.rules.spell(&it.into(), Numeral::Truth) == *value);
            let chance = by_name
                .get(value)
                .map(|row| row.chance.clone())
                .or((is_meant || parse_fraction(value).is_ok()).then(&unseen));
            self.named.extend(chance.map(|chance| (value.clone(), chance)));
        }
        self.is_complete &= by_name.len() <= MOST_VALUES;
        self.chances = likeliest(by_name.into_values().collect(), |row| row.chance.wide().ln());
    }
}

/// Asks a law what the question asks of a number.
struct LawReader<'a> {
    law: &'a dyn Law,
    /// The chance that a game returns a number, which the law takes as given.
    share: &'a Interval,
    asked: &'a Asked,
    is_exact: bool,
    limits: &'a Limits,
}

impl LawReader<'_> {
    fn summary(&self) -> Amounts {
        let summary = self.law.summary();
        Amounts {
            mean: Some(summary.mean.number()),
            variance: Some(summary.variance.number()),
            min: summary.min.as_ref().map(Number::from_fraction),
            max: summary.max.as_ref().map(Number::from_fraction),
            ..Amounts::default()
        }
    }

    fn of_all(&self, chance: Number) -> Number {
        if self.share.low.is_one() { chance } else { Interval::of(&chance).times(self.share).number() }
    }

    fn read(&self, amounts: &mut Amounts, named: &mut Vec<(String, Number)>) -> Result<LawFigures, OddsError> {
        let Asked { levels, at_least, at_most, values, wants_all, wants_skew } = self.asked;
        let values = Vec::from_iter(values.iter().filter_map(|value| Some((value, parse_fraction(value).ok()?))));
        let cut = |is_inclusive| move |amount| Cut { amount, is_inclusive };
        let mut cuts = Vec::from_iter(at_least.iter().map(|amount| amount.fraction()).map(cut(false)));
        cuts.extend(at_most.iter().map(|amount| amount.fraction()).map(cut(true)));
        cuts.extend(values.iter().flat_map(|(_, amount)| [cut(true)(amount.clone()), cut(false)(amount.clone())]));
        let uncertain =
            Vec::from_iter(levels.iter().filter(|level| **level < Level::CERTAIN).map(|level| level.fraction()));
        let wanted = LawQuery {
            levels: &uncertain,
            cuts: &cuts,
            left_over: (*wants_all || *wants_skew).then_some(LEFT_OVER),
            is_exact: self.is_exact,
        };
        let found = self.law.find(wanted, self.limits)?;

        let mut quantiles = found.quantiles.iter().map(Interval::number);
        let max = amounts.max.clone();
        amounts.quantiles = levels
            .iter()
            .map(|&level| (level, if level < Level::CERTAIN { quantiles.next() } else { max.clone() }))
            .collect();
        let mut within =
            cuts.iter().zip(&found.within).map(|(cut, chance)| self.settled(cut).unwrap_or(chance.clone()));
        let number =
            |Interval { low, high }| Interval { low: low.max(Fraction::ZERO), high }.times(self.share).number();
        let others = |below| number(Interval::exact(Fraction::ONE) - below);
        amounts.at_least = at_least.iter().copied().zip(within.by_ref().map(others)).collect();
        amounts.at_most = at_most.iter().copied().zip(within.by_ref().map(number)).collect();
        for (value, _) in values {
            named.extend(within.next().zip(within.next()).map(|(up_to, below)| (value.clone(), number(up_to - below))));
        }
        amounts.skew = wants_skew.then(|| skew(self.law.summary(), &found));
        if *wants_all {
            amounts.histogram = self.histogram(&found)?;
        }
        Ok(found)
    }

    /// The chance of a cut that lies outside the bounds.
    fn settled(&self, Cut { amount, is_inclusive }: &Cut) -> Option<Interval> {
        let is_within = |bound: &Fraction| bound < amount || *is_inclusive && bound == amount;
        let summary = self.law.summary();
        let (has_none, has_all) =
            (summary.min.as_ref().is_some_and(|min| !is_within(min)), summary.max.as_ref().is_some_and(is_within));
        (has_none || has_all).then(|| Interval::exact(u8::from(has_all).into()))
    }

    fn histogram(&self, found: &LawFigures) -> Result<Vec<Bar>, OddsError> {
        let listed =
            Vec::from_iter(found.listed.iter().map(|(amount, chance)| (amount.to_f64().value(), chance.approx())));
        let mut bars = if listed.iter().map(|(_, chance)| chance).sum::<f64>() > 0.999 {
            histogram::of(&listed)
        } else {
            let [low, high] = [&found.quantiles[0].low, &found.quantiles[4].high].map(|end| end.to_f64().value());
            let mut bars = histogram::bars(low, high, 0.0);
            let edges = bars.iter().map(|bar| bar.low).chain(bars.last().map(|bar| bar.high));
            let edge = |edge: f64| Cut {
                amount: parse_fraction(&format!("{edge:.12e}")).unwrap_or_default(),
                is_inclusive: false,
            };
            let below = self
                .law
                .find(LawQuery { cuts: &Vec::from_iter(edges.map(edge)), ..LawQuery::default() }, self.limits)?
                .within;
            for (bar, ends) in bars.iter_mut().zip(below.windows(2)) {
                bar.chance = (ends[1].clone() - ends[0].clone()).number().approx().max(0.0);
            }
            bars
        };
        bars.iter_mut().for_each(|bar| bar.chance *= self.share.low.to_f64().value());
        Ok(bars)
    }
}
