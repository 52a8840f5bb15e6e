//! The draws that every library's sources of chance are built from. Each is sealed, unless the machine has dice.

use std::hash::BuildHasher;

use dashu_int::IBig;
use rustc_hash::FxHashSet;

use super::{Machine, Trust};
use crate::vm::Language;
use crate::vm::chance::{Linear, deal_cards, open, tally};
use crate::vm::values::{Kind, Ref, Run, Unknown, Value, Word, need, refuse};

/// A range up to this size is a list of options. A wider one is an interval, which narrows as it is compared.
const LARGEST_LISTED_RANGE: i64 = 16;

/// Often very near 0 or 1, where the rare prizes are.
fn extreme_unit(dice: &mut crate::randomiser::Dice) -> f64 {
    let small = dice.unit() * 0.1f64.powi(dice.below(8) as i32);
    if dice.below(2) == 0 { small } else { (1.0 - small).min(1f64.next_down()) }
}

impl<L: Language> Machine<'_, L> {
    pub fn unit(&mut self) -> Run<Value> {
        self.draws += 1;
        self.charge(8)?;
        Ok(match &mut self.dice {
            Some(dice) if self.is_rigged => Value::rounded(extreme_unit(dice)),
            Some(dice) => Value::rounded(dice.unit()),
            None => Linear::draw(&mut self.heap, Value::Int(1), false).seal(&mut self.heap),
        })
    }

    /// The same, for the fast interpreter.
    pub fn quick_unit(&mut self) -> Option<Word> {
        match &mut self.dice {
            Some(dice) if !self.is_rigged => {
                (self.draws, self.fuel) = (self.draws + 1, self.fuel - 8);
                Some(Word::float(dice.unit()))
            }
            _ => (self.fuel > 100).then(|| Word::of(&self.unit().ok()?))?,
        }
    }

    /// A roll of `0..sides`, if the machine has dice.
    pub fn roll(&mut self, sides: usize) -> Option<usize> {
        self.draws += 1;
        let dice = self.dice.as_mut()?;
        Some(if self.is_rigged && sides > 100 {
            ((extreme_unit(dice) * sides as f64) as usize).min(sides - 1)
        } else {
            dice.below(sides)
        })
    }

    /// One of `count` integers, which begin at `start` and lie `step` apart. There must be some.
    pub fn draw_from(&mut self, start: IBig, step: IBig, count: IBig) -> Run<Value> {
        let index = match usize::try_from(&count) {
            Ok(sides) => self.roll(sides).map(IBig::from),
            // With 64 spare bits, the bias of a remainder is beyond any simulation's reach.
            Err(_) => (0..dashu_base::BitTest::bit_len(&count) / 16 + 5)
                .try_fold(IBig::ZERO, |bits, _| Some((bits << 16) + self.roll(1 << 16)?))
                .map(|bits| bits % &count),
        };
        if let Some(index) = index {
            return Ok(self.heap.integer(start + step * index));
        }
        if let Ok(count @ ..=LARGEST_LISTED_RANGE) = i64::try_from(&count) {
            let options = (0..count)
                .flat_map(|index| [self.heap.integer(&start + &step * index), Value::Int(1)])
                .collect::<smallvec::SmallVec<[_; 32]>>();
            return self.sealed_pick(&options);
        }
        self.charge(16)?;
        let count = self.heap.integer(count);
        let sealed =
            Linear::draw(&mut self.heap, count, true).times(&step.into()).plus(&start.into()).seal(&mut self.heap);
        if self.plan.is_hasty { self.look(sealed) } else { Ok(sealed) }
    }

    /// `options` alternate value and positive weight.
    pub fn sealed_pick(&mut self, options: &[Value]) -> Run<Value> {
        self.charge(options.len() + 4)?;
        if let [only, _] = options {
            return Ok(*only);
        }
        let pick = self.heap.add(Kind::Pick, Value::Unbound, Value::Unbound, options);
        // A pick among picks could nest without end, so it is opened one level at once.
        if self.plan.is_hasty || options.iter().any(|option| matches!(option, Value::Sealed(_))) {
            return open(&mut self.heap, &mut self.oracle, pick);
        }
        Ok(Value::Sealed(pick))
    }

    /// One of `options`, of which there must be some.
    pub fn pick_among(&mut self, options: Vec<Value>) -> Run<Value> {
        self.roll(options.len()).map(|index| options[index]).map_or_else(|| self.sealed_among(options), Ok)
    }

    pub fn sealed_among(&mut self, options: Vec<Value>) -> Run<Value> {
        // Which veiled options are alike depends on the question, and a pick's layout must not.
        if options.iter().any(|option| option.is_veiled()) {
            return self.shuffled(1, options).map(|cards| cards[0]);
        }
        let tally = tally(&self.heap, options);
        self.sealed_pick(&tally)
    }

    /// The first `count` of `items` in a fair order.
    pub fn shuffled(&mut self, count: usize, mut items: Vec<Value>) -> Run<Vec<Value>> {
        self.charge(4 * count)?;
        self.draws += 1;
        if let Some(dice) = &mut self.dice {
            for place in 0..count {
                let other = place + dice.below(items.len() - place);
                items.swap(place, other);
            }
            items.truncate(count);
            return Ok(items);
        }
        // A part of an earlier shuffle is tied to the rest of it, so it can't go into an urn unopened.
        for item in &mut items {
            if item.target().is_some_and(|seal| matches!(self.heap.get(seal).kind, Kind::Card | Kind::Mapped)) {
                *item = self.look(*item)?;
            }
        }
        let site = Value::Int(self.site().0.into());
        let cards = deal_cards(&mut self.heap, Kind::Urn, site, &items, count);
        if self.plan.is_hasty { cards.into_iter().map(|card| self.look(card)).collect() } else { Ok(cards) }
    }

    /// A seed is ignored, unless it would make one draw repeat another.
    pub fn seed(
        &mut self,
        seed: Value,
        family: &str,
        is_shared: bool,
        spell: impl FnOnce(&mut Self, Value) -> Run<String>,
    ) -> Run<()> {
        let text = match self.settled(seed) {
            Value::None | Value::Null => return Ok(()),
            Value::Unknown(unknown) if unknown.cause.is_curable() => return need(unknown),
            _ if self.has_dealt => {
                return refuse(
                    "the generator is seeded again while dealing, so its draws are not independent\nseed it once, before the first deal",
                );
            }
            Value::Unknown(unknown)
                if ["os.urandom", "secrets", "uuid"]
                    .iter()
                    .any(|&source| self.heap.text(unknown.name).starts_with(source)) =>
            {
                return Ok(());
            }
            // Two readings of a clock, say, are likely to be equal.
            Value::Unknown(_) => "unknown".into(),
            sealed @ Value::Sealed(_) => format!("{sealed:?}"),
            number if number.is_number() => self.double(number).abs().to_string(),
            known => spell(self, known)?,
        };
        let digest = rustc_hash::FxBuildHasher.hash_one((text, family));
        let is_unused = is_shared && self.seeded_at.replace((digest, self.draws)) == Some((digest, self.draws));
        if self.seeds.contains(&digest) && !is_unused {
            return refuse(
                "this seed may have been used before, so these draws repeat earlier ones\nuse one generator, and seed it once",
            );
        }
        self.seeds.push(digest);
        self.assume(Trust::SeedIgnored);
        Ok(())
    }

    /// The draw behind `value`, and the least and greatest of the consecutive integers that it gives, all equally likely.
    pub fn uniform(&self, value: Value) -> Option<(Ref, i64, i64)> {
        let Value::Sealed(seal) = value else { return None };
        if let Some(number) = Linear::of(&self.heap, value) {
            let [low, high] = number.ends(&self.heap).map(|end| i64::try_from(end).ok());
            return number.is_consecutive(&self.heap).then_some((number.span, low?, high? - 1));
        }
        let options = Some(self.heap.get(seal)).filter(|options| options.kind == Kind::Pick)?;
        let (Value::Int(low), weight) = options.pairs().next()? else { return None };
        let is_even = (low..).zip(options.pairs()).all(|(expected, option)| option == (Value::Int(expected), weight));
        is_even.then_some((seal, low, low + options.pairs().len() as i64 - 1))
    }

    /// The draws among the places to swap, two by two, if they make a fair shuffle of so many items.
    pub fn fair_draws(&self, swaps: &[Value], length: usize) -> Option<FxHashSet<Ref>> {
        let last = length as i64 - 1;
        let (mut draws, mut steps) = (FxHashSet::default(), Vec::new());
        for pair in swaps.chunks_exact(2) {
            match (self.settled(pair[0]), self.settled(pair[1])) {
                (Value::Int(place), Value::Int(other)) if place == other && (0..=last).contains(&place) => {}
                (Value::Int(place), other)
                    if let Some((draw, low, high)) = self.uniform(other)
                        && draws.insert(draw) =>
                {
                    steps.push((place, low, high))
                }
                _ => return None,
            }
        }
        // Downwards, upwards and inside out; and the mirror of the last.
        let is_fair = steps.iter().copied().eq((1..=last).rev().map(|place| (place, 0, place)))
            || steps.iter().copied().eq((0..last).map(|place| (place, place, last)))
            || steps.iter().copied().eq((1..=last).map(|place| (place, 0, place)))
            || steps.iter().copied().eq((0..last).rev().map(|place| (place, place, last)));
        (is_fair && !steps.is_empty()).then_some(draws)
    }

    /// The draws behind `values`, if those are several independent real numbers with one distribution.
    pub fn like_reals(&self, values: &[Value]) -> Option<FxHashSet<Ref>> {
        let real = |&value: &Value| Linear::of(&self.heap, value).filter(|number| !number.is_whole(&self.heap));
        let reals = values.iter().map(real).collect::<Option<Vec<_>>>()?;
        let (spans, ends) = (FxHashSet::from_iter(reals.iter().map(|it| it.span)), reals.get(1)?.ends(&self.heap));
        (spans.len() == reals.len() && reals.iter().all(|it| it.ends(&self.heap) == ends)).then_some(spans)
    }

    /// Settles a draw that has gone into another without being opened. Any copy of it is then `lost`.
    pub fn use_up(&mut self, draw: Ref, lost: Unknown) {
        if let Some(draw) = self.heap.get_mut(draw) {
            draw.set_outcome(Value::Unknown(lost));
        }
    }
}
