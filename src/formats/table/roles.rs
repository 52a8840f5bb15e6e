//! What each column is for: by the user's word, or by a heading that is, whole, one of the role's names.

use std::str::FromStr;

use super::Table;
use crate::formats::question::{Clarification, Interpretation};
use crate::formats::{ReadError, ReadOptions};
use crate::input::suggest::{hint, list};
use crate::input::text::{folded, quoted};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    From,
    To,
    Chance,
    Count,
    Action,
    Item,
    Weight,
    OneIn,
    Quantity,
    Min,
    Max,
    Table,
    Deal,
    Game,
    Deals,
    Trials,
    Cumulative,
    Roll,
    Rolls,
}

/// Each role with its own name, and then its other names. docs/tables.md lists the same.
const NAMES: [(Role, &str, &str); 19] = [
    (Role::From, "from", "source, src, origin"),
    (Role::To, "to", "target, destination, dest, dst, next"),
    (Role::Chance, "chance", "probability, prob, p, percent, share, rate, drop rate, drop chance"),
    (Role::Count, "count", "counts, n, frequency, freq, weight"),
    (Role::Action, "action", ""),
    (Role::Item, "item", "name, item name, item id, loot, drop, reward, prize, outcome, symbol"),
    (Role::Weight, "weight", "weights, drop weight, frequency, freq"),
    (Role::OneIn, "one_in", "1 in, one in n, 1 in n"),
    (Role::Quantity, "quantity", "qty, amount, count"),
    (Role::Min, "min", "min quantity, min qty, min amount, min count, quantity min, qty min, amount min, count min"),
    (Role::Max, "max", "max quantity, max qty, max amount, max count, quantity max, qty max, amount max, count max"),
    (
        Role::Table,
        "table",
        "table id, table name, loot table, pool, monster, monster id, monster name, enemy, mob, mob id, boss, npc, npc id",
    ),
    (Role::Deal, "deal", "deals, dealt, piece, pieces, symbol, symbols, tetromino"),
    (Role::Game, "game", "game id, game number, game no, run, run id, session, session id, match, match id"),
    (Role::Deals, "deals", "pieces, pulls, n"),
    (Role::Trials, "trials", "games"),
    (Role::Cumulative, "cumulative", "cumulative weight, cumulative chance, cumulative probability"),
    (Role::Roll, "roll", "die, dice, die roll, dice roll"),
    (Role::Rolls, "rolls", "picks"),
];

/// A column with one of these words in its heading may say whose row it is.
const OWNERS: [&str; 13] = [
    "game", "run", "session", "match", "player", "user", "uid", "account", "customer", "seed", "trial", "episode",
    "round",
];

/// A column with one of these headings says which row it is, or when.
const KEYS: [&str; 12] =
    ["id", "index", "row", "turn", "move", "step", "frame", "pull", "time", "timestamp", "date", "year"];

/// The words of `state_from`, `StateFrom` or `State (from)`, in lower case.
pub fn words(heading: &str) -> Vec<String> {
    let (mut spaced, mut follows_lower) = (String::new(), false);
    for letter in heading.chars() {
        spaced.extend((follows_lower && letter.is_uppercase()).then_some(' '));
        follows_lower = letter.is_lowercase();
        spaced.push(letter);
    }
    let folded = folded(&spaced);
    folded.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).map(String::from).collect()
}

/// Whether a heading says that its numbers are per cent, as `Chance (%)` does.
pub fn is_percent(heading: &str) -> bool {
    heading.contains(['%', '％']) || words(heading).last().is_some_and(|last| last == "percent" || last == "pct")
}

/// A heading's letters and digits, without a unit of per cent. Any other unit makes it another heading.
fn bare(heading: &str) -> String {
    let mut words = words(&heading.replace('‰', " per mille"));
    words.pop_if(|last| last == "percent" || last == "pct");
    if words.is_empty() && is_percent(heading) { "percent".into() } else { words.concat() }
}

/// Whether a heading says nothing, as with none at all, pandas' `0` and `level_1`, or R's `Var1` and `V1`.
pub fn is_placeholder(heading: &str) -> bool {
    let bare = bare(heading);
    let stem = bare.trim_end_matches(|c: char| c.is_ascii_digit());
    stem.is_empty() || stem.len() < bare.len() && ["v", "x", "var", "row", "col", "level", "unnamed"].contains(&stem)
}

pub fn is_owner(heading: &str) -> bool {
    bare(heading) == "id" || words(heading).iter().any(|word| OWNERS.contains(&word.as_str()))
}

/// Whether a heading says whose row it is, which, or when. Such a column holds no counts.
pub fn is_key(heading: &str) -> bool {
    let bare = bare(heading);
    let stem = bare.strip_suffix("id").unwrap_or(&bare);
    KEYS.contains(&&*bare) || OWNERS.contains(&&*bare) || OWNERS.contains(&stem)
}

/// The dice and their faces in `2d6`, `d100` or `d%`.
pub fn dice(text: &str) -> Option<(u64, u64)> {
    let (count, faces) = text.trim().split_once(['d', 'D'])?;
    let faces = if faces == "%" { 100 } else { faces.parse().ok().filter(|&faces| faces > 1)? };
    Some((if count.is_empty() { 1 } else { count.parse().ok().filter(|&count| count > 0)? }, faces))
}

/// The dice in a heading such as `d100` or `Roll (2d6)`. Of the rarer dice, `d3` or `d30` may as well be a state or a day.
pub fn dice_named(heading: &str) -> Option<(u64, u64)> {
    let mut words =
        heading.split([' ', '(', ')']).filter(|word| !word.is_empty() && !word.eq_ignore_ascii_case("roll"));
    words
        .next()
        .filter(|_| words.next().is_none())
        .and_then(dice)
        .filter(|(_, faces)| [4, 6, 8, 10, 12, 20, 100, 1000].contains(faces))
}

pub fn is_role_name(heading: &str) -> bool {
    dice_named(heading).is_some_and(|(_, faces)| faces == 100)
        || heading.len() < 40
            && !heading.starts_with(|c: char| c.is_ascii_digit() && !heading.contains("in"))
            && NAMES.iter().any(|(role, ..)| role.is_called(heading) && dice_named(heading).is_none())
}

impl Role {
    fn name(self) -> &'static str {
        NAMES[self as usize].1
    }

    pub fn is_called(self, heading: &str) -> bool {
        if self == Self::Roll && dice_named(heading).is_some() {
            return true;
        }
        let (heading, (_, own, others)) = (bare(heading), NAMES[self as usize]);
        let is_same = |name: &str| name.bytes().filter(u8::is_ascii_alphanumeric).eq(heading.bytes());
        !heading.is_empty() && (is_same(own) || others.split(", ").any(is_same))
    }

    /// Whether it is one of the roles that say how likely a row is, of which a table has one.
    fn is_amount(self) -> bool {
        matches!(self, Self::Chance | Self::Count | Self::Weight | Self::OneIn | Self::Cumulative | Self::Roll)
    }
}

/// Roles as the user writes them: `from=referrer,to=page,count=-`.
#[derive(Clone)]
pub struct Columns(Vec<(Role, String)>);

impl FromStr for Columns {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let mut given: Vec<(Role, String)> = Vec::new();
        for part in text.split(',') {
            match (part.split_once('='), given.last_mut()) {
                (Some((role, column)), _) if !column.trim().is_empty() => {
                    let known = NAMES.map(|(_, own, _)| own);
                    let place = known.iter().position(|own| bare(own) == bare(role));
                    let unknown = || format!("there is no role {}; {}", quoted(role), hint(role, &known));
                    given.push((NAMES[place.ok_or_else(unknown)?].0, column.into()));
                }
                // A heading may hold a comma, and a game may be named by several columns.
                (None, Some((_, column))) => *column += &format!(",{part}"),
                _ => return Err("write it like from=referrer,to=page".into()),
            }
        }
        Ok(Self(given))
    }
}

impl Columns {
    /// Every role that `options` gives.
    pub fn of(options: &ReadOptions) -> Result<Self, ReadError> {
        let each = options.columns.iter().map(|text| text.parse().map(|Self(given)| given));
        let all = each.collect::<Result<Vec<_>, _>>().map_err(|cause| ReadError::new(format!("‹columns›: {cause}")))?;
        Ok(Self(all.concat()))
    }

    pub fn get(&self, role: Role) -> Option<&str> {
        self.0.iter().find(|(own, _)| *own == role).map(|(_, column)| column.trim())
    }

    pub fn has_any(&self, roles: &[Role]) -> bool {
        roles.iter().any(|&role| self.get(role).is_some())
    }

    /// The same roles as the user would write them, but with `column` for `role`.
    pub fn with(&self, role: Role, column: &str) -> String {
        let others = self.0.iter().filter(|(own, _)| *own != role).map(|(own, column)| (*own, column.as_str()));
        Vec::from_iter(others.chain([(role, column)]).map(|(own, column)| format!("{}={column}", own.name()))).join(",")
    }

    /// The roles for a model's table, and those for a log or claims. `count` goes with the roles beside it.
    pub fn parted(&self, has_model_table: bool) -> [Option<String>; 2] {
        let of_log = [Role::Deal, Role::Game, Role::Deals, Role::Trials];
        let counts_deals = !has_model_table || self.has_any(&of_log) && !self.has_any(&[Role::From, Role::To]);
        [false, true].map(|wants_log| {
            let own = self
                .0
                .iter()
                .filter(|(role, _)| (of_log.contains(role) || *role == Role::Count && counts_deals) == wants_log);
            let own = Vec::from_iter(own.map(|(role, column)| format!("{}={column}", role.name())));
            (!own.is_empty()).then(|| own.join(","))
        })
    }
}

/// The roles of one table's columns.
pub struct Roles<'a> {
    table: &'a Table,
    /// What the user said, with `None` for a role that no column has.
    given: Vec<(Role, Option<usize>)>,
}

impl<'a> Roles<'a> {
    /// The table is of a `kind`, such as "a loot table", that has only the `known` roles.
    pub fn new(table: &'a Table, options: &ReadOptions, kind: &str, known: &[Role]) -> Result<Self, ReadError> {
        let mut given: Vec<(Role, Option<usize>)> = Vec::new();
        for (role, columns) in Columns::of(options)?.0 {
            if !known.contains(&role) {
                let (name, known) = (role.name(), list(&Vec::from_iter(known.iter().map(|role| role.name()))));
                return Err(ReadError::new(format!("{kind} has no role '{name}' for ‹columns›; it has {known}")));
            }
            let is_several = role == Role::Game && table.find(&columns).is_err();
            for wanted in columns.split(|c| is_several && c == ',') {
                let column = if wanted.trim() == "-" { None } else { Some(table.find(wanted)?) };
                let clashes = |&&(other, own): &&(Role, Option<usize>)| match other == role {
                    true => own != column && role != Role::Game,
                    false => {
                        own.is_some() && (own == column || column.is_some() && role.is_amount() && other.is_amount())
                    }
                };
                if let Some((other, _)) = given.iter().find(clashes) {
                    let cause =
                        format!("‹columns› can't give both '{}' and '{}' as it does", other.name(), role.name());
                    return Err(ReadError::new(cause));
                }
                if !given.contains(&(role, column)) {
                    given.push((role, column));
                }
            }
        }
        Ok(Self { table, given })
    }

    /// Whether the user has named a column for `role`, or has said that there is none.
    pub fn is_given(&self, role: Role) -> bool {
        self.given.iter().any(|(own, _)| *own == role)
    }

    pub fn given(&self, role: Role) -> Option<usize> {
        self.given.iter().find(|(own, _)| *own == role).and_then(|(_, column)| *column)
    }

    /// The columns that the user has given no role.
    pub fn free(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.table.width()).filter(|&column| self.given.iter().all(|(_, own)| *own != Some(column)))
    }

    /// The columns that the user gave `role`, or else those whose headings name it.
    pub fn columns(&self, role: Role) -> Vec<usize> {
        match self.is_given(role) {
            true => self.given.iter().filter(|(own, _)| *own == role).filter_map(|(_, column)| *column).collect(),
            false => self.free().filter(|&column| role.is_called(self.table.heading(column))).collect(),
        }
    }

    /// The columns for any of the `roles`. One that the user gave leaves no room for those that are only named.
    pub fn any_of(&self, roles: &[Role]) -> Vec<(Role, usize)> {
        let given = roles.iter().find_map(|&role| Some((role, self.given(role)?)));
        let named = roles.iter().flat_map(|&role| self.columns(role).into_iter().map(move |column| (role, column)));
        given.map_or_else(|| named.collect(), |given| vec![given])
    }

    /// The reading that gives these roles, beside those that the user has given already.
    pub fn offer(&self, added: &[(Role, Option<usize>)], words: impl Into<String>) -> Interpretation {
        let new = added.iter().filter(|role| !self.given.contains(role));
        let spelt = self.given.iter().chain(new).map(|(role, column)| {
            format!("{}={}", role.name(), column.map_or("-".into(), |column| self.table.reference(column)))
        });
        Clarification::Columns(Vec::from_iter(spelt).join(",")).means(words)
    }
}
