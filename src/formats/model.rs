//! A file that stands for a model: a chain, or a loot table.

use std::path::Path;

use super::chain::json::JsonChainFile;
use super::chain::{ChainDraft, Finished, TableShape};
use super::question::settle;
use super::source::{FileContents, is_inline};
use super::table::nested;
use super::{Assumption, Layout, LootTable, ReadError, ReadOptions, foreign, loot, standard};
use crate::chain::{Lettered, NamedChain};
use crate::input::suggest::list;
use crate::input::text::quoted;
use crate::input::{Disk, Files, Memory};

/// What a file of a model may hold.
pub(crate) enum ModelFile {
    /// With its chances in letters, if some letter has no value.
    Chain(Box<NamedChain>, Option<Box<Lettered>>),
    Loot(Box<LootTable>),
}

/// A file that has been opened, and the values for its letters.
pub(super) struct Opened<'a> {
    pub source: FileContents,
    pub files: &'a dyn Files,
    pub path: &'a Path,
    pub settings: &'a [(String, String)],
}

impl ModelFile {
    pub fn read(
        files: &dyn Files,
        path: &Path,
        options: &ReadOptions,
        settings: &[(String, String)],
    ) -> Result<Self, ReadError> {
        let shown = if is_inline(path, files) { Path::new("the matrix") } else { path };
        let (source, note) = FileContents::open(files, path, options).map_err(|error| error.in_file(shown))?;
        let mut model =
            Opened { source, files, path, settings }.settled(options).map_err(|error| error.in_file(shown))?;
        match &mut model {
            Self::Chain(chain, _) => chain.notes.extend(note),
            Self::Loot(table) => {
                table.notes.extend(note);
                table.name_file(shown);
            }
        }
        Ok(model)
    }

    /// Whether the table at `path` has a column of this heading.
    pub fn has_column(files: &dyn Files, path: &Path, options: &ReadOptions, heading: &str) -> bool {
        let find = || {
            let opened = Opened { source: FileContents::open(files, path, options)?.0, files, path, settings: &[] };
            opened.document(options)?.table.find(heading)
        };
        path != Path::new("-") && heading.parse::<usize>().is_err() && find().is_ok()
    }

    /// Whether two readings of a file would give the same figures.
    fn is_same(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Chain(one, None), Self::Chain(other, None)) => {
                (&one.names, &one.chain) == (&other.names, &other.chain) && one.prices == other.prices
            }
            (Self::Loot(one), Self::Loot(other)) => one.is_same(other),
            _ => false,
        }
    }

    fn into_chain(self) -> Result<NamedChain, ReadError> {
        match self {
            Self::Chain(chain, None) => Ok(*chain),
            Self::Chain(_, Some(lettered)) => Err(ReadError::has_letters(&lettered)),
            Self::Loot(_) => Err(ReadError::new("it is a loot table, not a chain")),
        }
    }
}

impl Opened<'_> {
    fn settled(&self, options: &ReadOptions) -> Result<ModelFile, ReadError> {
        // `[[p, q], [q, p]]` is a matrix, though it could be two steps between states of those names.
        let is_bare = !self.path.to_string_lossy().contains(|c: char| c.is_ascii_digit() || "\"':".contains(c));
        let mut options = options.clone();
        if is_bare && is_inline(self.path, self.files) {
            options.layout.get_or_insert(Layout::Matrix);
            options.assume.push(Assumption::NoHeader);
        }
        settle(&options, &|options| self.read(options), ModelFile::is_same)
    }

    fn read(&self, options: &ReadOptions) -> Result<ModelFile, ReadError> {
        let finished = |(chain, lettered): Finished| ModelFile::Chain(chain.into(), lettered.map(Box::new));
        if let Some(draft) = self.standard(options)? {
            refuse_drops(options)?;
            return draft.finish(options, self.settings).map(finished);
        }
        if let FileContents::Text(text) = &self.source
            && let Some(table) = loot::minecraft::read(text, self.files, self.path, options)
        {
            return self.loot(table, options);
        }
        let mut document = self.document(options)?;
        let whole = (!options.conditions.is_empty()).then(|| document.table.clone());
        document.table.filter(options).map_err(|error| error.showing(&document.table))?;
        let read = || {
            let table = &document.table;
            let shape = match document.is_keyed {
                true => TableShape::Steps,
                false => TableShape::of(table, options)?,
            };
            if shape == TableShape::Loot {
                return self.loot(loot::read(table, whole.as_ref().unwrap_or(table), options), options);
            }
            refuse_drops(options)?;
            let mut draft = document.draft(shape, options)?;
            if document.is_keyed {
                draft.reading = "the steps from each state, under its name".into();
            }
            draft.has_letters = is_inline(self.path, self.files);
            draft.finish(options, self.settings).map(finished)
        };
        read().map_err(|error| error.showing(&document.table))
    }

    fn loot(&self, table: Result<LootTable, ReadError>, options: &ReadOptions) -> Result<ModelFile, ReadError> {
        match self.settings.first() {
            Some((name, _)) => {
                Err(ReadError::new(format!("it is a loot table, which has no parameter {} to set", quoted(name))))
            }
            None => match table? {
                LootTable { rival: Some((_, question)), .. } if options.is_for_chain => Err(question),
                table if options.is_for_chain && table.rolls.can_mix() => Err(ReadError::new(
                    "it is a loot table whose deals can hold several items, and a chain deals one symbol at a time",
                )),
                table => Ok(ModelFile::Loot(table.into())),
            },
        }
    }

    /// The chain or the process, if the file is in a format with a specification. Fails if it can be no model at all.
    pub fn standard(&self, options: &ReadOptions) -> Result<Option<ChainDraft>, ReadError> {
        let FileContents::Text(text) = &self.source else { return Ok(None) };
        if text.trim().is_empty() {
            return Err(ReadError::new("it is empty"));
        }
        foreign::refuse(text)?;
        standard::read(text, self.files, self.path, options)
    }

    pub fn document(&self, options: &ReadOptions) -> Result<JsonChainFile, ReadError> {
        let as_table = || Ok(JsonChainFile::of(loot::wide::lengthened(self.source.table(options)?)?));
        let FileContents::Text(text) = &self.source else { return as_table() };
        match nested::start(text).map(|start| nested::parse(text, start)) {
            Some(Ok(values)) => loot::records::table(&values)?
                .map_or_else(|| JsonChainFile::new(&values, options), |table| Ok(JsonChainFile::of(table))),
            // A table's first cell may begin with a bracket too, as R's `[,1]` does.
            Some(Err(_)) if text.trim_start().starts_with("[,") || text.contains("[1,]") => as_table(),
            Some(Err(error)) => as_table()
                .ok()
                .filter(|own| {
                    own.table
                        .sample()
                        .iter()
                        .any(|row| !row.text(0).starts_with(['[', '{', '"', ']', '}']) && row.cell(1).is_number())
                })
                .ok_or(error),
            None => as_table(),
        }
    }
}

fn refuse_drops(options: &ReadOptions) -> Result<(), ReadError> {
    match options.given().find(|mark| ["‹drops›", "‹out_of›"].contains(mark)) {
        Some(mark) => Err(ReadError::new(format!("{mark} is for loot tables, and this is a chain"))),
        None => Ok(()),
    }
}

impl NamedChain {
    /// Reads a table, workbook, JSON, Matrix Market, `.tra` (with the `.lab` beside it) or `.drn` file.
    ///
    /// The format is known by the content. The path `-` is standard input.
    ///
    /// # Errors
    /// The file can't be read, is not a Markov chain, or could be more than one. The error names the line and the cause.
    pub fn read(path: impl AsRef<Path>, options: &ReadOptions) -> Result<Self, ReadError> {
        let path = path.as_ref();
        ModelFile::read(&Disk, path, options, &[])?.into_chain().map_err(|error| error.in_file(path))
    }

    /// Reads the text of a file, as [`Self::read`] does.
    ///
    /// ```
    /// use drought_odds::chain::{NamedChain, ReadOptions};
    ///
    /// let coin = NamedChain::parse("from,to,chance\nheads,tails,1\ntails,heads,100%", &ReadOptions::default())?;
    /// assert_eq!(coin.names(), ["heads", "tails"]);
    /// assert_eq!(coin.chain().classes()[0].period, Some(2));
    /// # Ok::<(), drought_odds::chain::ReadError>(())
    /// ```
    ///
    /// # Errors
    /// The text is not a Markov chain, or could be more than one. The error names the line and the cause.
    pub fn parse(text: &str, options: &ReadOptions) -> Result<Self, ReadError> {
        let (source, _) = FileContents::of(text.into(), options)?;
        Opened { source, files: &Memory::new(), path: Path::new(""), settings: &[] }.settled(options)?.into_chain()
    }
}

impl ReadError {
    pub(crate) fn has_letters(Lettered { notation, .. }: &Lettered) -> Self {
        let (letters, first) = (list(&notation.names), &notation.names[0]);
        Self::new(format!("it has letters ({letters}); give each a value, as in ‹set={first}=1/3›, or use ‹chain()›"))
    }
}
