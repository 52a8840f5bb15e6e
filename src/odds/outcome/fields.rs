//! Finds a game's fields, and gives each to the solver or to the simulation.

use indexmap::{IndexMap, IndexSet};

use super::simulated::GameSample;
use super::{Field, GameOutcome, MOST_FIELDS, OutcomeQuestion, solved};
use crate::input::suggest;
use crate::odds::OddsError;
use crate::randomiser::{Game, Keeping, Trusted};
use crate::{Limits, Number};

/// A field that no result has, so that a game's chain for it keeps only what steers the game.
pub(super) const NO_FIELD: &str = "\0";

struct FieldSurvey<'a> {
    game: &'a Game,
    limits: &'a Limits,
    answer: GameOutcome,
    /// The fields that have been seen so far.
    names: IndexSet<String>,
    sample: Option<GameSample>,
    /// The fields that are simulated, by the reason.
    doubts: IndexMap<String, Vec<String>>,
    /// Once it has been looked into: why no field at all can be solved, if none can.
    hopeless: Option<Option<String>>,
}

/// Each field exactly if the `limits` allow, and else from a simulation of independent games.
pub(crate) fn outcome(game: &Game, question: &OutcomeQuestion, limits: &Limits) -> Result<GameOutcome, OddsError> {
    let answer = GameOutcome {
        game: game.name.clone(),
        ends: Number::from_fraction(&1u8.into()),
        fields: Vec::new(),
        games: None,
        assumptions: Vec::new(),
        notes: Vec::new(),
        confirmed: None,
        question: question.clone(),
    };
    let names = game.trials.played.iter().flat_map(|played| &played.fields).map(|(name, _)| name.clone()).collect();
    let mut survey = FieldSurvey { game, limits, answer, names, sample: None, doubts: IndexMap::new(), hopeless: None };
    let is_wanted =
        |name: &str| question.only.is_empty() || question.only.iter().any(|measure| measure.may_be_of(name));
    // A field may be too rare for the trial games, and any field's chain shows them all.
    if !survey.names.iter().any(|name| is_wanted(name)) {
        survey.field(NO_FIELD)?;
    }
    let (mut unfit, mut next) = (Vec::new(), 0);
    while let Some(name) = survey.names.get_index(next).cloned() {
        next += 1;
        if survey.names.len() > MOST_FIELDS {
            return Err(OddsError::Inapplicable(format!(
                "the results of {} have more than {MOST_FIELDS} different parts; return a count or a total",
                game.name
            )));
        }
        if is_wanted(&name) {
            match survey.field(&name)? {
                Some(field) => survey.answer.fields.push(field),
                None => unfit.push(name),
            }
        }
    }
    survey.finished(&unfit)
}

impl FieldSurvey<'_> {
    /// `None` if it has a value that can't be counted.
    fn field(&mut self, name: &str) -> Result<Option<Field>, OddsError> {
        let (field, doubt) = self.solved(name)?;
        let (Some(doubt), question) = (doubt, self.answer.question.clone()) else { return Ok(field) };
        if question.exact {
            return Err(OddsError::Inapplicable(format!("{} can't be solved exactly: {doubt}", self.game.name)));
        }
        self.trust(&self.game.trials.trusted);
        let sample = match &mut self.sample {
            Some(sample) => sample,
            none => none.insert(GameSample::of(self.game, &question, self.limits)?),
        };
        self.names.extend(sample.fields().cloned());
        if name == NO_FIELD {
            self.hopeless = Some(Some(doubt));
            return Ok(None);
        }
        self.answer.games = Some(sample.games);
        self.doubts.entry(doubt).or_default().push(format!("'{name}'"));
        Ok(sample.field(self.game, name, &question, field.and_then(|known| known.amounts), &mut self.answer.notes))
    }

    /// As much of the field as can be solved, and why the rest can't.
    fn solved(&mut self, name: &str) -> Result<(Option<Field>, Option<String>), OddsError> {
        let (game, question) = (self.game, &self.answer.question);
        let limits = &self.limits.for_answer(!question.exact);
        if self.hopeless.is_none() && !self.doubts.is_empty() && self.names.len() > 2 {
            let failure = game.rules.course(NO_FIELD, Keeping::Sums, limits).err();
            self.hopeless = Some(failure.and_then(|error| OddsError::from(error).out_of_reach()));
        }
        if let Some(Some(reason)) = &self.hopeless {
            return Ok((None, Some(reason.clone())));
        }
        let mut solved = match solved::field(game, name, question, limits) {
            Ok(solved) => solved,
            Err(error) => return Ok((None, Some(error.out_of_reach().ok_or(error)?))),
        };
        let doubt = solved.doubt(game);
        self.trust(&solved.trusted);
        self.names.extend(solved.fields);
        self.answer.ends = solved.ends;
        Ok((solved.field, doubt))
    }

    fn trust(&mut self, (assumptions, notes): &Trusted) {
        fn include<T: Clone + PartialEq>(list: &mut Vec<T>, more: &[T]) {
            list.extend(Vec::from_iter(more.iter().filter(|one| !list.contains(one)).cloned()));
        }
        include(&mut self.answer.assumptions, assumptions);
        include(&mut self.answer.notes, notes);
    }

    /// Refuses a question that the fields can't answer.
    fn finished(self, unfit: &[String]) -> Result<GameOutcome, OddsError> {
        let Self { mut answer, names, doubts, game: Game { rules, .. }, .. } = self;
        let refused = |cause: String| Err(OddsError::Inapplicable(cause));
        let (game, question) = (&answer.game, &answer.question);
        if let [Field { chances, is_complete: true, .. }] = &answer.fields[..]
            && let [only] = &chances[..]
            && only.value == rules.nothing()
            && answer.always_ends()
        {
            return refused(format!(
                "{game} returns nothing; name the function that plays one game, and have it return its result"
            ));
        }
        if question.only.is_empty() && !answer.never_ends() && answer.fields.is_empty() {
            return refused(format!(
                "{game} returns nothing that can be counted; return a number, a string or a truth value, or a tuple, list, dict or object of those"
            ));
        }
        for measure in &question.only {
            measure.check(&answer, &Vec::from_iter(&names)).map_err(OddsError::Inapplicable)?;
        }
        let asked = [
            ("‹at_least›", question.at_least.len()),
            ("‹at_most›", question.at_most.len()),
            ("‹sure›", question.sure.len()),
        ];
        if let Some((mark, _)) = asked.iter().find(|(_, count)| *count > 0)
            && answer.fields.iter().all(|field| field.amounts.is_none())
        {
            return refused(format!("{mark} is for a result that is always a number, and that of {game} is not"));
        }
        if !unfit.is_empty() && question.only.is_empty() {
            answer.notes.push(format!(
                "Left out, as not always a number, a string or a truth value: {}.",
                suggest::list(unfit)
            ));
        }
        let note = |(doubt, fields): (String, Vec<String>)| match &fields[..] {
            all if all.len() == answer.fields.len() + unfit.len() => format!("It is simulated because {doubt}."),
            [only] => format!("The field {only} is simulated because {doubt}."),
            _ => format!("The fields {} are simulated because {doubt}.", suggest::list(&fields)),
        };
        let notes = Vec::from_iter(doubts.into_iter().map(note));
        answer.notes.splice(..0, notes);
        Ok(answer)
    }
}
