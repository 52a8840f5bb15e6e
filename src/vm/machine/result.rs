//! What a game returns.

use super::Machine;
use crate::exact::Fraction;
use crate::randomiser::{ABSENT, Numeral, Played, Returned, WHOLE_RESULT};
use crate::vm::values::{Run, Value, refuse};
use crate::vm::{Fields, Language};

/// The most fields in a result.
const MOST_FIELDS: usize = 64;

impl<L: Language> Machine<'_, L> {
    /// The fields of `result`, and the value of one that it lacks.
    pub fn fields_of(&mut self, result: Value) -> Run<(Vec<(String, Value)>, Returned)> {
        let whole = || Fields { parts: vec![(WHOLE_RESULT.into(), result)], counts: false };
        let Fields { parts, counts } = L::fields(self, result)?.unwrap_or_else(whole);
        if parts.len() > MOST_FIELDS {
            return refuse(format!(
                "the result has more than {MOST_FIELDS} parts\nname the function that plays one game, or return a count or a total"
            ));
        }
        if let Some((name, _)) =
            parts.iter().enumerate().find_map(|(at, part)| parts[..at].iter().find(|it| it.0 == part.0))
        {
            return refuse(format!("two parts of the result are both called '{name}'"));
        }
        Ok((
            parts,
            if counts { Returned::Number(Fraction::ZERO, Numeral::Whole) } else { Returned::Word(ABSENT.into()) },
        ))
    }

    /// Every field, in a game that forgets nothing.
    pub fn played(&mut self, result: Value) -> Run<Played> {
        let (parts, others) = self.fields_of(result)?;
        let fields =
            parts.into_iter().map(|(name, value)| Ok((name, L::field_value(self, value)?))).collect::<Run<_>>()?;
        Ok(Played { fields, others })
    }
}
