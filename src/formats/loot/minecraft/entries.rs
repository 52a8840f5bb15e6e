//! One roll of a Minecraft pool: which entries are in the draw, and the stack that each gives.

use std::collections::BTreeMap;

use super::world::{ItemFunction, NO_LUCK};
use super::{MOST_ENTRIES, MinecraftReader, NumberProvider, kind_of, list_of, part, text_of, whole};
use crate::exact::{Fraction, fraction};
use crate::formats::ReadError;
use crate::formats::table::nested::Node;
use crate::input::text::quoted;
use crate::randomiser::{Roll, RollId};

/// The most ways in which the conditions of one pool's entries may fall.
const MOST_CASES: usize = 256;

/// One way in which an entry's conditions can fall.
#[derive(Clone)]
struct ConditionCase {
    chance: Fraction,
    passes: bool,
    /// What it then puts into the draw, with the weights.
    tickets: Vec<(u64, RollId)>,
}

impl ConditionCase {
    fn weight(&self) -> u64 {
        self.tickets.iter().map(|(weight, _)| weight).sum()
    }
}

fn too_many(line: usize) -> ReadError {
    ReadError::at(line, format!("the conditions of these entries can fall in more than {MOST_CASES} ways"))
}

/// The chance of each sum of the weights that some entries put into the draw.
fn totals<'c>(entries: impl Iterator<Item = &'c Vec<ConditionCase>>) -> Option<BTreeMap<u64, Fraction>> {
    let mut totals = BTreeMap::from([(0, Fraction::ONE)]);
    for cases in entries {
        let mut longer = BTreeMap::<u64, Fraction>::new();
        for (total, chance) in &totals {
            cases.iter().for_each(|case| *longer.entry(total + case.weight()).or_default() += chance * &case.chance);
        }
        totals = Some(longer).filter(|totals| totals.len() <= MOST_CASES)?;
    }
    Some(totals)
}

impl MinecraftReader<'_> {
    /// An entry that fails its condition leaves the draw, and so makes the others likelier.
    pub(super) fn draw(&mut self, entries: &[Node], functions: &[&Node]) -> Result<RollId, ReadError> {
        let (mut sure, mut unsure) =
            (ConditionCase { chance: Fraction::ONE, passes: true, tickets: Vec::new() }, Vec::new());
        for entry in entries {
            match self.cases(entry, functions)? {
                cases if cases.len() == 1 => sure.tickets.extend_from_slice(&cases[0].tickets),
                cases => unsure.push(cases),
            }
        }
        let (all, mut rows) = ([unsure, vec![vec![sure]]].concat(), Vec::new());
        for (place, cases) in all.iter().enumerate() {
            let others = totals(all[..place].iter().chain(&all[place + 1..])).filter(|_| all.len() <= MOST_CASES / 4);
            let others = others.ok_or_else(|| too_many(entries[0].line))?;
            for case in cases.iter().filter(|case| case.weight() > 0) {
                let own = case.weight();
                let share = others
                    .iter()
                    .fold(Fraction::ZERO, |sum, (total, chance)| sum + chance * fraction(1u8, total + own));
                rows.extend(
                    case.tickets.iter().map(|&(weight, roll)| (&case.chance * &share * Fraction::from(weight), roll)),
                );
            }
        }
        Ok(self.rolls.add(Roll::OneOf(rows)))
    }

    fn cases(&mut self, entry: &Node, outer: &[&Node]) -> Result<Vec<ConditionCase>, ReadError> {
        self.entries += 1;
        if self.entries > MOST_ENTRIES {
            return Err(ReadError::at(
                entry.line,
                format!("with its inner tables it has more than {MOST_ENTRIES} entries"),
            ));
        }
        let (chance, kind) = (self.world.all_of(list_of(entry, "conditions"))?, kind_of(entry, "type"));
        let failed = ConditionCase { chance: Fraction::ONE - &chance, passes: false, tickets: Vec::new() };
        let mut cases = vec![ConditionCase { chance, passes: kind != "alternatives", tickets: Vec::new() }];
        match kind {
            _ if failed.chance.is_one() => {}
            // Alternatives stop at the first child that passes, a sequence at the first that fails, and a group at none.
            "alternatives" | "sequence" | "group" => {
                let children = list_of(entry, "children");
                for child in children {
                    let goes_on = |case: &ConditionCase| kind == "group" || case.passes == (kind == "sequence");
                    let (open, mut next): (Vec<ConditionCase>, Vec<ConditionCase>) =
                        cases.into_iter().partition(goes_on);
                    for own in if open.is_empty() { Vec::new() } else { self.cases(child, outer)? } {
                        next.extend(open.iter().map(|case| ConditionCase {
                            chance: &case.chance * &own.chance,
                            passes: own.passes || kind == "group" && children.len() > 1,
                            tickets: [&case.tickets[..], &own.tickets].concat(),
                        }));
                    }
                    cases = Some(next).filter(|cases| cases.len() <= MOST_CASES).ok_or_else(|| too_many(entry.line))?;
                }
            }
            _ => {
                if entry.get("quality").is_some_and(|quality| whole(quality) != Ok(0)) {
                    self.notes.insert(NO_LUCK);
                }
                let weight = entry.get("weight").map_or(Ok(1), whole)?.try_into().unwrap_or(0);
                let functions = Vec::from_iter(list_of(entry, "functions").iter().chain(outer.iter().copied()));
                cases[0].tickets.push((weight, self.leaf(entry, &functions)?));
            }
        }
        cases.push(failed);
        cases.retain(|case| !case.chance.is_zero());
        Ok(cases)
    }

    fn leaf(&mut self, entry: &Node, functions: &[&Node]) -> Result<RollId, ReadError> {
        match kind_of(entry, "type") {
            "empty" => Ok(self.rolls.add(Roll::Each(Vec::new()))),
            "loot_table" => self.inner_table(entry, functions),
            "item" if entry.get("pools").is_none() => {
                part(entry, "name").and_then(|_| self.stack(text_of(entry, "name"), functions))
            }
            _ => Err(ReadError::at(
                entry.line,
                format!("what this entry of the type {} gives is not in the table", quoted(text_of(entry, "type"))),
            )),
        }
    }

    fn stack(&mut self, name: &str, functions: &[&Node]) -> Result<RollId, ReadError> {
        let mut name = if name.contains(':') { name.into() } else { format!("minecraft:{name}") };
        let mut changes = Vec::new();
        for function in functions {
            match self.world.effect(function, &name)? {
                Some((chance, ItemFunction::Becomes(other))) if chance.is_one() => name = other.into(),
                Some((_, ItemFunction::Becomes(_))) => {
                    return Err(ReadError::at(
                        function.line,
                        "an item that only sometimes turns into another is not read",
                    ));
                }
                Some((chance, ItemFunction::Count { count, adds })) => {
                    changes.push((chance, count, adds, function.line))
                }
                None => {}
            }
        }
        if name == "minecraft:air" {
            return Ok(self.rolls.add(Roll::Each(Vec::new())));
        }
        let item = self.items.insert_full(name).0;
        let mut stack = self.rolls.add(Roll::Stack(item, 1..=1));
        for (chance, count, adds, line) in changes {
            if adds && matches!(count, NumberProvider::Between(..0, _)) {
                return Err(ReadError::at(line, "a count that is taken away is not read"));
            }
            let own = self.counted(count, line, Ok(item))?;
            let changed = if adds { self.rolls.add(Roll::Each(vec![stack, own])) } else { own };
            stack = self.rolls.add(Roll::OneOf(vec![(Fraction::ONE - &chance, stack), (chance, changed)]));
        }
        Ok(stack)
    }
}
