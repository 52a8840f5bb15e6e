//! `odds`, and the curves that plots of droughts are drawn from.

use super::error::{invalid, parsed};
use super::load::ModelOrigin;
use super::{Answer, Job, LoadOptions, RequestError, load_model};
use crate::Limits;
use crate::exact::Method;
use crate::odds::{Odds, OddsError, Question, Time, odds, working};
use crate::randomiser::{Model, Renaming, Unit};
use crate::report::Output;
use crate::report::plot::{self, Plot};

/// The most drought lengths on a curve.
const POINTS: u64 = 80;

/// Drought odds, waits and closed forms for a randomiser.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct OddsRequest {
    /// The model's name, as [`load_model`] takes it.
    pub model: String,
    /// How to load it.
    pub load: LoadOptions,
    /// What to ask of it.
    pub question: Question,
    /// Shows the working too.
    pub explain: bool,
    /// New names for the model's symbols: `IOTSZJL` for its numbers, or pairs like `long=I`.
    pub symbols: Option<String>,
    /// Also runs a dealer under the real runtime, with the user's own rights, and checks its deals.
    pub confirm: bool,
}

impl OddsRequest {
    /// The long-run figures for the model's own target.
    pub fn new(model: impl Into<String>) -> Self {
        Self { model: model.into(), ..Self::default() }
    }

    pub(super) fn run(&self, job: &Job) -> Result<Answer, RequestError> {
        // The states of code are too slow to list as far as floats could solve them.
        let is_code = ModelOrigin::of(&self.model, job.files) == ModelOrigin::Code;
        let loaded =
            load_model(&self.model, &self.load, job.files, &job.limits.to_load(!self.question.exact && !is_code))?;
        if self.confirm
            && let Some(refusal) = &loaded.about.no_symbols
        {
            return Err(RequestError::in_setting("‹confirm›", refusal));
        }
        if self.confirm && !is_code {
            return invalid(format!("‹confirm› is for code, and {} is not that", self.model));
        }
        let mut model = loaded.clone();
        if let Some(renaming) = parsed("‹symbols›", &self.symbols)?.pop() {
            rename(std::slice::from_mut(&mut model), &renaming)?;
        }
        let is_only_read = job.output == Output::Text && self.question.counts_from_now() && !self.explain;
        let limits = if is_only_read && !self.question.exact { &job.limits.for_reading() } else { job.limits };
        let is_brief = job.output.is_table() && !self.explain || is_only_read;
        let answer =
            odds(&model, &Question { is_brief, wants_shape: job.wants_plot, ..self.question.clone() }, limits)?;
        #[cfg(feature = "vm")]
        let answer = if self.confirm {
            let game = self.question.game.filter(|_| self.question.given.is_none() && self.question.pity.is_none());
            let (agrees, note) = super::confirm::confirm(&loaded, &self.model, &self.load, game, job)?;
            Odds { confirmed: Some(agrees), notes: [vec![note], answer.notes].concat(), ..answer }
        } else {
            answer
        };
        let plot = job.wants_plot.then(|| asked_plot(&[(&model, &answer)], job.limits)).transpose()?;
        let working = self.explain.then(|| working(&model, &self.question, &answer, job.limits)).transpose()?;
        Ok((job.explained(answer.into(), working), plot))
    }
}

/// What was asked of each model: its total, or else its times, or else its droughts.
pub(super) fn asked_plot(answers: &[(&Model, &Odds)], limits: &Limits) -> Result<Plot, OddsError> {
    let Some((_, first)) = answers.first() else { return drought_plot(answers, limits) };
    let question = &first.context.question;
    let unit = Unit::shared(answers.iter().map(|(model, _)| model.unit()));
    let title = answers.iter().map(|(model, _)| model.name()).collect::<Vec<_>>().join(", ");
    let totals = answers.iter().filter_map(|(model, answer)| {
        let name = if answers.len() > 1 { model.name() } else { "" };
        Some((name.to_owned(), &answer.value.as_ref()?.game.as_ref()?.shape[..]))
    });
    if let (totals @ [_, ..], Some(game)) = (&totals.collect::<Vec<_>>()[..], question.game) {
        let label =
            if answers.iter().any(|(_, answer)| answer.method == Method::Simulated) { " (simulated)" } else { "" };
        return Ok(plot::totals(&format!("{title}{label}"), &format!("total in {}", unit.count(game)), totals));
    }
    let asked = answers.iter().flat_map(|(_, answer)| answer.asked_times()).map(|(_, time)| time);
    if asked.clone().next().is_none() {
        return drought_plot(answers, limits);
    }
    let within = deals_to_plot(asked, limits);
    let question = Question {
        within,
        game: None,
        at_least: Vec::new(),
        exact: false,
        is_brief: true,
        is_for_plot: true,
        rates: false,
        by: None,
        ..question.clone()
    };
    let curves = answers.iter().map(|(model, _)| odds(model, &question, limits)).collect::<Result<Vec<_>, _>>()?;
    let mut times = Vec::new();
    for answer in &curves {
        let model = if curves.len() > 1 { format!("{}: ", answer.model) } else { String::new() };
        times.extend(answer.asked_times().into_iter().map(|(name, time)| (format!("{model}{name}"), time)));
    }
    Ok(plot::done_by(&title, &unit.many, &times))
}

/// Evenly spaced deals from 0 to a little past the farthest of the times' quantiles and deadlines.
pub(super) fn deals_to_plot<'a>(times: impl IntoIterator<Item = &'a Time>, limits: &Limits) -> Vec<u64> {
    let reach = |time: &Time| {
        let quantiles = [time.p50, time.p90, time.p99].into_iter().filter_map(|count| count.value());
        quantiles.chain(time.chances.iter().map(|(deals, _)| *deals)).max()
    };
    let reach = times.into_iter().filter_map(reach).max().unwrap_or(100).min(limits.k / 2) * 11 / 10 + 1;
    let stride = reach.div_ceil(2 * POINTS);
    (0..=reach.div_ceil(stride)).map(|step| step * stride).collect()
}

/// Each model's droughts, out to a little past the longest 99th percentile among them.
fn drought_plot(answers: &[(&Model, &Odds)], limits: &Limits) -> Result<Plot, OddsError> {
    let reach = |answer: &Odds| {
        let gap = answer.gap.as_ref()?;
        let far = gap.p99.value()? * 3 / 2 + 2;
        Some(gap.max.value().map_or(far, |max| far.min(max + 1)))
    };
    let reach = answers.iter().filter_map(|(_, answer)| reach(answer)).max().unwrap_or(20).min(limits.k / 2);
    let curves = answers.iter().map(|(model, answer)| curves(model, &answer.context.question, reach, limits));
    Ok(plot::droughts(&curves.collect::<Result<Vec<_>, _>>()?))
}

/// The droughts of `base`'s target at evenly spaced k from 0 to `reach`.
pub(super) fn curves(model: &Model, base: &Question, reach: u64, limits: &Limits) -> Result<Odds, OddsError> {
    let stride = reach.div_ceil(POINTS).max(1);
    let Question { target, seed, simulated_deals, .. } = base.clone();
    let question = Question { target, seed, simulated_deals, is_brief: true, ..Question::new() };
    odds(model, &question.droughts((0..=reach.div_ceil(stride)).map(|step| step * stride)), limits)
}

pub(super) fn rename(models: &mut [Model], renaming: &Renaming) -> Result<(), RequestError> {
    if let Renaming::Paired(pairs) = renaming
        && let Some((old, _)) = pairs.iter().find(|(old, _)| models.iter().all(|model| model.symbol(old).is_err()))
    {
        return invalid(format!("‹symbols› renames '{old}', which is not dealt"));
    }
    let mut has_changed = false;
    for model in models {
        if let Some(renamed) = renaming.applied_to(model).map_err(RequestError::Invalid)? {
            (*model, has_changed) = (renamed, true);
        }
    }
    let cause = "‹symbols› renames nothing: a list is for a model that deals numbers, and pairs are written old=new";
    if has_changed { Ok(()) } else { invalid(cause) }
}
