//! Streams games through a model and gives the verdict.

use super::following::Following;
use super::merging::Merging;
use super::observed::Observed;
use super::relatives;
use super::short_games::{GameLengths, ShortGames};
use super::standard_error::{Average, StandardErrors};
use super::verdict::{LONGEST_CALIBRATED, TestResult, by_simulation, calibrated};
use super::{Check, Comparison, DroughtCheck, EvidenceError, Impossible, Verdict};
use crate::Limits;
use crate::exact::Method;
use crate::formats::log::Games;
use crate::odds::{HIT, Odds, OddsError, Question, odds};
use crate::randomiser::{Model, Symbol, SymbolError, View};

/// With fewer deals or gaps than these, a log is called short.
const FEW_DEALS: u64 = 200;
const FEW_GAPS: u64 = 20;

/// If games average fewer deals than this, fitting their first states explains almost any log, and the user is warned.
const SHORT_GAME: u64 = 3;

const MOST_OPENINGS_FOLLOWED: u64 = 20;

/// With this many deals at once, their gaps are counted on another core.
const WORTH_A_THREAD: usize = 10_000;

/// How a log is to be checked.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Settings {
    /// The chance of rejecting a true log. The default is 0.01.
    pub alpha: f64,
    /// Whether each game's log begins at its first deal. By default it may begin anywhere.
    pub from_start: bool,
    /// The target of the figures that are shown. The verdict covers every symbol regardless.
    pub target: Option<String>,
    /// The drought lengths that are shown.
    pub droughts: Vec<u64>,
    /// Sets of symbols, by name, that the log doesn't tell apart.
    pub(crate) alike: Vec<Vec<String>>,
}

impl Default for Settings {
    fn default() -> Self {
        Self { alpha: 0.01, from_start: false, target: None, droughts: Vec::new(), alike: Vec::new() }
    }
}

impl Settings {
    /// The target, which is the first symbol if the model has none of its own, and a question about it.
    pub(super) fn question(&self, model: &Model) -> Result<(Vec<Symbol>, Question), EvidenceError> {
        if !(self.alpha > 0.0 && self.alpha < 1.0) {
            return Err(EvidenceError::Invalid(format!("‹alpha› is {}, but it must be between 0 and 1", self.alpha)));
        }
        let question = Question {
            is_brief: true,
            may_be_unsettled: true,
            droughts: self.droughts.clone(),
            target: self.target.clone(),
            ..Question::new()
        };
        match model.target(self.target.as_deref()) {
            Err(SymbolError::NoTarget(_)) if !model.symbols().is_empty() => {
                Ok((vec![0], question.target(&model.symbols()[0])))
            }
            target => Ok((target.map_err(OddsError::from)?, question)),
        }
    }
}

struct Comparisons {
    rate: Comparison,
    mean_gap: Option<Comparison>,
    droughts: Vec<DroughtCheck>,
}

/// A check in progress. Its memory doesn't grow with the log.
pub struct Checker<'a> {
    model: &'a Model,
    settings: Settings,
    limits: &'a Limits,
    target: Vec<Symbol>,
    view: View,
    expected: Odds,
    merging: Merging,
    following: Following,
    observed: Observed,
    /// The games so far, until they hold [`LONGEST_CALIBRATED`] deals.
    first_games: Vec<Vec<Symbol>>,
    deals: u64,
    games: u64,
    deals_in_game: u64,
    impossible: Option<Impossible>,
}

impl<'a> Checker<'a> {
    /// Solves what it needs of the model.
    ///
    /// # Errors
    /// Settings that don't fit the model, or rules that fail.
    pub fn new(model: &'a Model, settings: &Settings, limits: &'a Limits) -> Result<Self, EvidenceError> {
        if let Some(refusal) = &model.about.no_symbols {
            return Err(EvidenceError::Invalid(refusal.clone()));
        }
        let (mut target, mut question) = settings.question(model)?;
        let merging = Merging::new(model, &settings.alike);
        if !merging.view.is_full() {
            target = merging.widened(&target);
            question = question.target(&model.names(&target).join(","));
        }
        let expected = odds(model, &question, limits)?;
        Ok(Self {
            model,
            settings: settings.clone(),
            limits,
            view: View::hits(model.symbols().len(), &target),
            target,
            following: match expected.method {
                Method::Simulated => Following::BySymbol("it is too large".into(), Vec::new()),
                _ => Following::new(model, &merging, settings.from_start, limits)?,
            },
            merging,
            expected,
            observed: Observed::default(),
            first_games: Vec::new(),
            deals: 0,
            games: 0,
            deals_in_game: 0,
            impossible: None,
        })
    }

    /// Takes the next deals of the game in progress.
    ///
    /// # Panics
    /// If a symbol is not one of the model's.
    pub fn deal(&mut self, symbols: &[Symbol]) {
        let view = &self.merging.view;
        let merged = (!view.is_full()).then(|| symbols.iter().map(|&symbol| view.kind(symbol)).collect::<Vec<_>>());
        let symbols = merged.as_deref().unwrap_or(symbols);
        let room = LONGEST_CALIBRATED.saturating_sub(self.deals).min(symbols.len() as u64) as usize;
        let (kept, later) = symbols.split_at(room);
        if !kept.is_empty() {
            match self.first_games.last_mut().filter(|_| self.deals_in_game > 0) {
                Some(game) => game.extend(kept),
                None => self.first_games.push(kept.into()),
            }
            self.take(kept);
        }
        if !later.is_empty() {
            if self.deals == LONGEST_CALIBRATED {
                self.learn_beginnings();
            }
            self.take(later);
        }
    }

    fn learn_beginnings(&mut self) {
        if !self.settings.from_start && self.impossible.is_none() {
            self.following.learn_beginnings(&self.first_games, self.model.symbols().len());
        }
    }

    fn take(&mut self, symbols: &[Symbol]) {
        if self.deals_in_game == 0 {
            self.games += 1;
            self.following.new_game();
        }
        let (view, is_possible) = (&self.view, self.impossible.is_none());
        let mut observe = || symbols.iter().for_each(|&symbol| self.observed.deal(view.kind(symbol) == HIT));
        let mut follow = || if is_possible { self.following.follow(symbols) } else { Ok(()) };
        let (followed, ()) =
            if symbols.len() < WORTH_A_THREAD { (follow(), observe()) } else { rayon::join(follow, observe) };
        if let Err((offset, possible)) = followed {
            self.impossible = Some(Impossible {
                position: self.deals + offset as u64 + 1,
                game: self.games,
                position_in_game: self.deals_in_game + offset as u64 + 1,
                symbol: self.merging.names[symbols[offset]].clone(),
                possible: possible.iter().map(|&symbol| self.merging.names[symbol].clone()).collect(),
                place: None,
            });
        }
        self.deals += symbols.len() as u64;
        self.deals_in_game += symbols.len() as u64;
    }

    /// The deals and the games so far.
    pub(crate) fn progress(&self) -> (u64, u64) {
        (self.deals, self.games)
    }

    pub(crate) fn is_impossible(&self) -> bool {
        self.impossible.is_some()
    }

    /// Ends the game in progress. The next deals begin another.
    pub fn end_game(&mut self) {
        if std::mem::take(&mut self.deals_in_game) > 0 {
            self.observed.end_game();
        }
    }

    /// The verdict on all the games.
    ///
    /// # Errors
    /// There were no deals, or a limit was passed.
    pub fn finish(mut self) -> Result<Check, EvidenceError> {
        self.end_game();
        if self.deals == 0 {
            return Err(EvidenceError::Empty);
        }
        if self.deals <= LONGEST_CALIBRATED {
            self.learn_beginnings();
        }
        self.check_openings();
        let mut notes = self.expected.notes.clone();
        let TestResult { p_value, strongest } = self.finding(&mut notes)?;
        let verdict =
            if self.impossible.is_some() { Verdict::Impossible } else { Verdict::of(p_value, self.settings.alpha) };
        let (Self { expected, deals, .. }, gaps) = (&self, self.observed.gaps());
        if verdict == Verdict::Consistent && (*deals < FEW_DEALS || expected.gap.is_some() && gaps.count < FEW_GAPS) {
            notes.push(format!(
                "The log is too short to show much: in {} and {} gaps, only a gross fault would be seen.",
                self.model.unit().count(deals),
                gaps.count
            ));
        }
        if verdict == Verdict::Consistent
            && !self.settings.from_start
            && self.games > 1
            && *deals < SHORT_GAME * self.games
        {
            notes.insert(0, format!(
                "This shows little or nothing: {} of the {deals} deals open a game, and a game that is joined anywhere may open with anything. If each is logged from its first deal, add ‹from_start›.",
                self.games
            ));
        }
        let Comparisons { rate, mean_gap, droughts } = self.table(&mut notes)?;
        Ok(Check {
            verdict,
            p_value,
            method: if matches!(self.following, Following::Whole(_)) { Method::Exact } else { Method::Simulated },
            deals: *deals,
            games: self.games,
            impossible: self.impossible.clone(),
            strongest,
            target: expected.target.clone(),
            possible_rates: rate.possible_shares(self.settings.alpha),
            rate,
            mean_gap,
            gaps,
            droughts,
            counts: Vec::new(),
            notes,
            model: self.model.name().into(),
            caveats: self.model.notes().into(),
            unit: self.model.unit(),
            rule: self.model.about.rule,
            alpha: self.settings.alpha,
        })
    }

    /// Each figure of the log beside what true logs of its shape give.
    fn table(&self, notes: &mut Vec<String>) -> Result<Comparisons, OddsError> {
        let Self { model, following, view, observed, expected, limits, .. } = self;
        let lengths = self.first_games.iter().map(|game| game.len() as u64).collect();
        let shape =
            GameLengths { model, following, view, from_start: self.settings.from_start, lengths, deals: self.deals };
        let short = ShortGames::may_matter(self.games, observed.hits).then(|| ShortGames::deal(&shape, limits));
        let (short, errors) = (short.transpose()?, StandardErrors::new(model, &self.target, &expected.rate, limits)?);
        let mut is_corrected = false;
        let mut compare = |figure, expected| -> Result<Comparison, OddsError> {
            let long_run = errors.compare(figure, observed.figure(figure), expected, self.deals)?;
            let corrected = short.as_ref().and_then(|short| short.corrected(figure, &long_run));
            is_corrected |= corrected.is_some();
            Ok(corrected.unwrap_or(long_run))
        };
        let mut droughts = Vec::new();
        for row in &expected.droughts {
            let after = row.after.as_ref().map(|after| compare(Average::After(row.k), after)).transpose()?;
            droughts.push(DroughtCheck { k: row.k, after, window: compare(Average::Window(row.k), &row.window)? });
        }
        let rate = compare(Average::Rate, &expected.rate)?;
        let mean_gap = expected.gap.as_ref().map(|gap| compare(Average::MeanGap, &gap.mean)).transpose()?;
        notes.extend(is_corrected.then(|| {
            "These games are too short for the long run to hold. So some standard errors, and any figure with ±, are from simulated games of the same lengths, which begin as these seem to.".into()
        }));
        Ok(Comparisons { rate, mean_gap, droughts })
    }

    /// Even a model too large to follow can be followed for the first few deals of a game.
    fn check_openings(&mut self) {
        if !self.settings.from_start || !self.merging.view.is_full() || matches!(self.following, Following::Whole(_)) {
            return;
        }
        let mut before = 0;
        for (game, number) in self.first_games.iter().zip(1..=MOST_OPENINGS_FOLLOWED) {
            if let Some((place, possible)) = self.model.impossible_opening(game, self.limits) {
                let (position, position_in_game) = (before + place as u64 + 1, place as u64 + 1);
                let (symbol, possible) = (self.model.symbols()[game[place]].clone(), self.model.names(&possible));
                self.impossible.take_if(|later| later.position >= position);
                self.impossible.get_or_insert(Impossible {
                    position,
                    game: number,
                    position_in_game,
                    symbol,
                    possible,
                    place: None,
                });
            }
            before += game.len() as u64;
        }
    }

    fn finding(&self, notes: &mut Vec<String>) -> Result<TestResult, OddsError> {
        match &self.following {
            Following::BySymbol(..) if self.impossible.is_some() => {
                notes.push("The model is too large to follow whole, so only parts of it were followed. An earlier deal may be impossible too.".into());
                Ok(TestResult { p_value: 0.0, strongest: None })
            }
            Following::Whole(_) if self.impossible.is_some() => Ok(TestResult { p_value: 0.0, strongest: None }),
            Following::Whole(whole) => {
                let lengths: Vec<u64> = self.first_games.iter().map(|game| game.len() as u64).collect();
                let shape = (&whole.beginning, (self.deals <= LONGEST_CALIBRATED).then_some(&lengths[..]));
                let own = calibrated(&whole.scores, &whole.filter, shape, &self.merging.names, self.limits)?;
                let is_open = self.merging.view.is_full() && own.p_value > self.settings.alpha;
                let rival = is_open.then(|| {
                    relatives::test(
                        self.model,
                        &whole.filter.chain,
                        &self.first_games,
                        self.settings.from_start,
                        self.limits,
                    )
                });
                Ok(rival.flatten().filter(|rival| rival.p_value < own.p_value).unwrap_or(own))
            }
            Following::BySymbol(reason, _) => {
                let (finding, tested) =
                    by_simulation(self.model, &self.merging, &self.first_games, &self.settings, self.limits)?;
                let part = if (tested as u64) < self.deals {
                    format!(" The verdict rests mainly on its first {tested} deals.")
                } else {
                    String::new()
                };
                notes.push(format!(
                    "The log was tested against simulated ones. The model can't be followed exactly: {reason}.{part}"
                ));
                Ok(finding)
            }
        }
    }
}

impl Games for Checker<'_> {
    fn deal(&mut self, symbols: &[Symbol]) {
        Checker::deal(self, symbols);
    }

    fn end_game(&mut self) {
        Checker::end_game(self);
    }
}
