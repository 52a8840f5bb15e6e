//! Shuffled bags, drawn one piece at a time so that their order is never part of the state.

use super::items::{Items, OPENERS};
use crate::exact::sum_by_key;
use crate::randomiser::{Dealer, Dice, Fault, Outcome, Randomiser, Symbol, Symmetry, View, Weight};

pub(super) enum Filling {
    /// The items, and this many extra pieces rolled from them.
    Fixed { extras: u32 },
    /// Two different tetrominoes, three of each.
    Pairs,
}

pub(super) struct Bag {
    pub items: Items,
    pub filling: Filling,
    /// Whether the game's first piece is one of TGM's openers.
    pub has_opener: bool,
}

/// What is left to deal.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(super) struct LeftInBag {
    /// Symbols in increasing order, each with a positive count.
    counts: Vec<(u16, u32)>,
    /// Extra pieces are rolled when they are drawn, which gives the same deals from fewer states.
    extras: u32,
    /// A piece that must come next.
    opener: Option<u16>,
}

impl Bag {
    /// The equally likely contents of a new bag.
    fn fillings(&self) -> Vec<LeftInBag> {
        let holding = |counts, extras| LeftInBag { counts, extras, opener: None };
        match self.filling {
            Filling::Fixed { extras } => {
                vec![holding(self.items.present().map(|(symbol, count)| (symbol as u16, count)).collect(), extras)]
            }
            Filling::Pairs => {
                (0..7).flat_map(|high| (0..high).map(move |low| holding(vec![(low, 3), (high, 3)], 0))).collect()
            }
        }
    }

    /// A bag that can be filled in only one way is filled at once, which saves the empty state.
    fn refilled(&self, left: LeftInBag) -> LeftInBag {
        match self.filling {
            Filling::Fixed { .. } if left.size() == 0 => self.fillings().remove(0),
            _ => left,
        }
    }
}

impl LeftInBag {
    fn size(&self) -> u64 {
        self.counts.iter().map(|&(_, count)| u64::from(count)).sum::<u64>() + u64::from(self.extras)
    }

    fn take(&mut self, place: usize) -> Symbol {
        let (symbol, count) = &mut self.counts[place];
        let symbol = *symbol;
        *count -= 1;
        if *count == 0 {
            self.counts.remove(place);
        }
        self.opener = None;
        symbol.into()
    }

    fn opener_place(&self) -> Option<usize> {
        self.opener.and_then(|opener| self.counts.iter().position(|&(symbol, _)| symbol == opener))
    }

    /// Symbols that get one name are counted together.
    fn renamed(&self, name: impl Fn(Symbol) -> Symbol) -> Self {
        let name = |symbol: u16| name(symbol.into()) as u16;
        let mut counts: Vec<(u16, u32)> = self.counts.iter().map(|&(symbol, count)| (name(symbol), count)).collect();
        sum_by_key(&mut counts);
        Self { counts, extras: self.extras, opener: self.opener.map(name) }
    }
}

impl Randomiser for Bag {
    type State = LeftInBag;

    fn symbols(&self) -> Vec<String> {
        self.items.names.clone()
    }

    fn start(&self) -> Vec<(Weight, LeftInBag)> {
        let full = self.refilled(LeftInBag::default());
        let openers = if self.has_opener { OPENERS.map(|opener| Some(opener as u16)).into() } else { vec![None] };
        openers.into_iter().map(|opener| (1.into(), LeftInBag { opener, ..full.clone() })).collect()
    }

    fn step(&self, left: &LeftInBag) -> Result<Vec<Outcome<LeftInBag>>, Fault> {
        if left.size() == 0 {
            return Ok(self.fillings().into_iter().map(|full| Outcome::silent(1, full)).collect());
        }
        // Weights are scaled by the total, so that an extra piece's share of a symbol is whole.
        let draw = |place: usize| {
            let mut rest = left.clone();
            let symbol = rest.take(place);
            Outcome::deal(u64::from(left.counts[place].1) * u64::from(self.items.total()), symbol, self.refilled(rest))
        };
        if let Some(place) = left.opener_place() {
            return Ok(vec![draw(place)]);
        }
        let mut outcomes: Vec<_> = (0..left.counts.len()).map(draw).collect();
        if left.extras > 0 {
            let rest = self.refilled(LeftInBag { extras: left.extras - 1, ..left.clone() });
            let roll = |(symbol, count)| Outcome::deal(u64::from(count) * u64::from(left.extras), symbol, rest.clone());
            outcomes.extend(self.items.present().map(roll));
        }
        Ok(outcomes)
    }

    fn dealer(&self) -> Option<Box<dyn Dealer + '_>> {
        Some(Box::new(BagDealer {
            rules: self,
            fillings: self.fillings(),
            left: LeftInBag::default(),
            is_opening: self.has_opener,
        }))
    }

    fn symmetry(&self) -> Option<&dyn Symmetry<LeftInBag>> {
        Some(self)
    }

    fn merge(&self, left: &LeftInBag, view: &View) -> Option<LeftInBag> {
        Some(left.renamed(|symbol| view.leader(symbol)))
    }

    fn describe(&self, left: &LeftInBag) -> Option<String> {
        let name = |symbol: u16| &self.items.names[Symbol::from(symbol)];
        let held = left.counts.iter().map(|&(symbol, count)| match count {
            1 => format!(" {}", name(symbol)),
            _ => format!(" {}*{count}", name(symbol)),
        });
        let extras = if left.extras > 0 { format!(" +{}", left.extras) } else { String::new() };
        let opener = left.opener.map_or(String::new(), |opener| format!(" opening with {}", name(opener)));
        Some(if left.size() == 0 {
            "bag empty".into()
        } else {
            format!("bag{}{extras}{opener}", held.collect::<String>())
        })
    }
}

impl Symmetry<LeftInBag> for Bag {
    fn groups(&self) -> Vec<Vec<Symbol>> {
        self.items.groups()
    }

    fn role(&self, left: &LeftInBag, symbol: Symbol) -> u64 {
        let place = left.counts.binary_search_by_key(&(symbol as u16), |&(symbol, _)| symbol);
        2 * place.map_or(0, |place| u64::from(left.counts[place].1)) + u64::from(left.opener == Some(symbol as u16))
    }

    fn rename(&self, left: &LeftInBag, names: &[Symbol]) -> LeftInBag {
        left.renamed(|symbol| names[symbol])
    }
}

struct BagDealer<'a> {
    rules: &'a Bag,
    fillings: Vec<LeftInBag>,
    left: LeftInBag,
    is_opening: bool,
}

impl Dealer for BagDealer<'_> {
    fn deal(&mut self, dice: &mut Dice) -> Result<Symbol, Fault> {
        if self.left.size() == 0 {
            self.left = self.fillings[dice.below(self.fillings.len())].clone();
        }
        if std::mem::take(&mut self.is_opening) {
            self.left.opener = Some(OPENERS[dice.below(OPENERS.len())] as u16);
        }
        let place = self.left.opener_place().or_else(|| {
            let mut slot = dice.below(self.left.size() as usize) as i64;
            self.left.counts.iter().position(|&(_, count)| {
                slot -= i64::from(count);
                slot < 0
            })
        });
        Ok(place.map(|place| self.left.take(place)).unwrap_or_else(|| {
            self.left.extras -= 1;
            self.rules.items.roll(dice)
        }))
    }
}
