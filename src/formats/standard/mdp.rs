//! The lines of an MDP in the `.tra` and `.trew` files of PRISM and Storm, which number each state's choices from 0.

use rustc_hash::FxHashMap;

use crate::formats::chain::{ChainDraft, count};
use crate::formats::{ReadError, names};
use crate::input::text::quoted;

/// The draft's row for each state and number of a choice.
#[derive(Default)]
pub struct NumberedChoices(FxHashMap<(usize, usize), usize>);

impl NumberedChoices {
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Adds the steps in `from choice to chance [action]`, or in the row form `from chance:to chance:to .. [action]`, which is
    /// one choice. Returns how many they are.
    pub fn read_steps(&mut self, draft: &mut ChainDraft, line: usize, text: &str) -> Result<usize, ReadError> {
        let fields = Vec::from_iter(text.split_ascii_whitespace());
        let state = draft.state(fields[0], line)?;
        let (number, steps, action) = match fields[1..] {
            [number, to, chance, ref action @ ..] if !number.contains(':') && action.len() <= 1 => {
                (count(number, "a choice's number", line)?, vec![(chance, to)], action.first())
            }
            ref row => {
                let steps = Vec::from_iter(row.iter().map_while(|field| field.split_once(':')));
                if steps.is_empty() || row.len() > steps.len() + 1 {
                    return Err(malformed(line, text));
                }
                let number = draft.choices.iter().flatten().rev().take_while(|choice| choice.0 == state).count();
                if self.0.contains_key(&(state, number)) {
                    return Err(ReadError::at(line, format!("the choices of state {state} are not together")));
                }
                (number, steps, row.last().filter(|last| !last.contains(':')))
            }
        };
        let name = || action.map_or_else(|| number.to_string(), |action| names::clean(action));
        let row = *self.0.entry((state, number)).or_insert_with(|| draft.add_choice(state, name()));
        steps.iter().try_for_each(|&(chance, to)| draft.push(row, draft.state(to, line)?, chance, line))?;
        Ok(steps.len())
    }

    /// The row, the next state and the reward in `from choice to reward`.
    pub fn reward_on<'a>(
        &self,
        draft: &ChainDraft,
        line: usize,
        text: &'a str,
    ) -> Result<(usize, usize, &'a str), ReadError> {
        let [from, number, to, reward, ..] = Vec::from_iter(text.split_ascii_whitespace())[..] else {
            return Err(malformed(line, text));
        };
        let row = self.0.get(&(draft.state(from, line)?, count(number, "a choice's number", line)?));
        let row = row.ok_or_else(|| ReadError::at(line, format!("state {from} has no choice {number}")))?;
        Ok((*row, draft.state(to, line)?, reward))
    }
}

fn malformed(line: usize, text: &str) -> ReadError {
    ReadError::at(line, format!("expected 'from choice to value', not {}", quoted(text)))
}
