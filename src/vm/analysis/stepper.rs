//! One step from a state, along every path through its choices.

use super::explain::Script;
use super::graph::{Carry, Edge};
use crate::exact::Fraction;
use crate::randomiser::{Depth, Fault};
use crate::vm::Language;
use crate::vm::bytecode::Site;
use crate::vm::machine::{AnalysisPlan, Keep, MOST_STEPS, Machine, Suspension, Turn, Wish, bits};
use crate::vm::state::{Encoder, Image, Permutation, identity};
use crate::vm::values::{Origin, Ref, Run, Stop, Str, SymbolSpelling, Value};

/// After this many steps with no choice and no deal, a run is watched for a state that repeats.
const QUIET_STEPS: i64 = 200_000;

/// How long it is watched, in bytes of snapshots.
const WATCHED_BYTES: usize = 2_000_000;

/// A step with more paths than this is worth sharing.
const WIDE_CHOICE: usize = 8;

/// What a path costs beside its steps and its bytes.
const PATH_WORK: u64 = 100;

const SQUARED_BITS_PER_STEP: u64 = 1_000;

/// Why exploring must begin again.
#[derive(Clone, Copy, Debug)]
pub(super) enum Lesson {
    Keep(Origin, Keep),
    /// Keep only an outline of this, to begin with.
    Outline(Origin),
    /// Keep this number of a game's in the next way that there is.
    Count(Origin),
    Refine(Origin, Wish),
    Thaw(Ref),
    ThawGlobal(u32),
}

impl Lesson {
    pub fn of(stop: &Stop) -> Option<Self> {
        match *stop {
            Stop::Need(unknown) if unknown.cause.is_curable() => {
                Some(Self::Keep(unknown.derived(unknown.shape).origin, Keep::Needed))
            }
            Stop::MayRaise(unknown) => Some(Self::Keep(unknown.origin, Keep::Cautiously)),
            Stop::Thaw(object) => Some(Self::Thaw(object)),
            Stop::ThawGlobal(global) => Some(Self::ThawGlobal(global)),
            _ => None,
        }
    }
}

/// Where one path ends.
pub(super) enum PathEnd<'a> {
    /// The symbol's name, and the shuffle that veils it, if one does.
    Deal(&'a str, Option<Origin>, &'a [u8]),
    Pause(&'a [u8]),
    /// The fields of a game's result, and the edge for the one that is wanted.
    Return(Vec<String>, Edge),
    Fail(Fault),
}

pub(super) struct PathMeasures {
    /// See [`Encoder::magnitude`].
    pub magnitude: f64,
    /// How the anonymous symbols were renamed to write the snapshot.
    pub renaming: Permutation,
    /// Present in a game.
    pub carry: Option<Box<Carry>>,
}

pub(super) struct Stepper<'a, L: Language> {
    pub script: &'a Script<L>,
    pub image: &'a Image,
    pub machine: Machine<'a, L>,
    pub encoder: Encoder<'a>,
    /// Steps of the interpreter, with each byte of a snapshot as one.
    pub work: u64,
    /// Where a game has had a recursion folded.
    pub recursion: Option<Site>,
}

impl<'a, L: Language> Stepper<'a, L> {
    pub fn new(script: &'a Script<L>, image: &'a Image, plan: &'a AnalysisPlan) -> Self {
        Self {
            script,
            image,
            machine: image.machine(&script.program, plan),
            encoder: Encoder::new(image),
            work: 0,
            recursion: None,
        }
    }

    /// Gives `visit` each path's chance and end, and what is known of the state there.
    pub fn step(&mut self, state: &[u8], mut visit: impl FnMut(Fraction, PathEnd, PathMeasures)) -> Result<(), Lesson> {
        self.machine.oracle.restart();
        loop {
            self.image.load(&mut self.machine, state);
            let mut returned = None;
            let halt = match self.run(state) {
                Ok(Some(Suspension::Deal(result))) if self.script.program.is_game => self.returned(result).map(|end| {
                    returned = Some(end);
                    Some(Suspension::Pause)
                }),
                halt => halt,
            };
            self.work += PATH_WORK + MOST_STEPS.abs_diff(self.machine.fuel) + state.len() as u64;
            let end = match halt {
                Ok(Some(Suspension::Deal(value))) => self.name(value)?.map(Some),
                Ok(Some(Suspension::Pause | Suspension::Rejoin)) => Ok(None),
                Ok(None) => Err(Fault::Crash(
                    self.script
                        .program
                        .complaint(self.machine.site_ahead(), "this loop never ends, so the deal never returns"),
                )),
                Err(stop) => {
                    Err(Lesson::of(&stop).map_or_else(|| Ok(self.script.fault(&mut self.machine, *stop)), Err)?)
                }
            };
            let is_lost = matches!(end, Err(Fault::Inexact(_) | Fault::Refused(_))) && self.machine.oracle.is_overrun();
            let (chance, has_more) = self.machine.oracle.finish_path();
            // Reducing a fraction takes time by the square of its length.
            self.work += (bits(&chance) as u64).pow(2) / SQUARED_BITS_PER_STEP;
            let nowhere = || PathMeasures { magnitude: 0.0, renaming: identity(), carry: None };
            match end {
                Ok(_) if let Some(end) = returned => visit(chance, end, nowhere()),
                Ok(dealt) => {
                    // Generalising loads the machine anew, which drops the strings of this run.
                    let dealt = dealt.map(|(name, veil)| (self.machine.heap.detached(name), veil));
                    let renaming = self.encoder.encode_up_to_renaming(&mut self.machine);
                    let carry = self.script.program.is_game.then(|| self.carry().into());
                    let next = self.encoder.last();
                    let end =
                        dealt.as_ref().map_or(PathEnd::Pause(next), |(name, veil)| PathEnd::Deal(name, *veil, next));
                    visit(chance, end, PathMeasures { magnitude: self.encoder.magnitude, renaming, carry });
                }
                Err(fault) => visit(chance, PathEnd::Fail(fault), nowhere()),
            }
            if !has_more || is_lost {
                return Ok(());
            }
        }
    }

    fn returned(&mut self, result: Value) -> Run<PathEnd<'static>> {
        let machine = &mut self.machine;
        let (parts, others) = machine.fields_of(result)?;
        let edge = match parts.iter().find(|(name, _)| *name == machine.plan.field).map(|&(_, value)| value) {
            None => Edge::Return(others.into()),
            Some(value) => match machine.heap.as_sum(value).and_then(|_| machine.sum_of(value)) {
                Some(sum) if machine.ending_of(value).is_none() => Edge::Total(sum.into()),
                _ => Edge::Return(L::field_value(machine, value)?.into()),
            },
        };
        Ok(PathEnd::Return(parts.into_iter().map(|(name, _)| name).collect(), edge))
    }

    /// Of the path whose end has just been written.
    fn carry(&mut self) -> Carry {
        let depth = match self.machine.turn {
            Some(Turn::Recursion { is_first }) => {
                self.recursion.get_or_insert(self.machine.site_ahead());
                if is_first { Depth::First } else { Depth::Deeper }
            }
            _ if self.machine.is_folded() => Depth::Same,
            _ => Depth::Clear,
        };
        Carry {
            sums: std::mem::take(&mut self.encoder.carried),
            depth,
            turn: self.machine.turn,
            asks: self.machine.asked.take(),
        }
    }

    /// See [`Encoder::twins`].
    pub fn twins(&mut self, state: &[u8]) -> Permutation {
        self.image.load(&mut self.machine, state);
        self.encoder.twins(&mut self.machine, state)
    }

    fn name(&mut self, mut value: Value) -> Result<Result<(Str, Option<Origin>), Fault>, Lesson> {
        if let Some(alike) = self.machine.alike() {
            let name = L::symbol(&mut self.machine, value);
            let is_named =
                |&&place: &&usize| name.is_some() && L::symbol(&mut self.machine, alike.names[place]) == name;
            if let Some(&place) = alike.group.iter().find(is_named) {
                return Err(Lesson::Refine(Origin(0), Wish::Name(place)));
            }
            value = value
                .anonymous()
                .filter(|own| own.spelling == SymbolSpelling::Name)
                .map_or(value, |own| alike.names[own.place]);
        }
        let unknown = self.machine.unknown_in(value);
        match (L::symbol(&mut self.machine, value), unknown) {
            (Some(name), _) => Ok(Ok((name, unknown.map(|veiled| veiled.origin)))),
            (None, Some(lost)) if lost.cause.is_curable() => Err(Lesson::Keep(lost.origin, Keep::Needed)),
            _ => Ok(Err(self.script.not_a_symbol(&mut self.machine, value))),
        }
    }

    /// The deal that a run comes to with no further choice, which spares it a pause. Otherwise it stays where it is.
    fn deal_ahead(&mut self) -> Option<Suspension> {
        let (paused, machine) = (self.encoder.encode(&mut self.machine), &mut self.machine);
        let (breadth, fuel) = (std::mem::take(&mut machine.oracle.breadth), machine.fuel);
        machine.oracle.is_closed = true;
        let halt = machine.run(i64::MAX);
        (machine.oracle.is_closed, machine.oracle.breadth) = (false, breadth);
        let deal = halt.ok().filter(|halt| matches!(halt, Suspension::Deal(_)));
        if deal.is_none() {
            self.image.load(machine, paused);
            machine.fuel = fuel;
        }
        deal
    }

    /// A game that comes to a wide choice stops at the last loop before it, where it may meet others that would make the same.
    fn run_game(&mut self, state: &[u8]) -> Run<Suspension> {
        let halt = self.machine.run(MOST_STEPS - QUIET_STEPS)?;
        let oracle = &mut self.machine.oracle;
        let Some(fuel) = self.machine.quiet_lap.filter(|_| oracle.is_on_first_path() && oracle.breadth > WIDE_CHOICE)
        else {
            return Ok(halt);
        };
        oracle.restart();
        self.image.load(&mut self.machine, state);
        self.machine.run(fuel + 1)
    }

    /// `None` if the run is proved to go round for ever.
    fn run(&mut self, state: &[u8]) -> Run<Option<Suspension>> {
        // Loading another snapshot would lose a game's sums, and a game that goes round for ever is only a cycle.
        if self.script.program.is_game {
            return self.run_game(state).map(Some);
        }
        let halt = self.machine.run(MOST_STEPS - QUIET_STEPS)?;
        if matches!(halt, Suspension::Pause) && self.machine.marks.is_fanned_out {
            return Ok(Some(self.deal_ahead().unwrap_or(halt)));
        }
        if !matches!(halt, Suspension::Pause) || self.machine.oracle.taken > 0 {
            return Ok(Some(halt));
        }
        // Brent's method. Each lap starts from its snapshot, so that whatever the loop reads is seen to be needed.
        let (mut marker, mut watched, mut fuel) = (Vec::new(), 0, self.machine.fuel);
        for lap in 1u32.. {
            let state = self.encoder.encode(&mut self.machine).to_vec();
            if state == marker {
                return Ok(None);
            }
            self.image.load(&mut self.machine, &state);
            (self.machine.fuel, watched) = (fuel, watched + state.len());
            let halt = self.machine.run(if watched < WATCHED_BYTES { i64::MAX } else { i64::MIN })?;
            if !matches!(halt, Suspension::Pause) || self.machine.oracle.taken > 0 {
                return Ok(Some(halt));
            }
            fuel = self.machine.fuel;
            if lap.is_power_of_two() {
                marker = state;
            }
        }
        Ok(None)
    }
}
