//! The `.tra` files of PRISM (a line of counts, then steps) and of Storm (`dtmc`, then steps).

use super::labels;
use super::mdp::NumberedChoices;
use crate::formats::ReadError;
use crate::formats::chain::{ChainDraft, Written, count, expect_count, leading_number, whole_number};
use crate::input::text::{Line, content_lines, quoted};

const MODEL_TYPES: [&str; 9] = ["dtmc", "ctmc", "mdp", "pomdp", "ma", "lts", "smg", "idtmc", "imdp"];

/// Whether text that has no `.tra` in its name opens like such a file.
pub fn recognises(text: &str) -> bool {
    let mut lines = content_lines(text).filter(|(_, line)| !line.starts_with('#'));
    let mut fields = || lines.next().map_or(Vec::new(), |(_, line)| line.split_ascii_whitespace().take(5).collect());
    let (header, step) = (fields(), fields());
    let number = |field: &&str| whole_number(field.as_bytes());
    let is_step = step.len() >= 3 && step[..2].iter().all(|field| number(field).is_some());
    match header[..] {
        _ if content_lines(text).next().is_some_and(|(_, line)| declared_type(line).is_some()) => true,
        [kind] => is_step && MODEL_TYPES.iter().any(|known| kind.eq_ignore_ascii_case(known)),
        [states, steps] => is_step && number(&states).is_some_and(|states| states > 0) && number(&steps).is_some(),
        _ => false,
    }
}

/// It must be an MDP if it `has_choices`, and else a DTMC.
pub fn read(text: &str, has_choices: bool) -> Result<(ChainDraft, NumberedChoices), ReadError> {
    let mut lines = content_lines(text);
    let (line, header) = loop {
        match lines.next().ok_or_else(|| ReadError::new("it has only comments"))? {
            (line, comment) if comment.starts_with('#') => {
                declared_type(comment).map_or(Ok(()), |kind| expect_type(kind, has_choices, line))?
            }
            header => break header,
        }
    };
    let (mut draft, promised) = read_header((line, header), lines.clone(), text, has_choices)?;
    let mut choices = NumberedChoices::default();
    // PRISM's combined files go on with sections of states, labels and rewards.
    let mut steps = 0;
    for (line, step) in lines.by_ref() {
        match step.strip_prefix('#').map(str::trim) {
            None if has_choices => steps += choices.read_steps(&mut draft, line, step)?,
            None => steps += read_steps(&mut draft, line, step)?,
            Some("Labels") => break,
            Some(section) if section == "States" || section.starts_with("Reward") => {
                lines.find(|(_, line)| *line == "# Labels");
                break;
            }
            Some(_) => {}
        }
    }
    promised.map_or(Ok(()), |promised| expect_count(promised, steps, "transitions", line))?;
    if let [_, claimed, _] = Vec::from_iter(header.split_ascii_whitespace())[..] {
        expect_count(count(claimed, "a count of choices", line)?, choices.len(), "choices", line)?;
    }
    labels::read(lines.take_while(|(_, line)| !line.starts_with('#')), &mut draft)?;
    Ok((draft, choices))
}

/// The states, and the number of transitions if the header gives it.
fn read_header<'a>(
    (line, header): Line,
    rest: impl Iterator<Item = Line<'a>>,
    text: &str,
    has_choices: bool,
) -> Result<(ChainDraft, Option<usize>), ReadError> {
    let fields: Vec<&str> = header.split_ascii_whitespace().collect();
    let are_counts = fields.iter().all(|field| whole_number(field.as_bytes()).is_some());

    match fields[..] {
        [kind] if !are_counts => {
            expect_type(kind, has_choices, line)?;
            let ends = |step: &'a str| step.split_ascii_whitespace().step_by(1 + usize::from(has_choices)).take(2);
            let numbers = rest.flat_map(|(line, step)| ends(step).map(move |field| (line, field)));
            let numbers = numbers.filter(|(_, field)| !field.starts_with('#'));
            let last =
                numbers.filter_map(|(line, field)| Some((count(field, "", line).ok()?.saturating_add(1), line))).max();
            let (states, line) = last.unwrap_or((0, line));
            Ok((ChainDraft::claimed(0, states, line, text)?, None))
        }
        [states, steps] | [states, _, steps] if are_counts || fields.len() == 2 => {
            expect_type(if fields.len() == 2 { "dtmc" } else { "mdp" }, has_choices, line)?;
            let draft = ChainDraft::claimed(0, count(states, "a count of states", line)?, line, text)?;
            Ok((draft, Some(count(steps, "a count of transitions", line)?)))
        }
        [_, _, _, _] if are_counts => {
            Err(ReadError::at(line, "a header of 4 numbers marks a POMDP; only a DTMC or an MDP can be read"))
        }
        _ => Err(ReadError::at(
            line,
            format!("expected 'dtmc' or the counts of states and transitions, not {}", quoted(header)),
        )),
    }
}

/// Adds the steps on a line to `draft`, and returns how many they are.
fn read_steps(draft: &mut ChainDraft, line: usize, text: &str) -> Result<usize, ReadError> {
    if let Some((from, to, value)) = plain_step(text.as_bytes(), draft.names.len()) {
        return draft.add(from, to, value, line).map(|()| 1);
    }
    let steps = steps_on(draft, line, text)?;
    steps.iter().try_for_each(|&(from, to, chance)| draft.push(from, to, chance, line))?;
    Ok(steps.len())
}

/// The steps in `from to value [action]`, or in the row form `from value:to value:to ..`, which may have none.
pub fn steps_on<'a>(draft: &ChainDraft, line: usize, text: &'a str) -> Result<Vec<(usize, usize, &'a str)>, ReadError> {
    let malformed = || ReadError::at(line, format!("expected 'from to value', not {}", quoted(text)));
    let fields = Vec::from_iter(text.split_ascii_whitespace());
    let from = draft.state(fields[0], line)?;
    // An action is a name. A number in its place means that the columns are not a chain's.
    let is_name = |action: &&str| !action.starts_with(|c: char| c.is_ascii_digit() || c == '.' || c == '/');
    match fields[1..] {
        [to, value, ref action @ ..] if !to.contains(':') && action.first().is_none_or(is_name) => {
            Ok(vec![(from, draft.state(to, line)?, value)])
        }
        ref row => row
            .iter()
            .map(|field| {
                let mut parts = field.split(':');
                let (value, to) = parts.next().zip(parts.next()).ok_or_else(malformed)?;
                Ok((from, draft.state(to, line)?, value))
            })
            .collect(),
    }
}

/// A valid step with single spaces and a short chance, as programs write them, read in one pass.
fn plain_step(text: &[u8], states: usize) -> Option<(usize, usize, Written)> {
    let state = |text| match leading_number(text)? {
        (state, [b' ', rest @ ..]) if state < states as u64 => Some((state as usize, rest)),
        _ => None,
    };
    let (from, rest) = state(text)?;
    let (to, chance) = state(rest)?;
    Some((from, to, Written::parse_short(chance)?))
}

/// The type in PRISM's `# Transitions (DTMC)`.
fn declared_type(comment: &str) -> Option<&str> {
    let kind = comment.strip_prefix("# Transitions (")?.strip_suffix(')')?;
    MODEL_TYPES.iter().any(|known| kind.eq_ignore_ascii_case(known)).then_some(kind)
}

pub fn expect_type(kind: &str, has_choices: bool, line: usize) -> Result<(), ReadError> {
    let why = match kind.to_ascii_lowercase().as_str() {
        "dtmc" if has_choices => {
            return Err(ReadError::at(line, "it is a DTMC, so there is nothing to choose; ‹chain()› solves it"));
        }
        "mdp" if !has_choices => {
            return Err(ReadError::at(line, "it is an MDP, which has choices; ‹best()› finds the best ones"));
        }
        "dtmc" | "mdp" => return Ok(()),
        "ctmc" => "it is a CTMC, which has rates in continuous time".to_owned(),
        "pomdp" => "it is a POMDP, whose player can't see the state".to_owned(),
        _ => format!("its type is {}", quoted(kind)),
    };
    Err(ReadError::at(line, format!("{why}; only a DTMC or an MDP can be read")))
}
