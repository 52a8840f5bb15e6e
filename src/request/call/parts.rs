//! The parts of a request that several commands share, each from its settings.

use std::path::PathBuf;
use std::str::FromStr;

use num_traits::ToPrimitive;

use super::given::{Given, checked, choice};
use crate::Limits;
use crate::evidence::Settings;
use crate::exact::parse_number;
use crate::formats::{Columns, Condition, ReadOptions};
use crate::input::NumberRange;
use crate::odds::Question;
use crate::randomiser::{Renaming, Unit};
use crate::request::error::invalid;
use crate::request::{LoadOptions, LogOptions, RequestError};

/// A limit that is past this machine's addresses is no limit.
pub(super) fn size(given: &mut Given, name: &str) -> Result<usize, RequestError> {
    Ok(given.count(name)?.unwrap_or_default().try_into().unwrap_or(usize::MAX))
}

pub(super) fn limits(given: &mut Given) -> Result<Limits, RequestError> {
    let mut limits = Limits::default();
    (limits.states, limits.digits) = (size(given, "max_states")?, size(given, "max_digits")?);
    (limits.k, limits.work) = (given.count("max_k")?.unwrap_or_default(), given.count("max_work")?.unwrap_or_default());
    Ok(limits)
}

pub(super) fn plot(given: &mut Given) -> Result<Option<PathBuf>, RequestError> {
    let path = given.path("plot");
    let extension = path.as_deref().and_then(|path| path.extension()).unwrap_or_default();
    if ["png", "jpg", "jpeg", "gif", "pdf"].iter().any(|other| extension.eq_ignore_ascii_case(other)) {
        return Err(RequestError::in_setting("‹plot›", "plots are SVG, so the name should end in .svg"));
    }
    Ok(path)
}

pub(super) fn seed(given: &mut Given) -> Result<Option<u64>, RequestError> {
    given.one("seed", u64::from_str)
}

/// What a model's name leaves unsaid.
pub(super) fn load(given: &mut Given) -> Result<LoadOptions, RequestError> {
    let pair = |text: &str| {
        let pair = text.split_once('=').filter(|(name, _)| !name.trim().is_empty());
        pair.map(|(name, value)| (name.trim().into(), value.trim().into())).ok_or("write it as name=value")
    };
    let yes_or_no = |text: &str| {
        let place = ["no", "yes"].iter().position(|word| word.eq_ignore_ascii_case(text));
        place.map(|place| place == 1).ok_or("write yes or no")
    };
    let read = ReadOptions {
        columns: given.each("columns", checked::<Columns>)?,
        conditions: given.each("where", checked::<Condition>)?,
        totals: given.one("totals", yes_or_no)?,
        assume: given.list("assume", choice)?,
        transpose: given.switch("transpose"),
        normalise: given.switch("normalise"),
        layout: given.one("layout", choice)?,
        decimal: given.one("decimal", choice)?,
        sheet: given.text("sheet")?,
        drops: given.one("drops", choice)?,
        out_of: given.count("out_of")?,
        ..ReadOptions::default()
    };
    Ok(LoadOptions {
        settings: given.each("set", pair)?,
        watch: given.text("watch")?,
        with: given.texts("with")?,
        unit: given.one("unit", checked::<Unit>)?,
        read,
    })
}

/// A function and its results, in `hold=True,False` or `bet=1..5`. A comma in brackets or quotes is part of a result.
pub(super) fn decision(text: &str) -> Result<(String, Vec<String>), String> {
    const MOST_RESULTS: usize = 1_000;
    let pair = text.split_once('=').filter(|(name, _)| !name.trim().is_empty());
    let (function, written) = pair.ok_or("write the function and its results, as in hold=True,False")?;
    let (mut depth, mut quote, mut results) = (0, None, Vec::new());
    let parts = written.split(|letter: char| {
        match letter {
            _ if quote.is_some() => drop(quote.take_if(|quote| *quote == letter)),
            '\'' | '"' => quote = Some(letter),
            '(' | '[' | '{' => depth += 1,
            ')' | ']' | '}' => depth -= 1,
            _ => {}
        }
        letter == ',' && depth == 0 && quote.is_none()
    });
    for part in parts.map(str::trim) {
        let whole = |end: &str| {
            end.trim().parse::<i64>().map_err(|_| format!("a range is of whole numbers, and '{end}' is not one"))
        };
        let is_range = part.starts_with(|first: char| first == '-' || first.is_ascii_digit());
        match is_range.then(|| NumberRange::parse(part, whole)).transpose().map_err(|error| error.1)?.flatten() {
            Some(NumberRange { first, last, step }) => {
                let numbers = (first..=last).step_by(step.map_or(1, |step| step.try_into().unwrap_or(usize::MAX)));
                results.extend(numbers.take(MOST_RESULTS + 1).map(|number| number.to_string()));
            }
            None if part.is_empty() => return Err("one of the results is empty".into()),
            None => results.push(part.into()),
        }
        if results.len() > MOST_RESULTS {
            return Err(format!("it gives more than {MOST_RESULTS} results"));
        }
    }
    Ok((function.trim().into(), results))
}

pub(super) fn log(given: &mut Given) -> Result<LogOptions, RequestError> {
    Ok(LogOptions {
        column: given.text("column")?,
        group: given.text("group")?,
        symbols: given.one("symbols", checked::<Renaming>)?,
        conditions: Vec::new(),
        reverse: given.switch("reverse"),
        waits: given.switch("waits"),
    })
}

/// How a log or a claim is judged.
pub(super) fn judging(given: &mut Given) -> Result<Settings, RequestError> {
    let alpha = |text: &str| {
        let alpha = parse_number(text).map_err(|cause| cause.to_string())?.to_f64();
        alpha.filter(|alpha| *alpha > 0.0 && *alpha < 1.0).ok_or("it must be between 0 and 1".to_owned())
    };
    Ok(Settings {
        alpha: given.one("alpha", alpha)?.unwrap_or_default(),
        from_start: given.switch("from_start"),
        target: given.text("target")?,
        droughts: given.counts("k")?,
        ..Settings::default()
    })
}

/// Where a game stands, and what is waited for in it. A claim can be about these too.
pub(super) fn situation(given: &mut Given) -> Result<Question, RequestError> {
    let guaranteed = given.switch("guaranteed");
    Ok(Question {
        given: given.text("given")?,
        pity: given.count("pity")?.or(guaranteed.then_some(0)).map(|misses| (misses, guaranteed)),
        game: given.count("game")?,
        patterns: given.texts("pattern")?,
        is_pattern_listed: given.switch("listed_pattern"),
        collect: given.text("collect")?,
        ..Question::new()
    })
}

pub(super) fn question(given: &mut Given) -> Result<Question, RequestError> {
    let from_start = given.switch("from_start");
    if from_start && !given.has("given") {
        return invalid("‹from_start› says that ‹given› opened the game, and nothing is given");
    }
    Ok(Question {
        target: given.text("target")?,
        droughts: given.counts("k")?,
        from_start,
        hits: given.counts("hits")?,
        spark: given.count("spark")?,
        streaks: given.counts("streak")?,
        any_symbol: given.switch("any_symbol"),
        rates: given.switch("rates") || given.has("by"),
        by: given.text("by")?,
        value: given.text("value")?,
        at_least: given.list("at_least", str::parse)?,
        until: given.one("until", str::parse)?,
        within: given.counts("within")?,
        sure: given.list("sure", str::parse)?,
        exact: given.switch("exact"),
        seed: seed(given)?.unwrap_or_default(),
        simulated_deals: given.count("deals")?,
        ..situation(given)?
    })
}
