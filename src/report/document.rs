//! A report's text in parts, for a front end that can set tables and formulas itself.

use std::fmt;
use std::ops::{Add, AddAssign};

use serde::Serialize;

use super::table::{FigureTable, printable};

/// What a report's text says, in parts.
///
/// It is there to be serialised: `{lead, title, blocks, notes, working}`. The lead is the sentence that answers the
/// question, and the title says of what model and by what method. Either may be `null`. Each block has a `kind`:
///
/// | `kind` | Fields |
/// |---|---|
/// | `heading`, `words` | `text`, which may hold line breaks |
/// | `equation` | `text`, `latex` |
/// | `table` | `header`, `rows`, `names` (how many columns hold names, before the figures), and `formulas`: `[row, column, latex]` for each cell that is one |
#[derive(Default, Serialize)]
pub struct Document {
    pub(super) lead: Option<String>,
    pub(super) title: Option<String>,
    pub(super) blocks: Vec<Block>,
    pub(super) notes: Vec<String>,
    pub(super) working: Vec<Block>,
}

impl fmt::Debug for Document {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Document").field("title", &self.title).finish_non_exhaustive()
    }
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub(crate) enum Block {
    Heading { text: String },
    Words { text: String },
    Equation { text: String, latex: String },
    Table(FigureTable),
}

/// Text that remembers which of its stretches are more than words.
#[derive(Default)]
pub(crate) struct Passage(Vec<TextPiece>);

enum TextPiece {
    Lead(String),
    Title(String),
    Words(String),
    Table(FigureTable),
    /// Laid out for a terminal, and the blocks that stand for it elsewhere.
    Drawn(String, Vec<Block>),
}

impl Passage {
    /// The first line of the `sections`, which is the answer in short; then the `title`; and then the rest of them.
    pub fn answer(title: Option<&str>, sections: impl IntoIterator<Item = Self>) -> Self {
        let mut body = Self::of_sections(sections);
        body.0.retain(|piece| !matches!(piece, TextPiece::Words(text) if text.is_empty()));
        let mut head = Self::default();
        if let Some(TextPiece::Words(text)) = body.0.first_mut() {
            let rest = text.split_off(text.find('\n').unwrap_or(text.len()));
            head.0.push(TextPiece::Lead(std::mem::replace(text, rest)));
        }
        head.0.extend(title.map(|title| TextPiece::Title(printable(title))));
        while let Some(TextPiece::Words(text)) = body.0.first_mut() {
            *text = text.trim_start_matches('\n').into();
            if !text.is_empty() {
                break;
            }
            body.0.remove(0);
        }
        Self::of_sections([head, body])
    }

    /// The line that says what was answered, and how.
    pub fn title(text: &str) -> Self {
        Self(vec![TextPiece::Title(printable(text))])
    }

    /// Puts `lines` right under the lead and the title.
    pub fn with_caveats(mut self, lines: String) -> Self {
        let head = self.0.iter().take_while(|piece| matches!(piece, TextPiece::Lead(_) | TextPiece::Title(_))).count();
        self.0.insert(head, TextPiece::Words(lines));
        self
    }

    pub fn drawn(text: String, blocks: Vec<Block>) -> Self {
        Self(vec![TextPiece::Drawn(text, blocks)])
    }

    /// Those that say anything, with an empty line between.
    pub fn of_sections(sections: impl IntoIterator<Item = Self>) -> Self {
        let said = sections.into_iter().filter(|section| !section.is_empty());
        said.reduce(|all, section| all + "\n" + section).unwrap_or_default()
    }

    pub fn is_empty(&self) -> bool {
        self.0
            .iter()
            .all(|piece| matches!(piece, TextPiece::Words(text) | TextPiece::Drawn(text, _) if text.is_empty()))
    }

    pub fn text(&self) -> String {
        let text = |piece: &TextPiece| match piece {
            TextPiece::Lead(text) | TextPiece::Title(text) => format!("{text}\n"),
            TextPiece::Words(text) | TextPiece::Drawn(text, _) => text.clone(),
            TextPiece::Table(table) => table.text(),
        };
        self.0.iter().map(text).collect()
    }

    pub(super) fn document(self) -> Document {
        let (mut document, mut words) = (Document::default(), String::new());
        for piece in self.0 {
            if !matches!(piece, TextPiece::Words(_)) {
                document.blocks.extend(paragraphs(&std::mem::take(&mut words)));
            }
            match piece {
                TextPiece::Lead(text) => document.lead = Some(text),
                TextPiece::Title(text) => document.title = Some(text),
                TextPiece::Words(text) => words += &text,
                TextPiece::Table(table) => document.blocks.push(Block::Table(table)),
                TextPiece::Drawn(_, blocks) => document.blocks.extend(blocks),
            }
        }
        document.blocks.extend(paragraphs(&words));
        document
    }
}

fn paragraphs(words: &str) -> impl Iterator<Item = Block> {
    let paragraphs = words.split("\n\n").map(|paragraph| paragraph.trim_matches('\n'));
    paragraphs.filter(|text| !text.is_empty()).map(|text| Block::Words { text: text.into() })
}

impl From<String> for Passage {
    fn from(text: String) -> Self {
        Self(vec![TextPiece::Words(text)])
    }
}

impl From<&str> for Passage {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

impl From<FigureTable> for Passage {
    fn from(table: FigureTable) -> Self {
        Self(vec![TextPiece::Table(table)])
    }
}

impl<More: Into<Self>> AddAssign<More> for Passage {
    fn add_assign(&mut self, more: More) {
        self.0.extend(more.into().0);
    }
}

impl<More: Into<Self>> Add<More> for Passage {
    type Output = Self;

    fn add(mut self, more: More) -> Self {
        self += more;
        self
    }
}

impl<Part: Into<Self>> FromIterator<Part> for Passage {
    fn from_iter<Parts: IntoIterator<Item = Part>>(parts: Parts) -> Self {
        parts.into_iter().fold(Self::default(), Add::add)
    }
}
