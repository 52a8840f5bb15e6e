//! The words that stand for symbols in a log.

use rustc_hash::{FxHashMap, FxHashSet};
use unicode_normalization::UnicodeNormalization;

use super::vocabulary::Vocabulary;
use crate::formats::question::{Clarification, ask};
use crate::formats::{ReadError, names};
use crate::input::suggest;
use crate::randomiser::{Model, Renaming, Symbol};

/// The most symbols in a log that names its own.
pub(crate) const MOST_WORDS: usize = 1 << 10;

/// What may stand between deals, unless it is part of a name.
const SEPARATORS: &str = " \t\r\n\u{a0},;|[]()'\"";

/// No more deals than this, run together, may be a word such as `lost`.
const LONGEST_WORD: usize = 14;

#[derive(Clone, Default)]
pub(crate) struct Alphabet {
    names: Vec<String>,
    /// Each spelling in lower case too, where that is not ambiguous.
    spellings: FxHashMap<String, Symbol>,
    /// In lower case, the spellings that stand for different symbols by their case.
    by_case: FxHashSet<String>,
    /// The symbols that a renaming lists, until the log has shown whether it counts them from 0 or from 1.
    numbered: Vec<Symbol>,
    is_renamed: bool,
    /// What every other word stands for.
    pub(super) rest: Option<Symbol>,
    /// Sets of symbols that one word stands for.
    alike: Vec<Vec<String>>,
    separators: Vec<char>,
    /// Present if the log names its own symbols. It says whether each letter is one, once the log's first part has shown that.
    open: Option<bool>,
}

impl Alphabet {
    /// The symbols of all of `models`. With one model, its symbols keep their places.
    pub fn of_all(models: &[Model]) -> Self {
        let mut names: Vec<String> = models.first().map(|first| first.symbols().into()).unwrap_or_default();
        for model in models.iter().skip(1) {
            let known: FxHashSet<Symbol> = names.iter().filter_map(|name| model.symbol(name).ok()).collect();
            let new = model.symbols().iter().enumerate().filter(|(symbol, _)| !known.contains(symbol));
            names.extend(new.map(|(_, name)| name.clone()));
        }
        Self::of_list(names)
    }

    /// Symbols that no model names. One that is named again is still one.
    pub fn of_names(names: impl IntoIterator<Item = String>) -> Self {
        Self::of_list(indexmap::IndexSet::<String>::from_iter(names).into_iter().take(MOST_WORDS).collect())
    }

    /// For a log that names its own symbols.
    pub fn open() -> Self {
        Self { open: Some(false), ..Self::of_list(Vec::new()) }
    }

    pub(super) fn takes_new_words(&self) -> bool {
        self.open.is_some()
    }

    /// Takes the words that `shown` finds, if the log names its own symbols.
    pub(super) fn learn(&mut self, shown: impl FnOnce() -> Result<Vocabulary, ReadError>) -> Result<(), ReadError> {
        if self.takes_new_words() {
            let Vocabulary { words, are_letters } = shown()?;
            *self = Self { open: Some(are_letters), ..Self::of_names(words) };
        }
        Ok(())
    }

    fn of_list(names: Vec<String>) -> Self {
        let mut alphabet = Self::default();
        alphabet.spell(names.iter().cloned().zip(0..).collect());
        Self { names, ..alphabet }
    }

    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// Adds spellings, which win over those already there.
    fn spell(&mut self, spellings: Vec<(String, Symbol)>) {
        let mut lower: FxHashMap<String, Option<Symbol>> = FxHashMap::default();
        for (spelling, symbol) in &spellings {
            lower
                .entry(spelling.to_lowercase())
                .and_modify(|known| *known = known.filter(|known| known == symbol))
                .or_insert(Some(*symbol));
        }
        self.by_case.extend(lower.iter().filter(|(_, symbol)| symbol.is_none()).map(|(spelling, _)| spelling.clone()));
        lower.retain(|spelling, _| !self.by_case.contains(spelling));
        self.spellings.retain(|old, _| !lower.contains_key(&old.to_lowercase()));
        self.spellings
            .extend(lower.into_iter().filter_map(|(spelling, symbol)| Some((spelling, symbol?))).chain(spellings));
        self.separators =
            SEPARATORS.chars().filter(|&c| !self.spellings.keys().any(|spelling| spelling.contains(c))).collect();
    }

    pub(super) fn rename(&mut self, renaming: &Renaming) -> Result<(), String> {
        self.is_renamed = true;
        let known = |name: &String| {
            self.symbol(name).ok_or_else(|| {
                format!("‹symbols› names '{name}', which the model doesn't deal; {}", suggest::hint(name, &self.names))
            })
        };
        match renaming {
            // A list of strange names, one for each symbol, gives the model's symbols in their own order.
            Renaming::Listed(others)
                if others.len() == self.names.len() && others.iter().all(|other| self.symbol(other).is_none()) =>
            {
                self.spell(others.iter().cloned().zip(0..).collect());
            }
            Renaming::Listed(names) => {
                self.numbered = names.iter().map(known).collect::<Result<_, _>>()?;
                // Both ends are accepted while the layout is worked out.
                let last = (self.numbered.len().to_string(), self.numbered[0]);
                self.spell(self.numbers_from(0).into_iter().chain([last]).collect());
            }
            Renaming::Paired(pairs) => {
                let named = pairs.iter().filter(|(_, name)| name != "*").map(|(_, name)| known(name));
                let named = named.collect::<Result<Vec<_>, _>>()?;
                let mut meanings = indexmap::IndexMap::<&String, Vec<Symbol>>::new();
                for (word, name) in pairs {
                    let unnamed = (0..self.names.len()).filter(|symbol| !named.contains(symbol));
                    let symbols = if name == "*" { unnamed.collect() } else { vec![known(name)?] };
                    meanings.entry(word).or_default().extend(symbols);
                }
                let mut spellings = Vec::new();
                for (word, symbols) in meanings {
                    let &first = symbols.first().ok_or(format!("‹symbols› leaves no symbol for '{word}'"))?;
                    if symbols.len() > 1 {
                        self.alike.push(symbols.iter().map(|&symbol| self.names[symbol].clone()).collect());
                    }
                    match word.as_str() {
                        "*" => self.rest = Some(first),
                        _ => spellings.push((word.clone(), first)),
                    }
                }
                self.spell(spellings);
            }
        }
        Ok(())
    }

    /// The sets of symbols, by name, that a log under `renaming` doesn't tell apart.
    pub fn alike_under(&self, renaming: &Renaming) -> Result<Vec<Vec<String>>, String> {
        let mut renamed = self.clone();
        renamed.rename(renaming).map(|()| renamed.alike)
    }

    /// Whether a column holds deals: mostly, or where `*` stands for the rest, as a few words that recur.
    pub(super) fn are_deals<S: AsRef<str>>(&self, words: &[S]) -> bool {
        let deals = words.iter().filter(|word| self.symbol(word.as_ref()).is_some()).count();
        let different = || words.iter().map(AsRef::as_ref).collect::<FxHashSet<_>>().len();
        2 * deals > words.len() || self.rest.is_some() && deals > 0 && 2 * different() <= words.len()
    }

    /// Whether a word is letters run together, such as `3343` or `TISZ`, though `*` could stand for all of it.
    pub(super) fn is_run_together(&self, word: &str) -> bool {
        let is_letter = |c: char| self.symbol(c.encode_utf8(&mut [0; 4])).is_some();
        word.len() > 3
            && word.chars().all(|c| c.is_ascii_digit() || c.is_ascii_uppercase())
            && word.chars().any(is_letter)
    }

    fn numbers_from(&self, first: usize) -> Vec<(String, Symbol)> {
        (first..).map(|number| number.to_string()).zip(self.numbered.iter().copied()).collect()
    }

    /// Numbers count from 0 if the first `words` hold a 0, and from 1 if they hold the number that is then the last.
    pub(super) fn settle_numbering<'w>(
        &mut self,
        words: impl Iterator<Item = &'w str> + Clone,
    ) -> Result<Option<String>, ReadError> {
        let (count, numbered) = (self.numbered.len(), self.numbered.clone());
        let holds = |number: usize| {
            let number = number.to_string();
            words.clone().map(names::plain).any(|word| word == number || count < 10 && word.contains(&number))
        };
        let reading = |first: usize| {
            let pairs =
                Vec::from_iter((first..).zip(&numbered).map(|(number, &own)| format!("{number}={}", self.names[own])));
            Clarification::Symbols(pairs.join(",")).means(format!("it counts from {first}"))
        };
        let first = match count {
            0 => return Ok(None),
            _ if holds(0) || !(1..=count).any(holds) => 0,
            _ if holds(count) => 1,
            _ => {
                return Err(ask(format!("it has no 0 and no {count}; where does it count from?"), [0, 1].map(reading)));
            }
        };
        self.spellings.remove(&(if first == 0 { count } else { 0 }).to_string());
        self.spell(self.numbers_from(first));
        self.numbered.clear();
        Ok((first == 1)
            .then(|| format!("the log has a {count} and no 0, so it counts from 1: 1 is {}", self.names[numbered[0]])))
    }

    pub(super) fn symbol(&self, word: &str) -> Option<Symbol> {
        let in_any_case = |lower: String| self.spellings.get(&lower).filter(|_| !self.by_case.contains(&lower));
        let look_up = |word: &str| self.spellings.get(word).or_else(|| in_any_case(word.to_lowercase())).copied();
        let unescaped = || serde_json::from_str::<String>(&format!("\"{word}\"")).ok();
        look_up(word)
            .or_else(|| look_up(&names::plain(word.nfkc().collect::<String>().trim())))
            .or_else(|| look_up(&word.contains('\\').then(unescaped)??))
    }

    /// The deals of a cell that holds several, parted or run together.
    pub(super) fn several(&self, cell: &str) -> Option<Vec<Symbol>> {
        let may_join = self.allows_joining() && (cell.len() > 3 || !cell.starts_with(|c: char| c.is_ascii_digit()));
        let letters = |word: &str| {
            word.chars().map(|c| self.symbol(&c.to_string()).filter(|_| may_join)).collect::<Option<Vec<_>>>()
        };
        let words = self
            .words(cell)
            .into_iter()
            .map(|word| self.symbol(word).map(|symbol| vec![symbol]).or_else(|| letters(word)));
        Some(words.collect::<Option<Vec<_>>>()?.concat()).filter(|symbols| !symbols.is_empty())
    }

    /// Whether a cell may hold a whole game. A short string of deals may be a word such as `lost`, and digits an id.
    pub(super) fn is_long_run(&self, cell: &str) -> bool {
        cell.len() > LONGEST_WORD
            && !cell.bytes().all(|byte| byte.is_ascii_digit())
            && self.several(cell).is_some_and(|deals| deals.len() > LONGEST_WORD)
    }

    /// Whether a word is nearly all one-letter names, as deals that are run together with a slip are.
    pub(super) fn is_mostly_letters(&self, word: &str) -> bool {
        3 * word.chars().filter(|c| self.symbol(&c.to_string()).is_some()).count() > 2 * word.chars().count()
    }

    /// Whether some name has a space, a comma or the like in it.
    pub(super) fn has_parted_names(&self) -> bool {
        self.separators.len() < SEPARATORS.chars().count()
    }

    pub(super) fn is_separator(&self, c: char) -> bool {
        self.separators.contains(&c)
    }

    pub(super) fn words<'t>(&self, text: &'t str) -> Vec<&'t str> {
        text.split(|c| self.is_separator(c)).map(str::trim).filter(|word| !word.is_empty()).collect()
    }

    /// The bytes in the longest spelling, with room for padding and escapes.
    pub(super) fn longest_word(&self) -> usize {
        6 * self.spellings.keys().map(String::len).max().unwrap_or(0) + 64
    }

    /// Whether one-letter names may run together: no longer name may be made of them.
    pub(super) fn allows_joining(&self) -> bool {
        let is_letter = |c: char| self.symbol(c.encode_utf8(&mut [0; 4])).is_some();
        self.open.unwrap_or_else(|| {
            self.spellings.keys().all(|spelling| spelling.chars().count() == 1 || !spelling.chars().all(is_letter))
        })
    }

    pub(super) fn has_only_letters(&self) -> bool {
        self.spellings.keys().all(|spelling| spelling.len() == 1)
    }

    pub(super) fn stray(&self, word: &str, place: String) -> ReadError {
        if self.takes_new_words() {
            return ReadError::new(format!(
                "{place}: the log has more than {MOST_WORDS} different words; if it has columns, name one with ‹column›"
            ));
        }
        let shown: String = word.chars().take(40).collect();
        let remedy = match (self.is_renamed, word.starts_with(|c: char| c.is_ascii_digit())) {
            (true, _) => ", and ‹symbols› doesn't name it".into(),
            (false, true) if self.names.len() == 2 => {
                format!(". If the log numbers them, say how, as in ‹symbols=1={},0={}›", self.names[0], self.names[1])
            }
            (false, true) => {
                let example = self.names.iter().take(7).cloned().collect::<Vec<_>>().join(if self.has_only_letters() {
                    ""
                } else {
                    ","
                });
                format!(". If the log numbers them, give their order, as in ‹symbols={example}›")
            }
            (false, false) => {
                format!(". If it is another name for one, say so, as in ‹symbols={shown}={}›", self.names[0])
            }
        };
        ReadError::new(format!("{place}: '{shown}' is not one of the symbols {}{remedy}", suggest::list(&self.names)))
    }
}
