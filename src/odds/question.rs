//! What a user wants to know.

use super::{Amount, Deadlines, Level};

/// The figures wanted of a model. Symbols and sequences are written as on the command line.
///
/// The long-run figures are always given. The others count from *now*: a new game, unless
/// [`given`](Self::given) or [`pity`](Self::pity) says otherwise.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Question {
    pub(crate) target: Option<String>,
    pub(crate) droughts: Vec<u64>,
    pub(crate) given: Option<String>,
    pub(crate) from_start: bool,
    pub(crate) pity: Option<(u64, bool)>,
    pub(crate) game: Option<u64>,
    pub(crate) hits: Vec<u64>,
    pub(crate) streaks: Vec<u64>,
    pub(crate) any_symbol: bool,
    /// Several make a race.
    pub(crate) patterns: Vec<String>,
    /// The one pattern was given as a list, which is a race unless each item is a symbol.
    pub(crate) is_pattern_listed: bool,
    /// Every symbol's share is asked for by name.
    pub(crate) rates: bool,
    /// The column of a loot table by which the rates are summed.
    pub(crate) by: Option<String>,
    pub(crate) collect: Option<String>,
    pub(crate) spark: Option<u64>,
    pub(crate) value: Option<String>,
    pub(crate) at_least: Vec<Amount>,
    pub(crate) until: Option<Amount>,
    /// Further quantiles of the total.
    pub(crate) total_levels: Vec<Level>,
    pub(crate) within: Vec<u64>,
    pub(crate) sure: Vec<Level>,
    pub(crate) exact: bool,
    pub(crate) seed: u64,
    pub(crate) simulated_deals: Option<u64>,
    /// Further quantiles of the gap.
    pub(crate) levels: Vec<Level>,
    /// Leaves out the shares, the witness, the distribution and the closed forms.
    pub(crate) is_brief: bool,
    /// The total's distribution is to be drawn.
    pub(crate) wants_shape: bool,
    /// No figure that is wanted depends on the target, so any will do.
    pub(crate) is_target_idle: bool,
    /// A long run that has not settled is left open, and is no error.
    pub(crate) may_be_unsettled: bool,
    /// The chances are only to be drawn.
    pub(crate) is_for_plot: bool,
}

impl Question {
    /// The long-run figures for the model's own target.
    pub fn new() -> Self {
        Self::default()
    }

    /// The symbols that count as a hit, such as `S,Z`.
    pub fn target(self, symbols: &str) -> Self {
        Self { target: Some(symbols.into()), ..self }
    }

    /// The drought lengths k. Without any, two telling ones are chosen.
    pub fn droughts(self, lengths: impl IntoIterator<Item = u64>) -> Self {
        Self { droughts: lengths.into_iter().collect(), ..self }
    }

    /// What was just seen, at a random late moment: `TISZ` or `standard miss*60`.
    pub fn given(self, sequence: &str) -> Self {
        Self { given: Some(sequence.into()), ..self }
    }

    /// Takes what was [`given`](Self::given) as the opening of a game.
    pub fn from_start(self) -> Self {
        Self { from_start: true, ..self }
    }

    /// The pity counter's value, and whether the next success is guaranteed to be featured.
    pub fn pity(self, misses: u64, guaranteed: bool) -> Self {
        Self { pity: Some((misses, guaranteed)), ..self }
    }

    /// Asks about the next so many deals.
    pub fn game(self, deals: u64) -> Self {
        Self { game: Some(deals), ..self }
    }

    /// The numbers of hits to wait for. The default is one.
    pub fn hits(self, counts: impl IntoIterator<Item = u64>) -> Self {
        Self { hits: counts.into_iter().collect(), ..self }
    }

    /// Gives one more hit after every so many deals from now, in the waits and in a game's count of hits.
    pub fn spark(self, deals: u64) -> Self {
        Self { spark: Some(deals), ..self }
    }

    /// Asks for the chances of so many hits in a row.
    pub fn streaks(self, lengths: impl IntoIterator<Item = u64>) -> Self {
        Self { streaks: lengths.into_iter().collect(), ..self }
    }

    /// Makes a streak a run of any one symbol.
    pub fn any_symbol(self) -> Self {
        Self { any_symbol: true, ..self }
    }

    /// Asks how long a sequence takes to appear.
    pub fn pattern(self, sequence: &str) -> Self {
        self.race([sequence])
    }

    /// Asks which of several sequences appears first, and how soon.
    pub fn race(self, sequences: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { patterns: sequences.into_iter().map(Into::into).collect(), ..self }
    }

    /// Insists on every symbol's long-run share, and makes those the main table.
    pub fn rates(self) -> Self {
        Self { rates: true, ..self }
    }

    /// As [`rates`](Self::rates), with sums by this column of a loot table.
    pub fn rates_by(self, column: &str) -> Self {
        Self { by: Some(column.into()), ..self.rates() }
    }

    /// Asks how long it takes to see each of these symbols, or copies of them: `hilt,blade*2`. An empty string means all of them.
    pub fn collect(self, symbols: &str) -> Self {
        Self { collect: Some(symbols.into()), ..self }
    }

    /// What each symbol is worth: `epic=100,junk=-1` with the others 0, a loot table's column, or `self`.
    pub fn value(self, values: &str) -> Self {
        Self { value: Some(values.into()), ..self }
    }

    /// Asks for the chance that the [`game`](Self::game) is worth at least each of these.
    pub fn at_least(self, amounts: impl IntoIterator<Item = Amount>) -> Self {
        Self { at_least: amounts.into_iter().collect(), ..self }
    }

    /// Asks how long the total takes to reach this amount, or to fall to it if it is negative.
    pub fn until(self, amount: Amount) -> Self {
        Self { until: Some(amount), ..self }
    }

    /// Asks of every time for the chance that it is done within so many deals.
    pub fn within(self, deals: impl IntoIterator<Item = u64>) -> Self {
        Self { within: deals.into_iter().collect(), ..self }
    }

    /// Asks of every time for the deals needed to be so sure: `"75".parse()?`.
    pub fn sure(self, levels: impl IntoIterator<Item = Level>) -> Self {
        Self { sure: levels.into_iter().collect(), ..self }
    }

    /// Gives every fraction in full, and fails where the answer would be rounded or simulated.
    pub fn exact(self) -> Self {
        Self { exact: true, ..self }
    }

    /// The seed of a simulation, if one is needed.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// The length of a simulation, if one is needed.
    pub fn simulated_deals(self, deals: u64) -> Self {
        Self { simulated_deals: Some(deals), ..self }
    }
}

impl Question {
    /// Whether anything is asked that counts from now.
    pub(crate) fn counts_from_now(&self) -> bool {
        self.given.is_some() || self.pity.is_some() || self.game.is_some() || self.is_beyond_droughts()
    }

    /// Whether something is asked that is no chance of a drought.
    pub(crate) fn is_beyond_droughts(&self) -> bool {
        self.asks_for_wait()
            || !self.streaks.is_empty()
            || self.any_symbol
            || self.asks_for_other_time()
            || self.value.is_some()
    }

    /// By giving their lengths, or by asking nothing else.
    pub(crate) fn asks_for_droughts(&self) -> bool {
        !self.is_beyond_droughts() || !self.droughts.is_empty()
    }

    /// Whether anything that is asked depends on the target, as a collection or a pattern doesn't.
    pub(crate) fn is_about_target(&self) -> bool {
        let has_streak = !self.streaks.is_empty() && !self.any_symbol;
        !self.is_only_about_rates()
            && (self.target.is_some() || self.asks_for_droughts() || self.asks_for_wait() || has_streak)
    }

    /// Whether values are asked about, and hits and droughts are not.
    pub(crate) fn is_only_about_values(&self) -> bool {
        let rest = Self { value: None, until: None, within: Vec::new(), sure: Vec::new(), ..self.clone() };
        self.value.is_some()
            && self.target.is_none()
            && self.droughts.is_empty()
            && !self.asks_for_wait()
            && !rest.is_beyond_droughts()
    }

    /// Whether the shares are asked for, and hits and droughts are not.
    pub(crate) fn is_only_about_rates(&self) -> bool {
        self.rates && self.target.is_none() && self.droughts.is_empty() && !self.counts_from_now()
    }

    /// Whether the wait for hits is asked for by name.
    pub(crate) fn asks_for_wait(&self) -> bool {
        !self.hits.is_empty() || self.spark.is_some() || self.deadlines().is_asked() && !self.asks_for_other_time()
    }

    pub(crate) fn deadlines(&self) -> Deadlines {
        Deadlines {
            game: self.game,
            within: self.within.clone(),
            sure: self.sure.clone(),
            is_for_plot: self.is_for_plot,
            may_lack_quantiles: false,
        }
    }

    fn asks_for_other_time(&self) -> bool {
        !self.patterns.is_empty() || self.collect.is_some() || self.until.is_some()
    }
}
