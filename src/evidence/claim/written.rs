//! A claim as it is typed: `after(12)=0.1389,0.1406`.

use std::fmt;
use std::str::FromStr;

use num_traits::ToPrimitive;

use crate::exact::parse_number;
use crate::odds::{Figure, Part, Statistic};

/// What can be claimed.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Claimed {
    Figure(Figure),
    /// The chance of a gap of just this length.
    Gap(u64),
}

impl Claimed {
    /// Reads a figure's name. Also says whether it names the figure's complement, as `P(gap<12)` does for `after(12)`.
    pub fn parse(name: &str) -> Result<(Self, bool), String> {
        let written: String = name.to_lowercase().split_whitespace().collect();
        let written = written.replace('≥', ">=").replace('≤', "<=").replace("==", "=");
        let inside = ["p(", "pr(", "prob(", "p["].iter().find_map(|opening| written.strip_prefix(opening));
        let event = inside.map_or(written.as_str(), |inside| inside.trim_end_matches([')', ']']));
        let of_gap = |(word, hit): (&str, u64)| {
            let rest = event.strip_prefix(word)?;
            let (sign, length) = rest.split_at(rest.find(|c: char| c.is_ascii_digit())?);
            let length: u64 = length.trim_end_matches(')').parse::<u32>().ok()?.into();
            let at_least = |length: u64| Self::Figure(Figure::After(length.saturating_sub(hit)));
            match sign {
                ">=" | "<" => Some((at_least(length), sign == "<")),
                ">" | "<=" => Some((at_least(length + 1), sign == "<=")),
                "=" => Some((Self::Gap(length.checked_sub(hit)?), false)),
                "(" if word == "gap" => Some((Self::Gap(length), false)),
                _ => None,
            }
        };
        if let Some(claimed) = [("gap", 0), ("drought", 0), ("wait", 1)].into_iter().find_map(of_gap) {
            return Ok(claimed);
        }
        // As printed tables head their columns: `mean gap`, `max_gap`, `gap p95`.
        let short = written.trim_start_matches("gap").trim_end_matches("gap").trim_matches(['_', '-', '.']);
        let short = if ["avg", "average"].contains(&short) { "mean" } else { short };
        let figure = name.parse().or_else(|error| short.parse().map_err(|_| format!("{error}")))?;
        Ok((Self::Figure(figure), false))
    }

    fn is_chance(self) -> bool {
        !matches!(self, Self::Figure(figure) if !figure.is_chance())
    }

    /// Whether it is the most that was seen, and so a whole number.
    fn is_extreme(self) -> bool {
        matches!(self, Self::Figure(figure) if matches!(figure, Figure::Max | Figure::Streak) || figure.part() == Some(Part::Max))
    }

    /// Whether the mean of several runs' values is the value for one longer run.
    pub fn is_average(self) -> bool {
        let Self::Figure(figure) = self else { return true };
        let is_mean =
            matches!(figure, Figure::Mean | Figure::Variance | Figure::Longest) || figure.part() == Some(Part::Mean);
        is_mean || figure.is_chance() || figure.measure().is_some_and(|own| own.statistic == Statistic::Mean)
    }
}

impl fmt::Display for Claimed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Figure(figure) => figure.fmt(f),
            Self::Gap(length) => write!(f, "P(gap={length})"),
        }
    }
}

#[derive(Clone)]
pub(crate) struct Claim {
    pub(super) figure: Claimed,
    /// The name as it was written, if it named the complement. Each stored value is then 1 minus the one that was
    /// written.
    pub(super) opposite: Option<String>,
    pub(super) values: Vec<Printed>,
}

/// A value that stands for everything that rounds to it.
#[derive(Clone, Copy)]
pub(super) struct Printed {
    pub value: f64,
    /// Half of the last digit's unit. A fraction has none.
    pub rounding: f64,
}

impl Printed {
    /// The value nearest to `wanted` that this could stand for.
    pub fn nearest(self, wanted: f64) -> f64 {
        wanted.clamp(self.value - self.rounding, self.value + self.rounding)
    }

    /// The least and the greatest count out of `total` whose share rounds to this. If none does, its two neighbours.
    pub fn counts(self, total: u64) -> [u64; 2] {
        let [least, most] = [-self.rounding, self.rounding].map(|off| (self.value + off) * total as f64);
        let mut counts = [(least - 1e-6).ceil() as u64, (most + 1e-6).floor() as u64];
        counts.sort_unstable();
        counts
    }
}

impl Claim {
    pub(super) fn new<'a>(name: &str, values: impl Iterator<Item = &'a str>) -> Result<Self, String> {
        let (figure, is_opposite) = Claimed::parse(name)?;
        let (name, highest) = (name.trim(), if figure.is_chance() { 1.0 } else { 1e15 });
        let read = |text: &str| {
            let value = parse_number(text).map_err(|error| error.to_string())?.to_f64().unwrap_or(f64::NAN);
            let lowest = if matches!(figure, Claimed::Figure(own) if own.is_amount()) { -highest } else { 0.0 };
            match (lowest..=highest).contains(&value) {
                true if figure.is_extreme() && value.fract() != 0.0 => {
                    Err(format!("{name} is a whole number, not {text}"))
                }
                true => Ok(Printed {
                    value: if is_opposite { 1.0 - value } else { value },
                    // Nobody rounds a chance to 0 or 1: it never came, or always did.
                    rounding: Some(rounding(text.trim()))
                        .filter(|&half| half < 0.5 || !figure.is_chance())
                        .unwrap_or(0.0),
                }),
                false if value > 1.0 && value <= 100.0 => {
                    Err(format!("{name} can't be {text}; a percentage needs its % sign"))
                }
                false => Err(format!("{name} can't be {text}")),
            }
        };
        let values = values.filter(|value| !value.trim().is_empty()).map(read).collect::<Result<Vec<_>, _>>()?;
        let opposite = is_opposite.then(|| name.to_owned());
        if values.is_empty() { Err(format!("{name} has no value")) } else { Ok(Self { figure, opposite, values }) }
    }

    pub fn is_of_outcome(&self) -> bool {
        matches!(self.figure, Claimed::Figure(Figure::Outcome(_)))
    }

    /// The mean of several values of an average.
    pub(super) fn pooled(&self) -> Option<Printed> {
        let mean = |part: fn(&Printed) -> f64| self.values.iter().map(part).sum::<f64>() / self.values.len() as f64;
        (self.figure.is_average() && self.values.len() > 1)
            .then(|| Printed { value: mean(|one| one.value), rounding: mean(|one| one.rounding) })
    }
}

impl FromStr for Claim {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let parts = text.rsplit_once(['=', '≈']).filter(|(_, values)| !values.contains(')'));
        let (name, values) = parts.ok_or("write it like 'after(12)=0.1389'")?;
        Self::new(name.trim_end_matches('='), values.split([',', ';']))
    }
}

fn rounding(text: &str) -> f64 {
    if text.contains('/') {
        return 0.0;
    }
    let (number, scale) = text.strip_suffix('%').map_or((text, 0), |number| (number.trim(), -2));
    let (digits, exponent) = number.split_once(['e', 'E']).unwrap_or((number, "0"));
    let decimals = digits.split_once('.').map_or(0, |(_, decimals)| decimals.len());
    0.5 * 10f64.powi(exponent.parse::<i32>().unwrap_or(0) + scale - decimals as i32)
}
