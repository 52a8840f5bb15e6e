//! Puts stops and assumptions into words, each at its line.

use std::collections::BTreeSet;
use std::marker::PhantomData;

use rustc_hash::FxHashMap;

use crate::input::suggest;
use crate::randomiser::{Assumption, Fault};
use crate::vm::Language;
use crate::vm::bytecode::{CodeId, Program, Site};
use crate::vm::machine::{MOST_STEPS, Machine, Trust};
use crate::vm::values::{Cause, Stop, Unknown, Value};

/// The name of the driver's source, which no message shows.
pub(crate) const DRIVER: &str = "<entry>";

/// A program with the driver that deals from its entry.
pub(crate) struct Script<L> {
    pub program: Program,
    pub driver: CodeId,
    pub entry: String,
    /// Whether its deals are watched, and not returned.
    pub is_watched: bool,
    pub language: PhantomData<fn() -> L>,
    pub failures: Failures,
}

/// Why each top-level statement that was not run was not, by its site.
pub(crate) type Failures = FxHashMap<Site, String>;

impl<L: Language> Script<L> {
    pub fn fault(&self, machine: &mut Machine<L>, stop: Stop) -> Fault {
        let is_in_driver = self.program.sources[self.program.spans[machine.site().0 as usize].source].name == DRIVER;
        match stop {
            _ if is_in_driver && L::is_past_the_end(machine, &stop) => Fault::Crash(format!(
                "{}: `{}` runs out, and deals no more",
                class_and_message(machine, stop).0,
                self.entry
            )),
            Stop::Raise(_) | Stop::Error(..) if is_in_driver => Fault::Refused(format!(
                "the entry `{}` raises {}\nhelp: write it as it would be called, such as {}",
                self.entry,
                exception_text(machine, stop),
                if self.program.is_game { L::ADVICE.game } else { L::ADVICE.entry }
            )),
            _ => fault(machine, stop, &self.failures),
        }
    }

    /// The complaint about a dealt value that has no name.
    pub fn not_a_symbol(&self, machine: &mut Machine<L>, value: Value) -> Fault {
        if let Some(unknown) = machine.unknown_in(value).filter(|_| machine.heap.kind(value).is_none()) {
            return self.fault(machine, Stop::Need(unknown));
        }
        Fault::Refused(L::not_a_symbol(machine, value, &self.entry, self.is_watched))
    }

    /// Each assumption at its place, and the same as notes, one for each kind.
    pub fn assumptions(&self, assumptions: &BTreeSet<(Trust, Site)>, is_exact: bool) -> (Vec<Assumption>, Vec<String>) {
        let assumptions: Vec<_> =
            assumptions.iter().filter(|(kind, _)| is_exact || *kind != Trust::RoundedChance).collect();
        let note = |group: &[&(Trust, Site)]| {
            let mut places: Vec<String> = group.iter().map(|(_, site)| self.program.place(*site)).collect();
            places.dedup();
            let places = suggest::list(&places);
            match group[0].0 {
                Trust::NoError => {
                    format!("Assumes no exception at {places}, which works on data that no deal depends on.")
                }
                Trust::CallSucceeds => {
                    format!("Assumes that the call into an unread module at {places} raises nothing.")
                }
                Trust::RoundedChance => {
                    format!("The chance at {places} is not a fraction, so it is taken at its nearest double.")
                }
                Trust::ImportSucceeds => format!("Assumes that the import at {places} succeeds."),
                Trust::NoCallback => {
                    format!("Assumes that unread code never calls back what it is given at {places}.")
                }
                Trust::GameSkipped => {
                    format!("The top-level statement at {places} plays the game, and is not run.")
                }
                Trust::SetUp => {
                    format!(
                        "What the statement at {places} does before its first deal is taken as the start of a game."
                    )
                }
                Trust::StatementOmitted if self.program.is_game => {
                    format!("The top-level statement at {places} is not run, and the result doesn't depend on it.")
                }
                Trust::StatementOmitted => format!(
                    "The top-level statement at {places} can't be run. Whatever it could change is unknown, and no deal depends on that."
                ),
                Trust::Data(file) => match self.program.data.describe(file).unwrap_or_default() {
                    (name, true) => format!("Reads {name} at {places}, and assumes that it doesn't change."),
                    (name, false) => format!("Finds no {name} at {places}, and assumes that there is none."),
                },
                Trust::Endless => format!("The long loop at {places} is taken to be endless."),
                Trust::RunAgain => format!("The script ends at {places}, and is taken to be run again and again."),
                Trust::Engine => format!(
                    "The comparator at {places} is random, so the order depends on the engine. This is V8's, as in Chrome and Node."
                ),
                Trust::FileUnread => {
                    format!("Assumes that the file named at {places}, which is not read, changes nothing.")
                }
                Trust::SeedIgnored => format!("The seed at {places} is ignored: the odds are over all seeds."),
            }
        };
        let mut listed: Vec<Assumption> =
            assumptions.iter().map(|one| Assumption { place: self.program.place(one.1), text: note(&[one]) }).collect();
        listed.dedup();
        (listed, assumptions.chunk_by(|a, b| a.0 == b.0).map(note).collect())
    }
}

pub(crate) fn fault(machine: &mut Machine<impl Language>, stop: Stop, failures: &Failures) -> Fault {
    let (program, site) = (machine.program, machine.site());
    match stop {
        Stop::Raise(_) | Stop::Error(..) => Fault::Crash(program.complaint(site, &exception_text(machine, stop))),
        Stop::Need(unknown) | Stop::MayRaise(unknown) => dependence(machine, unknown, failures),
        Stop::Inexact(reason) => Fault::Inexact(format!("at {}, {reason}", program.place(site))),
        Stop::Refuse(message) => Fault::Refused(program.complaint(site, &message)),
        Stop::Thaw(_) | Stop::ThawGlobal(_) => {
            Fault::Refused(program.complaint(site, "changing a built-in is not supported"))
        }
        Stop::Exhausted if program.is_game => {
            let message = format!(
                "a game runs past the limit of {MOST_STEPS} steps here, so it may never end, or have no mean\n\
                 bound this loop, or name the function that plays just one game"
            );
            Fault::Refused(program.complaint(site, &message))
        }
        Stop::Exhausted => {
            let message = format!(
                "this runs past the limit of {MOST_STEPS} steps without dealing\nlook for a loop that never ends"
            );
            Fault::Refused(program.complaint(site, &message))
        }
    }
}

fn class_and_message<L: Language>(machine: &mut Machine<L>, stop: Stop) -> (String, String) {
    machine.abandon();
    match stop {
        Stop::Error(class, message) => (class.to_owned(), message),
        Stop::Raise(exception) => L::class_and_message(machine, exception),
        _ => Default::default(),
    }
}

fn exception_text(machine: &mut Machine<impl Language>, stop: Stop) -> String {
    let (class, message) = class_and_message(machine, stop);
    let message: String = message.lines().next().unwrap_or_default().chars().take(200).collect();
    if message.is_empty() { class } else { format!("{class}: {message}") }
}

fn dependence<L: Language>(machine: &Machine<L>, unknown: Unknown, failures: &Failures) -> Fault {
    let (program, site, name) = (machine.program, Site(unknown.origin.0), machine.heap.text(unknown.name));
    let refusal = |message: &str| Fault::Refused(program.complaint(site, message));
    match unknown.cause {
        Cause::Continuous => Fault::Inexact(format!("at {}, a random number has too many possible values to list", program.place(site))),
        Cause::Import | Cause::Foreign => refusal(&format!(
            "the deal depends on `{name}`, which is outside what can be followed\n\
             use a constant or `random` here, or name a function that doesn't need it"
        )),
        Cause::Lent => refusal(&format!("`{name}` is not read, and may change what it is given here, which the deal depends on\ngive it a copy")),
        Cause::SetOrder => refusal(&format!("the deal depends on the order of a set, which is neither fixed nor random\n{}", L::ADVICE.set_order)),
        Cause::Unfollowed => {
            let reason = failures.get(&site).map_or("", String::as_str);
            Fault::Refused(format!("{reason}\nnote: so the statement at {} is not run, and the deal depends on it", program.place(site)))
        }
        Cause::Unmodelled => refusal(name),
        Cause::Forgotten | Cause::Postponed | Cause::Patterned | Cause::Anonymous | Cause::Ending => Fault::Refused(program.complaint(
            machine.site(),
            "this reads a long list or string that was dropped because no deal had depended on it\nkeep only the part that is needed",
        )),
    }
}

/// Numbers by size, then names as the source first mentions them.
pub(super) fn natural_order(script: &Script<impl Language>, symbols: &BTreeSet<String>) -> Vec<String> {
    let sources = script.program.sources.iter().filter(|source| !source.is_own());
    let text: String = sources.map(|source| source.text.as_str()).collect();
    let mention =
        |symbol: &str| ['"', '\''].iter().filter_map(|quote| text.find(&format!("{quote}{symbol}{quote}"))).min();
    let mut ordered: Vec<String> = symbols.iter().cloned().collect();
    let is_few = ordered.len() <= 200;
    ordered.sort_by_cached_key(|symbol| (symbol.parse::<i64>().map_err(drop), is_few.then(|| mention(symbol))));
    ordered
}
