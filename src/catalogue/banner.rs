//! The family that carries every pity system and banner: its parameters, and their checks.

use std::sync::Arc;

use super::families::{Family, parameter, ramp};
use super::items::MOST_ITEMS;
use super::pity::{Counters, FULL_RADIANCE, Ramp};
use super::{Arguments, SpecError};
use crate::exact::{Fraction, parse_fraction};
use crate::randomiser::{Model, Unit, WhenGuaranteed};

const BRINGS_GUARANTEE: &str =
    "featured brings a guarantee: the success after a standard one is always featured. guarantee=0 takes it away.";

pub(super) const PITY: Family = Family {
    parameters: &[
        parameter("base", None, "the chance before it rises"),
        parameter("soft", Some("0"), "the last attempt at the base chance"),
        parameter("step", Some("0"), "the rise on each later attempt"),
        parameter("hard", None, "the attempt that always succeeds, if there is one"),
        parameter("featured", None, "the chance that a success is featured, if this is a banner"),
        parameter("guarantee", Some("1"), "the losses after which the featured prize is certain; 0 for never"),
        parameter("ramp", None, "several slopes in place of soft and step: \"66:4% 71:8%\""),
        parameter("radiance", None, "the counter of Capturing Radiance at the start, 0 to 3, if there is one"),
        parameter("pity", Some("0"), "the attempts since the last success, at the start"),
        parameter("guaranteed", Some("false"), "whether the first success is sure to be featured"),
    ],
    build,
};

fn build(given: &Arguments) -> Result<Model, SpecError> {
    let mut rules = Ramp {
        base: given.chance("base")?,
        slopes: slopes(given)?,
        hard: given.has("hard").then(|| given.whole("hard", 1..=MOST_ITEMS)).transpose()?,
        featured: given.has("featured").then(|| given.chance("featured")).transpose()?,
        guarantee: given.whole("guarantee", 0..=1_000)?,
        start: Counters::default(),
    };
    rules.start = start(given, &rules)?;
    let set = [
        ("pity", rules.start.misses > 0),
        ("guaranteed", rules.start.losses > 0),
        ("radiance", given.is_written("radiance")),
    ];
    let guaranteed = Ramp { start: Counters { losses: rules.guarantee, ..rules.start }, ..rules.clone() };
    let mut model = ramp(rules)?;
    model.about.unit = Some(Unit::of("pull"));
    if given.has("radiance") && !given.is_written("radiance") {
        model
            .about
            .notes
            .push("Set radiance, a parameter from 0 to 3, if you know your counter for Capturing Radiance.".into());
    }
    if let Some(counter) = &mut model.about.pity {
        counter.own_start = set.iter().filter(|(_, is_set)| *is_set).map(|(name, _)| *name).collect();
        counter.when_guaranteed = guaranteed.start.radiance.is_some().then(|| WhenGuaranteed(Arc::new(guaranteed)));
    }
    if given.is_written("featured") && !given.has_default("featured") && !given.is_written("guarantee") {
        model.about.lead_with(BRINGS_GUARANTEE);
    }
    Ok(model)
}

fn slopes(given: &Arguments) -> Result<Vec<(u64, Fraction)>, SpecError> {
    let Ok(text) = given.text("ramp") else {
        return Ok(vec![(u64::from(given.whole("soft", 0..=MOST_ITEMS)?) + 1, given.chance("step")?)]);
    };
    if let Some(name) = ["soft", "step"].into_iter().find(|name| given.is_written(name)) {
        return Err(given.bad(name, format!("ramp=\"{text}\" takes the place of soft and step")));
    }
    let mut slopes: Vec<(u64, Fraction)> = Vec::new();
    for word in text.split([' ', ',']).filter(|word| !word.is_empty()) {
        let (first, step) = word.split_once(':').unwrap_or_default();
        let first = first.parse::<u32>().ok().map(u64::from);
        let step = parse_fraction(step).ok().filter(|step| (Fraction::ZERO..=Fraction::ONE).contains(step));
        match first.zip(step) {
            Some(slope) if slope.0 > slopes.last().map_or(0, |last| last.0) => slopes.push(slope),
            Some(_) => return Err(given.bad("ramp", "the attempts must rise, from 1 up")),
            None => return Err(given.bad("ramp", format!("'{word}' must be an attempt and its rise, like 66:4%"))),
        }
    }
    Ok(slopes)
}

fn start(given: &Arguments, rules: &Ramp) -> Result<Counters, SpecError> {
    let (misses, is_guaranteed) = (u64::from(given.whole("pity", 0..=MOST_ITEMS)?), given.switch("guaranteed")?);
    if misses > 0 && rules.chance(misses).is_one() {
        let (mut low, mut certain) = (1, misses);
        while low < certain {
            let middle = low + (certain - low) / 2;
            if rules.chance(middle).is_one() { certain = middle } else { low = middle + 1 }
        }
        return Err(given.bad("pity", format!("attempt {certain} always succeeds, so the most is {}", certain - 1)));
    }
    let lacking = match &rules.featured {
        None => Some("there is no featured prize, so there is no guarantee"),
        Some(share) if share.is_one() => Some("every success is featured, so this banner has no guarantee"),
        Some(_) => (rules.guarantee == 0).then_some("this banner has no guarantee"),
    };
    if let Some(cause) = lacking.filter(|_| is_guaranteed) {
        return Err(given.bad("guaranteed", cause));
    }
    let needs_banner =
        |name: &&'static str| rules.featured.is_none() && given.is_written(name) && given.text(name) != Ok("0");
    if let Some(name) = ["guarantee", "radiance"].into_iter().find(needs_banner) {
        return Err(given.bad(name, "it needs featured, the chance that a success is the featured prize"));
    }
    let radiance = given.has("radiance").then(|| given.whole("radiance", 0..=FULL_RADIANCE.into())).transpose()?;
    Ok(Counters {
        misses: rules.counted(misses),
        losses: if is_guaranteed { rules.guarantee } else { 0 },
        radiance: radiance.filter(|_| rules.featured.is_some()).map(|count| count as u8),
    })
}
