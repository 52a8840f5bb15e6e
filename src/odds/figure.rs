//! The figures of an answer: what each needs of a question, and where it is in the answer.

use super::Reading;
use super::{Amount, Count, Drought, Level, Measure, Odds, Part, Question, StreakOdds, Time};
use crate::Number;

/// One figure of an answer. It parses from, and displays as, the name that users write.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Figure {
    /// The long-run share of hits.
    Rate,
    /// The chance of a gap of 0.
    Repeat,
    /// The gap's mean.
    Mean,
    /// The gap's variance.
    Variance,
    /// A quantile of the gap.
    Quantile(Level),
    /// The longest run of misses, the opening of a game included.
    Max,
    /// The longest run of hits, the opening of a game included.
    Streak,
    /// How often the best observer names the next deal. An [`Odds`] doesn't hold it.
    Guess,
    /// The bits of surprise in a deal, for that observer. An [`Odds`] doesn't hold it either.
    Entropy,
    /// No hit in the k deals after a hit.
    After(u64),
    /// No hit in k deals from a random late moment.
    Window(u64),
    /// No hit in a game's first k deals.
    Start(u64),
    /// No hit in the k deals after what was given.
    Given(u64),
    /// A drought of k somewhere in the game.
    Game(u64),
    /// k hits in a row from a random late moment.
    StreakWindow(u64),
    /// k hits in a row somewhere in the game.
    StreakGame(u64),
    /// At least so many hits in the game.
    Hits(u64),
    /// The mean of the game's longest drought.
    Longest,
    /// The wait for so many hits.
    Wait(u64, Part),
    /// The wait for the pattern.
    Pattern(Part),
    /// The chance that this pattern of a race, from 1, appears first.
    First(u64),
    /// The wait for any pattern of a race.
    Race(Part),
    /// The wait for the collection.
    Collect(Part),
    /// The wait for a total.
    Until(Part),
    /// The mean value of a deal, in the long run.
    Value,
    /// The mean of the game's total.
    TotalMean,
    /// The variance of the game's total.
    TotalVariance,
    /// A quantile of the game's total.
    TotalQuantile(Level),
    /// The chance that the game's total is at least so much.
    AtLeast(Amount),
    /// A figure of what a whole game returns. An [`Odds`] doesn't hold it.
    Outcome(Measure),
}

impl Figure {
    /// The question, extended so that its answer holds this figure.
    pub(crate) fn asked_in(self, mut question: Question) -> Question {
        fn include<T: PartialEq>(list: &mut Vec<T>, value: T) {
            if !list.contains(&value) {
                list.push(value);
            }
        }
        match self {
            Self::After(k) | Self::Window(k) | Self::Start(k) | Self::Given(k) | Self::Game(k) => {
                include(&mut question.droughts, k)
            }
            Self::StreakWindow(k) | Self::StreakGame(k) => include(&mut question.streaks, k),
            Self::Hits(hits) | Self::Wait(hits, _) => include(&mut question.hits, hits),
            Self::Quantile(level) => include(&mut question.levels, level),
            Self::TotalQuantile(level) => include(&mut question.total_levels, level),
            Self::AtLeast(amount) => include(&mut question.at_least, amount),
            Self::Collect(_) => question.collect = question.collect.or(Some(String::new())),
            _ => {}
        }
        match self.part() {
            Some(Part::By(deals)) => include(&mut question.within, deals),
            Some(Part::Sure(level)) => include(&mut question.sure, level),
            _ => {}
        }
        question
    }

    /// Which figure of a time it is, if it is one.
    pub(crate) fn part(self) -> Option<Part> {
        match self {
            Self::Wait(_, part) | Self::Pattern(part) | Self::Race(part) | Self::Collect(part) | Self::Until(part) => {
                Some(part)
            }
            _ => None,
        }
    }

    /// Whether it is an amount of value, which may be negative.
    pub(crate) fn is_amount(self) -> bool {
        match self {
            Self::Outcome(Measure { statistic, .. }) => {
                !statistic.is_chance() && statistic != super::Statistic::Variance
            }
            _ => matches!(self, Self::Value | Self::TotalMean | Self::TotalQuantile(_)),
        }
    }

    pub(crate) fn measure(self) -> Option<Measure> {
        if let Self::Outcome(measure) = self { Some(measure) } else { None }
    }

    pub(super) fn is_of_total(self) -> bool {
        matches!(self, Self::TotalMean | Self::TotalVariance | Self::TotalQuantile(_) | Self::AtLeast(_))
    }

    pub(super) fn needs_game(self) -> bool {
        matches!(self, Self::Game(_) | Self::StreakGame(_) | Self::Hits(_) | Self::Longest)
            || self.part() == Some(Part::Within)
            || self.is_of_total()
    }

    /// The setting that this figure needs and that `question` lacks.
    pub(crate) fn missing_setting(self, question: &Question) -> Option<&'static str> {
        // A list may turn out to be one pattern or a race, once the model is known.
        let (patterns, is_open) = (question.patterns.len() as u64, question.is_pattern_listed);
        match self {
            _ if (self == Self::Value || self.is_of_total()) && question.value.is_none() => Some("‹value›"),
            Self::Until(_) if question.until.is_none() => Some("‹until›"),
            _ if self.needs_game() && question.game.is_none() => Some("‹game›"),
            Self::Given(_) if question.given.is_none() && question.pity.is_none() => Some("‹given› or ‹pity›"),
            Self::Pattern(_) if patterns == 0 => Some("‹pattern›"),
            Self::Pattern(_) if patterns > 1 => Some("just one ‹pattern›; the figures of a race are race and first(n)"),
            Self::Race(_) | Self::First(_) if patterns < 2 && !is_open => Some("two or more of ‹pattern›"),
            Self::First(place) if place == 0 || place > patterns && !is_open => {
                Some("a ‹pattern› of that number, from 1")
            }
            _ => None,
        }
    }

    /// Whether it is a probability.
    pub(crate) fn is_chance(self) -> bool {
        match self.part() {
            _ if let Self::Outcome(measure) = self => measure.statistic.is_chance(),
            Some(part) => part.is_chance(),
            None => {
                !self.is_amount()
                    && !matches!(self, Self::TotalVariance | Self::Entropy)
                    && !matches!(
                        self,
                        Self::Mean | Self::Variance | Self::Quantile(_) | Self::Max | Self::Streak | Self::Longest
                    )
            }
        }
    }

    /// Its value in `answer`, which is missing unless the question asked for it.
    pub fn read(self, answer: &Odds) -> Reading {
        let (gap, total) = (answer.gap.as_ref(), answer.value.as_ref().and_then(|worth| worth.game.as_ref()));
        let number = |value: Option<&Number>| value.cloned().map_or(Reading::Missing, Reading::Number);
        let count = |value: Option<Count>| value.map_or(Reading::Missing, Reading::Count);
        let drought = |k: u64, part: fn(&Drought) -> Option<&Number>| {
            number(answer.droughts.iter().find(|row| row.k == k).and_then(part))
        };
        let streak = |k: u64, part: fn(&StreakOdds) -> Option<&Number>| {
            number(answer.streak.odds.iter().find(|row| row.k == k).and_then(part))
        };
        let time = |time: Option<&Time>, part: Part| time.map_or(Reading::Missing, |time| part.read(time));
        match self {
            Self::Rate => number(Some(&answer.rate)),
            Self::Repeat => number(gap.map(|gap| &gap.repeat)),
            Self::Mean => number(gap.map(|gap| &gap.mean)),
            Self::Variance => number(gap.map(|gap| &gap.variance)),
            Self::Quantile(level) => {
                count(gap.and_then(|gap| gap.quantiles.iter().find(|(known, _)| *known == level)).map(|found| found.1))
            }
            // With no hit in the long run, the misses have no end.
            Self::Max => count(gap.map(|gap| gap.max_ever).or(answer.rate.exact().map(|_| Count::Unbounded))),
            Self::Streak => count(Some(answer.streak.max_ever)),
            Self::Guess | Self::Entropy | Self::Outcome(_) => Reading::Missing,
            Self::After(k) => drought(k, |row| row.after.as_ref()),
            Self::Window(k) => drought(k, |row| Some(&row.window)),
            Self::Start(k) => drought(k, |row| Some(&row.start)),
            Self::Given(k) => drought(k, |row| row.given.as_ref()),
            Self::Game(k) => drought(k, |row| row.game.as_ref()),
            Self::StreakWindow(k) => streak(k, |row| Some(&row.window)),
            Self::StreakGame(k) => streak(k, |row| row.game.as_ref()),
            Self::Hits(hits) => number(answer.hits.iter().find(|(known, _)| *known == hits).map(|found| &found.1)),
            Self::Longest => number(answer.longest.as_ref()),
            Self::Wait(hits, part) => {
                time(answer.waits.iter().find(|(known, _)| *known == hits).map(|found| &found.1), part)
            }
            Self::Pattern(part) => time(answer.pattern.as_ref(), part),
            Self::Race(part) => time(answer.race.as_ref().map(|race| &race.time), part),
            Self::First(place) => number(
                answer.race.as_ref().and_then(|race| race.first.get(usize::try_from(place.checked_sub(1)?).ok()?)),
            ),
            Self::Collect(part) => time(answer.collect.as_ref(), part),
            Self::Until(part) => time(answer.until.as_ref(), part),
            Self::Value => number(answer.value.as_ref().map(|worth| &worth.mean)),
            Self::TotalMean => number(total.map(|total| &total.mean)),
            Self::TotalVariance => number(total.map(|total| &total.variance)),
            Self::TotalQuantile(level) => {
                number(total.and_then(|total| Some(&total.quantiles.iter().find(|row| row.0 == level)?.1)))
            }
            Self::AtLeast(amount) => {
                number(total.and_then(|total| Some(&total.at_least.iter().find(|row| row.0 == amount)?.1)))
            }
        }
    }

    /// The figures that `question` asks for beyond the gap and the droughts, as they would be listed.
    pub(crate) fn of_extras(question: &Question) -> Vec<Self> {
        let parts = Part::all(&question.deadlines());
        let times = |figure: &dyn Fn(Part) -> Self| parts.iter().map(|&part| figure(part)).collect::<Vec<_>>();
        let mut figures: Vec<Self> =
            question.streaks.iter().flat_map(|&k| [Self::StreakWindow(k), Self::StreakGame(k)]).collect();
        figures.extend(question.hits.iter().map(|&hits| Self::Hits(hits)));
        figures.push(Self::Longest);
        let first = (question.hits.is_empty() && question.asks_for_wait()).then_some(&1);
        figures.extend(question.hits.iter().chain(first).flat_map(|&hits| times(&|part| Self::Wait(hits, part))));
        figures.extend(times(&Self::Pattern));
        let patterns =
            question.patterns.iter().map(|text| if question.is_pattern_listed { text.split(',').count() } else { 1 });
        figures.extend((1..=patterns.sum::<usize>() as u64).map(Self::First).chain(times(&Self::Race)));
        figures.extend(question.collect.iter().flat_map(|_| times(&Self::Collect)));
        figures.extend([Self::Value, Self::TotalMean, Self::TotalVariance]);
        figures.extend([1, 10, 50, 90, 99].map(|percent| Self::TotalQuantile(Level::percent(percent))));
        figures.extend(question.at_least.iter().map(|&amount| Self::AtLeast(amount)));
        figures.extend(times(&Self::Until));
        figures.retain(|figure| figure.missing_setting(question).is_none());
        figures
    }
}
