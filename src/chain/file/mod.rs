//! Chains in files. Each reader fills a draft, and one place checks a draft and makes it a chain.

mod costs;
mod draft;
mod drn;
mod entry;
mod error;
mod foreign;
mod json;
mod labels;
mod lettered;
mod letters;
mod market;
mod model;
mod names;
mod nested;
mod prism;
mod rounding;
mod sums;
mod table;
mod write;

use std::path::{Path, PathBuf};

pub use crate::input::numerals::DecimalMark;
pub(crate) use costs::{Prices, rewards_beside};
pub use error::ReadError;
pub(crate) use model::ModelFile;
pub(super) use names::folded;
pub(crate) use table::LootTable;
pub use write::Format;

use super::{Lettered, NamedChain};
use crate::input::suggest::list;
use crate::input::table::{MOST_BYTES, TableFile};
use crate::input::text::{Line, content_lines, quoted, read_bytes, tidied};
use crate::input::{Disk, Files};
use draft::Draft;

/// What a file can't say about itself.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ReadOptions {
    /// Each column holds the steps from one state.
    pub transpose: bool,
    /// Entries are counts or weights. Each row is divided by its sum, and a row of zeros is absorbing.
    pub normalise: bool,
    /// The shape of a table that could be read two ways.
    pub layout: Option<Layout>,
    /// The decimal mark of a table whose numbers could be read two ways.
    pub decimal: Option<DecimalMark>,
    /// The sheet of a workbook, by name or by number from 1.
    pub sheet: Option<String>,
    /// The column or the reward that says what each step costs.
    pub(crate) cost: Option<String>,
}

/// How a table holds a chain.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Layout {
    /// A row and a column for each state.
    Matrix,
    /// A row for each step: from, to and its chance.
    Edges,
    /// A matrix whose first row and column name its states, even if they are numbers.
    #[cfg_attr(feature = "cli", value(alias = "labeled"))]
    Labelled,
}

impl NamedChain {
    /// Reads a table, workbook, JSON, Matrix Market, `.tra` (with the `.lab` beside it) or `.drn` file.
    ///
    /// The format is known by the content. The path `-` is standard input.
    ///
    /// # Errors
    /// The file can't be read, or is not a Markov chain. The error names the line and the cause.
    pub fn read(path: impl AsRef<Path>, options: &ReadOptions) -> Result<Self, ReadError> {
        Self::read_from(&Disk, path.as_ref(), options, &[])
    }

    /// Each of the chain's letters must be among the `settings`.
    pub(crate) fn read_from(
        files: &dyn Files,
        path: &Path,
        options: &ReadOptions,
        settings: &[(String, String)],
    ) -> Result<Self, ReadError> {
        let (named, lettered) = Self::read_lettered(&open(files, path, options)?, files, path, options, settings)?;
        lettered.map_or(Ok(named), |lettered| Err(ReadError::has_letters(&lettered, path)))
    }

    /// If some letter is not among the `settings`, the first chain has only the right steps, and the second their chances.
    fn read_lettered(
        file: &TableFile,
        files: &dyn Files,
        path: &Path,
        options: &ReadOptions,
        settings: &[(String, String)],
    ) -> Result<(Self, Option<Lettered>), ReadError> {
        let is_tra = is_tra(path);
        let add_labels = |beside: &Path, draft: &mut Draft| {
            labels::read(content_lines(&tidied(&read_bytes(files.open(beside), MOST_BYTES)?)?.text), draft)
        };
        let (shown, is_inline) = (shown(path, files), is_inline(path, files));
        let completed = |mut draft: Draft| {
            if let TableFile::Sheet(sheet) = &file {
                draft.reading += &format!(", on the sheet {}", quoted(&sheet.name));
            }
            draft.notes.extend(file.note());
            if let Some(beside) = labels_beside(files, path).filter(|_| is_tra) {
                add_labels(&beside, &mut draft).map_err(|error| error.in_file(&beside))?;
            }
            if let (Some(wanted), TableFile::Text { text, .. }) = (&options.cost, file)
                && (is_tra || prism::recognises(text))
            {
                costs::read_rewards(files, path, text, wanted, &mut draft)?;
            }
            Ok(draft)
        };
        let draft = match &file {
            TableFile::Text { text, .. } => draft_of(text, is_tra, options),
            TableFile::Sheet(sheet) => table::from_sheet(sheet, options),
        };
        let numeric = draft.and_then(completed).and_then(|draft| draft.finish(options));
        let in_letters = || {
            let line = |row: &table::Record| row.cells().collect::<Vec<_>>().join("\t") + "\n";
            let text = match &file {
                TableFile::Text { text, .. } => text,
                TableFile::Sheet(_) => &file.rows().iter().map(line).collect::<String>(),
            };
            let draft_of = |text: &str, options: &ReadOptions| draft_of(text, is_tra, options).and_then(completed);
            (text.len() <= letters::MOST_BYTES).then(|| letters::read(text, is_inline, options, settings, &draft_of))?
        };
        // A reading that passed something over may have passed over formulas.
        let read = match (numeric, settings) {
            // `[[p, q], [q, p]]` is a matrix, though it could be two steps between states of those names.
            (numeric, _)
                if is_inline && !path.to_string_lossy().contains(|c: char| c.is_ascii_digit() || "\"'".contains(c)) =>
            {
                in_letters().unwrap_or(numeric.map(|named| (named, None)))
            }
            (Ok(named), []) if named.notes.is_empty() && !letters::opens_with_formula(file) => Ok((named, None)),
            (Ok(named), []) => Ok(in_letters().and_then(Result::ok).unwrap_or((named, None))),
            (Ok(_), [(name, _), ..]) => in_letters().filter(Result::is_ok).unwrap_or_else(|| {
                Err(ReadError::new(format!("it is a chain of numbers, which has no parameter {} to set", quoted(name))))
            }),
            (Err(error), _) => in_letters().unwrap_or(Err(error)),
        };
        read.map_err(|error| error.in_file(shown))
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
    /// The text is not a Markov chain. The error names the line and the cause.
    pub fn parse(text: &str, options: &ReadOptions) -> Result<Self, ReadError> {
        draft_of(&tidied(text.as_bytes())?.text, false, options)?.finish(options)
    }
}

impl ReadError {
    pub(crate) fn has_letters(Lettered { notation, .. }: &Lettered, path: &Path) -> Self {
        let (letters, first) = (list(&notation.names), &notation.names[0]);
        let cause = format!("it has letters ({letters}); give each a value, as in ‹set={first}=1/3›, or use ‹chain()›");
        Self::new(cause).in_file(path)
    }
}

fn is_tra(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("tra"))
}

/// What messages call the file.
fn shown<'a>(path: &'a Path, files: &dyn Files) -> &'a Path {
    if is_inline(path, files) { Path::new("the matrix") } else { path }
}

fn open(files: &dyn Files, path: &Path, options: &ReadOptions) -> Result<TableFile, ReadError> {
    let file = match is_inline(path, files) {
        true => {
            tidied(path.as_os_str().as_encoded_bytes()).map(|own| TableFile::Text { text: own.text.into(), note: None })
        }
        false => TableFile::read(files, path, options.sheet.as_deref()),
    };
    file.map_err(|error| ReadError::from(error).in_file(shown(path, files)))
}

/// Whether `path` is no file, but the text of a chain: `[[0.9, 0.1], [0.5, 0.5]]`.
pub(crate) fn is_inline(path: &Path, files: &dyn Files) -> bool {
    let text = path.to_str().unwrap_or_default().trim();
    text.starts_with(['[', '{']) && (text.contains([',', ';']) || text.ends_with([']', '}'])) && !files.is_file(path)
}

/// The `.lab` file that goes with a `.tra` file, if there is one.
pub(crate) fn labels_beside(files: &dyn Files, path: &Path) -> Option<PathBuf> {
    ["lab", "LAB", "Lab"]
        .into_iter()
        .map(|extension| path.with_extension(extension))
        .find(|beside| files.is_file(beside))
}

fn draft_of(text: &str, is_tra: bool, options: &ReadOptions) -> Result<Draft, ReadError> {
    let is_comment = |line: &str| line.starts_with(['#', '%']) || line.starts_with("//");
    let Some((_, opening)) = content_lines(text).next() else { return Err(ReadError::new("it is empty")) };
    let first = content_lines(text).map(|(_, line)| line).find(|line| !is_comment(line)).unwrap_or("");
    foreign::refuse(text)?;
    let called = |format: &str, draft: Result<Draft, ReadError>| {
        draft.map(|mut draft| {
            draft.reading = format.into();
            draft
        })
    };
    if opening.get(..market::BANNER.len()).is_some_and(|start| start.eq_ignore_ascii_case(market::BANNER)) {
        called("a Matrix Market file, with states numbered from 1", market::read(text))
    } else if first.starts_with("@type") {
        called("Storm's direct encoding, with states numbered from 0", drn::read(text, options.cost.as_deref()))
    } else if is_tra || (options.layout.is_none() && prism::recognises(text)) {
        called("the transitions of PRISM or Storm, with states numbered from 0", prism::read(text))
    } else if let Some(start) = nested::start(text) {
        // A table's first name may begin with a bracket too.
        json::read(text, start, options).or_else(|error| table::read(text, options).map_err(|_| error))
    } else {
        table::read(text, options)
    }
}
