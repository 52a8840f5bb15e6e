//! The top level of the files. Each statement is tried, and one that can't be run leaves unknowns.

use rustc_hash::{FxHashMap, FxHashSet};

use super::explain::{Failures, Script, fault};
use crate::randomiser::Dice;
use crate::vm::bytecode::{CodeId, Op, Program, Site};
use crate::vm::machine::{
    AnalysisPlan, CallArgs, FrameRole, Machine, Omission, PATCHES_LIBRARY, REACHES_ANYTHING, Trace, Trust,
};
use crate::vm::state::{Encoder, Image, Snapshot};
use crate::vm::values::{Cause, Origin, Run, Stop, Value};
use crate::vm::{Failure, Language};

/// The most steps for one top-level statement, and for all of them over all tries.
const STATEMENT_STEPS: i64 = 5_000_000;
const TOP_LEVEL_STEPS: i64 = 100_000_000;

/// A top-level loop or call that deals and draws this often is a demonstration.
const DEMONSTRATION_DRAWS: u64 = 100;

/// What one run of the top level with dice shows.
#[derive(Default)]
pub(crate) struct Survey {
    pub omissions: FxHashMap<u32, Omission>,
    pub failures: Failures,

    /// The first statement that draws.
    pub first_draw: Option<u32>,
    /// Whether an omission was a guess, made before the entry was known.
    pub depends_on_entry: bool,
    steps: i64,
}

fn fresh<'a, L: Language>(program: &'a Program, plan: &'a AnalysisPlan) -> Machine<'a, L> {
    let globals = program.globals.iter().map(|global| global.initial).collect();
    let mut machine = Machine::new(program, plan, &program.constants, globals);
    machine.oracle.restart();
    machine
}

fn run_statement(machine: &mut Machine<impl Language>, index: u32) -> Run<()> {
    machine.abandon();
    machine.fuel = STATEMENT_STEPS;
    machine.complete(|machine| machine.begin_statement(index)).map(drop)
}

impl Survey {
    /// Gives the finished machine to `inspect`.
    pub fn of<L: Language, T, E: From<Failure>>(
        program: &Program,

        inspect: impl FnOnce(&mut Machine<L>, &Self) -> Result<T, E>,
    ) -> Result<(Self, T), E> {
        let mut survey = Self::default();
        // The game's author runs that block, so whatever it sets up for the dealer can't be taken as an import leaves it.
        for (index, block) in (0..).zip(&program.statements).filter(|(_, statement)| statement.is_main_block) {
            survey.depends_on_entry = true;
            if program.dealer.is_some() {
                let reason = "this block changes something that the dealer reads\nmove the set-up to the top level, or into a small file that imports the game and then does it";
                survey.failures.insert(block.site, program.complaint(block.site, reason));
                survey.omissions.insert(index, Omission::AfterSetUp);
            }
        }
        loop {
            let plan = AnalysisPlan { omissions: survey.omissions.clone(), ..AnalysisPlan::default() };
            let mut machine = fresh(program, &plan);
            machine.dice = Some(Dice::new(0));
            survey.first_draw = None;
            if (0..program.setup_length())
                .try_fold(true, |is_on, index| Ok::<_, Failure>(is_on && survey.take(&mut machine, index)?))?
            {
                let found = inspect(&mut machine, &survey)?;
                return Ok((survey, found));
            }
        }
    }

    /// Runs one statement. False if it had to be given up, and the top level must start again without it.
    fn take<L: Language>(&mut self, machine: &mut Machine<L>, index: u32) -> Result<bool, Failure> {
        let (program, draws) = (machine.program, machine.draws);
        let statement = &program.statements[index as usize];
        machine.trace = Some(Trace::default());
        let outcome = run_statement(machine, index);
        let trace = machine.trace.take().unwrap_or_default();
        self.steps += STATEMENT_STEPS - machine.fuel.max(0);
        if !trace.has_set_up && self.omissions.get(&index) == Some(&Omission::AfterSetUp) {
            self.omissions.insert(index, Omission::MainLoop);
            return Ok(false);
        }
        if self.steps > TOP_LEVEL_STEPS || outcome.is_err() && self.omissions.contains_key(&index) {
            let message =
                format!("the top level runs past the limit of {TOP_LEVEL_STEPS} steps\n{}", L::ADVICE.long_top_level);
            return Err(Failure::Refused(program.complaint(statement.site, &message)));
        }
        // Leaving the statement out is safe only if its text shows what it would have changed.
        if let Err(stop) = &outcome
            && let Stop::Refuse(message) = &**stop
            && (message == PATCHES_LIBRARY && machine.patches(statement.code).is_empty()
                || message.ends_with(REACHES_ANYTHING))
        {
            return Err(Failure::Refused(program.complaint(machine.site(), message)));
        }
        let omission = match &outcome {
            Ok(())
                if self.omissions.contains_key(&index)
                    || !is_demonstration::<L>(program, index, machine.draws - draws) =>
            {
                None
            }
            Ok(()) => self.has_dealt::<L>(program, &trace.entered, false).then_some(Omission::Demonstration),
            Err(stop) => {
                let waits = match **stop {
                    Stop::Need(unknown) => L::is_from_player(machine, unknown),
                    Stop::Exhausted => trace.has_met_player,
                    _ => false,
                };
                // One that waits for the player, and could never go on to deal, is only setting the game up.
                let reached = program.called_from([statement.code], None).into_iter().collect();
                let plays = self.has_dealt::<L>(program, &trace.entered, true)
                    || waits && self.has_dealt::<L>(program, &reached, true);
                Some(match (plays, &program.dealer) {
                    (true, Some(_)) => Omission::AfterSetUp,
                    (true, None) => Omission::MainLoop,
                    (false, _) => Omission::Spoil(Cause::Unfollowed),
                })
            }
        };
        let Some(omission) = omission else {
            self.first_draw = self.first_draw.or((machine.draws > draws).then_some(index));
            return Ok(true);
        };
        if let Err(stop) = outcome {
            self.depends_on_entry = true;
            self.failures.insert(statement.site, fault(machine, *stop, &self.failures).to_string());
        }
        self.omissions.insert(index, omission);
        Ok(false)
    }

    /// Whether these `codes` include the dealer; or, if that `is_enough`, a function that draws for it.
    fn has_dealt<L: Language>(&mut self, program: &Program, codes: &FxHashSet<CodeId>, is_enough: bool) -> bool {
        let mut entered =
            codes.iter().map(|&code| program.code(code)).filter(|code| !code.is_library && !code.name.starts_with('<'));
        let Some(dealer) = &program.dealer else {
            self.depends_on_entry |= entered.next().is_some();
            return is_enough;
        };
        if !is_enough {
            return entered.any(|code| code.name == *dealer);
        }
        let (helpers, drawing) =
            (program.called_from(program.dealers(), None), program.drawing_names(&[L::DRAWS, &[dealer]].concat()));
        codes.iter().any(|code| helpers.contains(code) && drawing.contains(&*program.code(*code).name))
    }
}

/// What is taken on trust in leaving out these statements.
pub(super) fn assumptions_of(program: &Program, plan: &AnalysisPlan) -> Vec<(Trust, Site)> {
    let assumption = |omission| match omission {
        Omission::Demonstration | Omission::MainLoop => Some(Trust::GameSkipped),
        Omission::AfterSetUp => Some(Trust::SetUp),
        Omission::Spoil(cause) => (cause == Cause::Unfollowed).then_some(Trust::StatementOmitted),
    };
    let omitted = plan.omissions.iter().map(|(&index, &omission)| (omission, &program.statements[index as usize]));
    let omitted = omitted
        .filter(|(omission, own)| !own.is_main_block || *omission == Omission::AfterSetUp)
        .map(|(omission, own)| (omission, own.site));
    omitted.filter_map(|(omission, site)| Some((assumption(omission)?, site))).collect()
}

/// Whether a statement prints, or draws a great deal without setting anything up.
fn is_demonstration<L: Language>(program: &Program, index: u32, draws: u64) -> bool {
    let code = program.code(program.statements[index as usize].code);
    let has = |test: &dyn Fn(Op) -> bool| code.ops.iter().any(|&op| test(op));
    let defines = has(&|op| matches!(op, Op::MakeFunction(inner) if !program.code(inner).name.starts_with('<')));
    let prints = has(
        &|op| matches!(op, Op::LoadGlobal(global) if program.constants.text(program.globals[global as usize].name) == L::PRINT),
    );
    let repeats = has(&|op| matches!(op, Op::Loop(_))) || !has(&|op| matches!(op, Op::StoreGlobal(_)));
    !code.is_library && !defines && (prints || repeats && draws >= DEMONSTRATION_DRAWS)
}

/// The image after the statements that every game runs alike, and the first statement left for the driver.
pub(super) struct Boot {
    pub image: Image,
    pub rest: u32,
    /// The objects before this one are the built-ins'.
    pub first_own: u32,
    pub assumptions: Vec<(Trust, Site)>,
}

impl Boot {
    /// A statement that makes a choice is postponed, until `plan` says that a deal needs it.
    pub fn sealed(script: &Script<impl Language>, plan: &mut AnalysisPlan) -> Self {
        let site = |index: u32| script.program.statements[index as usize].site;
        let is_needed = |plan: &AnalysisPlan, index| plan.keeps(Origin(site(index).0));
        let kept: Vec<u32> = plan
            .omissions
            .iter()
            .filter(|&(&index, &omission)| {
                matches!(omission, Omission::Spoil(Cause::Postponed) | Omission::Demonstration)
                    && is_needed(plan, index)
            })
            .map(|(&index, _)| index)
            .collect();
        plan.omissions.retain(|index, _| !kept.contains(index));
        plan.constant_globals.clear();
        let mut end = script.program.setup_length();
        loop {
            match Self::up_to(script, plan, end, None) {
                Ok(boot) => return boot,
                Err(index) if is_needed(plan, index) || plan.omissions.contains_key(&index) => end = index,
                Err(index) => drop(plan.omissions.insert(index, Omission::Spoil(Cause::Postponed))),
            }
        }
    }

    /// Runs the statements before `end`, or gives the first that stops or makes a choice.
    pub fn up_to<L: Language>(
        script: &Script<L>,
        plan: &AnalysisPlan,
        end: u32,
        dice: Option<Dice>,
    ) -> Result<Self, u32> {
        let (program, mut first_own) = (&script.program, 0);
        let mut machine = fresh::<L>(program, plan);
        machine.dice = dice;
        for index in 0..end {
            if run_statement(&mut machine, index).is_err() || machine.oracle.taken > 0 {
                return Err(index);
            }
            if program.spans[program.statements[index as usize].site.0 as usize].source == 0 {
                first_own = machine.heap.next_ref().0;
            }
        }
        Ok(Self {
            image: Image::of(&machine),
            rest: end,
            first_own,
            assumptions: machine.assumptions.into_iter().collect(),
        })
    }

    /// The state in which a new game begins.
    pub fn start<L: Language>(&self, script: &Script<L>, plan: &AnalysisPlan, encoder: &mut Encoder) -> Snapshot {
        let mut machine = self.image.machine::<L>(&script.program, plan);
        if machine.enter(script.driver, None, &CallArgs::default(), FrameRole::Call, Value::Unbound).is_ok() {
            // The driver begins with two instructions for each statement.
            machine.frames[0].pc = 2 * self.rest;
        }
        encoder.encode(&mut machine).into()
    }
}
