//! An analysed program as a [`Randomiser`].

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::dealer::{Mishap, Playbook, Playthrough};
use super::explain::{Script, natural_order};
use super::explore::{Exploration, census, culprits};
use super::graph::Edge;
use super::orbits::Orbits;
use super::stepper::{PathEnd, Stepper};
use crate::randomiser::{Dealer, Dice, Fault, LIST_MARK, Outcome, Randomiser, Symbol, Symmetry, View, Weight};
use crate::vm::Language;
use crate::vm::state::{Snapshot, Veil};

/// The steps of the random walk that shows which variables vary.
const WALK: usize = 1_500;

/// It ends sooner once it has taken this much work.
const WALK_WORK: u64 = 20_000_000;

pub(crate) struct CodeRules<L> {
    pub(super) script: Script<L>,
    pub(super) explored: Exploration,
    pub(super) playbook: Playbook,
    symbols: IndexSet<String, FxBuildHasher>,
    /// Present if the chain was explored up to renaming. Its states then take the place of snapshots.
    orbits: Option<Orbits>,
}

impl<L: Language> CodeRules<L> {
    pub(super) fn new(script: Script<L>, mut explored: Exploration, playbook: Playbook) -> Self {
        let symbols: IndexSet<_, _> = natural_order(&script, &explored.symbols).into_iter().collect();
        let orbits = explored.plan.alike.as_ref().filter(|_| explored.inexact.is_none()).and_then(|alike| {
            Orbits::new(std::mem::take(&mut explored.graph), |name| symbols.get_index_of(name), &explored.table, alike)
        });
        Self { script, explored, playbook, symbols, orbits }
    }

    fn stepper(&self) -> Stepper<'_, L> {
        Stepper::new(&self.script, &self.explored.boot.image, &self.explored.plan)
    }

    fn first_state(&self) -> Snapshot {
        self.explored.boot.start(&self.script, &self.explored.plan, &mut self.stepper().encoder)
    }

    pub fn symbol(&self, name: &str) -> Result<Symbol, Fault> {
        self.symbols.get_index_of(name).ok_or_else(|| {
            let name = name.trim_matches(LIST_MARK).replace(LIST_MARK, ", ");
            Fault::Refused(format!("it dealt '{name}', which is too rare to have been found when the symbols were listed\nhelp: deal fewer kinds, or group the rare ones"))
        })
    }

    fn cached(&self, state: &Snapshot) -> Option<Result<Vec<Outcome<Snapshot>>, Fault>> {
        let graph = &self.explored.graph;
        let state_at = |index| graph.states.get_index(index).map(|(state, _)| state.clone()).unwrap_or_default();
        let outcomes = graph.states.get(state)?.iter().map(|(chance, edge)| {
            let weight = Weight(chance.clone());
            Ok(match edge {
                &Edge::Deal(name, next) => Outcome::deal(weight, self.symbol(&graph.names[name])?, state_at(next)),
                &Edge::Silent(next) => Outcome::silent(weight, state_at(next)),
                Edge::Crash(message) => Outcome::fail(weight, Fault::Crash(message.to_string())),
                Edge::Carry(..) | Edge::Return(_) | Edge::Total(_) => return Err(self.unforeseen()),
            })
        });
        Some(outcomes.collect())
    }

    /// What the analysis proved of blind states holds for the true ones, so nothing is left to learn.
    fn unforeseen(&self) -> Fault {
        Fault::Refused(format!("what `{}` depends on can't be worked out", self.script.entry))
    }
}

impl<L: Language> Randomiser for CodeRules<L> {
    type State = Snapshot;

    fn symbols(&self) -> Vec<String> {
        self.symbols.iter().cloned().collect()
    }

    fn start(&self) -> Vec<(Weight, Snapshot)> {
        vec![(1u8.into(), self.orbits.as_ref().map_or_else(|| self.first_state(), Orbits::start))]
    }

    fn step(&self, state: &Snapshot) -> Result<Vec<Outcome<Snapshot>>, Fault> {
        if let Some(reason) = &self.explored.inexact {
            return Err(Fault::Inexact(reason.clone()));
        }
        if let Some(orbits) = &self.orbits {
            return Ok(orbits.step(state));
        }
        self.cached(state).unwrap_or_else(|| {
            let mut outcomes = Vec::new();
            let stepped = self.stepper().step(state, |chance, end, _| {
                outcomes.push(match end {
                    PathEnd::Deal(name, _, next) => {
                        self.symbol(name).map(|symbol| Outcome::deal(Weight(chance), symbol, next.into()))
                    }
                    PathEnd::Pause(next) => Ok(Outcome::silent(Weight(chance), next.into())),
                    PathEnd::Fail(crash @ Fault::Crash(_)) => Ok(Outcome::fail(Weight(chance), crash)),
                    PathEnd::Fail(other) => Err(other),
                    PathEnd::Return(..) => Err(self.unforeseen()),
                });
            });
            stepped.map_err(|_| self.unforeseen())?;
            outcomes.into_iter().collect()
        })
    }

    fn dealer(&self) -> Option<Box<dyn Dealer + '_>> {
        Some(Box::new(CodeDealer {
            rules: self,
            game: self.playbook.new_game(&self.script),
            recent: [(usize::MAX, 0); RECENT],
        }))
    }

    fn symmetry(&self) -> Option<&dyn Symmetry<Snapshot>> {
        self.orbits.as_ref().map(|orbits| orbits as _)
    }

    fn merge(&self, state: &Snapshot, view: &View) -> Option<Snapshot> {
        if !self.explored.has_veils || (0..self.symbols.len()).all(|symbol| view.leader(symbol) == symbol) {
            return None;
        }
        let leader = |name: &str| Some(self.symbols[view.leader(self.symbols.get_index_of(name)?)].as_str());
        let mut stepper = self.stepper();
        self.explored.boot.image.load(&mut stepper.machine, state);
        stepper.encoder.veil = Veil::Renamed(&leader);
        Some(stepper.encoder.encode(&mut stepper.machine).into())
    }

    fn describe(&self, state: &Snapshot) -> Option<String> {
        let mut machine = self.orbits.is_none().then(|| self.stepper().machine)?;
        self.explored.boot.image.load(&mut machine, state);
        (machine.frames.len() > 1).then(|| self.script.program.place(machine.site_ahead()))
    }

    fn why_large(&self) -> Option<String> {
        let (mut stepper, mut dice, mut walk) = (self.stepper(), Dice::new(0), vec![self.first_state()]);
        while walk.len() <= WALK && stepper.work < WALK_WORK {
            let mut nexts: Vec<Snapshot> = Vec::new();
            let keep = |_, end: PathEnd, _| {
                if let PathEnd::Deal(.., next) | PathEnd::Pause(next) = end {
                    nexts.push(next.into());
                }
            };
            stepper.step(walk.last()?, keep).ok()?;
            walk.push(if nexts.is_empty() { walk[0].clone() } else { nexts.swap_remove(dice.below(nexts.len())) });
        }
        let census = census(&mut stepper, walk.iter());
        culprits(&stepper, &census).map(|names| format!("the states come from {names}"))
    }
}

const RECENT: usize = 64;

struct CodeDealer<'a, L: Language> {
    rules: &'a CodeRules<L>,
    game: Playthrough<'a, L>,
    /// Names that were dealt lately, each with its symbol, which saves looking up their text.
    recent: [(usize, Symbol); RECENT],
}

impl<L: Language> Dealer for CodeDealer<'_, L> {
    fn deal(&mut self, dice: &mut Dice) -> Result<Symbol, Fault> {
        match self.game.deal(dice) {
            Ok(name) => {
                let Some(number) = self.game.lasting(name) else { return self.rules.symbol(self.game.text(name)) };
                let recent = &mut self.recent[number % RECENT];
                if recent.0 != number {
                    *recent = (number, self.rules.symbol(self.game.text(name))?);
                }
                Ok(recent.1)
            }
            Err(Mishap::Fault(fault)) => Err(fault),
            Err(Mishap::Learnt(_)) => Err(self.rules.unforeseen()),
        }
    }
}
