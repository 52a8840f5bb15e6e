//! What each lesson changes in the plan.

use super::boot::Boot;
use super::explain::Script;
use super::stepper::Lesson;
use crate::Limits;
use crate::vm::bytecode::Site;
use crate::vm::machine::{AnalysisPlan, Counting, Keep, Outline, Wish};
use crate::vm::values::Origin;
use crate::vm::{Failure, Language};

/// Shifted counters that are compared with a greater number than this are outlined instead.
const HIGHEST_FLOOR: i64 = 1_000;

/// Ends a try at a remedy. No user sees it.
pub(super) fn in_vain() -> Failure {
    Failure::Refused("the remedy does not apply".into())
}

pub(super) fn learn(
    lesson: Lesson,
    script: &Script<impl Language>,
    plan: &mut AnalysisPlan,
    boot: &mut Boot,
    limits: &Limits,
) -> Result<(), Failure> {
    match lesson {
        Lesson::Outline(origin) => drop(plan.outlines.insert(origin, Outline::COARSEST)),
        Lesson::Count(counter) => count_otherwise(counter, plan),
        Lesson::Refine(origin, Wish::Further(more)) if let Some(counter) = counter_behind(origin, plan) => {
            plan.floor += plan.floor.max(more.into()) + 1;
            if plan.floor > HIGHEST_FLOOR {
                count_otherwise(counter, plan);
            }
        }
        Lesson::Keep(origin, _) if let Some(counter) = counter_behind(origin, plan) => count_otherwise(counter, plan),
        Lesson::Refine(_, Wish::Name(place)) => {
            let group = plan.alike.as_mut().map(|alike| &mut alike.group).filter(|group| group.contains(&place));
            group.ok_or_else(in_vain)?.retain(|&other| other != place);
        }
        Lesson::Refine(origin, wish) => {
            match plan.outline(origin).and_then(|outline| outline.refined(wish, limits.states)) {
                Some(finer) => drop(plan.outlines.insert(origin, finer)),
                None => return learn(Lesson::Keep(origin.whole(), Keep::Needed), script, plan, boot, limits),
            }
        }
        Lesson::Keep(origin, keep) => {
            // Nothing would bound an endless loop's counter.
            let is_endless = keep == Keep::Cautiously && script.program.long_loops.contains(&Site(origin.0));
            let keep = if is_endless { Keep::Waived } else { keep };
            if plan.kept.insert(origin, keep) == Some(keep) {
                return Err(Failure::Refused(format!("what `{}` depends on can't be worked out", script.entry)));
            }
            // An origin that is a site may have left its unknowns in the image.
            if (origin.0 as usize) < script.program.spans.len() {
                *boot = Boot::sealed(script, plan);
            }
        }
        Lesson::Thaw(changed) => boot.image.thaw_all(|_, object| object == changed),
        Lesson::ThawGlobal(global) => boot.image.thaw_global(global),
    }
    Ok(())
}

/// The game's counter that lacks what `origin` stands for.
fn counter_behind(origin: Origin, plan: &AnalysisPlan) -> Option<Origin> {
    let stands_for = |own: &Origin| [own.summed(), own.shifted(), own.shifted().whole()].contains(&origin);
    plan.counting.keys().copied().find(stands_for)
}

/// Goes on to the next way of keeping a game's counter.
fn count_otherwise(counter: Origin, plan: &mut AnalysisPlan) {
    match plan.counting.get(&counter) {
        None => drop(plan.counting.insert(counter, Counting::Blind)),
        Some(Counting::Blind) => drop(plan.counting.insert(counter, Counting::Shifted)),
        Some(Counting::Shifted) => {
            plan.counting.remove(&counter);
            plan.outlines.insert(counter, Outline::COARSEST);
            plan.floor = 0;
        }
    }
}
