//! Deals hauls with dice.

use std::sync::OnceLock;

use rustc_hash::FxHashSet;

use super::rolls::{Roll, Rolls, Span};
use super::{Haul, Hauls};
use crate::randomiser::{Dealer, Dice, Fault};

/// For each roll that picks one row, the running sums of the rows' chances. It is filled at the first deal.
pub(super) type RunningSums = OnceLock<Vec<Vec<f64>>>;

/// One game in progress.
pub(crate) struct HaulDealer<'a> {
    hauls: &'a Hauls,
    lists: Option<Box<dyn Dealer + 'a>>,
    haul: Haul,
    pending: Vec<usize>,
}

impl Hauls {
    pub fn new_game(&self) -> HaulDealer<'_> {
        let lists = if let Self::Listed { dealer, .. } = self { dealer.rules.dealer() } else { None };
        HaulDealer { hauls: self, lists, haul: Vec::new(), pending: Vec::new() }
    }
}

impl HaulDealer<'_> {
    /// An item may have several stacks in it.
    pub fn deal(&mut self, dice: &mut Dice) -> Result<&Haul, Fault> {
        let drops = match (self.hauls, &mut self.lists) {
            (Hauls::Listed { contents, .. }, Some(lists)) => return Ok(&contents[lists.deal(dice)?]),
            (Hauls::Listed { .. }, None) => unreachable!("code can always be played"),
            (Hauls::Rolled(drops), _) => drops,
        };
        let rolls = drops.settled()?;
        let bounds = drops.bounds.get_or_init(|| bounds(rolls));
        self.haul.clear();
        self.pending.push(rolls.root);
        while let Some(id) = self.pending.pop() {
            match &rolls.list[id] {
                Roll::Stack(item, span) => self.haul.push((*item, any_of(span, dice))),
                Roll::OneOf(rows) => {
                    let draw = dice.unit();
                    self.pending.extend(rows.get(bounds[id].partition_point(|&bound| bound <= draw)).map(|row| row.1));
                }
                Roll::Each(parts) => self.pending.extend(parts),
                Roll::Times(span, once) => self.pending.extend(std::iter::repeat_n(once, any_of(span, dice) as usize)),
                // Floyd's method makes every subset as likely.
                &Roll::Different { items, size } => {
                    let mut taken = FxHashSet::default();
                    for last in items - size..items {
                        let item = Some(dice.below(last + 1)).filter(|item| !taken.contains(item)).unwrap_or(last);
                        taken.insert(item);
                        self.haul.push((item, 1));
                    }
                }
            }
        }
        Ok(&self.haul)
    }
}

fn any_of(span: &Span, dice: &mut Dice) -> u64 {
    if span.start() == span.end() { *span.start() } else { dice.within(span.clone()) }
}

fn bounds(rolls: &Rolls) -> Vec<Vec<f64>> {
    let of_roll = |roll: &Roll| {
        let Roll::OneOf(rows) = roll else { return Vec::new() };
        let mut so_far = 0.0;
        let running = rows.iter().map(|(chance, _)| {
            so_far += chance.to_f64().value();
            so_far
        });
        running.collect()
    };
    rolls.list.iter().map(of_roll).collect()
}
