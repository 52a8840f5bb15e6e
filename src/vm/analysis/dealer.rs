//! Plays the program with dice, as the real runtime would.

use std::collections::BTreeSet;

use super::boot::{Boot, Survey};
use super::explain::Script;
use super::explore::{MOST_SYMBOLS, too_many_symbols};
use super::stepper::Lesson;
use crate::randomiser::{Dice, Fault, Played};
use crate::vm::bytecode::{CodeId, Site};
use crate::vm::machine::{AnalysisPlan, MOST_STEPS, Machine, Omission, Suspension, Trust};
use crate::vm::state::{Encoder, Snapshot};
use crate::vm::values::{Cause, Stop, Str, Value};
use crate::vm::{Failure, Language};

/// A list or string this long is dropped, if no deal has been seen to depend on it.
const LONG_TALLY: usize = 2_048;

/// The same in a rehearsal, which is there to see what deals depend on.
const SHORT_TALLY: usize = 12;

/// The most bytes that a game's live objects may take in a snapshot.
const MOST_LIVE_BYTES: usize = 48 << 20;

/// A rehearsal is this many games of this many deals, or this many steps.
const REHEARSAL: (u64, usize, i64) = (16, 1_000, 30_000_000);

/// What new games are made from.
pub(super) struct Playbook {
    plan: AnalysisPlan,
    boot: Boot,
    start: Snapshot,
}

/// The work that some games took.
#[derive(Clone, Copy, Default)]
pub(super) struct Pace {
    games: i64,
    deals: i64,
    steps: i64,
    /// Up to and including each game's first deal.
    opening_steps: i64,
}

impl Pace {
    pub fn steps_per_deal(self) -> usize {
        match self.deals - self.games {
            ..=0 => self.steps_per_opening(),
            later => ((self.steps - self.opening_steps) / later) as usize,
        }
    }

    pub fn steps_per_opening(self) -> usize {
        (self.opening_steps / self.games.max(1)) as usize
    }

    pub fn add(&mut self, game: &Playthrough<impl Language>) {
        self.games += 1;
        self.deals += game.deals;
        self.steps += game.steps;
        self.opening_steps += game.opening_steps;
    }
}

#[derive(Default)]
pub(super) struct Rehearsal {
    /// The deals of the first game.
    first_game: Vec<String>,
    pub symbols: BTreeSet<String>,
    pub crash: Option<Fault>,
    pub pace: Pace,
    /// Whether any game made a draw that could change its deals.
    pub has_chance: bool,
}

impl Playbook {
    pub fn new(script: &Script<impl Language>, survey: &Survey, learnt: &AnalysisPlan) -> Self {
        let mut plan =
            AnalysisPlan { kept: learnt.kept.clone(), omissions: learnt.omissions.clone(), ..AnalysisPlan::default() };
        plan.omissions.retain(|_, omission| *omission != Omission::Spoil(Cause::Postponed));
        let restored = survey.omissions.keys().copied().filter(|index| !plan.omissions.contains_key(index));
        let first_draw = restored.chain(survey.first_draw).min();
        let (program, mut end) = (&script.program, first_draw.unwrap_or(script.program.setup_length()));
        let mut boot = loop {
            match Boot::up_to(script, &plan, end, Some(Dice::new(0))) {
                Ok(boot) => break boot,
                Err(index) => end = index,
            }
        };
        let first_own = boot.first_own;
        boot.image.thaw_all(|_, object| object.0 >= first_own);
        for (index, _) in (0..).zip(&program.globals).filter(|(_, global)| global.module > 0) {
            boot.image.thaw_global(index);
        }
        let mut encoder = Encoder::new(&boot.image);
        encoder.shortest_erased = usize::MAX;
        let start = boot.start(script, &plan, &mut encoder);
        Self { plan, boot, start }
    }

    pub fn new_game<'a, L: Language>(&'a self, script: &'a Script<L>) -> Playthrough<'a, L> {
        let mut machine = self.boot.image.machine(&script.program, &self.plan);
        self.boot.image.load(&mut machine, &self.start);
        let mut encoder = Encoder::new(&self.boot.image);
        encoder.shortest_erased = LONG_TALLY;
        Playthrough {
            script,
            table: self,
            machine,
            encoder,
            steps: 0,
            deals: 0,
            opening_steps: self.start.len() as i64 / 4,
            next_sweep: 0,
        }
    }

    /// A game that forgets nothing, however long its lists grow.
    pub fn new_plain_game<'a, L: Language>(&'a self, script: &'a Script<L>) -> Playthrough<'a, L> {
        let mut game = self.new_game(script);
        game.encoder.shortest_erased = usize::MAX;
        game
    }

    /// Plays some games, to learn which long lists matter, which symbols there are, and whether it crashes.
    pub fn rehearse(&mut self, script: &Script<impl Language>) -> Result<Rehearsal, Failure> {
        let mut found = Rehearsal::default();
        let mut game = 0;
        while game < REHEARSAL.0 && (game < 3 || found.pace.steps < REHEARSAL.2) {
            let is_rigged = game % 2 == 1;
            match self.play(script, game, is_rigged, &mut found) {
                Err(Mishap::Learnt(Lesson::Keep(origin, keep)))
                    if self.plan.kept.insert(origin, keep) != Some(keep) =>
                {
                    continue;
                }
                Err(Mishap::Fault(Fault::Refused(message))) if !is_rigged => return Err(Failure::Refused(message)),
                Err(Mishap::Fault(crash)) if !is_rigged => found.crash = Some(crash),
                _ => {}
            }
            if found.symbols.len() > MOST_SYMBOLS / 4 {
                return Err(too_many_symbols());
            }
            game += 1;
        }
        Ok(found)
    }

    fn play(
        &self,
        script: &Script<impl Language>,
        seed: u64,
        is_rigged: bool,
        found: &mut Rehearsal,
    ) -> Result<(), Mishap> {
        let (mut game, mut dice, mut dealt) = (self.new_game(script), Dice::new(seed), Vec::new());
        (game.machine.is_rigged, game.encoder.shortest_erased) =
            (is_rigged, if seed == 0 { SHORT_TALLY } else { LONG_TALLY });
        while dealt.len() < REHEARSAL.1 && game.steps <= REHEARSAL.2 / REHEARSAL.0 as i64 {
            let name = game.deal(&mut dice)?;
            dealt.push(game.text(name).to_owned());
            if !found.symbols.contains(game.text(name)) {
                found.symbols.insert(game.text(name).into());
            }
            if seed == 0 && dealt.len() % 32 == 0 {
                game.next_sweep = 0;
            }
        }
        if !is_rigged {
            found.pace.add(&game);
        }
        // A game that only decorates with `random` deals the same whatever the dice, but so may one whose prize is rare.
        let is_lively = dealt.windows(2).filter(|pair| pair[0] != pair[1]).count() >= 100;
        found.has_chance |=
            game.machine.draws > 0 && !is_lively || dealt.iter().zip(&found.first_game).any(|(a, b)| a != b);
        if seed == 0 {
            found.first_game = dealt;
        }
        Ok(())
    }
}

pub(super) enum Mishap {
    Learnt(Lesson),
    Fault(Fault),
}

pub(super) struct Playthrough<'a, L: Language> {
    script: &'a Script<L>,
    table: &'a Playbook,
    machine: Machine<'a, L>,
    encoder: Encoder<'a>,
    pub steps: i64,
    deals: i64,
    opening_steps: i64,
    /// Garbage grows no faster than steps are taken, so it is swept by the count of steps.
    next_sweep: i64,
}

impl<L: Language> Playthrough<'_, L> {
    /// A number that stands for this name throughout the game, if there is one.
    pub fn lasting(&self, name: Str) -> Option<usize> {
        self.machine.heap.is_shared(name).then_some(name.0 as usize)
    }

    pub fn text(&self, name: Str) -> &str {
        self.machine.heap.text(name)
    }

    /// The symbol's name, which is good until the next deal.
    pub fn deal(&mut self, dice: &mut Dice) -> Result<Str, Mishap> {
        if self.steps > self.next_sweep {
            self.sweep()?;
        }
        (self.machine.fuel, self.machine.dice) = (MOST_STEPS, Some(dice.clone()));
        let halt = self.machine.run(i64::MIN);
        self.steps += MOST_STEPS - self.machine.fuel;
        if self.deals == 0 {
            self.steps += self.opening_steps;
            self.opening_steps = self.steps;
        }
        self.deals += 1;
        if let Some(rolled) = &self.machine.dice {
            dice.clone_from(rolled);
        }
        let stop = match halt {
            Ok(Suspension::Deal(Value::Unknown(dropped))) => Stop::Need(dropped),
            Ok(Suspension::Deal(value)) => {
                return L::symbol(&mut self.machine, value)
                    .ok_or_else(|| Mishap::Fault(self.script.not_a_symbol(&mut self.machine, value)));
            }
            Ok(Suspension::Pause | Suspension::Rejoin) => Stop::Exhausted,
            Err(stop) => *stop,
        };
        match Lesson::of(&stop) {
            Some(lesson) if self.encoder.shortest_erased == SHORT_TALLY => Err(Mishap::Learnt(lesson)),
            _ => Err(Mishap::Fault(self.script.fault(&mut self.machine, stop))),
        }
    }

    /// Plays a whole game from its start, in at most so many `steps`.
    pub fn play(&mut self, dice: &mut Dice, steps: i64) -> Result<Played, Fault> {
        let machine = &mut self.machine;
        self.table.boot.image.load(machine, &self.table.start);
        (machine.fuel, machine.dice) = (steps, Some(dice.clone()));
        let played = machine.run(i64::MIN).and_then(|halt| match halt {
            Suspension::Deal(result) => machine.played(result),
            _ => Err(Stop::Exhausted.into()),
        });
        self.steps += steps - machine.fuel + self.table.start.len() as i64 / 4;
        if let Some(rolled) = &machine.dice {
            dice.clone_from(rolled);
        }
        let fuel = machine.fuel;
        played.map_err(|stop| {
            let fault = self.script.fault(&mut self.machine, *stop);
            self.machine.fuel = fuel;
            fault
        })
    }

    /// How the result of one of the player's options reads.
    pub fn shown_result(&mut self, option: CodeId) -> Result<String, Fault> {
        self.machine.dice = Some(Dice::new(0));
        self.machine.shown_option(option).map_err(|stop| self.script.fault(&mut self.machine, *stop))
    }

    /// Whether the last game ran out of steps.
    pub fn is_exhausted(&self) -> bool {
        self.machine.fuel < 0
    }

    pub fn assumptions(&self) -> BTreeSet<(Trust, Site)> {
        self.machine.assumptions.iter().chain(&self.table.boot.assumptions).copied().collect()
    }

    /// A snapshot holds only what is live, so loading one collects the garbage.
    fn sweep(&mut self) -> Result<(), Mishap> {
        let live = self.encoder.encode(&mut self.machine);
        if live.len() > MOST_LIVE_BYTES {
            let message = format!(
                "the game's objects pass the limit of {} MiB\nkeep only the history that is needed",
                MOST_LIVE_BYTES >> 20
            );
            return Err(Mishap::Fault(self.script.fault(&mut self.machine, Stop::Refuse(message))));
        }
        self.table.boot.image.load(&mut self.machine, live);
        self.next_sweep = self.steps + 50_000 + 24 * live.len() as i64;
        Ok(())
    }
}
