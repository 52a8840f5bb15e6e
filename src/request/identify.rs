//! `identify`.

use std::path::PathBuf;

use super::error::invalid;
use super::load::load_models;
use super::logs::{read_log, read_waits};
use super::{Answer, Job, LoadOptions, LogOptions, RequestError};
use crate::catalogue;
use crate::evidence::Settings;
use crate::evidence::identify::Identifier;
use crate::evidence::waits::{WAIT_NAMES, deal_waits, of_waits};
use crate::formats::log::Alphabet;
use crate::report::IdentifyPage;

/// Of the built-ins, those with more states than this are skipped unless they are named.
const MOST_STATES_UNNAMED: usize = 20_000;

/// These families deal, by default, just as a preset does.
const SAME_AS_A_PRESET: [&str; 2] = ["bag", "history"];

/// Models ranked by how likely each makes a log.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct IdentifyRequest {
    /// The log.
    pub path: PathBuf,
    /// How to read it.
    pub log: LogOptions,
    /// The models to rank. Without any, the built-ins.
    pub models: Vec<String>,
    /// How to load them.
    pub load: LoadOptions,
    /// How to judge the best of them.
    pub settings: Settings,
}

impl IdentifyRequest {
    /// Ranks the built-ins.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self { path: path.into(), ..Self::default() }
    }

    pub(super) fn run(&self, job: &Job) -> Result<Answer, RequestError> {
        let (load, layout) = self.log.apart(&self.load, &self.models, &[&self.path], job.files)?;
        let are_named = !self.models.is_empty();
        let (mut models, most_states) = if are_named {
            (load_models(&self.models, &load, job.files, job.limits)?, usize::MAX)
        } else {
            load.refuse_without_model()?;
            let presets = catalogue::entries().iter().filter(|entry| !SAME_AS_A_PRESET.contains(&entry.name));
            (presets.filter_map(|entry| catalogue::model(entry.name).ok()).collect(), MOST_STATES_UNNAMED)
        };
        if self.settings.target.is_some() && !self.log.waits {
            return invalid("‹target› says what ‹waits› were for; a log of deals is ranked as a whole");
        }
        let from_start = self.settings.from_start;
        if self.log.waits {
            let limits = &job.limits.with_states_at_most(most_states);
            let waiting =
                models.iter().map(|model| of_waits(model, self.settings.target.as_deref(), from_start, limits));
            models = waiting.filter(|model| are_named || model.is_ok()).collect::<Result<_, _>>()?;
        }
        let alphabet =
            if self.log.waits { Alphabet::of_names(WAIT_NAMES.map(String::from)) } else { Alphabet::of_all(&models) };
        let settings = self.log.settings(&self.settings, &alphabet)?;
        let mut identifier = Identifier::new(&models, alphabet.names(), &settings, most_states, job.limits)?;
        let assumed = if self.log.waits {
            let (games, notes) = read_waits(job.files, &self.path, &layout)?;
            games.iter().for_each(|waits| deal_waits(waits, &mut identifier));
            notes
        } else {
            read_log(job.files, &self.path, &layout, &alphabet, &mut identifier)?
                .in_order(&self.path, "the order that tells models apart")?
                .notes
        };
        let not_tried =
            if are_named { Vec::new() } else { identifier.fit_families(self.log.waits.then_some(from_start))? };
        let found = identifier.finish(!are_named)?;
        let unit = self.load.unit()?.or(found.best.as_ref().map(|check| check.unit.clone())).unwrap_or_default();
        Ok((IdentifyPage { found, assumed, are_named, not_tried, unit }.into(), None))
    }
}
