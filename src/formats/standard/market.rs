//! Matrix Market files: `coordinate` or `array`, whole or as one triangle. States are numbered from 1.

use std::borrow::Cow;

use crate::formats::ReadError;
use crate::formats::chain::{ChainDraft, count, expect_count};
use crate::input::text::{content_lines, quoted};

pub const BANNER: &str = "%%MatrixMarket";

#[derive(Clone, Copy)]
struct MatrixKind {
    is_array: bool,
    /// Entries have no values, and each stands for 1.
    is_pattern: bool,
    is_symmetric: bool,
}

pub fn read(text: &str) -> Result<ChainDraft, ReadError> {
    let mut lines = content_lines(text);
    let (line, banner) = lines.next().unwrap_or_default();
    let kind = read_banner(banner).map_err(|cause| ReadError::at(line, cause))?;
    let mut lines = lines.filter(|(_, line)| !line.starts_with('%'));
    let (header_line, header) = lines.next().ok_or_else(|| ReadError::new("it ends before the matrix's size"))?;
    let (size, listed) = read_size(header, kind, header_line)?;
    let mut draft = ChainDraft::claimed(1, size, header_line, text)?;

    // An array runs down each column in turn, from the diagonal if it is symmetric.
    let mut cells = (0..size).flat_map(|to| (if kind.is_symmetric { to } else { 0 }..size).map(move |from| (from, to)));
    let (mut found, mut off_diagonal) = (0, rustc_hash::FxHashSet::default());
    for (line, entry) in lines {
        let mut fields = entry.split_ascii_whitespace();
        let (from, to, value) = match (kind, [(); 4].map(|()| fields.next())) {
            (MatrixKind { is_array: true, .. }, [Some(value), None, ..]) => {
                let (from, to) = cells.next().ok_or_else(|| ReadError::at(line, "the array is already full"))?;
                (from, to, value)
            }
            (MatrixKind { is_array: false, .. }, [Some(from), Some(to), value, None])
                if value.is_none() == kind.is_pattern =>
            {
                (draft.state(from, line)?, draft.state(to, line)?, value.unwrap_or("1"))
            }
            _ => {
                return Err(ReadError::at(
                    line,
                    format!("{} has the wrong number of fields for an entry", quoted(entry)),
                ));
            }
        };
        // Fortran writes the exponent of a double with a D.
        let value = &if value.contains(['D', 'd']) { Cow::Owned(value.replace(['D', 'd'], "e")) } else { value.into() };
        draft.push(from, to, value, line)?;
        if kind.is_symmetric && from != to {
            if off_diagonal.contains(&(to, from)) {
                return Err(ReadError::at(
                    line,
                    "a symmetric file holds one triangle, but this entry's mirror is there too",
                ));
            }
            off_diagonal.insert((from, to));
            draft.push(to, from, value, line)?;
        }
        found += 1;
    }
    let whole = if kind.is_symmetric { size.saturating_mul(size + 1) / 2 } else { size.saturating_mul(size) };
    expect_count(listed.unwrap_or(whole), found, "entries", header_line)?;
    Ok(draft)
}

fn read_banner(banner: &str) -> Result<MatrixKind, String> {
    let banner = banner.to_ascii_lowercase();
    let [_, "matrix", format @ ("coordinate" | "array"), field, symmetry] =
        banner.split_ascii_whitespace().collect::<Vec<_>>()[..]
    else {
        return Err(format!("expected a banner like '{BANNER} matrix coordinate real general'"));
    };
    if !["real", "double", "integer", "unsigned-integer", "pattern"].contains(&field) {
        return Err(format!("its entries are {}, which chances are not", quoted(field)));
    }
    if !["general", "symmetric"].contains(&symmetry) {
        return Err(format!("a {} matrix is not a chain; only general and symmetric ones can be", quoted(symmetry)));
    }
    Ok(MatrixKind {
        is_array: format == "array",
        is_pattern: field == "pattern",
        is_symmetric: symmetry == "symmetric",
    })
}

/// The number of states, and of listed entries unless it is an array.
fn read_size(header: &str, kind: MatrixKind, line: usize) -> Result<(usize, Option<usize>), ReadError> {
    let numbers = header.split_ascii_whitespace().map(|field| count(field, "a count", line));
    let (rows, columns, listed) = match (kind.is_array, &numbers.collect::<Result<Vec<_>, _>>()?[..]) {
        (true, &[rows, columns]) => (rows, columns, None),
        (false, &[rows, columns, listed]) => (rows, columns, Some(listed)),
        (true, _) => return Err(ReadError::at(line, "expected the counts of rows and columns")),
        (false, _) => return Err(ReadError::at(line, "expected the counts of rows, columns and entries")),
    };
    if rows != columns {
        return Err(ReadError::at(line, format!("the matrix is {rows} by {columns}, but a chain's is square")));
    }
    Ok((rows, listed))
}
