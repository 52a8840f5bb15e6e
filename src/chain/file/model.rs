//! A file that stands for a model: a chain, or a loot table.

use std::path::Path;

use super::{LootTable, ReadError, ReadOptions, is_tra, open, table};
use crate::chain::{Lettered, NamedChain};
use crate::input::Files;
use crate::input::numerals::NumberStyle;
use crate::input::table::{TableFile, separators};

/// A larger text is taken for a chain, and not split once more to look for a loot table.
const MOST_LOOT_BYTES: usize = 1 << 21;

/// What a file of a model may hold.
pub(crate) enum ModelFile {
    /// With its chances in letters, if some letter has no value.
    Chain(NamedChain, Option<Box<Lettered>>),
    Loot(LootTable),
}

impl ModelFile {
    /// A table that could be either is a chain, unless its headings are plainly those of loot.
    pub fn read(
        files: &dyn Files,
        path: &Path,
        options: &ReadOptions,
        settings: &[(String, String)],
    ) -> Result<Self, ReadError> {
        let file = open(files, path, options)?;
        let text = if let TableFile::Text { text, .. } = &file { text.as_str() } else { "" };
        let is_table = !is_tra(path)
            && text.len() <= MOST_LOOT_BYTES
            && !text.contains("@model")
            && !text.trim_start().starts_with(['{', '[']);
        let may_be_loot = is_table && options.layout.is_none() && !options.transpose && options.cost.is_none();
        let rows = if may_be_loot { file.rows() } else { Vec::new().into() };
        let chain = || {
            NamedChain::read_lettered(&file, files, path, options, settings)
                .map(|(chain, lettered)| Self::Chain(chain, lettered.map(Box::new)))
        };
        let Some(loot) = table::LootRows::find(&rows) else { return chain() };
        if !loot.is_sure
            && let Some(chain) = Some(chain()).filter(|chain| chain.is_ok() || !settings.is_empty())
        {
            return chain;
        }
        if let Some((name, _)) = settings.first() {
            return Err(
                ReadError::new(format!("it is a loot table, which has no parameter '{name}' to set")).in_file(path)
            );
        }
        let style = match &file {
            TableFile::Sheet(sheet) => {
                NumberStyle { known: sheet.decimal_mark(options.decimal), may_group_by_point: true }
            }
            _ => NumberStyle { known: options.decimal, may_group_by_point: text.contains(';') },
        };
        let mut table = loot.read(style, options).map_err(|error| error.in_file(path))?;
        table.notes.extend(file.note());
        if !text.is_empty() && separators(text)[0] != b',' {
            table.notes.extend(style.doubt(rows.iter().flat_map(table::Record::cells)).map(|note| note + "."));
        }
        for (_, values) in &mut table.columns {
            if let Err(error) = values {
                *error = error.clone().in_file(path);
            }
        }
        Ok(Self::Loot(table))
    }
}
