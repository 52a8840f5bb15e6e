//! Whether the names of a matrix's axes say that its steps go from row to column.

use super::headings::{self, Time, says_last};
use crate::input::text::quoted;

#[derive(Clone, PartialEq)]
pub(super) enum Direction {
    ByRows,
    ByColumns,
    /// It is read by rows, though these words point the other way.
    Doubtful(String),
}

impl Direction {
    /// From the names of the axis that runs `down` and of the one that runs `across`.
    pub fn of(down: &str, across: &str) -> Self {
        match (headings::time(down), headings::time(across)) {
            _ if headings::are_reversed(down, across) => Self::ByColumns,
            (None, Some((Time::Present, true))) | (None | Some((Time::Present, _)), Some((Time::Past, _))) => {
                Self::Doubtful(format!("the columns are called {}", quoted(across)))
            }
            (Some((Time::Past, false)), Some((Time::Past, _))) if says_last(down) && !says_last(across) => {
                Self::Doubtful(format!("the columns are called {}", quoted(across)))
            }
            (Some((Time::Future, _)), None) => Self::Doubtful(format!("the rows are called {}", quoted(down))),
            _ => Self::ByRows,
        }
    }

    /// The word `above` may be a title, and the corner may name either axis, so it takes both to be sure.
    pub fn under(corner: &str, above: &str) -> Self {
        let leads_on = headings::time(corner).is_some_and(|(time, _)| time == Time::Future);
        match Self::of(corner, above) {
            Self::ByColumns if headings::time(above).is_none() => {
                Self::Doubtful(format!("the corner says {}", quoted(corner)))
            }
            Self::ByColumns if !leads_on => Self::Doubtful(format!("the columns stand under {}", quoted(above))),
            direction => direction,
        }
    }
}
