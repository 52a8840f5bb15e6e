//! The general rules that carry the named presets: their parameters, and how each is built.

use super::bag::{Bag, Filling};
use super::cartridge::Cartridge;
use super::history::History;
use super::items::{Items, MOST_ITEMS, S, TETROMINOES, Z};
use super::pity::Ramp;
use super::reroll::{GameBoy, Nes};
use super::tgm3::Tgm3;
use super::weighted::Weighted;
use super::{Arguments, SpecError};
use crate::exact::Fraction;
use crate::randomiser::{Model, Randomiser, Symbol, Unit};

#[derive(Debug)]
pub(super) struct Family {
    pub parameters: &'static [Parameter],
    pub build: fn(&Arguments) -> Built,
}

#[derive(Debug)]
pub(super) struct Parameter {
    pub name: &'static str,
    pub default: Option<&'static str>,
    pub meaning: &'static str,
}

type Built = Result<Model, SpecError>;

pub(super) const fn parameter(name: &'static str, default: Option<&'static str>, meaning: &'static str) -> Parameter {
    Parameter { name, default, meaning }
}

const ITEMS: Parameter = parameter("items", Some(TETROMINOES), "the symbols, as \"common*7 rare*2 epic\", or a count");
const SIZE: Parameter = parameter("size", Some("4"), "how many of the last deals are avoided");
const ROLLS: Parameter = parameter("rolls", Some("4"), "the most rolls for one deal");

pub(super) const PURE: Family = Family { parameters: &[ITEMS], build: pure };
pub(super) const NES_BIASED: Family = Family { parameters: &[], build: |_| plain(Cartridge::Biased) };
pub(super) const NES_ROM: Family = Family { parameters: &[], build: |_| plain(Cartridge::Rom) };
pub(super) const GAME_BOY: Family = Family { parameters: &[], build: |_| plain(GameBoy) };
pub(super) const PAIRS: Family = Family {
    parameters: &[],
    build: |_| plain(Bag { items: Items::tetrominoes(), filling: Filling::Pairs, has_opener: false }),
};
pub(super) const TGM1: Family = Family { parameters: &[SIZE, ROLLS], build: |given| tgm(given, [Z, Z, Z]) };
pub(super) const TGM2: Family = Family { parameters: &[SIZE, ROLLS], build: |given| tgm(given, [Z, S, S]) };

pub(super) const NES: Family = Family {
    parameters: &[parameter("items", Some(TETROMINOES), "the symbols, each on one face of the die, or a count")],
    build: |given| {
        let items = given.items(false)?;
        if items.counts.iter().any(|&count| count != 1) {
            return Err(given.bad("items", "each item has one face of the die, so name it once and give it no count"));
        }
        targeted(Nes { names: items.names }, vec![0])
    },
};

pub(super) const NES_LFSR: Family = Family {
    parameters: &[
        parameter("frames", Some("48"), "steps of the register before each pick"),
        parameter("jitter", Some("0"), "the most extra steps, chosen fairly"),
    ],
    build: |given| {
        plain(Cartridge::register(
            given.whole("frames", 0..=MOST_ITEMS)? as usize,
            given.whole("jitter", 0..=32_766)? as usize,
        ))
    },
};

pub(super) const HISTORY: Family = Family {
    parameters: &[SIZE, ROLLS, ITEMS],
    build: |given| history(given.items(true)?, (given.whole("size", 0..=100)?, given.whole("rolls", 1..=1000)?), None),
};

pub(super) const TGM3: Family = Family {
    parameters: &[
        parameter("draws", Some("7"), "the most draws for one deal; the much-copied version has 6"),
        parameter("skip", Some("true"), "whether the arcade game's skipped overwrite is kept"),
        parameter("copies", Some("5"), "the slots that each piece has in the pool at first"),
    ],
    build: |given| {
        let (draws, copies) = (given.whole("draws", 1..=100)? as u8, given.whole("copies", 1..=36)? as u8);
        let rules = Tgm3 { draws, copies, skip: given.switch("skip")? };
        let mut model = plain(rules)?;
        model.about.states_at_least = rules.states_at_least();
        Ok(model)
    },
};

pub(super) const BAG: Family = Family {
    parameters: &[
        parameter("copies", Some("1"), "copies of each item in a bag"),
        parameter("extras", Some("0"), "further pieces in each bag, rolled from the items"),
        ITEMS,
    ],
    build: |given| {
        let items = given.items(false)?;
        let copies = given.whole("copies", 1..=MOST_ITEMS / items.total())?;
        let items = Items::new(items.names, items.counts.iter().map(|count| count * copies).collect());
        let (target, extras) = (items.rarest(), given.whole("extras", 0..=MOST_ITEMS)?);
        targeted(Bag { items, filling: Filling::Fixed { extras }, has_opener: false }, target)
    },
};

pub(super) const TGM_ACE: Family = Family {
    parameters: &[],
    build: |_| plain(Bag { items: Items::tetrominoes(), filling: Filling::Fixed { extras: 0 }, has_opener: true }),
};

pub(super) const MARBLES: Family = Family {
    parameters: &[parameter("hits", None, "winners in the bag"), parameter("size", None, "marbles in the bag")],
    build: |given| {
        let size = given.whole("size", 1..=MOST_ITEMS)?;
        let hits = given.whole("hits", 0..=size)?;
        let items = Items::new(vec!["hit".into(), "miss".into()], vec![hits, size - hits]);
        loot(Bag { items, filling: Filling::Fixed { extras: 0 }, has_opener: false })
    },
};

pub(super) const DROP: Family = Family {
    parameters: &[parameter("p", None, "the chance on every attempt")],
    build: |given| ramp(Ramp::plain(given.chance("p")?, Vec::new())),
};

pub(super) const PRD: Family = Family {
    parameters: &[parameter("c", None, "the chance that each attempt adds")],
    build: |given| ramp(Ramp::plain(Fraction::ZERO, vec![(1, given.chance("c")?)])),
};

fn plain(rules: impl Randomiser) -> Built {
    targeted(rules, Vec::new())
}

fn targeted(rules: impl Randomiser, target: Vec<Symbol>) -> Built {
    let mut model = Model::new("", rules);
    model.about.is_proved = true;
    if model.about.target.is_empty() {
        model.about.target = target;
    }
    Ok(model)
}

/// The prize is the first symbol.
fn loot(rules: impl Randomiser) -> Built {
    let mut model = targeted(rules, vec![0])?;
    model.about.is_loot = true;
    Ok(model)
}

pub(super) fn ramp(rules: Ramp) -> Built {
    let (counter, chance) = (rules.counter(), rules.capped_chance());
    let mut model = loot(rules)?;
    model.about.unit = Some(Unit::of("attempt"));
    (model.about.pity, model.about.capped_chance) = (Some(counter), Some(chance));
    Ok(model)
}

fn pure(given: &Arguments) -> Built {
    match given.items(true) {
        Ok(items) => history(items, (0, 1), None),
        // The weights may only be too fine or too large to be counts.
        Err(_) => Ok(Weighted::model(given.weights()?)),
    }
}

fn history(items: Items, (size, rolls): (u32, u32), opening: Option<[Symbol; 3]>) -> Built {
    let target = items.rarest();
    targeted(History { items, size: size as usize, rolls: rolls as usize, opening }, target)
}

fn tgm(given: &Arguments, behind: [Symbol; 3]) -> Built {
    history(Items::tetrominoes(), (given.whole("size", 1..=100)?, given.whole("rolls", 1..=1000)?), Some(behind))
}
