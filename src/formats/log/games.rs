//! Where a log's deals go as they are read.

use std::sync::mpsc::SyncSender;

use indexmap::{IndexMap, IndexSet};

use super::{Alphabet, MOST_WORDS, Sample, Spot};
use crate::formats::ReadError;
use crate::formats::question::{Clarification, ask};
use crate::formats::table::Row;
use crate::randomiser::Symbol;

/// Deals are passed on this many at a time.
const BATCH: usize = 1 << 16;
const BATCHES_AHEAD: usize = 4;

const MOST_OTHER_WORDS: usize = 1_000;

/// Whatever takes in the deals of one game after another.
pub(crate) trait Games {
    fn deal(&mut self, symbols: &[Symbol]);
    fn end_game(&mut self);
}

/// A batch of deals, or `None` for the end of a game.
impl Games for SyncSender<Option<Vec<Symbol>>> {
    fn deal(&mut self, symbols: &[Symbol]) {
        self.send(Some(symbols.into())).expect("the receiver outlives the reader");
    }

    fn end_game(&mut self) {
        self.send(None).expect("the receiver outlives the reader");
    }
}

impl Games for Vec<Symbol> {
    fn deal(&mut self, symbols: &[Symbol]) {
        self.extend(symbols);
    }

    fn end_game(&mut self) {}
}

/// Runs `read` a few batches ahead of `games`, on a thread of its own if there is a second to be had.
pub(crate) fn alongside<T: Send>(games: &mut dyn Games, read: impl FnOnce(&mut dyn Games) -> T + Send) -> T {
    if rayon::current_num_threads() == 1 {
        return read(games);
    }
    let (mut sender, receiver) = std::sync::mpsc::sync_channel(BATCHES_AHEAD);
    std::thread::scope(|scope| {
        let reader = scope.spawn(move || read(&mut sender));
        for batch in receiver {
            match batch {
                Some(symbols) => games.deal(&symbols),
                None => games.end_game(),
            }
        }
        reader.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}

/// Gathers deals into batches. Named games may be interleaved, and a reversed log ends with its first deal, so those
/// are held until the end.
pub(super) struct DealSink<'a> {
    games: &'a mut dyn Games,
    is_reversed: bool,
    batch: Vec<Symbol>,
    held: IndexMap<String, Vec<u32>>,
    deals: u64,
    /// The games that have ended with some deal in them, and the deals that they had in all.
    ended: (usize, u64),
    pub notes: Vec<String>,
    pub sample: Sample,
    /// The first words that `*` stood for.
    pub other_words: IndexSet<String>,
    /// The symbols that came after the first part of a log that names its own.
    pub new_words: IndexSet<String>,
    pub most_words: usize,
    /// If the log is a tally: for each game, a count of each symbol.
    pub tallies: IndexMap<String, Vec<u64>>,
    /// If present, it gathers where each deal is written, and a deal's place in it is passed on for its symbol.
    pub spots: Option<Vec<Spot>>,
}

impl<'a> DealSink<'a> {
    pub fn new(games: &'a mut dyn Games, is_reversed: bool) -> Self {
        let (batch, held, other_words) = (Vec::with_capacity(BATCH), IndexMap::new(), IndexSet::new());
        Self {
            games,
            is_reversed,
            batch,
            held,
            deals: 0,
            ended: (0, 0),
            notes: Vec::new(),
            sample: Sample::default(),
            other_words,
            new_words: IndexSet::new(),
            most_words: MOST_WORDS,
            tallies: IndexMap::new(),
            spots: None,
        }
    }

    #[inline]
    fn push(&mut self, symbol: Symbol) {
        self.batch.push(symbol);
        if self.batch.len() == BATCH {
            self.flush();
        }
    }

    #[inline]
    fn passed_on(&mut self, symbol: Symbol, spot: Spot) -> Symbol {
        let Some(spots) = &mut self.spots else { return symbol };
        spots.push(spot);
        spots.len() - 1
    }

    /// Takes a deal from a plain log, with the number of its line, its word and its paragraph.
    #[inline]
    pub fn push_plain(&mut self, parts: [u64; 3], symbol: Symbol, spot: Spot) {
        if self.sample.wants_more() {
            self.sample.push(self.ended.0, symbol, |part| parts[part].to_string());
        }
        let deal = self.passed_on(symbol, spot);
        self.push(deal);
    }

    /// Takes the deals in a row, and returns the number of their game.
    pub fn push_row(&mut self, game: Option<&str>, symbols: &[Symbol], row: &Row) -> usize {
        let held = &mut self.held;
        let place =
            game.map(|name| held.get_index_of(name).unwrap_or_else(|| held.insert_full(name.into(), Vec::new()).0));
        for &symbol in symbols {
            let deal = self.passed_on(symbol, (row.line as u64, None));
            match place {
                Some(place) => self.held[place].push(deal as u32),
                None => self.push(deal),
            }
            self.sample.push(place.unwrap_or(0), symbol, |column| row.text(column));
        }
        place.unwrap_or(0)
    }

    /// The symbol for a word that has none of its own, if `*` gives one or the log names its own.
    pub fn other_word(&mut self, alphabet: &Alphabet, word: &str) -> Option<Symbol> {
        if alphabet.takes_new_words() && !word.is_empty() {
            let word = crate::formats::names::plain(word);
            let place =
                self.new_words.get_index_of(&*word).unwrap_or_else(|| self.new_words.insert_full(word.to_string()).0);
            return Some(alphabet.names().len() + place).filter(|&symbol| symbol < self.most_words);
        }
        let symbol = alphabet.rest.filter(|_| !word.is_empty())?;
        if self.other_words.len() < MOST_OTHER_WORDS && !self.other_words.contains(word) {
            self.other_words.insert(word.into());
        }
        Some(symbol)
    }

    fn flush(&mut self) {
        self.deals += self.batch.len() as u64;
        match self.is_reversed {
            true => self
                .held
                .entry(self.ended.0.to_string())
                .or_default()
                .extend(self.batch.iter().map(|&deal| deal as u32)),
            false => self.games.deal(&self.batch),
        }
        self.batch.clear();
    }

    pub fn end_game(&mut self) {
        if !self.batch.is_empty() {
            self.flush();
        }
        if self.deals > self.ended.1 {
            self.ended = (self.ended.0 + 1, self.deals);
            self.games.end_game();
        }
    }

    /// Passes on all that is left.
    pub fn finish(&mut self) -> Result<(), ReadError> {
        self.end_game();
        let mut held = std::mem::take(&mut self.held);
        if std::mem::take(&mut self.is_reversed) {
            (self.deals, self.ended, self.sample.is_reversed) = (0, (0, 0), true);
            held.reverse();
            held.values_mut().for_each(|game| game.reverse());
        }
        for game in held.into_values() {
            game.into_iter().for_each(|symbol| self.push(symbol as Symbol));
            self.end_game();
        }
        let group = &self.sample.group;
        match self.ended {
            (0, _) if !self.tallies.is_empty() => Ok(()),
            (0, _) => Err(ReadError::new("it is empty: it holds no deals")),
            (games @ 2.., deals) if deals == games as u64 && !self.sample.is_settled => {
                let as_games = Clarification::Group(group.clone()).means("each is a game of one deal");
                let readings = [Clarification::Group("none".into()).means("it is all one game"), as_games];
                Err(ask(format!("each {group} has just one deal; are they games?"), readings))
            }
            _ => Ok(()),
        }
    }
}
