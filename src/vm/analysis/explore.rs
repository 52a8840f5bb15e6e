//! Forgets everything, explores, and begins again each time that something forgotten is needed.
//!
//! It ends when a whole exploration needs nothing more. Every state has then been stepped with the
//! forgotten values unknown, which proves that no deal depends on them.

use std::collections::{BTreeSet, BinaryHeap};

use rustc_hash::FxHashSet;

use super::boot::Boot;
use super::explain::Script;
use super::graph::{Edge, Orbit, StateGraph};
use super::learn::{in_vain, learn};
use super::orbits;
use super::stepper::{Lesson, PathEnd, PathMeasures, Stepper};
use crate::Limits;
use crate::randomiser::Fault;
use crate::vm::bytecode::Site;
use crate::vm::machine::{Alike, AnalysisPlan, Keep, Trust};
use crate::vm::state::{Census, Snapshot, Veil, identity};
use crate::vm::values::{Origin, names};
use crate::vm::{Failure, Language};

/// The most different symbols.
pub(super) const MOST_SYMBOLS: usize = 20_000;

/// After this much work, what is kept only to rule out an exception is given up if it varies much.
const CAUTIOUS_WORK: u64 = 6_000_000;
const CAUTIOUS_VARIETY: usize = 24;

/// After this many new records for size, what is growing is kept only in outline.
const RECORDS_BEFORE_OUTLINING: usize = 100;

/// Past this many states, deferring is given up.
const STATES_WITH_DEFERRING: usize = 12_000;

/// States sampled to find what varies. Large ones are fewer, down to enough to show a counter that grows.
const SAMPLE: (usize, usize) = (90, 1_500);
const BYTES_SAMPLED: usize = 8_000_000;

/// States explored after one that must be simulated, for what they teach, and the most work for them.
const AFTERTHOUGHT: (u64, u64) = (1_000, 3_000_000);

/// The work allowed for each state of the limit, in [`Stepper::work`].
const WORK_PER_STATE: u64 = 400;

/// With this few states left to visit, an exploration may be about to end, and is allowed twice the work.
const FEW_LEFT: usize = 8;

/// Growth is taken to be endless after one new record for this many states of the limit: by default,
/// a counter that passes 20,000 or a list that grows 1,000 times.
const STATES_PER_RECORD: [usize; 2] = [15, 300];

pub(super) struct Exploration {
    pub plan: AnalysisPlan,
    pub boot: Boot,
    /// Empty unless it is the whole of the true chain.
    pub graph: StateGraph,
    /// The names of the plan's alike symbols.
    pub table: Vec<String>,
    pub has_veils: bool,
    pub can_crash: bool,
    pub symbols: BTreeSet<String>,
    pub assumptions: BTreeSet<(Trust, Site)>,
    /// Why it must be simulated, if it must.
    pub inexact: Option<String>,
}

enum Setback {
    Learnt(Vec<Lesson>),
    Fatal(Failure),
}

/// A way of exploring that pays only for some programs.
#[derive(Clone, Copy, PartialEq)]
enum Tactic {
    /// Taking the symbols to be alike.
    Renaming,
    /// See [`AnalysisPlan::defers`].
    Deferring,
    /// See [`AnalysisPlan::shifted`].
    Shifting,
}

impl Exploration {
    pub fn of(script: &Script<impl Language>, plan: AnalysisPlan, limits: &Limits) -> Result<Self, Failure> {
        let untried = if plan.keeps_all || script.program.is_game {
            Vec::new()
        } else {
            vec![Tactic::Renaming, Tactic::Deferring, Tactic::Shifting]
        };
        Self::under(script, plan, Vec::new(), untried, limits)
    }

    /// The exploration under a `remedy`, if that makes it exact.
    fn remedied(round: &mut Round<impl Language>, remedy: Tactic, limits: &Limits) -> Result<Option<Self>, Failure> {
        let (script, plan) = (round.stepper.script, round.stepper.machine.plan.clone());
        let explored = match remedy {
            Tactic::Deferring => {
                let brief = limits.with_states_at_most(STATES_WITH_DEFERRING);
                Self::under(script, AnalysisPlan { defers: true, ..plan }, Vec::new(), Vec::new(), &brief)
            }
            Tactic::Shifting => {
                let plan = AnalysisPlan { shifted: round.census().counters(), ..plan };
                if plan.shifted.is_empty() {
                    return Ok(None);
                }
                Self::under(script, plan, Vec::new(), vec![Tactic::Renaming], limits)
            }
            Tactic::Renaming => {
                // Veils already merge the symbols of a bag, and better.
                let (symbols, has_veils) = round.symbols();
                let table = orbits::table_of(script, &round.stepper.image.store, &symbols).filter(|_| !has_veils);
                let Some(table) = table else { return Ok(None) };
                let alike = Some(Alike { names: Vec::new(), group: (0..table.len()).collect() });
                Self::under(script, AnalysisPlan { alike, ..plan }, table, Vec::new(), limits)
            }
        };
        match explored {
            Err(cancelled @ Failure::Limit(_)) => Err(cancelled),
            other => Ok(other.ok().filter(|explored| explored.inexact.is_none())),
        }
    }

    fn under(
        script: &Script<impl Language>,
        mut plan: AnalysisPlan,
        table: Vec<String>,
        mut untried: Vec<Tactic>,
        limits: &Limits,
    ) -> Result<Self, Failure> {
        let (mut boot, mut work) = (Boot::sealed(script, &mut plan), 0);
        loop {
            plan.constant_globals = boot.image.constant_globals();
            if let Some(alike) = &mut plan.alike {
                let names = orbits::values_of(&table, &boot.image.store).filter(|_| alike.group.len() > 1);
                alike.names = names.ok_or_else(in_vain)?;
            }
            if !plan.shifted.is_empty() && !plan.shifted.iter().any(|&origin| plan.shifts(origin)) {
                return Err(in_vain());
            }
            let mut round = Round::new(script, &boot, &plan, limits, work);
            let outcome = loop {
                let remedy = match round.run(&untried) {
                    Ok(Some(remedy)) => remedy,
                    other => break other,
                };
                if let Some(explored) = Self::remedied(&mut round, remedy, limits)? {
                    return Ok(explored);
                }
                untried.retain(|&other| other != remedy);
            };
            let lessons = match outcome {
                Err(Setback::Learnt(lessons)) => lessons,
                Err(Setback::Fatal(error)) => return Err(error),
                Ok(_) => {
                    let (mut symbols, has_veils) = round.symbols();
                    symbols.extend(table.iter().cloned());
                    if symbols.is_empty() && round.inexact.is_none() && !script.program.is_game {
                        return Err(round.graph.why_nothing_is_dealt(script));
                    }
                    let Round { graph, inexact, stepper, .. } = round;
                    let assumptions = stepper.machine.assumptions.iter().chain(&boot.assumptions).copied().collect();
                    let can_crash = graph.states.values().flatten().any(|(_, edge)| matches!(edge, Edge::Crash(_)));
                    let graph = match plan.alike {
                        _ if has_veils || inexact.is_some() => StateGraph::default(),
                        None if !script.program.is_game => graph.shortened(),
                        _ => graph,
                    };
                    return Ok(Self { plan, boot, graph, table, has_veils, can_crash, symbols, assumptions, inexact });
                }
            };
            // Earlier rounds count for a part, so that very many of them still come to an end.
            work += (round.stepper.work - work) / 4;
            for lesson in lessons {
                learn(lesson, script, &mut plan, &mut boot, limits)?;
            }
        }
    }
}

/// One exploration under one plan.
struct Round<'a, L: Language> {
    stepper: Stepper<'a, L>,
    limits: &'a Limits,
    graph: StateGraph,
    /// States in the middle of a deal come first, and then the largest, so that lessons and endless counters show early.
    frontier: BinaryHeap<(bool, u64, usize)>,
    /// For magnitude and for length: the greatest so far, and how often it has been passed.
    records: [(u64, usize); 2],
    veils_dealt: FxHashSet<Origin>,
    inexact: Option<String>,
}

impl<'a, L: Language> Round<'a, L> {
    fn new(script: &'a Script<L>, boot: &'a Boot, plan: &'a AnalysisPlan, limits: &'a Limits, work: u64) -> Self {
        let mut stepper = Stepper::new(script, &boot.image, plan);
        (stepper.encoder.veil, stepper.work) = (Veil::Blind(FxHashSet::default()), work);
        let mut graph = StateGraph::default();
        graph.states.insert(boot.start(script, plan, &mut stepper.encoder), Vec::new());
        graph.opening = std::mem::take(&mut stepper.encoder.carried);
        let (records, veils_dealt) = Default::default();
        Self { stepper, limits, graph, frontier: [(false, 0, 0)].into(), records, veils_dealt, inexact: None }
    }

    /// Stops early with one of the `untried` remedies, if the chain is large and that may help. It can then go on.
    fn run(&mut self, untried: &[Tactic]) -> Result<Option<Tactic>, Setback> {
        let (mut done, mut review, mut given_up_at) = (0, self.stepper.work + CAUTIOUS_WORK, None);
        let (mut growth_review, mut size_review) =
            (RECORDS_BEFORE_OUTLINING, self.stepper.machine.plan.states_before_trying);
        while let Some((.., state)) = self.frontier.pop() {
            self.expand(state)?;
            done += 1;
            given_up_at = given_up_at.or(self.inexact.is_some().then_some((done, self.stepper.work)));
            if done % 1024 == 0 {
                self.limits.report(L::READING, done, None).map_err(|error| Setback::Fatal(error.into()))?;
            }
            let could_help = |remedy: &&Tactic| match remedy {
                Tactic::Renaming => true,
                Tactic::Deferring => self.stepper.machine.could_defer,
                Tactic::Shifting => false,
            };
            if self.graph.states.len() > self.stepper.machine.plan.states_before_trying
                && let Some(&remedy) = untried.iter().find(could_help)
            {
                return Ok(Some(remedy));
            }
            if self.records.iter().any(|&(_, count)| count >= growth_review) {
                if untried.contains(&Tactic::Shifting) {
                    return Ok(Some(Tactic::Shifting));
                }
                growth_review *= 4;
                self.outline()?;
            }
            // A game's counter need not grow without end to be worth carrying.
            if self.stepper.script.program.is_game && self.graph.states.len() > size_review {
                size_review *= 4;
                self.outline()?;
            }
            let excess = self.excess();
            let is_cautious = || self.stepper.machine.plan.kept.values().any(|&keep| keep == Keep::Cautiously);
            if excess.is_some() || self.stepper.work >= review && is_cautious() {
                review *= 2;
                let census = self.census();
                self.waive(&census)?;
                if let Some(excess) = excess {
                    let culprits =
                        culprits(&self.stepper, &census).map_or(String::new(), |names| format!(", because of {names}"));
                    self.inexact.get_or_insert(format!("{excess}{culprits}"));
                    break;
                }
            }
            if given_up_at.is_some_and(|(states, work)| {
                done - states >= AFTERTHOUGHT.0 || self.stepper.work - work > AFTERTHOUGHT.1
            }) {
                break;
            }
        }
        match self.graph.rounds() {
            Err(loops) if self.inexact.is_none() => Err(forgoing(loops)),
            _ => Ok(None),
        }
    }

    fn expand(&mut self, state: usize) -> Result<(), Setback> {
        let Self { stepper, graph, frontier, records, veils_dealt, .. } = self;
        let snapshot = graph.states.get_index(state).map(|(snapshot, _)| snapshot.clone()).unwrap_or_default();
        let (mut edges, mut faults, mut renamings) = (Vec::new(), Vec::new(), Vec::new());
        let is_renaming = stepper.machine.plan.alike.is_some();
        let visit = |chance, end: PathEnd, PathMeasures { magnitude, renaming, carry }| {
            renamings.extend(is_renaming.then_some(renaming));
            let is_pause = matches!(end, PathEnd::Pause(_));
            let mut intern = |next: &[u8]| {
                graph.states.get_index_of(next).unwrap_or_else(|| {
                    let sizes = [magnitude.to_bits(), next.len() as u64];
                    for (record, size) in records.iter_mut().zip(sizes) {
                        if size > record.0 {
                            *record = (size, record.1 + 1);
                        }
                    }
                    frontier.push((is_pause, (magnitude + next.len() as f64).to_bits(), graph.states.len()));
                    graph.states.insert_full(next.into(), Vec::new()).0
                })
            };
            edges.push((
                chance,
                match end {
                    PathEnd::Deal(name, veil, next) => {
                        veils_dealt.extend(veil);
                        Edge::Deal(
                            graph.names.get_index_of(name).unwrap_or_else(|| graph.names.insert_full(name.into()).0),
                            intern(next),
                        )
                    }
                    PathEnd::Pause(next) if let Some(carry) = carry => Edge::Carry(intern(next), carry),
                    PathEnd::Pause(next) => Edge::Silent(intern(next)),
                    PathEnd::Return(names, edge) => {
                        graph.fields.extend(names);
                        edge
                    }
                    PathEnd::Fail(Fault::Crash(message)) => Edge::Crash(message.into()),
                    PathEnd::Fail(fault) => return faults.push(fault),
                },
            ));
        };
        stepper.step(&snapshot, visit).map_err(|lesson| {
            Setback::Learnt(vec![match lesson {
                Lesson::Keep(origin, _) if let Some(&(outlined, wish)) = stepper.machine.wishes.get(&origin) => {
                    Lesson::Refine(outlined, wish)
                }
                other => other,
            }])
        })?;
        if is_renaming {
            // A fault is for the ordinary exploration to find, since its message may name a symbol.
            if !faults.is_empty() || edges.iter().any(|(_, edge)| matches!(edge, Edge::Crash(_))) {
                return Err(Setback::Fatal(in_vain()));
            }
            graph.orbits.resize(graph.states.len(), Orbit { renamings: Vec::new(), twins: identity() });
            graph.orbits[state] = Orbit { renamings, twins: stepper.twins(&snapshot) };
        }
        for fault in faults {
            let Fault::Inexact(reason) = fault else {
                return Err(Setback::Fatal(Failure::Refused(fault.to_string())));
            };
            self.inexact.get_or_insert(reason);
        }
        if graph.names.len() > MOST_SYMBOLS {
            return Err(Setback::Fatal(too_many_symbols()));
        }
        if stepper.script.program.is_game {
            graph.recursion = graph.recursion.or(stepper.recursion);
            edges = super::graph::merged(edges);
        }
        graph.states[state] = edges;
        Ok(())
    }

    fn excess(&self) -> Option<String> {
        let most = self.limits.states;
        if self.records.iter().zip(STATES_PER_RECORD).any(|(&(_, count), share)| count > (most / share).max(100)) {
            Some("its state keeps growing".into())
        } else if self.graph.states.len() > most {
            Some(format!("it has more than {most} states"))
        } else {
            let patience = if self.frontier.len() <= FEW_LEFT { 2 } else { 1 };
            (self.stepper.work > WORK_PER_STATE.saturating_mul(most.max(100_000) as u64).saturating_mul(patience))
                .then(|| "its states are too many to list".into())
        }
    }

    fn census(&mut self) -> Census {
        let largest = self.graph.states.keys().map(|state| state.len()).fold(1, usize::max);
        let stride = self.graph.states.len().div_ceil((BYTES_SAMPLED / largest).clamp(SAMPLE.0, SAMPLE.1));
        census(&mut self.stepper, self.graph.states.keys().step_by(stride))
    }

    fn outline(&mut self) -> Result<(), Setback> {
        let plan = self.stepper.machine.plan;
        let (census, is_game) = (self.census(), self.stepper.script.program.is_game);
        if is_game {
            self.waive(&census)?;
        }
        let is_new = |origin: &Origin| {
            plan.kept.get(origin) == Some(&Keep::Needed) && !plan.outlines.contains_key(origin) && !plan.keeps_values
        };
        let lesson =
            |origin| if is_game && census.is_number(origin) { Lesson::Count(origin) } else { Lesson::Outline(origin) };
        let mut lessons: Vec<Lesson> = census.growing().filter(is_new).map(lesson).collect();
        // What is kept whole may be all that keeps the shifted counters from settling.
        let is_first = |lesson: &Lesson| !matches!(lesson, Lesson::Count(origin) if plan.counting.contains_key(origin));
        if lessons.iter().any(is_first) {
            lessons.retain(is_first);
        }
        match self.graph.heads() {
            _ if !lessons.is_empty() => Err(Setback::Learnt(lessons)),
            heads if heads.len() > 1 => Err(forgoing(heads.into_values().map(|(origin, _)| origin).collect())),
            _ => Ok(()),
        }
    }

    fn waive(&self, census: &Census) -> Result<(), Setback> {
        let kept = self.stepper.machine.plan.kept.iter();
        let costly =
            kept.filter(|&(&origin, &keep)| keep == Keep::Cautiously && census.variety(origin) >= CAUTIOUS_VARIETY);
        let lessons: Vec<Lesson> = costly.map(|(&origin, _)| Lesson::Keep(origin, Keep::Waived)).collect();
        if lessons.is_empty() { Ok(()) } else { Err(Setback::Learnt(lessons)) }
    }

    /// The symbols, and whether any state has a veiled card.
    fn symbols(&self) -> (BTreeSet<String>, bool) {
        let blind = self.stepper.machine.heap.text(names::BLIND);
        let mut symbols: BTreeSet<String> = self.graph.names.iter().filter(|name| *name != blind).cloned().collect();
        let Veil::Blind(seen) = &self.stepper.encoder.veil else { return (symbols, false) };
        symbols
            .extend(seen.iter().filter(|(origin, _)| self.veils_dealt.contains(origin)).map(|(_, name)| name.clone()));
        (symbols, !seen.is_empty())
    }
}

/// These long loops are to be followed round by round.
fn forgoing(loops: BTreeSet<Origin>) -> Setback {
    Setback::Learnt(loops.into_iter().map(|origin| Lesson::Keep(origin, Keep::Needed)).collect())
}

pub(super) fn too_many_symbols() -> Failure {
    Failure::Refused(format!(
        "it deals more than {MOST_SYMBOLS} different symbols\nhelp: return a name for each kind of deal; or if one call plays a whole game, ask for its ‹outcome()›"
    ))
}

pub(super) fn census<'s>(stepper: &mut Stepper<impl Language>, states: impl Iterator<Item = &'s Snapshot>) -> Census {
    stepper.encoder.census = Some(Census::default());
    for state in states {
        stepper.image.load(&mut stepper.machine, state);
        stepper.encoder.encode(&mut stepper.machine);
    }
    stepper.encoder.census.take().unwrap_or_default()
}

pub(super) fn culprits(stepper: &Stepper<impl Language>, census: &Census) -> Option<String> {
    let names = census.culprits().into_iter().map(|name| stepper.machine.heap.text(name));
    let is_written = |name: &&str| {
        stepper.machine.program.sources.iter().any(|source| !source.is_own() && source.text.contains(name))
    };
    let names: Vec<String> = names.filter(is_written).take(4).map(|name| format!("`{name}`")).collect();
    (!names.is_empty()).then(|| names.join(", "))
}
