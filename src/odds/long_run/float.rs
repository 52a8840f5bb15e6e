//! The commonest figures in floating point, for searches that try many models.

use crate::Limits;
use crate::chain::LongRun;
use crate::exact::Quantity;
use crate::odds::{Figure, HIT, MISS, Mass, OddsError, Part, Question, Wait};
use crate::randomiser::{Model, View, explore};

/// `None` where only the full answer has the figure.
pub(crate) fn approximately(
    model: &Model,
    question: &Question,
    figure: Figure,
    limits: &Limits,
) -> Result<Option<Quantity>, OddsError> {
    let is_plain_start = question.given.is_none() && question.pity.is_none() && question.spark.is_none();
    let is_first_wait = figure == Figure::Wait(1, Part::Mean) && is_plain_start;
    if !is_first_wait
        && !matches!(figure, Figure::Rate | Figure::Mean | Figure::After(_) | Figure::Window(_) | Figure::Start(_))
    {
        return Ok(None);
    }
    let model = &model.watching_named(question.target.as_deref(), limits)?;
    let view = View::hits(model.symbols().len(), &model.target(question.target.as_deref())?);
    let explored = explore(model, &view, &[model.rules.start()], limits)?.lumped();
    let (chain, start) = (&explored.chain, Mass::Exact(explored.starts[0].clone()));
    let no_hit = |start: &Mass, k: u64| Wait::for_kind(chain, start, HIT, limits)?.roughly_waiting(k, limits);
    match figure {
        Figure::Start(k) => return Ok(Some(no_hit(&start, k)?)),
        _ if is_first_wait => return Ok(Wait::for_kind(chain, &start, HIT, limits)?.float_mean(limits)?),
        _ => {}
    }
    let plain = chain.unlabelled();
    let long_run = LongRun::in_floats(&plain, limits)?;
    let [_] = long_run.closed[..] else { return Ok(None) };
    let stationary = Mass::Float(long_run.class(0));
    let hit = stationary.advance(chain, HIT);
    Ok(match figure {
        Figure::Rate => Some(hit.sum()),
        Figure::Mean => stationary.advance(chain, MISS).sum().over(&hit.sum()),
        Figure::After(k) => hit.normalised().map(|after| no_hit(&after, k)).transpose()?,
        Figure::Window(k) => Some(no_hit(&stationary, k)?),
        _ => None,
    })
}
