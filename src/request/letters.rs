//! The parts of `chain` that are formulas: a chain with letters, the distribution after n steps, and the working.

use super::error::invalid;
use super::{ChainRequest, Job, RequestError};
use crate::algebra::FunctionVector;
use crate::chain::{
    Analysis, ChainQuery, Lettered, MOST_STATES_IN_POWERS, MOST_STATES_SHOWN, NamedChain, Parametric, Working, summary,
};
use crate::exact::Spelt;
use crate::report::LettersReport;
use crate::{LimitError, Meter};

/// Each step can raise the degree of a formula, so a chain with letters is stepped no further.
const MOST_STEPS: u64 = 1_000;

impl ChainRequest {
    /// Everything in letters that the analysis has no place for, and the working if it is wanted.
    pub(super) fn in_letters(
        &self,
        named: &NamedChain,
        lettered: Option<&Lettered>,
        query: &ChainQuery,
        job: &Job,
    ) -> Result<(LettersReport, Option<Working>), RequestError> {
        self.refuse_misfits(named, lettered)?;
        let (size, meter) = (named.names().len(), &mut Meter::new(job.limits));
        let is_needed = self.steps_letter.is_some() || self.explain && size <= MOST_STATES_SHOWN;
        let numbers =
            (is_needed && lettered.is_none()).then(|| Lettered::of_numbers(Parametric::from_chain(named.chain())));
        let own = lettered.or(numbers.as_ref());
        let mut work = || -> Result<_, LimitError> {
            let mut report = LettersReport::default();
            if let Some(lettered) = lettered {
                report.notation = Some(lettered.notation.clone());
                report.within = lettered.within(query, &self.within, meter)?;
            }
            if let Some((step, own)) = self.steps_letter.as_ref().zip(own) {
                let mut starts = vec![FunctionVector::from_exact(&query.start)];
                starts.extend((0..size).filter(|_| query.from_all).map(|state| FunctionVector::unit(size, state)));
                report.spectrum = Some(own.spectrum(&starts, step, meter)?);
            }
            let working = match own.filter(|_| size <= MOST_STATES_SHOWN) {
                _ if !self.explain => None,
                Some(own) => Some(own.working(named.names(), query, report.spectrum.as_ref(), meter)?),
                None => Some(summary(size, &named.chain().closed_classes(), query)),
            };
            Ok((report, working))
        };
        work().map_err(|cause| self.too_long(cause))
    }

    pub(super) fn too_long(&self, cause: LimitError) -> RequestError {
        RequestError::Chain { chain: format!("{}, in letters,", self.source), cause, floats_may_help: false }
    }

    fn refuse_misfits(&self, named: &NamedChain, lettered: Option<&Lettered>) -> Result<(), RequestError> {
        let letters = lettered.map_or(&[][..], |own| &own.notation.names);
        let cause = match &self.steps_letter {
            _ if lettered.is_some() && (self.float || !self.sure.is_empty()) => {
                format!("‹float› and ‹sure› need numbers; give the letters values, as in ‹set={}=1/3›", letters[0])
            }
            _ if lettered.is_some()
                && !self.within.is_empty()
                && (self.to.is_none() || self.from.as_deref() == Some("all")) =>
            {
                "‹within› is about arriving from one start; say where with ‹to›".into()
            }
            _ if lettered.is_some() && self.within.iter().chain(&self.steps).any(|&steps| steps > MOST_STEPS) => {
                format!(
                    "a chain with letters is limited to {MOST_STEPS} steps; ‹steps=n› gives formulas for any number"
                )
            }
            None => return Ok(()),
            Some(step) if step.len() != 1 || !step.as_bytes()[0].is_ascii_alphabetic() || self.steps.is_some() => {
                "‹steps› takes a count or a single letter, such as n".into()
            }
            Some(step) if letters.contains(step) => {
                format!("{step} is one of the chain's letters; give ‹steps› another")
            }
            Some(_) if named.names().len() > MOST_STATES_IN_POWERS => {
                format!("‹steps› as a letter is limited to {MOST_STATES_IN_POWERS} states; give it a count")
            }
            Some(_) => return Ok(()),
        };
        invalid(cause)
    }
}

/// Puts the formulas in n where the distribution after a count of steps would be.
pub(super) fn add_distributions(analysis: &mut Analysis, letters: &LettersReport) {
    let Some(spectrum) = &letters.spectrum else { return };
    let Some(distributions) = &spectrum.distributions else {
        let (step, cause) = (&spectrum.step, "some eigenvalues are roots of a factor whose degree is above two");
        analysis.query.steps_letter = None;
        return analysis
            .notes
            .push(format!("there are no formulas in {step}, since {cause}; ‹steps› takes a count too"));
    };
    let outlooks = std::iter::once(&mut analysis.outlook).chain(analysis.outlooks.iter_mut().flatten());
    for (outlook, chances) in outlooks.zip(distributions) {
        outlook.after_steps = Some(chances.iter().map(|chance| Spelt::formula(chance.clone(), usize::MAX)).collect());
    }
}
