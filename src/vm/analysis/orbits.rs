//! A chain that was explored up to renaming, as one whose symbols have names again.
//!
//! A state is an explored one and the names that its anonymous symbols have. So the renamings are a symmetry by
//! construction, even of the states before the first deal, where they stand for a game that was renamed from its start.

use std::collections::BTreeSet;

use super::explain::{Script, natural_order};
use super::graph::{Edge, StateGraph};
use crate::exact::Fraction;
use crate::randomiser::{Fault, Outcome, Symbol, Symmetry, Weight};
use crate::vm::Language;
use crate::vm::bytecode::Op;
use crate::vm::machine::{Alike, MOST_ALIKE};
use crate::vm::state::{Permutation, Snapshot, identity};
use crate::vm::values::{Store, Value};

/// The symbols in the order in which the program lists them, if they are few enough to be tried as alike.
pub(super) fn table_of(
    script: &Script<impl Language>,
    store: &Store,
    symbols: &BTreeSet<String>,
) -> Option<Vec<String>> {
    if !(3..=MOST_ALIKE).contains(&symbols.len()) {
        return None;
    }
    let text = |value: &Value| if let Value::Str(text) = *value { Some(store.text(text).to_owned()) } else { None };
    let listed = store.objects.iter().filter(|it| it.kind.is_sequence() || it.kind.is_dict());
    let listed =
        listed.filter_map(|it| it.items.iter().step_by(1 + usize::from(it.kind.is_dict())).map(text).collect());
    let written = script.program.user_codes().flat_map(|(_, code)| &code.ops);
    let written = written.filter_map(|op| if let Op::Push(value) = op { text(value) } else { None });
    let mut tables = listed.chain(written.map(|letters| letters.chars().map(String::from).collect::<Vec<_>>()));
    let is_table = |table: &Vec<String>| table.len() == symbols.len() && symbols.iter().all(|it| table.contains(it));
    tables.find(is_table).or_else(|| Some(natural_order(script, symbols)))
}

/// The table's values in `store`.
pub(super) fn values_of(table: &[String], store: &Store) -> Option<Vec<Value>> {
    let numbers = table.iter().map(|name| name.parse().ok().filter(|it: &i64| it.to_string() == *name).map(Value::Int));
    numbers.collect::<Option<_>>().or_else(|| table.iter().map(|name| store.find(name).map(Value::Str)).collect())
}

pub(super) struct Orbits {
    graph: StateGraph,
    group: Vec<usize>,
    /// The symbol at each place of the table.
    symbols: Vec<Symbol>,
    /// For each of the graph's names, its symbol.
    dealt: Vec<Symbol>,
}

impl Orbits {
    pub fn new(
        graph: StateGraph,
        symbol: impl Fn(&str) -> Option<Symbol>,
        table: &[String],
        alike: &Alike,
    ) -> Option<Self> {
        let symbols = table.iter().map(|name| symbol(name)).collect::<Option<_>>()?;
        let dealt = graph.names.iter().map(|name| symbol(name)).collect::<Option<_>>()?;
        Some(Self { graph, group: alike.group.clone(), symbols, dealt })
    }

    pub fn start(&self) -> Snapshot {
        self.state(0, identity())
    }

    /// `names` gives the true place of each anonymous one. Twins take theirs in order, so that equal states look it.
    fn state(&self, explored: usize, mut names: Permutation) -> Snapshot {
        let twins = self.graph.orbits[explored].twins;
        for run in self.group.chunk_by(|&a, &b| twins[a] == twins[b]).filter(|run| run.len() > 1) {
            let mut sorted: Vec<u8> = run.iter().map(|&place| names[place]).collect();
            sorted.sort_unstable();
            run.iter().zip(sorted).for_each(|(&place, name)| names[place] = name);
        }
        names.into_iter().chain((explored as u32).to_le_bytes()).collect()
    }

    fn parts(state: &Snapshot) -> (usize, Permutation) {
        let explored = u32::from_le_bytes(std::array::from_fn(|at| state[MOST_ALIKE + at]));
        (explored as usize, std::array::from_fn(|place| state[place]))
    }

    fn place_of(&self, symbol: Symbol) -> Option<usize> {
        self.symbols.iter().position(|&own| own == symbol)
    }

    pub fn step(&self, state: &Snapshot) -> Vec<Outcome<Snapshot>> {
        let (explored, names) = Self::parts(state);
        let edges = self.graph.states[explored].iter().zip(&self.graph.orbits[explored].renamings);
        let outcome = |((chance, edge), renaming): (&(Fraction, Edge), &Permutation)| {
            let (weight, mut onward) = (Weight(chance.clone()), names);
            renaming.iter().zip(names).for_each(|(&to, name)| onward[usize::from(to)] = name);
            match edge {
                &Edge::Deal(name, next) => {
                    let place = self.place_of(self.dealt[name]);
                    let symbol = place.map_or(self.dealt[name], |place| self.symbols[usize::from(names[place])]);
                    Outcome::deal(weight, symbol, self.state(next, onward))
                }
                &Edge::Silent(next) => Outcome::silent(weight, self.state(next, onward)),
                Edge::Crash(message) => Outcome::fail(weight, Fault::Crash(message.to_string())),
                Edge::Carry(..) | Edge::Return(_) | Edge::Total(_) => unreachable!("a dealer is no game"),
            }
        };
        edges.map(outcome).collect()
    }
}

impl Symmetry<Snapshot> for Orbits {
    fn groups(&self) -> Vec<Vec<Symbol>> {
        vec![self.group.iter().map(|&place| self.symbols[place]).collect()]
    }

    fn role(&self, state: &Snapshot, symbol: Symbol) -> u64 {
        let (explored, names) = Self::parts(state);
        let anonymous = names.iter().position(|&name| Some(usize::from(name)) == self.place_of(symbol));
        anonymous.map_or(0, |place| self.graph.orbits[explored].twins[place].into())
    }

    fn rename(&self, state: &Snapshot, symbols: &[Symbol]) -> Snapshot {
        let (explored, mut names) = Self::parts(state);
        for name in &mut names[..self.symbols.len()] {
            *name = self.place_of(symbols[self.symbols[usize::from(*name)]]).map_or(*name, |place| place as u8);
        }
        self.state(explored, names)
    }
}
