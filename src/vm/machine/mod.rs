//! The interpreter: explicit frames over a heap, so that a run can be paused and copied.
//!
//! It computes with sealed draws and unknowns as well as with plain values. Whenever one of those
//! could change what happens next, it opens the draw or stops and says which unknown it needs.

mod coincidence;
mod containers;
mod decision;
mod defer;
mod draw;
mod endless;
mod execute;
mod footprint;
mod frames;
mod linear;
mod native;
mod number;
mod operands;
mod outline;
mod pattern;
mod plan;
mod reach;
mod recursion;
mod removal;
mod result;
mod rounds;
mod set_up;
mod speculation;
mod sprint;
mod stored;
mod sum;
mod symmetry;
mod unread;

use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};

pub(crate) use execute::Flow;
pub(crate) use linear::{holds, mirrored};
pub(crate) use native::{CallArgs, Effect, Library, Native, Shortcut};
pub(crate) use number::{MOST_BITS, bits, exact_arithmetic, small_arithmetic};
pub(crate) use plan::{AnalysisPlan, Counting, Keep, Omission, Outline, Wish};
pub(crate) use reach::Reachable;
pub(crate) use sprint::{Sprint, onward};
pub(crate) use sum::Rounding;
pub(crate) use symmetry::{Alike, Entries, MOST_ALIKE, Recipe};

use super::Language;
use super::bytecode::{Code, CodeId, Program, Site};
use super::chance::Oracle;
use super::values::{Cause, Heap, Kind, Origin, Run, Shape, Stop, Store, Unknown, Value, refuse};
use crate::randomiser::{Dice, LIST_MARK};

/// The most steps in one deal or one top-level statement. A step is an instruction, or one item copied.
pub(crate) const MOST_STEPS: i64 = 20_000_000;

/// The most items in a container, and the most bytes in a string.
pub(crate) const MOST_ITEMS: usize = 5_000_000;

pub(crate) const PATCHES_LIBRARY: &str =
    "changing a library's module is not supported\ncall your own function by a name of its own";

/// How the complaint ends about something that could change any variable. A top-level statement that does it can't be left out.
pub(crate) const REACHES_ANYTHING: &str =
    "could change anything\nwrite the randomiser without it, in a small file of its own";

/// A run pauses at once when its choices have this many combinations, so that paths merge early.
const PAUSE_BREADTH: usize = 256;

/// What becomes of a frame's result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FrameRole {
    Call,
    /// A constructor, whose caller gets the subject.
    Construct,
    /// The subject is a generator, whose end ends the caller's loop.
    Loop,
    /// The subject is a generator, whose end is an exception.
    Next,
    /// The subject is a generator, whose end gives an unbound value.
    Drain,
    /// A call in place of callers that would only have added to its result. The subject is their sum, if it is bound.
    Folded,
}

impl FrameRole {
    pub const ALL: [Self; 6] = [Self::Call, Self::Construct, Self::Loop, Self::Next, Self::Drain, Self::Folded];
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Frame {
    pub code: CodeId,
    /// The next instruction.
    pub pc: u32,
    /// Where its slots begin on the stack. Its operands follow them.
    pub base: usize,
    pub role: FrameRole,
    pub subject: Value,
}

/// Where a run stops of its own accord.
pub(crate) enum Suspension {
    Deal(Value),
    Pause,
    /// A pause at the first loop after a wide choice, where its paths can merge before they choose again.
    Rejoin,
}

/// A moment at which a game must pause, so that its chain shows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Turn {
    /// A caller has been folded away.
    Recursion { is_first: bool },
    /// A long loop has come to its head.
    Head { origin: Origin, count: u64 },
    /// It has begun a round, or been left.
    Round,
    /// The player is about to choose, or just has.
    Decision,
}

/// Something taken on trust, which the user is told.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Trust {
    /// An operation on forgotten data raises nothing.
    NoError,
    /// A call into an unread module, inside a `try`, raises nothing.
    CallSucceeds,
    /// A chance with no fraction is taken at its double.
    RoundedChance,
    SeedIgnored,
    /// An unread module, imported inside a `try`, is there.
    ImportSucceeds,
    /// Unread code doesn't later call what it is given.
    NoCallback,
    /// A top-level statement that plays the game is not run.
    GameSkipped,
    /// The part of such a statement that comes before its first deal is the start of every game.
    SetUp,
    /// A top-level statement that can't be run changes only what its text names.
    StatementOmitted,
    /// The data file of this number stays as it is.
    Data(usize),
    /// A long loop that deals never ends.
    Endless,
    /// A script that ends is started again.
    RunAgain,
    /// A file that is not read changes nothing.
    FileUnread,
    /// A sort with a random comparator goes as it does in V8.
    Engine,
}

/// What has happened in a game that bears on how later operations are read. It is part of the state.
#[derive(Clone, Copy, Default)]
pub(crate) struct Marks {
    /// What the language keeps track of.
    pub own: [bool; 2],
    /// The game is set up, so what is printed, appended or assigned now may be a deal.
    pub is_watching: bool,
    /// Whether it paused after a wide choice, and has since reached neither a loop nor a deal.
    pub is_fanned_out: bool,
    /// Whether alike symbols have lost their names, and shifted counters their base, as they do at the first deal.
    pub is_anonymous: bool,
}

/// What one top-level statement was seen to do.
#[derive(Default)]
pub(crate) struct Trace {
    pub entered: FxHashSet<CodeId>,
    /// Whether it called a window library, or asked for a line of text.
    pub has_met_player: bool,
    /// Whether what it did before the game's first deal may have changed anything that was there already.
    pub has_set_up: bool,
    /// The codes that it is stopped from entering, and whether it has come to one.
    barred: FxHashSet<CodeId>,
    has_arrived: bool,
    /// Whether it is also stopped from making the object that the entry makes.
    is_setting_up: bool,
}

pub(crate) struct Machine<'a, L: Language> {
    /// The language's own working state, which is no part of a snapshot.
    pub language: L,
    pub program: &'a Program,
    pub plan: &'a AnalysisPlan,
    pub library: &'static Library<L>,
    pub heap: Heap<'a>,
    pub globals: Vec<Value>,
    pub stack: Vec<Value>,
    pub frames: Vec<Frame>,
    pub oracle: Oracle,
    /// With dice, a draw is made at once, as in the real runtime. Without, it is sealed.
    pub dice: Option<Dice>,
    /// Whether the dice favour rare outcomes, to find every symbol.
    pub is_rigged: bool,
    /// Draws made or sealed so far.
    pub draws: u64,
    pub fuel: i64,
    pub has_dealt: bool,
    pub marks: Marks,
    pub turn: Option<Turn>,
    /// The arguments of the choice that the run has paused at.
    pub asked: Option<String>,
    /// The fuel that was left when a loop last went round with no choice made.
    pub quiet_lap: Option<i64>,
    /// The last sum that was divided by a whole number: the result, the sum and the divisor.
    quotient: Option<[Value; 3]>,
    /// For each unknown that an outline has given, the outline's origin and what it lacked.
    pub wishes: FxHashMap<Origin, (Origin, Wish)>,
    /// Whether [`AnalysisPlan::defers`] would have had anything to try.
    pub could_defer: bool,
    pub trace: Option<Trace>,
    /// A digest of each seed given before the first deal.
    pub seeds: Vec<u64>,
    /// The value of `draws` when a module's own generator was last seeded.
    pub seeded_at: Option<(u64, u64)>,
    pub assumptions: BTreeSet<(Trust, Site)>,
    /// Where the exception in flight was raised.
    pub raised_at: Option<Site>,
    speculation: Option<speculation::Speculation>,
    row_loops: Vec<symmetry::RowLoop>,
    /// What the next loop over a row is to yield into, and then what it has yielded.
    collecting: Option<Vec<(usize, Value)>>,
    /// Runs and comparisons in progress on Rust's own stack.
    nesting: usize,
    /// Counts the moments after which an operation can no longer be given up without trace.
    pub effects: u64,
}

impl<'a, L: Language> Machine<'a, L> {
    pub fn new(program: &'a Program, plan: &'a AnalysisPlan, base: &'a Store, globals: Vec<Value>) -> Self {
        Self {
            program,
            plan,
            language: L::default(),
            library: L::library(),
            heap: Heap::new(base),
            globals,
            stack: Vec::new(),
            frames: Vec::new(),
            oracle: Oracle::default(),
            dice: None,
            is_rigged: false,
            draws: 0,
            fuel: MOST_STEPS,
            has_dealt: false,
            marks: Marks::default(),
            turn: None,
            asked: None,
            quiet_lap: None,
            quotient: None,
            wishes: FxHashMap::default(),
            could_defer: false,
            trace: None,
            seeds: Vec::new(),
            seeded_at: None,
            assumptions: BTreeSet::new(),
            raised_at: None,
            speculation: None,
            row_loops: Vec::new(),
            collecting: None,
            nesting: 0,
            effects: 0,
        }
    }

    /// Drops whatever was running, after a failure or before a state is loaded.
    pub fn abandon(&mut self) {
        self.stack.clear();
        self.frames.clear();
        self.language = L::default();
        self.row_loops.clear();
        self.asked = None;
        (self.collecting, self.turn, self.quiet_lap, self.quotient) = (None, None, None, None);
        (self.raised_at, self.speculation, self.nesting, self.fuel) = (None, None, 0, MOST_STEPS);
    }

    /// Runs to the next deal. It pauses instead at the first loop after a choice, or once the fuel is below `reserve`.
    pub fn run(&mut self, reserve: i64) -> Run<Suspension> {
        loop {
            L::sprint(self, 0);
            match self.advance(0)? {
                Flow::Deal => {
                    self.marks.is_fanned_out = false;
                    return Ok(Suspension::Deal(self.pop_symbol()?));
                }
                _ if self.turn.is_some() => {
                    self.marks.is_fanned_out = false;
                    return Ok(Suspension::Pause);
                }
                Flow::Lap if std::mem::take(&mut self.marks.is_fanned_out) => return Ok(Suspension::Rejoin),
                Flow::Lap if self.oracle.taken > 0 || self.fuel < reserve => return Ok(Suspension::Pause),
                Flow::Lap => self.quiet_lap = Some(self.fuel),
                _ if self.oracle.breadth > PAUSE_BREADTH => {
                    self.marks.is_fanned_out = true;
                    return Ok(Suspension::Pause);
                }
                _ => {}
            }
        }
    }

    /// Whether the running instruction is a game's, and its end is a moment at which the run could pause.
    fn can_pause(&self) -> bool {
        self.program.is_game && self.dice.is_none() && self.nesting == 0
    }

    fn pop_symbol(&mut self) -> Run<Value> {
        let value = self.pop();
        self.stack.push(Value::None);
        self.has_dealt = true;
        self.seeds.clear();
        if self.program.is_game {
            return Ok(value);
        }
        let value = self.look(value)?;
        match self.heap.object(value).map(|object| object.former_kind()) {
            Some(Kind::List) => self.name_of_list(value),
            _ => Ok(value),
        }
    }

    /// A list of symbols is dealt under one name that holds them all, in whatever order they came. Any other list stays.
    fn name_of_list(&mut self, list: Value) -> Run<Value> {
        let (list, mut names) = (self.known(list)?, Vec::new());
        for item in self.heap.items(list).to_vec() {
            let item = self.known(item)?;
            let Some(name) = L::symbol(self, item) else { return Ok(list) };
            names.push(format!("{}{LIST_MARK}", self.heap.text(name)));
        }
        self.charge(4 * names.len())?;
        names.sort_unstable();
        Ok(self.heap.string(&format!("{LIST_MARK}{}", names.concat())))
    }

    pub fn code(&self, frame: &Frame) -> &'a Code {
        self.program.code(frame.code)
    }

    /// The place in the user's code that is running, or that raised the exception in flight.
    pub fn site(&self) -> Site {
        let running = || {
            let frame = self.frames.iter().rev().find(|frame| !self.code(frame).is_library)?;
            Some(self.code(frame).sites[(frame.pc as usize).saturating_sub(1)])
        };
        self.raised_at.or_else(running).unwrap_or_default()
    }

    /// Where in the user's code a paused run will go on.
    pub fn site_ahead(&self) -> Site {
        let top = self.frames.last().filter(|top| !self.code(top).is_library);
        top.map_or_else(|| self.site(), |top| self.code(top).sites[top.pc as usize])
    }

    pub fn assume(&mut self, assumption: Trust) {
        self.assumptions.insert((assumption, self.site()));
    }

    /// An unknown that enters here.
    pub fn unknown_here(&self, cause: Cause, shape: Shape) -> Unknown {
        Unknown::new(cause, Origin(self.site().0), shape)
    }

    /// What the real runtime would compute here, and this interpreter doesn't. A deal that depends on it gets `complaint`.
    pub fn unmodelled(&mut self, complaint: &str, shape: Shape) -> Unknown {
        Unknown { name: self.heap.intern(complaint), ..self.unknown_here(Cause::Unmodelled, shape) }
    }

    pub fn is_in_user_code(&self) -> bool {
        self.frames.last().is_some_and(|frame| !self.code(frame).is_library)
    }

    #[inline]
    pub fn charge(&mut self, steps: usize) -> Run<()> {
        self.fuel = self.fuel.saturating_sub_unsigned(steps as u64);
        if self.fuel < 0 { Err(Stop::Exhausted.into()) } else { Ok(()) }
    }

    /// Allows a container or string of `size` to be built.
    pub fn allow_size(&mut self, size: usize) -> Run<()> {
        if size > MOST_ITEMS {
            return refuse(format!("this is past the limit of {MOST_ITEMS} items for a list or a string"));
        }
        self.charge(size)
    }

    #[inline]
    pub fn pop(&mut self) -> Value {
        self.stack.pop().unwrap_or_default()
    }

    /// Runs `work`, which may come back here, within a bound on Rust's own stack.
    pub fn nested<T>(&mut self, cost: usize, work: impl FnOnce(&mut Self) -> Run<T>) -> Run<T> {
        /// A level of data costs 1 and a nested run 4. At most about 600 kB of stack in all.
        const MOST_NESTING: usize = 160;
        if self.nesting + cost > MOST_NESTING {
            return refuse(
                "data or special methods are nested past the limit here\nlook for a list that contains itself",
            );
        }
        self.nesting += cost;
        let result = work(self);
        self.nesting -= cost;
        result
    }
}
