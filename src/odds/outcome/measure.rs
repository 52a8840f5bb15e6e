//! One figure of a game's outcome, under the name that users write: `outcome.mean`, `outcome[gold].p90`.

use std::fmt;

use arrayvec::ArrayString;

use super::{Field, GameOutcome};
use crate::Number;
use crate::input::{SyntaxError, suggest};
use crate::odds::{Amount, Count, Level, Reading};

/// The name of a field or of a value. It is held in place so that a figure can be copied.
type Name = ArrayString<60>;

const FORMS: &str = "an outcome's figures are .mean, .variance, .min, .max, .pNN, .chance(value), .at_least(x), .at_most(x) and .ends, \
     as in outcome.mean or outcome[gold].p90";

/// A figure of what a whole game returns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Measure {
    /// `None` is the game's only field.
    pub(crate) field: Option<Name>,
    pub(crate) statistic: Statistic,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Statistic {
    Mean,
    Variance,
    Min,
    Max,
    Quantile(Level),
    AtLeast(Amount),
    AtMost(Amount),
    Chance(Name),
    /// The chance that the game returns at all.
    Ends,
    /// Only for judging a mean, so it has no name that can be typed.
    Skew,
}

const PLAIN: [(&str, Statistic); 5] = [
    ("mean", Statistic::Mean),
    ("variance", Statistic::Variance),
    ("min", Statistic::Min),
    ("max", Statistic::Max),
    ("ends", Statistic::Ends),
];

impl Statistic {
    pub fn chance(value: &str) -> Result<Self, String> {
        name(value).map(Self::Chance)
    }

    fn parse(text: &str) -> Result<Self, String> {
        let (head, argument) = text.strip_suffix(')').and_then(|call| call.split_once('(')).unwrap_or((text, ""));
        let amount = || argument.trim().parse().map_err(|SyntaxError(cause)| cause);
        match (&*head.trim().to_lowercase().replace("median", "p50"), argument.is_empty()) {
            (head, true) if let Some((_, plain)) = PLAIN.iter().find(|(name, _)| *name == head) => Ok(*plain),
            (head, true) if let Some(level) = Level::from_name(head) => Ok(Self::Quantile(level?)),
            ("sure", false) => argument.parse().map(Self::Quantile).map_err(|SyntaxError(cause)| cause),
            ("at_least", false) => amount().map(Self::AtLeast),
            ("at_most", false) => amount().map(Self::AtMost),
            ("chance", false) => Self::chance(unquoted(argument)),
            _ => Err(FORMS.into()),
        }
    }

    pub fn is_chance(self) -> bool {
        matches!(self, Self::AtLeast(_) | Self::AtMost(_) | Self::Chance(_) | Self::Ends)
    }
}

fn unquoted(text: &str) -> &str {
    let text = text.trim();
    ['\'', '"'].iter().find_map(|&quote| text.strip_prefix(quote)?.strip_suffix(quote)).unwrap_or(text)
}

fn name(text: &str) -> Result<Name, String> {
    Name::from(text).map_err(|_| format!("a name in a figure may have at most {} bytes", Name::new().capacity()))
}

impl Measure {
    pub(crate) fn new(field: Option<&str>, statistic: Statistic) -> Result<Self, String> {
        Ok(Self { field: field.map(name).transpose()?, statistic })
    }

    /// `None` if `text` is not about an outcome.
    pub(crate) fn parse(text: &str) -> Option<Result<Self, String>> {
        let (word, rest) = text.trim().split_at_checked("outcome".len())?;
        let parts =
            rest.strip_prefix('[').and_then(|rest| rest.split_once("].").or(rest.strip_suffix(']').zip(Some("mean"))));
        let (field, statistic) = match parts {
            Some((field, statistic)) => (Some(unquoted(field)), statistic),
            None => (None, rest.strip_prefix('.').unwrap_or(if rest.is_empty() { "mean" } else { "" })),
        };
        let measure = || Self::new(field, Statistic::parse(statistic)?);
        word.eq_ignore_ascii_case("outcome")
            .then(|| measure().map_err(|cause| format!("in '{}', {cause}", text.trim())))
    }

    /// Another figure of the same field.
    pub(crate) fn with(self, statistic: Statistic) -> Self {
        Self { statistic, ..self }
    }

    pub(super) fn may_be_of(self, field: &str) -> bool {
        self.field.is_none_or(|own| *own == *field)
    }

    fn field_in(self, outcome: &GameOutcome) -> Option<&Field> {
        outcome.fields.iter().find(|field| self.may_be_of(&field.name))
    }

    /// Says why `outcome` has no such figure. Its game has the fields `names`.
    pub(super) fn check(self, outcome: &GameOutcome, names: &[&String]) -> Result<(), String> {
        let game = &outcome.game;
        Err(match (self.statistic, self.field, self.field_in(outcome)) {
            (Statistic::Ends, None, _) => return Ok(()),
            _ if outcome.never_ends() => return Ok(()),
            (_, None, _) if names.len() > 1 => {
                let fits = |field: &&Field| field.amounts.is_some() || matches!(self.statistic, Statistic::Chance(_));
                let example = outcome.fields.iter().find(fits).map_or(names[0], |field| &field.name);
                format!(
                    "{game} returns the fields {}; name one, as in outcome[{example}].{}",
                    suggest::list(names),
                    self.statistic
                )
            }
            (_, Some(field), None) if !names.iter().any(|name| **name == *field) => {
                format!("{game} returns no field '{field}'; {}", suggest::hint(&field, names))
            }
            (_, _, None) => format!("{self} is of something that is not a number, a string or a truth value"),
            (Statistic::Chance(value), _, Some(field)) if !field.named.iter().any(|(own, _)| *own == *value) => {
                let values = Vec::from_iter(field.chances.iter().map(|row| &row.value));
                format!("{game} never returns '{value}'; {}", suggest::hint(&value, &values))
            }
            (Statistic::Chance(_) | Statistic::Ends, ..) | (.., Some(Field { amounts: Some(_), .. })) => return Ok(()),
            (.., Some(field)) => {
                let word = field.chances.iter().find(|row| row.amount.is_none()).map_or("", |row| &row.value);
                format!(
                    "{game} has no {self}, because it can return '{word}', which is no number; ask for .chance({word})"
                )
            }
        })
    }

    /// Its value in an outcome that was asked for it. An infinite minimum is missing.
    pub(crate) fn read(self, outcome: &GameOutcome) -> Reading {
        fn find<Key: PartialEq<Wanted>, Wanted: ?Sized, T: Clone>(rows: &[(Key, T)], wanted: &Wanted) -> Option<T> {
            rows.iter().find(|(key, _)| key == wanted).map(|(_, value)| value.clone())
        }
        let field = self.field_in(outcome);
        let number = match (self.statistic, field.and_then(|field| field.amounts.as_ref())) {
            (Statistic::Ends, _) => Some(outcome.ends.clone()),
            (Statistic::Chance(_), _) if outcome.never_ends() => Some(outcome.ends.clone()),
            (Statistic::Chance(value), _) => field.and_then(|field| find(&field.named, value.as_str())),
            (Statistic::AtLeast(_) | Statistic::AtMost(_), _) if outcome.never_ends() => Some(outcome.ends.clone()),
            (_, None) => None,
            (Statistic::Mean, Some(amounts)) => amounts.mean.clone(),
            (Statistic::Variance, Some(amounts)) => amounts.variance.clone(),
            (Statistic::Skew, Some(amounts)) => {
                amounts.skew.map(|skew| Number::Simulated { estimate: skew, low: skew, high: skew })
            }
            (Statistic::Min, Some(amounts)) => amounts.min.clone(),
            (Statistic::Max | Statistic::Quantile(Level::CERTAIN), Some(amounts)) => {
                let is_proved = amounts.mean.as_ref().is_some_and(|mean| !matches!(mean, Number::Simulated { .. }));
                let none = Reading::Count(if is_proved { Count::Unbounded } else { Count::Unknown });
                return amounts.max.clone().map_or(none, Reading::Number);
            }
            (Statistic::Quantile(level), Some(amounts)) => find(&amounts.quantiles, &level).flatten(),
            (Statistic::AtLeast(amount), Some(amounts)) => find(&amounts.at_least, &amount),
            (Statistic::AtMost(amount), Some(amounts)) => find(&amounts.at_most, &amount),
        };
        number.map_or(Reading::Missing, Reading::Number)
    }
}

impl fmt::Display for Statistic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Quantile(Level::CERTAIN) => f.write_str("max"),
            Self::Quantile(level) => write!(f, "p{level}"),
            Self::AtLeast(amount) => write!(f, "at_least({amount})"),
            Self::AtMost(amount) => write!(f, "at_most({amount})"),
            Self::Chance(value) => write!(f, "chance({value})"),
            _ => f.write_str(PLAIN.iter().find(|(_, own)| own == self).map_or("", |(name, _)| name)),
        }
    }
}

impl fmt::Display for Measure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.field {
            Some(field) => write!(f, "outcome[{field}].{}", self.statistic),
            None => write!(f, "outcome.{}", self.statistic),
        }
    }
}
