//! `check` of logs whose deals can hold several items.

use super::error::{first_given, invalid};
use super::logs::in_log;
use super::odds::curves;
use super::{Answer, CheckRequest, Job, RequestError};
use crate::evidence::{Checker, LogPlace, Settings};
use crate::formats::log::{HaulLines, LogLayout};
use crate::input::shown_path;
use crate::odds::{OddsError, Question};
use crate::randomiser::{Hauls, Model};
use crate::report::plot;

impl CheckRequest {
    pub(super) fn check_hauls(
        &self,
        model: &Model,
        hauls: &Hauls,
        layout: &LogLayout,
        job: &Job,
    ) -> Result<Answer, RequestError> {
        let spare = [
            ("‹group›", layout.group.is_some()),
            ("‹symbols›", layout.symbols.is_some()),
            ("‹reverse›", layout.is_reversed),
        ];
        let of_tables = layout.read.given().find(|mark| ["‹columns›", "‹where›", "‹sheet›"].contains(mark));
        if let Some(mark) = first_given(&spare).or(of_tables) {
            let cause = format!(
                "{mark} can't be used here: a deal of {} can hold several items, so its log has a line for each deal",
                model.name()
            );
            return invalid(cause);
        }
        let (mut lines, mut games) = (HaulLines::default(), Vec::new());
        for path in &self.logs {
            games.push(lines.read(job.files, path, model).map_err(|cause| in_log(path, cause))?);
        }
        let target = match model.target(self.settings.target.as_deref()) {
            Err(_) if self.settings.target.is_none() => vec![0],
            target => target.map_err(OddsError::from)?,
        };
        let named = model.naming_hauls(hauls, &target, &lines.hauls(), job.limits).map_err(OddsError::from)?;
        if named.model.about.target.is_empty() {
            return Err(RequestError::in_setting("‹target›", "no deal can hold it"));
        }
        let mut checker = Checker::new(&named.model, &Settings { target: None, ..self.settings.clone() }, job.limits)?;
        for game in &games {
            checker.deal(&Vec::from_iter(game.iter().map(|&line| named.seen[line])));
            checker.end_game();
        }
        let mut check = checker.finish()?;
        check.target = model.names(&target);
        check.notes.push("Each line of the log was read as one deal.".into());
        check.caveats.extend(
            named
                .left_out
                .map(|what| format!("The possible deals are too many to test one by one, so {what} were not checked.")),
        );
        if let Some(impossible) = &mut check.impossible {
            let paths = self.logs.iter().zip(&games).filter(|(_, game)| !game.is_empty());
            let file = paths.map(|(path, _)| shown_path(path)).nth(impossible.game as usize - 1);
            impossible.place = file.map(|file| LogPlace {
                file,
                line: Some(impossible.position_in_game),
                column: None,
                is_whole_game: true,
            });
        }
        let reach = check.gaps.max.unwrap_or(0) + 1;
        let curves = job.wants_plot.then(|| curves(&named.model, &Question::new(), reach, job.limits)).transpose()?;
        let plot = curves.map(|curves| plot::log(&check, &curves));
        Ok((check.into(), plot))
    }
}
