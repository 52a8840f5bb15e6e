//! The names that users write for figures: `rate`, `p99`, `after(12)`, `wait(7).p90`.

use std::fmt;
use std::str::FromStr;

use super::{Figure, Level, Measure, Part};
use crate::input::{SyntaxError, suggest};

/// Every figure, as it is written.
const FIGURES: [&str; 31] = [
    "rate",
    "repeat",
    "mean",
    "variance",
    "median",
    "pNN",
    "max",
    "streak",
    "guess",
    "entropy",
    "after(k)",
    "window(k)",
    "start(k)",
    "given(k)",
    "game(k)",
    "streak(k)",
    "streak(k).game",
    "hits(m)",
    "longest",
    "value",
    "total",
    "total.variance",
    "total.pNN",
    "total.at_least(x)",
    "outcome",
    "first(n)",
    "wait(m)",
    "pattern",
    "race",
    "collect",
    "until",
];

impl FromStr for Figure {
    type Err = SyntaxError;

    fn from_str(text: &str) -> Result<Self, SyntaxError> {
        Self::parse(text).map_err(SyntaxError)
    }
}

impl Figure {
    fn parse(text: &str) -> Result<Self, String> {
        if let Some(measure) = Measure::parse(text) {
            return measure.map(Self::Outcome);
        }
        let written: String = text.to_lowercase().split_whitespace().collect();
        let unknown = || {
            let near = suggest::did_you_mean(written.split('(').next().unwrap_or_default(), &FIGURES);
            let near = near.map_or("the".into(), |near| near + " The");
            format!(
                "'{}' is not a figure; {near} figures are {}. The last five take .mean, .variance, .pNN, .max, .within(n) or .sure(percent)",
                text.trim(),
                FIGURES.join(", ")
            )
        };
        let plain = written.trim_start_matches("gap.").replace("median", "p50").replace("value.game", "total");
        let in_text = |cause: &str| format!("in '{}', {cause}", text.trim());
        if let Some(level) = Level::from_name(&plain) {
            return level.map(Self::Quantile).map_err(in_text);
        }
        let of_total = plain.strip_prefix("total.");
        if let Some(level) = of_total.and_then(Level::from_name) {
            return level.map(Self::TotalQuantile).map_err(in_text);
        }
        if let Some(amount) =
            of_total.unwrap_or(&plain).strip_prefix("at_least(").and_then(|rest| rest.strip_suffix(')'))
        {
            return amount.parse().map(Self::AtLeast).map_err(|SyntaxError(cause)| in_text(&cause));
        }
        let is_dot = |&(place, _): &(usize, &str)| plain[..place].contains('(') == plain[..place].contains(')');
        let dot = plain.match_indices('.').find(is_dot);
        let (head, suffix) = dot.map_or((&plain[..], ""), |(place, _)| (&plain[..place], &plain[place + 1..]));
        let (name, argument) = match head.strip_suffix(')').and_then(|head| head.split_once('(')) {
            Some((name, _)) if !FIGURES.iter().any(|known| known.starts_with(&format!("{name}("))) => {
                return Err(unknown());
            }
            Some((name, argument)) => (
                name,
                Some(
                    argument
                        .parse::<u64>()
                        .map_err(|_| format!("in '{}', '{argument}' is not a whole number", text.trim()))?,
                ),
            ),
            None => (head, None),
        };
        let part = Part::parse(suffix).transpose().map_err(|cause| in_text(&cause))?;
        Ok(match (name, argument, suffix, part) {
            ("rate", None, "", _) => Self::Rate,
            ("repeat" | "repeats", None, "", _) => Self::Repeat,
            ("mean", None, "", _) => Self::Mean,
            ("variance", None, "", _) => Self::Variance,
            ("max" | "max_ever", None, "", _) => Self::Max,
            ("streak", None, "" | "max", _) => Self::Streak,
            ("guess", None, "", _) => Self::Guess,
            ("entropy", None, "", _) => Self::Entropy,
            ("first", Some(place), "", _) => Self::First(place),
            ("race", None, _, Some(part)) => Self::Race(part),
            ("longest", None, "", _) => Self::Longest,
            ("after", Some(k), "", _) => Self::After(k),
            ("window", Some(k), "", _) => Self::Window(k),
            ("start", Some(k), "", _) => Self::Start(k),
            ("given", Some(k), "", _) => Self::Given(k),
            ("game", Some(k), "", _) => Self::Game(k),
            ("streak", Some(k), "" | "window", _) => Self::StreakWindow(k),
            ("streak", Some(k), "game", _) => Self::StreakGame(k),
            ("hits", Some(hits), "", _) => Self::Hits(hits),
            ("wait", hits, _, Some(part)) => Self::Wait(hits.unwrap_or(1), part),
            ("pattern", None, _, Some(part)) => Self::Pattern(part),
            ("collect", None, _, Some(part)) => Self::Collect(part),
            ("until", None, _, Some(part)) => Self::Until(part),
            ("value", None, "" | "mean", _) => Self::Value,
            ("total", None, "" | "mean", _) => Self::TotalMean,
            ("total", None, "variance", _) => Self::TotalVariance,
            _ => return Err(unknown()),
        })
    }
}

impl fmt::Display for Figure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Quantile(level) => write!(f, "p{level}"),
            Self::StreakWindow(k) => write!(f, "streak({k})"),
            Self::StreakGame(k) => write!(f, "streak({k}).game"),
            Self::Wait(hits, part) => write!(f, "wait({hits}).{part}"),
            Self::Pattern(part) => write!(f, "pattern.{part}"),
            Self::Collect(part) => write!(f, "collect.{part}"),
            Self::Until(part) => write!(f, "until.{part}"),
            Self::Value => f.write_str("value"),
            Self::Outcome(measure) => measure.fmt(f),
            Self::TotalMean => f.write_str("total.mean"),
            Self::TotalVariance => f.write_str("total.variance"),
            Self::TotalQuantile(level) => write!(f, "total.p{level}"),
            Self::AtLeast(amount) => write!(f, "total.at_least({amount})"),
            Self::Rate => f.write_str("rate"),
            Self::Repeat => f.write_str("repeat"),
            Self::Mean => f.write_str("mean"),
            Self::Variance => f.write_str("variance"),
            Self::Max => f.write_str("max"),
            Self::Streak => f.write_str("streak"),
            Self::Guess => f.write_str("guess"),
            Self::Entropy => f.write_str("entropy"),
            Self::First(place) => write!(f, "first({place})"),
            Self::Race(part) => write!(f, "race.{part}"),
            Self::Longest => f.write_str("longest"),
            Self::After(k) => write!(f, "after({k})"),
            Self::Window(k) => write!(f, "window({k})"),
            Self::Start(k) => write!(f, "start({k})"),
            Self::Given(k) => write!(f, "given({k})"),
            Self::Game(k) => write!(f, "game({k})"),
            Self::Hits(k) => write!(f, "hits({k})"),
        }
    }
}
