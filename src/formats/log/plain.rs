//! Deals written one after another: run together, spaced, one a line, or as a printed list.

use std::io::Read;

use super::printed::Brackets;
use super::{Alphabet, DealSink, LogLayout, columns};
use crate::formats::ReadError;
use crate::formats::table::Table;
use crate::formats::table::reprs::is_numpy_type;
use crate::randomiser::Symbol;

/// What may part such a log into games, as a column parts a table.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum GameDivider {
    Line,
    /// Deals that run together, or that stand in one string.
    Word,
    /// The lines between empty ones or comments.
    Paragraph,
    /// Each of a list's inner lists, which is what parts a log unless something else is named.
    List,
    Nothing,
}

impl GameDivider {
    const NAMES: [&str; 5] = ["line", "word", "paragraph", "list", "none"];

    pub fn named(name: &str) -> Option<Self> {
        let place = Self::NAMES.iter().position(|own| own.eq_ignore_ascii_case(name.trim()))?;
        Some([Self::Line, Self::Word, Self::Paragraph, Self::List, Self::Nothing][place])
    }
}

/// What one byte is, where every name is a single ASCII letter or digit.
#[derive(Clone, Copy)]
enum Byte {
    Deal(Symbol),
    Separator,
    Quote,
    LineFeed,
    /// It needs a closer look.
    Other,
}

struct PlainLogReader<'a, 's> {
    alphabet: &'a Alphabet,
    sink: &'a mut DealSink<'s>,
    may_join: bool,
    brackets: Brackets,
    /// What each game is.
    part: GameDivider,
    /// The line, the word and the paragraph that the next deal is in. A list is all one line, and only a list has words.
    parts: [u64; 3],
    longest_word: usize,
    word: String,
    /// Whether the word in hand is the rest of one that was too long for a name.
    is_continued: bool,
    line: u64,
    /// The characters before the next on its line.
    column: u64,
    previous: char,
    /// A list of lists holds one game in each.
    depth: usize,
    /// Whether a string is open.
    is_quoted: bool,
    /// Whether the deal in hand is inside something like `np.int64(…)`.
    is_wrapped: bool,
    /// The line of the last remark, and how many there have been.
    remarks: (u64, u64),
    is_in_remark: bool,
}

pub(super) fn read(
    mut text: impl Read,
    head: &str,
    alphabet: &mut Alphabet,
    layout: &LogLayout,
    sink: &mut DealSink,
) -> Result<(), ReadError> {
    sink.sample.preview = Table::lines(head).preview();
    columns::refuse_spaced_names(head, alphabet, layout)?;
    let part = layout.group.as_deref().and_then(GameDivider::named).unwrap_or(GameDivider::List);
    let finer = match part {
        GameDivider::Line => 1..2,
        GameDivider::Word => 0..0,
        GameDivider::Paragraph => 0..2,
        GameDivider::List | GameDivider::Nothing => 0..3,
    };
    sink.sample.watch(finer.map(|other| (other, GameDivider::NAMES[other].into())));
    let brackets = Brackets::shown_by(head, alphabet)?;
    let bare = brackets.bare(head);
    let words = alphabet.words(&bare);
    sink.notes.extend(alphabet.settle_numbering(words.iter().copied())?);
    // Among spaced-out numbers, `10` is a stray and not a 1 and a 0.
    let is_spaced_numbers = words.iter().all(|word| word.starts_with(|c: char| c.is_ascii_digit()))
        && (2 * words.iter().filter(|word| word.len() == 1).count() > words.len() || bare.contains('.'));
    let may_join = alphabet.allows_joining() && (!is_spaced_numbers || alphabet.takes_new_words());
    // Letter by letter is quick, but would blame a stray word by its first stray letter.
    let is_by_letter = may_join
        && !brackets.hold_counts()
        && alphabet.has_only_letters()
        && head.chars().all(|c| alphabet.is_separator(c) || alphabet.symbol(c.encode_utf8(&mut [0; 4])).is_some());
    let table: [Byte; 256] = std::array::from_fn(|byte| match char::from(byte as u8) {
        c if matches!(part, GameDivider::Line | GameDivider::Word) && (c == '\n' || alphabet.is_separator(c)) => {
            Byte::Other
        }
        '\n' => Byte::LineFeed,
        c if !c.is_ascii() || "\r[]()".contains(c) || !is_by_letter => Byte::Other,
        c @ ('"' | '\'') if alphabet.is_separator(c) => Byte::Quote,
        c if alphabet.is_separator(c) => Byte::Separator,
        c => alphabet.symbol(&c.to_string()).map_or(Byte::Other, Byte::Deal),
    });
    let longest_word = alphabet.longest_word().max(if alphabet.takes_new_words() { 1_000 } else { 0 });
    let mut reader = PlainLogReader {
        alphabet,
        sink,
        may_join,
        brackets,
        part,
        parts: [0; 3],
        longest_word,
        word: String::new(),
        is_continued: false,
        line: 1,
        column: 0,
        previous: ' ',
        depth: 0,
        is_quoted: false,
        is_wrapped: false,
        remarks: (0, 0),
        is_in_remark: false,
    };
    let (mut buffer, mut held) = (vec![0; 1 << 16], 0);
    loop {
        let filled = held + text.read(&mut buffer[held..])?;
        let is_last = filled == held;
        // A character cut off by the end of the buffer waits for its other bytes.
        let cut = std::str::from_utf8(&buffer[..filled]).err().filter(|error| error.error_len().is_none() && !is_last);
        let end = cut.map_or(filled, |error| error.valid_up_to());
        reader.take(&String::from_utf8_lossy(&buffer[..end]), &table)?;
        buffer.copy_within(end..filled, 0);
        held = filled - end;
        if is_last {
            reader.end_word()?;
            let note = format!("lines that were passed over as comments: {}", reader.remarks.1);
            reader.sink.notes.extend((reader.remarks.1 > 0).then_some(note));
            return Ok(());
        }
    }
}

impl PlainLogReader<'_, '_> {
    fn take(&mut self, text: &str, table: &[Byte; 256]) -> Result<(), ReadError> {
        for c in text.chars() {
            match table.get(c as usize).filter(|_| self.word.is_empty() && self.remarks.0 != self.line) {
                Some(Byte::Deal(symbol)) => {
                    self.sink.push_plain(self.parts, *symbol, (self.line, Some(self.column + 1)))
                }
                Some(Byte::Separator) => self.pass_gap(false),
                Some(Byte::Quote) => {
                    self.pass_gap(false);
                    self.is_quoted ^= true;
                }
                Some(Byte::LineFeed) => {
                    self.line += u64::from(self.previous != '\r');
                    self.pass_gap(true);
                }
                _ => self.look_closer(c)?,
            }
            self.column = if c == '\n' || c == '\r' { 0 } else { self.column + 1 };
            self.previous = c;
        }
        Ok(())
    }

    #[inline]
    fn pass_gap(&mut self, ends_line: bool) {
        self.parts[GameDivider::Line as usize] += u64::from(ends_line && self.depth == 0);
        if ends_line && self.depth == 0 && (self.column == 0 && self.previous != '\r' || self.is_in_remark) {
            (self.parts[GameDivider::Paragraph as usize], self.is_in_remark) =
                (self.parts[GameDivider::Paragraph as usize] + 1, false);
            if self.part == GameDivider::Paragraph {
                self.sink.end_game();
            }
        }
        let is_listed = self.depth > 0 || self.brackets.hold_counts();
        self.parts[GameDivider::Word as usize] += u64::from(is_listed && !self.is_quoted);
    }

    fn look_closer(&mut self, c: char) -> Result<(), ReadError> {
        if self.remarks.0 == self.line && c != '\n' && c != '\r' {
            return Ok(());
        }
        if c == '\n' || c == '\r' || self.alphabet.is_separator(c) {
            if c == '(' && is_numpy_type(&self.word) {
                self.word.clear();
                self.is_wrapped = true;
                return Ok(());
            }
            if c == ']' && self.brackets.hold_counts() {
                self.pass_count();
            }
            self.end_word()?;
            if c == ')' && std::mem::take(&mut self.is_wrapped) {
                return Ok(());
            }
            self.line += u64::from(c == '\r' || c == '\n' && self.previous != '\r');
            let before = self.parts[GameDivider::Line as usize];
            self.pass_gap(c == '\n' || c == '\r');
            self.is_quoted ^= c == '"' || c == '\'';
            let ends_part = match self.part {
                GameDivider::Line => self.parts[GameDivider::Line as usize] > before,
                GameDivider::Word => !self.is_quoted,
                GameDivider::Paragraph | GameDivider::List | GameDivider::Nothing => false,
            };
            if ends_part {
                self.sink.end_game();
            }
            self.depth += usize::from(self.brackets.opens_list(c));
            if self.brackets.closes_list(c) && std::mem::replace(&mut self.depth, 0) > 1 {
                self.depth = 1;
                self.end_list();
            }
            return Ok(());
        }
        if self.word.len() > self.longest_word {
            self.is_continued = true;
            self.end_word()?;
            self.is_continued = true;
        }
        self.word.push(c);
        Ok(())
    }

    fn pass_count(&mut self) {
        let Ok(count) = self.word.parse::<u64>() else { return };
        self.word.clear();
        if count == 1 && self.brackets == Brackets::Vectors {
            self.end_list();
        }
    }

    fn end_list(&mut self) {
        if self.part != GameDivider::Nothing {
            self.sink.sample.group = GameDivider::NAMES[self.part as usize].into();
            self.sink.end_game();
        }
    }

    fn end_word(&mut self) -> Result<(), ReadError> {
        let is_whole = !std::mem::take(&mut self.is_continued);
        if self.word.is_empty() {
            return Ok(());
        }
        let (line, first) = (self.line, (self.column + 1).saturating_sub(self.word.chars().count() as u64));
        let place = |offset: usize| format!("line {line}, column {}", first + offset as u64);
        let spot = |offset: usize| (line, Some(first + offset as u64));
        let letter = |c: char| self.alphabet.symbol(c.encode_utf8(&mut [0; 4]));
        if let Some(symbol) = self.alphabet.symbol(&self.word).filter(|_| is_whole) {
            self.sink.push_plain(self.parts, symbol, spot(0));
        } else if self.column == self.word.chars().count() as u64
            && (Brackets::opens_remark(&self.word) || self.brackets.hold_counts() && self.word.starts_with('$'))
        {
            (self.remarks, self.is_in_remark) = ((self.line, self.remarks.1 + 1), true);
        } else if self.alphabet.takes_new_words() || self.alphabet.rest.is_some() {
            let is_joined = self.may_join
                && (self.alphabet.takes_new_words() || !is_whole || self.alphabet.is_run_together(&self.word));
            for (offset, word) in self.word.trim().split_inclusive(|_| is_joined).enumerate() {
                let symbol = self.alphabet.symbol(word).or_else(|| self.sink.other_word(self.alphabet, word));
                let symbol = symbol.ok_or_else(|| self.alphabet.stray(word, place(offset)))?;
                self.sink.push_plain(self.parts, symbol, spot(offset));
            }
        } else if !self.word.trim().is_empty() {
            // A word that is mostly letters of the alphabet is blamed by its first stray letter, any other as a whole.
            let is_digits = self.word.bytes().all(|byte| byte.is_ascii_digit()) && self.word.len() > 3;
            if !is_digits && !self.alphabet.is_mostly_letters(&self.word) || !self.may_join {
                return Err(self.alphabet.stray(self.word.trim(), place(0)));
            }
            for (offset, c) in self.word.chars().enumerate() {
                let symbol = letter(c).ok_or_else(|| self.alphabet.stray(&c.to_string(), place(offset)))?;
                self.sink.push_plain(self.parts, symbol, spot(offset));
            }
        }
        self.word.clear();
        Ok(())
    }
}
