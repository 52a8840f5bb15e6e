//! Storm's direct encoding, `.drn`: a header of `@` sections, then each state with its labels and steps.

use indexmap::IndexMap;
use rustc_hash::FxHashMap;

use super::prism::expect_type;
use super::rewards;
use crate::exact::{Fraction, parse_fraction};
use crate::formats::chain::{ChainDraft, DraftCosts, count, expect_count};
use crate::formats::{ReadError, ReadOptions, names};
use crate::input::text::{Line, content_lines, quoted};

/// What Storm calls a choice that has no name.
const UNLABELLED: &str = "__NOLABEL__";

struct Header<'a> {
    states: usize,
    line: usize,
    /// Names such as `$0` for values that are used often.
    placeholders: FxHashMap<&'a str, &'a str>,
    rewards: Vec<&'a str>,
    has_parameters: bool,
}

impl Header<'_> {
    /// One of the rewards in `[0, 1]`, which may follow a state's number or an action's name.
    fn reward(&self, place: usize, content: &str, line: usize) -> Result<Fraction, ReadError> {
        let before_labels = content.split('"').next().and_then(|content| content.split("//").next()).unwrap_or("");
        let Some((list, _)) = before_labels.split_once('[').and_then(|(_, rest)| rest.split_once(']')) else {
            return Ok(Fraction::ZERO);
        };
        let rewards: Vec<&str> = list.split(',').map(str::trim).collect();
        if rewards.len() != self.rewards.len() {
            let cause = format!("it has {} rewards, but the header names {}", rewards.len(), self.rewards.len());
            return Err(ReadError::at(line, cause));
        }
        let reward = self.placeholders.get(rewards[place]).unwrap_or(&rewards[place]);
        parse_fraction(reward).map_err(|cause| ReadError::at(line, cause.to_string()))
    }
}

/// The `options` may name one of its reward models as the cost.
pub fn read(text: &str, options: &ReadOptions) -> Result<ChainDraft, ReadError> {
    let mut lines = content_lines(text).filter(|(_, line)| !line.starts_with("//"));
    let mut header = read_header(&mut lines, options.has_choices)?;
    // Storm ends each reward model's name with a space, and sorts them, so one with no name is only a leading blank.
    let listed =
        lines.clone().next().and_then(|(_, first)| first.split('"').next()?.split_once('[')?.1.split_once(']'));
    if listed.is_some_and(|(rewards, _)| rewards.split(',').count() == header.rewards.len() + 1) {
        let names = text.lines().skip_while(|line| !line.starts_with("@reward_models")).nth(1).unwrap_or("");
        if header.rewards.is_empty() || names.starts_with([' ', '\t']) {
            header.rewards.insert(0, "");
        }
    }
    let mut draft = ChainDraft::claimed(0, header.states, header.line, text)?;
    draft.has_letters = header.has_parameters;
    let mut labels: IndexMap<&str, Vec<usize>> = IndexMap::new();
    // The row that the steps belong to, the actions so far in this state, and the state's own reward.
    let (mut row, mut actions, mut own_reward) = (None, 0, Fraction::ZERO);
    let cost = options.cost_in_file(|name| rewards::choose(name, &header.rewards).is_ok());
    let reward = cost.map(|wanted| rewards::choose(wanted, &header.rewards)).transpose()?;
    let mut costs = DraftCosts::default();
    for (line, content) in lines {
        let (keyword, rest) = first_word(content);
        match (keyword, draft.row_lines.len().checked_sub(1), content.split_once(':')) {
            ("state", ..) => {
                let (number, rest) = first_word(rest);
                let (state, expected) = (draft.state(number, line)?, draft.row_lines.len());
                if state != expected {
                    return Err(ReadError::at(line, format!("expected state {expected} next, not state {state}")));
                }
                for label in state_labels(rest, line)? {
                    labels.entry(label).or_default().push(state);
                }
                draft.row_lines.push(line);
                (row, actions) = (Some(state).filter(|_| !options.has_choices), 0);
            }
            ("action", Some(state), _) if options.has_choices => {
                let name = rest.split('[').next().unwrap_or(rest).trim().trim_matches('"');
                let name = if ["", UNLABELLED].contains(&name) { actions.to_string() } else { names::clean(name) };
                (row, actions) = (Some(draft.add_choice(state, name)), actions + 1);
            }
            ("action", Some(state), _) if actions > 0 => {
                return Err(ReadError::at(line, format!("state {state} has a second action; a DTMC has no choices")));
            }
            ("action", Some(_), _) => actions += 1,
            (_, _, Some((to, chance))) if let Some(from) = row => {
                let chance = header.placeholders.get(chance.trim()).copied().unwrap_or(chance.trim());
                draft.push(from, draft.state(to.trim(), line)?, chance, line)?;
            }
            _ => {
                let cause = format!("expected 'state', 'action' or 'to : chance', not {}", quoted(content));
                return Err(ReadError::at(line, cause));
            }
        }
        if let (Some(place), "state" | "action") = (reward, keyword) {
            let reward = header.reward(place, rest, line)?;
            let paid = if keyword == "state" {
                own_reward = reward;
                own_reward.clone()
            } else {
                reward + &own_reward
            };
            costs.of_states.extend(row.map(|row| (row, paid)));
        }
    }
    draft.costs = reward.map(|_| costs);
    expect_count(header.states, draft.row_lines.len(), "states", header.line)?;
    if options.has_choices {
        draft.row_lines.clear();
    }
    draft.labels = labels.into_iter().map(|(label, states)| (names::clean(label), states)).collect();
    Ok(draft)
}

fn read_header<'a>(lines: &mut impl Iterator<Item = Line<'a>>, has_choices: bool) -> Result<Header<'a>, ReadError> {
    let (mut section, mut states, mut placeholders) = ("", None, FxHashMap::default());
    let (mut rewards, mut has_parameters) = (Vec::new(), false);
    for (line, mut content) in lines {
        if let Some(heading) = content.strip_prefix('@') {
            (section, content) = heading.split_once([':', ' ']).unwrap_or((heading, ""));
            content = content.trim();
        }
        match section {
            "model" => {
                let (states, line) = states.ok_or_else(|| ReadError::at(line, "@nr_states must come before @model"))?;
                return Ok(Header { states, line, placeholders, rewards, has_parameters });
            }
            _ if content.is_empty() => {}
            "type" => expect_type(content, has_choices, line)?,
            "nr_states" => states = Some((count(content, "a count of states", line)?, line)),
            "parameters" => has_parameters = true,
            "reward_models" => rewards.extend(content.split_whitespace()),
            "placeholders" => {
                placeholders.extend(content.split_once(':').map(|(name, value)| (name.trim(), value.trim())))
            }
            _ => {}
        }
    }
    Err(ReadError::new("it has no @model section"))
}

fn first_word(text: &str) -> (&str, &str) {
    text.split_once([' ', '\t']).map_or((text, ""), |(word, rest)| (word, rest.trim_start()))
}

/// What follows a state's number: an exit rate and rewards, which are passed over, then labels.
fn state_labels(mut rest: &str, line: usize) -> Result<Vec<&str>, ReadError> {
    let mut labels = Vec::new();
    while !rest.is_empty() && !rest.starts_with("//") {
        let unclosed = || ReadError::at(line, format!("{} is not closed", quoted(rest)));
        let (label, after) = match rest.as_bytes()[0] {
            b'[' => ("", rest.split_once(']').ok_or_else(unclosed)?.1),
            b'!' => ("", first_word(rest).1),
            b'"' => rest[1..].split_once('"').ok_or_else(unclosed)?,
            _ => first_word(rest),
        };
        labels.extend(Some(label).filter(|label| !label.is_empty()));
        rest = after.trim_start();
    }
    Ok(labels)
}
