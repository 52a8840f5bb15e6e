//! One row of typed cells.

/// How R, pandas, JSON and spreadsheets write a missing value.
const MISSING: [&str; 10] = ["NA", "<NA>", "NaN", "nan", "null", "NULL", "n/a", "N/A", "#N/A", "(blank)"];

/// What the file's format says that a cell is.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum CellKind {
    /// Text as someone typed it. It may be a number in any country's style, or a mark for a missing value.
    #[default]
    Typed,
    /// A string in JSON, which has its own way to mark a missing value.
    Quoted,
    /// A number that a workbook or JSON stores. Its decimal mark is a point.
    Number,
    /// JSON's `null`, or a data frame's NaN.
    Missing,
    /// A spreadsheet's formula that has no stored result.
    Unworked,
}

#[derive(Clone, Copy, Default)]
pub struct Cell<'a> {
    /// Trimmed.
    pub text: &'a str,
    pub kind: CellKind,
}

impl<'a> From<&'a str> for Cell<'a> {
    fn from(text: &'a str) -> Self {
        Self { text, kind: CellKind::Typed }
    }
}

impl Cell<'_> {
    /// Whether it is empty, or a dash that stands for nothing.
    pub fn is_blank(self) -> bool {
        matches!(self.text, "" | "-" | "–" | "—" | "." | "·")
    }

    pub fn is_word(self) -> bool {
        !self.is_blank() && !self.is_entry() && self.kind != CellKind::Missing
    }

    /// Whether it is surely missing, as opposed to a name.
    pub fn is_absent(self) -> bool {
        self.text.is_empty() || self.kind == CellKind::Missing
    }

    /// Whether it is like `NA`, which may mark a missing value or may be North America.
    pub fn may_be_missing(self) -> bool {
        self.kind == CellKind::Typed && MISSING.contains(&self.text)
    }
}

#[derive(Clone, Default)]
pub struct Row {
    pub line: usize,
    /// Every cell's text, one after another.
    text: String,
    ends: Vec<(u32, CellKind)>,
}

impl Row {
    pub fn new<'a>(line: usize, cells: impl IntoIterator<Item = impl Into<Cell<'a>>>) -> Self {
        let mut row = Self::default();
        row.refill(line, cells);
        row
    }

    /// Makes this another row, in the memory that it has.
    pub fn refill<'a>(&mut self, line: usize, cells: impl IntoIterator<Item = impl Into<Cell<'a>>>) {
        self.line = line;
        self.text.clear();
        self.ends.clear();
        for cell in cells.into_iter().map(Into::<Cell>::into) {
            self.text += cell.text.trim();
            self.ends.push((self.text.len() as u32, cell.kind));
        }
    }

    /// Empty past the row's end.
    pub fn cell(&self, column: usize) -> Cell<'_> {
        let Some(&(end, kind)) = self.ends.get(column) else { return Cell::default() };
        let start = if column == 0 { 0 } else { self.ends[column - 1].0 };
        Cell { text: &self.text[start as usize..end as usize], kind }
    }

    pub fn text(&self, column: usize) -> &str {
        self.cell(column).text
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell<'_>> + Clone {
        (0..self.len()).map(|column| self.cell(column))
    }

    pub fn texts(&self) -> impl Iterator<Item = &str> + Clone {
        self.cells().map(|cell| cell.text)
    }

    pub fn len(&self) -> usize {
        self.ends.len()
    }

    /// Its length without the empty cells at its end.
    pub fn width(&self) -> usize {
        (0..self.len()).rfind(|&column| !self.text(column).is_empty()).map_or(0, |last| last + 1)
    }

    pub fn filled(&self) -> usize {
        self.texts().filter(|text| !text.is_empty()).count()
    }

    /// The empty cells at its start.
    pub fn indent(&self) -> usize {
        self.texts().take_while(|text| text.is_empty()).count()
    }

    /// Whether it is empty, or the rule under a Markdown header.
    pub fn is_filler(&self) -> bool {
        self.texts().all(|text| text.is_empty() || text.contains("--") && text.chars().all(|c| "-:+=".contains(c)))
    }

    /// What follows its `#`, `//` or `%`, if it begins with one.
    pub fn after_comment_mark(&self) -> Option<&str> {
        let first = self.text(0);
        let marked = first.strip_prefix("//").or_else(|| first.strip_prefix(['#', '%']));
        // A spreadsheet's errors, such as #DIV/0!, are no comments.
        marked.filter(|rest| {
            !(self.cell(0).may_be_missing() || rest.ends_with(['!', '?']) && *rest == rest.to_uppercase())
        })
    }
}
