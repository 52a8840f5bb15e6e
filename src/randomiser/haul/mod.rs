//! Deals that hold several items, or none: a kill, a chest, a pack. What one such deal holds is its *haul*.
//!
//! The possible hauls are never listed. Each question gets a plain model of just what it can see of them, such as
//! whether there is a hit. The model's own rules refuse every step, so whatever takes one symbol for each deal, and
//! doesn't know of hauls, fails with a reason and can't give a wrong answer.

mod law;
mod named;
mod play;
mod rolls;
mod seen;
mod worth;

use std::sync::Arc;

pub(crate) use law::{Lens, choose};
pub(crate) use play::HaulDealer;
pub(crate) use rolls::{Roll, RollId, Rolls, Span};
use seen::{Memoryless, Relabelled};

use super::model::About;
use super::{ExploreError, Fault, Model, Symbol};
use crate::exact::Fraction;
use crate::{Limits, Meter};

/// In the name under which code deals a list, this comes first, and after each item.
#[cfg(feature = "vm")]
pub(crate) const LIST_MARK: char = '\u{1f}';

/// Items with their quantities.
pub(crate) type Haul = Vec<(Symbol, u64)>;

pub(crate) enum Hauls {
    Rolled(DropTable),
    /// The `dealer` has a symbol for each list that some code returns, and may have memory.
    #[cfg_attr(not(feature = "vm"), allow(dead_code))]
    Listed {
        dealer: Box<Model>,
        contents: Vec<Haul>,
    },
}

/// Independent deals from a table.
pub(crate) struct DropTable {
    pub rolls: Rolls,
    /// Another reading of the table, and the question to ask wherever the two differ.
    pub rival: Option<(Rolls, String)>,
    bounds: play::RunningSums,
}

impl DropTable {
    pub fn new(rolls: Rolls, rival: Option<(Rolls, String)>) -> Self {
        Self { rolls, rival, bounds: play::RunningSums::new() }
    }

    /// What `figure` gives, if it is the same by both readings.
    pub fn agreed<T: PartialEq>(
        &self,
        mut figure: impl FnMut(&Rolls) -> Result<T, ExploreError>,
    ) -> Result<T, ExploreError> {
        let own = figure(&self.rolls)?;
        match &self.rival {
            Some((rival, question)) if figure(rival)? != own => Err(Fault::Refused(question.clone()).into()),
            _ => Ok(own),
        }
    }

    pub fn settled(&self) -> Result<&Rolls, Fault> {
        self.rival.as_ref().map_or(Ok(&self.rolls), |(_, question)| Err(Fault::Refused(question.clone())))
    }

    /// As [`Rolls::chances`].
    pub fn chances(
        &self,
        groups: usize,
        group_of: impl Fn(Symbol) -> Option<usize>,
        limits: &Limits,
    ) -> Result<Vec<Fraction>, ExploreError> {
        self.agreed(|rolls| Ok(rolls.chances(groups, &group_of, &mut Meter::new(limits))?))
    }
}

impl Hauls {
    /// The same hauls, with just one reading, for a question about the items that `matter`.
    pub fn only(self: &Arc<Self>, matters: impl Fn(Symbol) -> bool) -> Result<Arc<Self>, ExploreError> {
        let Self::Rolled(drops) = &**self else { return Ok(self.clone()) };
        Ok(Arc::new(Self::Rolled(DropTable::new(drops.agreed(|rolls| Ok(rolls.only(&matters)))?, None))))
    }

    /// A plain model of the same deals, and what `lens` sees in each of its symbols.
    pub fn through<L: Lens>(&self, lens: &L, limits: &Limits) -> Result<(Model, Vec<L::Sight>), ExploreError> {
        match self {
            Self::Rolled(drops) => {
                let (sights, ways): (Vec<_>, Vec<_>) = drops.settled()?.law(lens, limits)?.ways.into_iter().unzip();
                let weights = Ok(ways.into_iter().map(Fraction::from).enumerate().collect());
                Ok((Model::new("", Memoryless { symbols: vec![String::new(); sights.len()], weights }), sights))
            }
            Self::Listed { dealer, contents } => {
                Ok((Model::clone(dealer), contents.iter().map(|haul| lens.of_haul(haul)).collect()))
            }
        }
    }
}

impl Model {
    /// A model whose deals are `hauls` of these `items`.
    pub(crate) fn of_hauls(items: Vec<String>, hauls: Hauls, about: About) -> Self {
        let refusal = match &hauls {
            Hauls::Rolled(DropTable { rival: Some((_, question)), .. }) => question.clone(),
            _ => "a deal of this model can hold several items, and this needs one symbol for each deal\n\
                  help: ‹odds()› gives its droughts, waits, collections, values and rates"
                .into(),
        };
        let rules = Memoryless { symbols: items, weights: Err(Fault::Refused(refusal.clone())) };
        let mut model = Self::new("", rules);
        (model.about, model.hauls) = (About { no_symbols: Some(refusal), ..about }, Some(hauls.into()));
        model
    }

    /// The same dealer, taken item by item if it returns lists.
    #[cfg(feature = "vm")]
    pub(crate) fn with_lists_opened(self) -> Self {
        if !self.symbols().iter().any(|name| name.starts_with(LIST_MARK)) {
            return self;
        }
        let (mut items, mut contents) = (indexmap::IndexSet::new(), Vec::new());
        for symbol in self.symbols() {
            let names = symbol
                .strip_prefix(LIST_MARK)
                .map_or(vec![&**symbol], |list| list.split_terminator(LIST_MARK).collect());
            let stacks = names.chunk_by(PartialEq::eq);
            contents.push(stacks.map(|stack| (items.insert_full(stack[0].to_owned()).0, stack.len() as u64)).collect());
        }
        let about = About { target: Vec::from_iter(items.get_index_of("I")), has_blanks: true, ..self.about.clone() };
        Self::of_hauls(items.into_iter().collect(), Hauls::Listed { dealer: self.into(), contents }, about)
    }

    /// As [`Self::watching`], for the target that `text` names, or else the model's own, or else any.
    pub(crate) fn watching_named(&self, text: Option<&str>, limits: &Limits) -> Result<Self, ExploreError> {
        self.watching(&self.target(text).unwrap_or(vec![0]), limits)
    }

    /// Its hauls, if a deal can hold different items.
    pub(crate) fn several(&self) -> Option<&Hauls> {
        self.hauls.as_deref().filter(|_| self.about.no_symbols.is_some())
    }

    /// Fails if it is a loot table whose quantities can't be read.
    pub(crate) fn refuse_to_count(&self) -> Result<(), Fault> {
        self.about.quantities.clone().map_or(Ok(()), |cause| Err(Fault::Refused(cause)))
    }

    /// A model that deals one symbol at a time, with the same hits and misses of `target`. The items keep their places.
    pub(crate) fn watching(&self, target: &[Symbol], limits: &Limits) -> Result<Self, ExploreError> {
        let Some(hauls) = self.several() else {
            return Ok(self.clone());
        };
        let (miss, symbols) = (self.symbols().len(), [self.symbols(), &["(other)".into()]].concat());
        let mut is_hit = vec![false; miss];
        target.iter().for_each(|&item| is_hit[item] = true);
        let mut model = match hauls {
            Hauls::Rolled(drops) => {
                let chance = drops.chances(1, |item| is_hit[item].then_some(0), limits)?.swap_remove(0);
                let weights = Ok(vec![(miss, Fraction::ONE - &chance), (target[0], chance)]);
                Self::new("", Memoryless { symbols, weights })
            }
            Hauls::Listed { dealer, contents } => {
                let seen = |haul: &Haul| haul.iter().map(|&(item, _)| item).find(|&item| is_hit[item]).unwrap_or(miss);
                Self::new(
                    "",
                    Relabelled { model: Model::clone(dealer), symbols, new: contents.iter().map(seen).collect() },
                )
            }
        };
        model.about = About { target: target.into(), ..self.about.clone() };
        if !model.about.identity.is_empty() {
            model.about.identity += &format!("{:?}", std::collections::BTreeSet::from_iter(target));
            model.about.banner.clear();
        }
        Ok(model)
    }
}
