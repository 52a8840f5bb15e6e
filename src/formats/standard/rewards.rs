//! The reward files of PRISM and Storm: `state reward` in a `.srew`, and steps as a `.tra` has them in a `.trew`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxHashSet;

use super::mdp::NumberedChoices;
use super::prism::steps_on;
use crate::exact::{Fraction, parse_fraction};
use crate::formats::chain::{ChainDraft, DraftCosts, DraftStep, count, expect_count};
use crate::formats::source::text_beside;
use crate::formats::{ReadError, ReadOptions, names};
use crate::input::Files;
use crate::input::suggest::list;
use crate::input::text::{Line, content_lines, folded, quoted};

/// The place of `wanted` among the `known` rewards. One that has no name goes by `reward`.
pub fn choose(wanted: &str, known: &[&str]) -> Result<usize, ReadError> {
    let known: Vec<&str> = known.iter().map(|name| if name.is_empty() { "reward" } else { name }).collect();
    let alike = |fold: fn(&str) -> String| {
        Vec::from_iter((0..known.len()).filter(|&place| fold(known[place]) == fold(wanted.trim())))
    };
    match Some(alike(names::clean)).filter(|places| !places.is_empty()).unwrap_or_else(|| alike(folded))[..] {
        [place] => Ok(place),
        [] if known.is_empty() => Err(ReadError::new(format!("it has no reward {}, nor any other", quoted(wanted)))),
        [] => Err(ReadError::new(format!("it has no reward {}; it has {}", quoted(wanted), list(&known)))),
        _ => Err(ReadError::new(format!("it has more than one reward {}", quoted(wanted)))),
    }
}

/// What is paid in a state, or on the step from a row to a state.
type Rewards = BTreeMap<(usize, Option<usize>), Fraction>;

/// One of PRISM's lists of rewards.
struct RewardList<'a> {
    path: &'a Path,
    name: &'a str,
    has_heading: bool,
    /// Whether its heading says that it is of states.
    says_states: bool,
    lines: Vec<Line<'a>>,
}

/// The reward files beside a chain: `x.srew` and `x.trew`, or `x1.srew`, `x2.srew` and so on if there are several.
pub fn rewards_beside(files: &dyn Files, path: &Path) -> Vec<PathBuf> {
    let (stem, mut found) = (path.file_stem().unwrap_or_default().to_string_lossy(), Vec::new());
    for number in 0.. {
        let number = if number == 0 { String::new() } else { number.to_string() };
        let named = ["srew", "trew"].map(|extension| path.with_file_name(format!("{stem}{number}.{extension}")));
        // Such a name may belong to another chain.
        let is_taken = !number.is_empty() && files.is_file(&named[0].with_extension("tra"));
        let before = found.len();
        found.extend(named.into_iter().filter(|beside| !is_taken && files.is_file(beside)));
        if found.len() == before && !number.is_empty() {
            break;
        }
    }
    found
}

/// The cost in the `options` names a reward structure in `text` or beside it, or a reward file, or several with commas.
pub fn read_rewards(
    files: &dyn Files,
    path: &Path,
    text: &str,
    options: &ReadOptions,
    (draft, choices): (&mut ChainDraft, &NumberedChoices),
) -> Result<(), ReadError> {
    let wanted = options.cost.as_deref().unwrap_or_default();
    let is_file =
        |name: &str| [".srew", ".trew", ".rews", ".rewt", ".rew"].iter().any(|end| name.to_lowercase().ends_with(end));
    let are_named = wanted.split(',').all(|name| is_file(name.trim()));
    let located = |name: &str| {
        Some(path.with_file_name(name.trim()))
            .filter(|beside| !files.is_file(name.trim().as_ref()) && files.is_file(beside))
            .unwrap_or(name.trim().into())
    };
    let paths = if are_named { wanted.split(',').map(located).collect() } else { rewards_beside(files, path) };
    let texts = paths.iter().map(|path| text_beside(files, path)).collect::<Result<Vec<_>, _>>()?;
    let mut all = if are_named { Vec::new() } else { lists(path, text, false) };
    for (path, text) in paths.iter().zip(&texts) {
        all.extend(lists(path, text, true));
    }
    if options.cost_in_file(|name| all.iter().any(|list| folded(list.name) == name)).is_none() {
        return Ok(());
    }
    if !are_named {
        all = named(all, wanted, &mut draft.notes)?;
    }
    // PRISM can write one list both into a combined file and beside it. It is still paid once.
    let mut distinct = IndexMap::new();
    for list in &all {
        let key = (list.name, list.is_of_states(), (are_named && list.name.is_empty()).then_some(list.path));
        let rewards = list.rewards(draft, choices).map_err(|error| error.in_file(list.path))?;
        if *distinct.entry(key).or_insert_with(|| rewards.clone()) != rewards {
            let cause = "it has other rewards than another list of the same name; give ‹cost› the files to use";
            return Err(ReadError::new(cause).in_file(list.path));
        }
    }
    let (mut costs, mut totals) = (DraftCosts::default(), Rewards::new());
    for (place, reward) in distinct.into_values().flatten() {
        *totals.entry(place).or_default() += reward;
    }
    for ((from, to), reward) in totals {
        match to {
            None => drop(costs.of_states.insert(from, reward)),
            Some(to) => {
                let value = ["1".into(), reward.to_string()];
                costs.of_steps.push(DraftStep { from: from as u32, to: to as u32, line: 0, value });
            }
        }
    }
    if let Some(choices) = &draft.choices {
        let of_row = |(row, (state, _)): (usize, &(usize, String))| Some((row, costs.of_states.get(state)?.clone()));
        costs.of_states = choices.iter().enumerate().filter_map(of_row).collect();
    }
    draft.costs = Some(costs);
    Ok(())
}

/// The lists of the reward structure that is called `wanted`.
fn named<'a>(
    mut all: Vec<RewardList<'a>>,
    wanted: &str,
    notes: &mut Vec<String>,
) -> Result<Vec<RewardList<'a>>, ReadError> {
    let stem = |list: &RewardList| list.path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    let Some(first) = all.first() else {
        return Err(ReadError::new("it has no rewards, and there is no .srew or .trew file beside it"));
    };
    if all.iter().all(|list| list.name.is_empty() && stem(list) == stem(first)) {
        notes.push(format!("its one reward has no name, and was taken for {}", quoted(wanted)));
        return Ok(all);
    }
    // A list's heading is optional. Without one it goes with the named list in the file of the same stem.
    let name = |list: &RewardList| {
        let twins = all.iter().filter(|twin| !list.has_heading && twin.path != list.path && stem(twin) == stem(list));
        let names =
            IndexSet::<&str>::from_iter(twins.map(|twin| twin.name).chain([list.name]).filter(|name| !name.is_empty()));
        match Vec::from_iter(names)[..] {
            [] => Ok(stem(list)),
            [only] => Ok(only.to_owned()),
            _ => Err(ReadError::new("it doesn't say which reward it belongs to; give ‹cost› the files to use")
                .in_file(list.path)),
        }
    };
    let names = all.iter().map(name).collect::<Result<Vec<_>, _>>()?;
    let known = Vec::from_iter(IndexSet::<&str>::from_iter(names.iter().map(String::as_str)));
    let (chosen, mut names) = (known[choose(wanted, &known)?], names.iter());
    all.retain(|_| names.next().is_some_and(|name| name == chosen));
    Ok(all)
}

/// The lists in a text. In a file of rewards, the first needs no heading.
fn lists<'a>(path: &'a Path, text: &'a str, is_of_rewards: bool) -> Vec<RewardList<'a>> {
    let (mut lists, mut name) = (Vec::new(), "");
    let mut open =
        is_of_rewards.then(|| RewardList { path, name, has_heading: false, says_states: false, lines: Vec::new() });
    for (line, content) in content_lines(text) {
        match content.strip_prefix('#').map(str::trim) {
            None => open.iter_mut().for_each(|list| list.lines.push((line, content))),
            Some(heading) if heading.starts_with("Reward structure") => name = heading.split('"').nth(1).unwrap_or(""),
            Some(kind @ ("State rewards" | "Transition rewards")) => {
                lists.extend(open.replace(RewardList {
                    path,
                    name,
                    has_heading: true,
                    says_states: kind == "State rewards",
                    lines: Vec::new(),
                }));
            }
            Some("States" | "Labels") => lists.extend(open.take()),
            Some(_) => {}
        }
    }
    lists.extend(open);
    lists.retain(|list| !list.lines.is_empty());
    lists
}

impl RewardList<'_> {
    fn is_of_states(&self) -> bool {
        let has_two_fields =
            |(_, content): &Line| content.split_ascii_whitespace().count() == 2 && !content.contains(':');
        match self.path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            _ if self.has_heading => self.says_states,
            Some("srew" | "rews") => true,
            Some("trew" | "rewt") => false,
            _ => self.lines.iter().all(has_two_fields),
        }
    }

    /// PRISM's lists open with the counts of states and of rewards, and Storm's have no such line.
    fn rewards(&self, draft: &ChainDraft, choices: &NumberedChoices) -> Result<Rewards, ReadError> {
        let fields = |content| Vec::from_iter(str::split_ascii_whitespace(content));
        let (is_of_states, (top, first), mut promised) = (self.is_of_states(), self.lines[0], None);
        if let header @ ([states, rewards] | [states, _, rewards]) = &fields(first)[..]
            && (header.len() == 2 || draft.choices.is_some() && !is_of_states)
            && !rewards.contains(':')
            && let states = count(states, "a count of states", top)?
            && (!is_of_states || self.has_heading || states >= draft.names.len())
        {
            if states != draft.names.len() {
                return Err(ReadError::at(
                    top,
                    format!("it is for {states} states, but the chain has {}", draft.names.len()),
                ));
            }
            promised = Some(count(rewards, "a count of rewards", top)?);
        }
        let formulas = draft.formulas.iter().map(|step| (step.from as usize, step.to as usize));
        let steps: FxHashSet<_> =
            draft.entries.iter().map(|step| (step.from as usize, step.to as usize)).chain(formulas).collect();
        let mut rewards = Rewards::new();
        for &(line, content) in &self.lines[usize::from(promised.is_some())..] {
            let listed = match fields(content)[..] {
                [state, reward] if is_of_states => vec![((draft.state(state, line)?, None), reward)],
                _ if is_of_states => {
                    return Err(ReadError::at(line, format!("expected 'state reward', not {}", quoted(content))));
                }
                _ if draft.choices.is_some() => {
                    let (row, to, reward) = choices.reward_on(draft, line, content)?;
                    vec![((row, Some(to)), reward)]
                }
                _ => steps_on(draft, line, content)?
                    .into_iter()
                    .map(|(from, to, reward)| ((from, Some(to)), reward))
                    .collect(),
            };
            for ((from, to), reward) in listed {
                if let Some(to) = to.filter(|&to| !steps.contains(&(from, to))) {
                    return Err(ReadError::at(
                        line,
                        format!("the chain has no step from {} to {to}", draft.row_name(from)),
                    ));
                }
                let reward = parse_fraction(reward).map_err(|cause| ReadError::at(line, cause.to_string()))?;
                if rewards.insert((from, to), reward).is_some() {
                    return Err(ReadError::at(line, "this reward is listed twice"));
                }
            }
        }
        promised.map_or(Ok(()), |promised| expect_count(promised, rewards.len(), "rewards", top))?;
        Ok(rewards)
    }
}
