//! Loot tables and packs as models.

use indexmap::IndexMap;

use super::families::{Family, parameter};
use super::weighted::Weighted;
use crate::exact::{Fraction, sum_of};
use crate::formats::{LootTable, ReadError};
use crate::randomiser::{About, DropTable, ExploreError, Hauls, Model, Roll, Rolls, Unit, means_nothing};
use crate::{Limits, Meter};

/// The name of a deal with no item.
const NOTHING: &str = "nothing";

pub(super) const PACK: Family = Family {
    parameters: &[
        parameter("items", None, "how many different items there are, or their names"),
        parameter("size", None, "the items in a pack"),
    ],
    build: |given| {
        let names = if given.text("items")?.bytes().all(|byte| byte.is_ascii_digit()) {
            (1..=given.whole("items", 1..=100_000)?).map(|number| number.to_string()).collect()
        } else {
            let items = given.items(false)?;
            if items.counts.iter().any(|&count| count != 1) {
                return Err(given.bad("items", "all are as likely, so name each once and give it no count"));
            }
            items.names
        };
        let (mut rolls, items) = (Rolls::default(), names.len());
        rolls.add(Roll::Different { items, size: given.whole("size", 1..=items.min(1_000) as u32)? as usize });
        let about = About { target: vec![0], is_loot: true, unit: Some(Unit::of("pack")), ..About::default() };
        Ok(Model::of_hauls(names, Hauls::Rolled(DropTable::new(rolls, None)), about))
    },
};

pub(crate) fn loot_model(name: &str, table: LootTable, limits: &Limits) -> Result<Model, ExploreError> {
    let LootTable { items, rolls, rival, columns, classes, quantities, reading, notes } = table;
    let count = items.len();
    // `iron_ingot` will do for `minecraft:iron_ingot`.
    let short =
        items.iter().zip(0..).filter_map(|(name, item)| Some((name.strip_prefix("minecraft:")?.into(), vec![item])));
    let mut about = About {
        name: name.into(),
        is_loot: true,
        is_proved: true,
        has_blanks: true,
        unit: Some(Unit::of("roll")),
        labels: short.collect(),
        columns: in_words(columns),
        classes: in_words(classes),
        quantities: quantities.map(|error| error.to_string()),
        ..About::default()
    };
    reading.iter().for_each(|reading| about.lead_with(reading));
    about.notes.extend(notes);

    if rolls.can_mix() || rival.is_some() {
        // With no default target, a table that is too deep for this can still be asked about.
        let chances = rolls.chances(count, Some, &mut Meter::new(&limits.with_work_at_most(1))).unwrap_or_default();
        about.target.extend(rarest(&items, &chances));
        let drops = DropTable::new(rolls, rival.map(|(rolls, question)| (rolls, question.to_string())));
        return Ok(Model::of_hauls(items, Hauls::Rolled(drops), about));
    }
    // A deal is one item at most, and so is a symbol. Its quantity, if it has one, is in the hauls.
    let chances = rolls.chances(count, Some, &mut Meter::new(limits))?;
    let (left, has_quantities) = (Fraction::ONE - sum_of(chances.clone()), rolls.means(count, limits)? != chances);
    about.target.extend(items.iter().position(|name| name == "I").or(rarest(&items, &chances)));
    let mut weights = IndexMap::<String, Fraction>::from_iter(items.into_iter().zip(chances));
    if !left.is_zero() {
        let nothing = weights
            .entry(weights.keys().find(|name| name.eq_ignore_ascii_case(NOTHING)).map_or(NOTHING.into(), Clone::clone));
        about.nothing = Some(nothing.index());
        *nothing.or_default() += left;
        for values in about.columns.iter_mut().filter_map(|(_, values)| values.as_mut().ok()) {
            values.resize(weights.len(), Fraction::ZERO);
        }
    }
    let mut model = Weighted::model(weights);
    (model.about, model.hauls) = (about, has_quantities.then(|| Hauls::Rolled(DropTable::new(rolls, None)).into()));
    Ok(model)
}

/// The first of those that come least often, among the items that can come.
fn rarest(items: &[String], chances: &[Fraction]) -> Option<usize> {
    (0..chances.len())
        .filter(|&item| !chances[item].is_zero())
        .min_by_key(|&item| (means_nothing(&items[item]), &chances[item]))
}

fn in_words<T>(columns: Vec<(String, Result<T, ReadError>)>) -> Vec<(String, Result<T, String>)> {
    columns.into_iter().map(|(heading, cells)| (heading, cells.map_err(|error| error.to_string()))).collect()
}
