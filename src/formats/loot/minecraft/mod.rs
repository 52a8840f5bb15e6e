//! Minecraft's loot tables, by the game's own rules.
//!
//! Each pool is rolled some number of times. At each roll its entries' conditions are tried, and one of the entries that
//! pass is drawn by weight. Functions then change the stack: the entry's first, then the pool's, then the table's.

mod entries;
mod world;

use std::path::{Path, PathBuf};

use indexmap::IndexSet;
use world::World;

use super::{DEEPEST, LootTable, MOST_ROLLS};
use crate::exact::{Fraction, fraction, parse_fraction};
use crate::formats::source::FileContents;
use crate::formats::table::nested::{self, Node};
use crate::formats::{Assumption, ReadError, ReadOptions};
use crate::input::Files;
use crate::input::text::quoted;
use crate::randomiser::{Roll, RollId, Rolls};

/// An inner table is read anew wherever it is named, since the functions around it differ. This bounds the whole.
const MOST_ENTRIES: usize = 100_000;

/// `None` unless `text` is JSON with a list of `pools` that have `entries`, or with a `type` of Minecraft's.
pub(in crate::formats) fn read(
    text: &str,
    files: &dyn Files,
    path: &Path,
    options: &ReadOptions,
) -> Option<Result<LootTable, ReadError>> {
    let values = nested::parse(text, nested::start(text).filter(|_| text.contains("\"pools\""))?).ok()?;
    let [root] = &values[..] else { return None };
    let is_pool =
        |pool: &Node| pool.get("entries").is_some() && (pool.get("rolls").is_some() || pool.get("tiers").is_some());
    if !root.get("pools")?.items().iter().any(is_pool) && !text_of(root, "type").starts_with("minecraft:") {
        return None;
    }
    if let Some(mark) = options.given().find(|&mark| mark != "‹assume›") {
        return Some(Err(ReadError::new(format!(
            "{mark} has no effect on a Minecraft loot table, which says how it is rolled"
        ))));
    }
    let world = World { has_bare_hands: options.assumes(Assumption::BareHands) };
    let mut reader = MinecraftReader {
        files,
        path,
        world,
        rolls: Rolls::default(),
        items: IndexSet::new(),
        within: Vec::new(),
        entries: 0,
        notes: IndexSet::new(),
    };
    Some(reader.table(root, &[]).and_then(|root| {
        reader.rolls.root = root;
        let reading = world
            .has_bare_hands
            .then(|| "A player rolls it with no tool, and with no enchantment, fire or explosion.".into());
        let (items, notes) = (reader.items.into_iter().collect(), reader.notes.into_iter().map(String::from).collect());
        LootTable { items, rolls: reader.rolls, reading, notes, ..LootTable::default() }.checked()
    }))
}

/// Empty if there is none.
fn text_of<'n>(node: &'n Node, key: &str) -> &'n str {
    node.get(key).and_then(Node::cell).map_or("", |cell| cell.text)
}

/// The name of a type, a condition or a function, without `minecraft:`.
fn kind_of<'n>(node: &'n Node, key: &str) -> &'n str {
    text_of(node, key).trim_start_matches("minecraft:")
}

fn list_of<'n, 'a>(node: &'n Node<'a>, key: &str) -> &'n [Node<'a>] {
    node.get(key).map_or(&[], Node::items)
}

fn part<'n, 'a>(node: &'n Node<'a>, key: &str) -> Result<&'n Node<'a>, ReadError> {
    node.get(key).ok_or_else(|| ReadError::at(node.line, format!("'{key}' is missing here")))
}

fn constant(node: &Node) -> Result<Fraction, ReadError> {
    match node.cell() {
        Some(cell) => parse_fraction(cell.text).map_err(|cause| ReadError::at(node.line, cause.to_string())),
        None if kind_of(node, "type") == "constant" => constant(part(node, "value")?),
        None => Err(ReadError::at(
            node.line,
            format!("expected a fixed number, and not one of the type {}", quoted(text_of(node, "type"))),
        )),
    }
}

fn whole(node: &Node) -> Result<i32, ReadError> {
    let value = constant(node)?;
    i32::try_from(value.floor())
        .ok()
        .filter(|_| value.is_int())
        .ok_or_else(|| ReadError::at(node.line, "expected a whole number"))
}

/// The game takes a chance above 1 as 1, and one below 0 as 0.
fn chance(node: &Node) -> Result<Fraction, ReadError> {
    Ok(constant(node)?.clamp(Fraction::ZERO, Fraction::ONE))
}

/// A number of rolls or of items.
enum NumberProvider {
    Between(i32, i32),
    Binomial(i32, Fraction),
}

impl NumberProvider {
    fn of(node: &Node) -> Result<Self, ReadError> {
        Ok(match kind_of(node, "type") {
            "binomial" => Self::Binomial(whole(part(node, "n")?)?, chance(part(node, "p")?)?),
            "uniform" | "" if node.cell().is_none() => {
                let least = whole(part(node, "min")?)?;
                Self::Between(least, whole(part(node, "max")?)?.max(least))
            }
            _ => whole(node).map(|count| Self::Between(count, count))?,
        })
    }

    fn most(&self) -> u64 {
        let (Self::Between(_, most) | Self::Binomial(most, _)) = self;
        (*most).try_into().unwrap_or(0)
    }
}

struct MinecraftReader<'a> {
    files: &'a dyn Files,
    path: &'a Path,
    world: World,
    rolls: Rolls,
    items: IndexSet<String>,
    /// The inner tables that are being read, from the outermost.
    within: Vec<String>,
    entries: usize,
    notes: IndexSet<&'static str>,
}

impl MinecraftReader<'_> {
    /// `outer` are the functions that apply after the table's own.
    fn table(&mut self, table: &Node, outer: &[&Node]) -> Result<RollId, ReadError> {
        let functions = Vec::from_iter(list_of(table, "functions").iter().chain(outer.iter().copied()));
        let pools = list_of(table, "pools").iter().map(|pool| self.pool(pool, &functions)).collect::<Result<_, _>>()?;
        Ok(self.rolls.add(Roll::Each(pools)))
    }

    fn pool(&mut self, pool: &Node, outer: &[&Node]) -> Result<RollId, ReadError> {
        if pool.get("tiers").is_some() {
            return Err(ReadError::at(pool.line, "a pool with 'tiers' is not read"));
        }
        if pool.get("bonus_rolls").is_some_and(|bonus| constant(bonus) != Ok(Fraction::ZERO)) {
            self.notes.insert(world::NO_LUCK);
        }
        let passes = self.world.all_of(list_of(pool, "conditions"))?;
        let once = self.draw(
            list_of(pool, "entries"),
            &Vec::from_iter(list_of(pool, "functions").iter().chain(outer.iter().copied())),
        )?;
        let rolls = part(pool, "rolls")?;
        let all = self.counted(NumberProvider::of(rolls)?, rolls.line, Err(once))?;
        Ok(self.rolls.add(Roll::OneOf(vec![(passes, all)])))
    }

    /// So many of an item, or of a roll. A count below 0 gives none.
    fn counted(
        &mut self,
        count: NumberProvider,
        line: usize,
        what: Result<usize, RollId>,
    ) -> Result<RollId, ReadError> {
        if count.most() > MOST_ROLLS && (what.is_err() || matches!(count, NumberProvider::Binomial(..))) {
            return Err(ReadError::at(line, format!("it is past the limit of {MOST_ROLLS} rolls")));
        }
        let (most, times) = (count.most(), |span| {
            what.map_or_else(
                |once| Roll::Times(Clone::clone(&span), once),
                |item| Roll::Stack(item, Clone::clone(&span)),
            )
        });
        Ok(match count {
            NumberProvider::Between(least @ 1.., _) => self.rolls.add(times(least.unsigned_abs().into()..=most)),
            NumberProvider::Between(least, top) => {
                let some = self.rolls.add(times(1..=most));
                self.rolls.add(Roll::OneOf(vec![(fraction(most, u64::from(top.abs_diff(least)) + 1), some)]))
            }
            NumberProvider::Binomial(_, chance) => {
                let one = self.rolls.add(times(1..=1));
                let trial = self.rolls.add(Roll::OneOf(vec![(chance, one)]));
                self.rolls.add(Roll::Times(most..=most, trial))
            }
        })
    }

    /// The table that `entry` holds or names.
    fn inner_table(&mut self, entry: &Node, functions: &[&Node]) -> Result<RollId, ReadError> {
        let value = entry.get("value").map_or_else(|| part(entry, "name"), Ok)?;
        let Some(name) = value.cell().map(|cell| cell.text) else { return self.table(value, functions) };
        let fault = |cause: &str| ReadError::at(entry.line, format!("the table {} {cause}", quoted(name)));
        if self.within.iter().any(|outer| outer == name) || self.within.len() == DEEPEST {
            return Err(fault("is rolled from within itself, so the tables nest in a circle"));
        }
        let file = self
            .file_of(name)
            .ok_or_else(|| fault("is missing; it is looked for under the folder 'loot_table' that holds this one"))?;
        self.within.push(name.into());
        let mut read = || {
            let FileContents::Text(text) = FileContents::open(self.files, &file, &ReadOptions::default())?.0 else {
                return Err(ReadError::new("it is not JSON"));
            };
            let values = nested::parse(&text, nested::start(&text).ok_or(ReadError::new("it is not JSON"))?)?;
            self.table(&values[0], functions)
        };
        let roll = read().map_err(|error| error.in_file(&file))?;
        self.within.pop();
        Ok(roll)
    }

    /// A data pack keeps `space:a/b` at `space/loot_table/a/b.json`. Bedrock's tables give a path from above that folder.
    fn file_of(&self, name: &str) -> Option<PathBuf> {
        let (space, rest) = name.split_once(':').unwrap_or(("minecraft", name));
        let rest = rest.trim_start_matches("loot_tables/").trim_end_matches(".json");
        let is_plain = |part: &str| !part.is_empty() && !part.starts_with('.') && !part.contains(['\\', ':']);
        if !rest.split('/').chain([space]).all(is_plain) || space.contains('/') {
            return None;
        }
        let path = self.files.resolve(self.path).ok()?;
        let folder =
            path.ancestors().find(|folder| folder.ends_with("loot_table") || folder.ends_with("loot_tables"))?;
        let is_in_pack = name.contains(':') && folder.ancestors().nth(2).is_some_and(|data| data.ends_with("data"));
        let folder =
            if is_in_pack { folder.ancestors().nth(2)?.join(space).join(folder.file_name()?) } else { folder.into() };
        Some(folder.join(format!("{rest}.json"))).filter(|file| self.files.is_file(file))
    }
}
