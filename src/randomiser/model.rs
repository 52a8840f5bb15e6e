//! A randomiser of any type behind one handle, with its name and what users should know of it.

use std::any::Any;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use rustc_hash::FxHasher;

use super::packing::{StateStore, TypedStore};
use super::rules::Event;
use super::{Dealer, Fault, Hauls, Outcome, Randomiser, Symbol, Unit, View, Weight};
use crate::exact::Fraction;

const TETROMINOES: [&str; 7] = ["I", "O", "T", "S", "Z", "J", "L"];

/// A randomiser ready to be asked about. Cloning one is cheap.
#[derive(Clone)]
pub struct Model {
    pub(crate) rules: Arc<dyn Rules>,
    symbols: Arc<[String]>,
    /// The groups of alike symbols that have more than one member, each in increasing order.
    pub(crate) groups: Arc<[Vec<Symbol>]>,
    pub(crate) about: About,
    /// Present if a deal can hold several items, or several units of one.
    pub(crate) hauls: Option<Arc<Hauls>>,
}

/// What is known of a model beside its rules.
#[derive(Clone, Default)]
pub(crate) struct About {
    /// As the user would type it.
    pub name: String,
    /// The same for two models that were loaded from the same rules and settings. Empty if it wasn't loaded.
    pub identity: String,
    /// The identity without the parameters that only say where a game starts.
    pub banner: String,
    /// A heading in words. Empty if the name says it all.
    pub title: String,
    /// Its word for a deal, if it has one.
    pub unit: Option<Unit>,
    /// What players call its prize, such as `weapon`, if it is a game's banner.
    pub prize: Option<&'static str>,
    /// How it deals, in words, if it is a built-in.
    pub rule: Option<&'static str>,
    /// Caveats and assumptions, to be shown with every answer.
    pub notes: Vec<String>,
    /// Those of the notes that change the answer, and so stand at its top.
    pub leading_notes: Vec<String>,
    /// A loot table's further columns: what each symbol is worth, or why the column can't say.
    pub columns: Vec<(String, Result<Vec<Fraction>, String>)>,
    /// The same columns as words, to sum rates by.
    pub classes: Vec<(String, Result<Vec<String>, String>)>,
    /// Why units can't be counted or priced, if it is a loot table whose quantities can't be read.
    pub quantities: Option<String>,
    /// Why a deal can't be told as one symbol, if it can hold different items.
    pub no_symbols: Option<String>,
    /// The symbol that was added for a deal with no item.
    pub nothing: Option<Symbol>,
    /// Whether its symbols are loot, so that one called `nothing` or the like is no item.
    pub has_blanks: bool,
    /// What was taken on trust. The notes say the same.
    pub assumptions: Vec<Assumption>,
    /// Whether every game deals the same, as with a generator of its own and a fixed seed.
    pub is_fixed: bool,
    /// The deals that could be made in the time that it takes to start a game, where that is known.
    pub opening_deals: usize,
    /// The target if none is named. It may be empty.
    pub target: Vec<Symbol>,
    /// Named sets of symbols that can be a target.
    pub labels: Vec<(String, Vec<Symbol>)>,
    /// Whether its players think in waits ("62 pulls") rather than in gaps.
    pub is_loot: bool,
    /// A number of states that it is known to exceed, which saves finding that out each time.
    pub states_at_least: usize,
    /// How many times longer a deal takes than one of compiled rules. 0 counts as 1.
    pub slowdown: usize,
    /// Whether its `symmetry` and `merge` are known to be right, and so need no check.
    pub is_proved: bool,
    /// Present if it counts attempts since a reset.
    pub pity: Option<Pity>,
    /// Present if formulas in its chances can be proved.
    pub capped_chance: Option<CappedChance>,
}

/// The chance of success on each attempt from 1, before it is capped at 1. Rules that give one promise that:
///
/// - it never falls from one attempt to the next until it has reached 1, and is linear in the [`Self::PARAMETERS`];
/// - each step's chance is the capped chance or its complement, times a constant, and perhaps times one other of those
///   parameters or its complement;
/// - nothing else in the rules depends on those parameters while they are between 0 and 1.
#[derive(Clone)]
pub(crate) struct CappedChance(pub Arc<dyn Fn(u64) -> Fraction + Send + Sync>);

impl CappedChance {
    pub const PARAMETERS: [&str; 5] = ["p", "c", "base", "step", "featured"];

    pub fn uncapped(&self, attempt: u64) -> Fraction {
        self.0(attempt)
    }
}

impl About {
    pub fn lead_with(&mut self, note: &str) {
        self.notes.push(note.into());
        self.leading_notes.push(note.into());
    }
}

/// Something that was taken on trust in reading a model's rules.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Assumption {
    /// Where it applies, as `file.py:LINE`.
    pub place: String,
    /// What is assumed, as a sentence.
    pub text: String,
}

/// The symbols that move a pity counter.
#[derive(Clone)]
pub(crate) struct Pity {
    /// Raises the counter.
    pub miss: Symbol,
    /// Resets the counter and leaves no guarantee.
    pub reset: Symbol,
    /// Resets the counter and guarantees the next prize.
    pub guarantee: Option<Symbol>,
    /// How many of those in a row it takes, or 0 if they guarantee nothing.
    pub losses: usize,
    /// The parameters by which the user has already moved the start.
    pub own_start: Vec<&'static str>,
    /// Present if dealing the losses would move another counter too.
    pub when_guaranteed: Option<WhenGuaranteed>,
}

/// The same rules, from a start at which the featured prize is guaranteed.
#[derive(Clone)]
pub(crate) struct WhenGuaranteed(pub Arc<dyn Rules>);

impl Model {
    /// Wraps `rules` under the name that answers will show.
    pub fn new(name: impl Into<String>, rules: impl Randomiser) -> Self {
        let mut groups = rules.symmetry().map(|symmetry| symmetry.groups()).unwrap_or_default();
        let symbols = rules.symbols();
        for group in &mut groups {
            group.retain(|&symbol| symbol < symbols.len());
            group.sort_unstable();
        }
        groups.retain(|group| group.len() > 1);
        let about = About { name: name.into(), target: long_bar(&symbols).unwrap_or_default(), ..About::default() };
        Self { symbols: symbols.into(), groups: groups.into(), rules: Arc::new(rules), about, hauls: None }
    }

    /// The name that answers show.
    pub fn name(&self) -> &str {
        &self.about.name
    }

    /// The names of what it deals. A [`Symbol`] is a place in this list.
    pub fn symbols(&self) -> &[String] {
        &self.symbols
    }

    /// Caveats about the rules, and assumptions made in reading them.
    pub fn notes(&self) -> &[String] {
        &self.about.notes
    }

    pub(crate) fn unit(&self) -> Unit {
        self.about.unit.clone().or_else(|| self.is_tetris().then(|| Unit::of("piece"))).unwrap_or_default()
    }

    /// The heading of an answer about it.
    pub(crate) fn title(&self) -> &str {
        if self.about.title.is_empty() { &self.about.name } else { &self.about.title }
    }

    /// The deals that take as long as `deals` of compiled rules would, but no fewer than `least`.
    pub(crate) fn affordable(&self, deals: usize, least: usize) -> usize {
        (deals / self.about.slowdown.max(1)).max(least)
    }

    /// The same model, with the one spelling of its file's `path` in its identity.
    pub(crate) fn of_file(mut self, path: std::io::Result<std::path::PathBuf>) -> Self {
        self.about.identity += &path.map_or(self.about.name.clone(), |path| path.display().to_string());
        self
    }

    /// Whether a step of this model carries on from an `earlier` one: it is the same, and names no other start.
    pub(crate) fn carries_on(&self, earlier: &Self) -> bool {
        let own = &self.about.identity;
        Arc::ptr_eq(&self.rules, &earlier.rules)
            || !own.is_empty() && [&earlier.about.identity, &earlier.about.banner].contains(&own)
    }

    /// Whether `symbol` stands for no drop, and so is nothing that a player would collect.
    pub(crate) fn is_blank(&self, symbol: Symbol) -> bool {
        self.about.has_blanks && means_nothing(&self.symbols[symbol])
    }

    /// Whether it deals the seven tetrominoes and nothing else.
    pub(crate) fn is_tetris(&self) -> bool {
        self.symbols.len() == TETROMINOES.len() && TETROMINOES.iter().all(|piece| self.symbol(piece).is_ok())
    }

    /// The same rules with other names for the symbols, in the same order.
    pub(crate) fn renamed(&self, symbols: Vec<String>) -> Self {
        let target = long_bar(&symbols).unwrap_or_else(|| self.about.target.clone());
        Self { symbols: symbols.into(), about: About { target, ..self.about.clone() }, ..self.clone() }
    }
}

pub(crate) fn means_nothing(name: &str) -> bool {
    ["nothing", "none", "null", "no drop", "nodrop"].iter().any(|word| word.eq_ignore_ascii_case(name))
}

/// `I` is the default target wherever it is dealt.
fn long_bar(symbols: &[String]) -> Option<Vec<Symbol>> {
    symbols.iter().position(|name| name == "I").map(|symbol| vec![symbol])
}

impl fmt::Debug for Model {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Model").field("name", &self.about.name).finish_non_exhaustive()
    }
}

/// A state of whichever randomiser made it.
#[derive(Clone)]
pub(crate) struct State {
    hash: u64,
    /// The bytes that hashing it read, as a measure of its size.
    pub bytes: usize,
    value: Arc<dyn StateValue>,
}

trait StateValue: Any + Send + Sync {
    fn equals(&self, other: &dyn Any) -> bool;
}

impl<S: Eq + Send + Sync + 'static> StateValue for S {
    fn equals(&self, other: &dyn Any) -> bool {
        other.downcast_ref() == Some(self)
    }
}

impl State {
    pub(super) fn new<S: Eq + Hash + Send + Sync + 'static>(value: S) -> Self {
        let (hash, bytes) = measured(&value);
        Self { hash, bytes, value: Arc::new(value) }
    }

    fn get<S: 'static>(&self) -> &S {
        (&*self.value as &dyn Any).downcast_ref().expect("a state goes back only to the rules that made it")
    }
}

/// The hash of `value`, and the bytes that went into it.
pub(super) fn measured(value: &impl Hash) -> (u64, usize) {
    let mut hasher = Measuring::default();
    value.hash(&mut hasher);
    (hasher.finish(), hasher.bytes)
}

#[derive(Default)]
struct Measuring {
    hasher: FxHasher,
    bytes: usize,
}

impl Hasher for Measuring {
    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        self.bytes += bytes.len();
        self.hasher.write(bytes);
    }

    fn finish(&self) -> u64 {
        self.hasher.finish()
    }
}

impl PartialEq for State {
    fn eq(&self, other: &Self) -> bool {
        self.hash == other.hash && (*self.value).equals(&*other.value as &dyn Any)
    }
}

impl Eq for State {}

impl Hash for State {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u64(self.hash);
    }
}

/// [`Randomiser`] and its symmetry with the state's type erased, so that the engine is compiled once.
pub(crate) trait Rules: Send + Sync {
    fn start(&self) -> Vec<(Weight, State)>;
    fn step(&self, state: &State) -> Result<Vec<Outcome<State>>, Fault>;
    fn step_in_view(&self, state: &State, view: &View) -> Result<Vec<Outcome<State>>, Fault>;
    fn dealer(&self) -> Option<Box<dyn Dealer + '_>>;
    fn role(&self, state: &State, symbol: Symbol) -> u64;
    fn rename(&self, state: &State, names: &[Symbol]) -> State;
    fn merge(&self, state: &State, view: &View) -> Option<State>;
    fn describe(&self, state: &State) -> Option<String>;
    fn why_large(&self) -> Option<String>;
    fn store(&self) -> Box<dyn StateStore + '_>;
}

fn erased<S: Eq + Hash + Send + Sync + 'static>(Outcome { weight, event }: Outcome<S>) -> Outcome<State> {
    let event = match event {
        Event::Deal(symbol, next) => Event::Deal(symbol, State::new(next)),
        Event::Silent(next) => Event::Silent(State::new(next)),
        Event::Fail(fault) => Event::Fail(fault),
    };
    Outcome { weight, event }
}

impl<R: Randomiser> Rules for R {
    fn start(&self) -> Vec<(Weight, State)> {
        Randomiser::start(self).into_iter().map(|(weight, state)| (weight, State::new(state))).collect()
    }

    fn step(&self, state: &State) -> Result<Vec<Outcome<State>>, Fault> {
        Ok(Randomiser::step(self, state.get())?.into_iter().map(erased).collect())
    }

    fn step_in_view(&self, state: &State, view: &View) -> Result<Vec<Outcome<State>>, Fault> {
        Ok(Randomiser::step_in_view(self, state.get(), view)?.into_iter().map(erased).collect())
    }

    fn dealer(&self) -> Option<Box<dyn Dealer + '_>> {
        Randomiser::dealer(self)
    }

    fn role(&self, state: &State, symbol: Symbol) -> u64 {
        self.symmetry().map_or(0, |symmetry| symmetry.role(state.get(), symbol))
    }

    fn rename(&self, state: &State, names: &[Symbol]) -> State {
        self.symmetry().map_or_else(|| state.clone(), |symmetry| State::new(symmetry.rename(state.get(), names)))
    }

    fn merge(&self, state: &State, view: &View) -> Option<State> {
        Randomiser::merge(self, state.get(), view).map(State::new)
    }

    fn describe(&self, state: &State) -> Option<String> {
        Randomiser::describe(self, state.get())
    }

    fn why_large(&self) -> Option<String> {
        Randomiser::why_large(self)
    }

    fn store(&self) -> Box<dyn StateStore + '_> {
        Box::new(TypedStore::new(self))
    }
}
