//! Seeded drop tables, each against a list of every deal that it can make.

use std::collections::BTreeMap;

use drought_odds::BigRational as Ratio;
use drought_odds::input::Memory;
use drought_odds::randomiser::Dice;
use num_traits::{One, ToPrimitive, Zero};
use serde_json::{Value, json};

use crate::asked;

const ITEMS: [&str; 4] = ["a", "b", "c", "d"];
const GOLD: [i64; 4] = [1, -2, 5, 0];

/// Each deal, as its units of each item, with its chance.
type Deals = BTreeMap<[u64; 4], Ratio>;

fn ratio(top: impl TryInto<i64, Error: std::fmt::Debug>, bottom: usize) -> Ratio {
    Ratio::new(top.try_into().unwrap().into(), bottom.into())
}

fn nothing() -> Deals {
    Deals::from([([0; 4], Ratio::one())])
}

/// Nothing has the chance that is left.
fn one_of(rows: impl IntoIterator<Item = (Ratio, Deals)>) -> Deals {
    let mut all = nothing();
    for (chance, deals) in rows {
        *all.get_mut(&[0; 4]).unwrap() -= &chance;
        deals.into_iter().for_each(|(deal, own)| *all.entry(deal).or_default() += own * &chance);
    }
    all.retain(|_, chance| !chance.is_zero());
    all
}

fn both(one: Deals, other: &Deals) -> Deals {
    let mut all = Deals::new();
    for (first, chance) in one {
        for (second, own) in other {
            *all.entry([0, 1, 2, 3].map(|item| first[item] + second[item])).or_default() += &chance * own;
        }
    }
    all
}

fn times(least: usize, most: usize, once: &Deals) -> Deals {
    one_of(
        (least..=most).map(|count| (ratio(1, most - least + 1), (0..count).fold(nothing(), |all, _| both(all, once)))),
    )
}

fn unit(item: usize) -> Deals {
    Deals::from([([0, 1, 2, 3].map(|own| u64::from(own == item)), Ratio::one())])
}

/// A monster and the table that it may roll, as CSV, with the settings that read it.
fn table(dice: &mut Dice) -> (String, String, Deals) {
    let (mut text, is_each) = ("table,item,chance,quantity,gold\n".to_owned(), dice.below(2) == 0);
    let mut inner = nothing();
    for name in ["chest", "monster"] {
        let mut rows = Vec::new();
        for item in [0, 1, 2, 3, 4, dice.below(4)].into_iter().take(if name == "chest" { 2 } else { 6 }) {
            let (least, twelfths) =
                (dice.below(2), if name == "chest" { 6 } else { 1 + dice.below(if is_each { 11 } else { 2 }) });
            let most = (least + dice.below(2)).max(1);
            let (gives, gold) = ITEMS.get(item).zip(GOLD.get(item)).unwrap_or((&"chest", &0));
            text += &format!("{name},{gives},{twelfths}/12,{least}-{most},{gold}\n");
            rows.push((ratio(twelfths, 12), times(least, most, &if item == 4 { inner.clone() } else { unit(item) })));
        }
        inner = match is_each && name == "monster" {
            true => rows.into_iter().fold(nothing(), |all, row| both(all, &one_of([row]))),
            false => one_of(rows),
        };
    }
    (text, format!("where=table=monster drops={}", if is_each { "each" } else { "one" }), inner)
}

/// Two pools, whose entries may have conditions.
fn minecraft(dice: &mut Dice) -> (String, String, Deals) {
    let (mut pools, mut all) = (Vec::new(), nothing());
    for items in [[0, 1, 2], [2, 3, 4]] {
        let entries = items.map(|item| (item, 1 + dice.below(4), [4, 4, 1, 3][dice.below(4)], 1 + dice.below(2)));
        let cases = (0..8).map(|passing: usize| {
            let passes = |place: usize| passing >> place & 1 == 1;
            let chance = (0..3)
                .map(|place| ratio(if passes(place) { entries[place].2 } else { 4 - entries[place].2 }, 4))
                .product();
            let drawn = Vec::from_iter((0..3).filter(|&place| passes(place)).map(|place| entries[place]));
            let total = drawn.iter().map(|entry| entry.1).sum();
            let gives = |item, most| if item == 4 { nothing() } else { times(1, most, &unit(item)) };
            (chance, one_of(drawn.iter().map(|&(item, weight, _, most)| (ratio(weight, total), gives(item, most)))))
        });
        let least = dice.below(2);
        all = both(all, &times(least, least + 1, &one_of(cases)));
        let entries = entries.map(|(item, weight, quarters, most)| {
            json!({
                "type": if item == 4 { "empty" } else { "item" }, "name": ITEMS.get(item), "weight": weight,
                "conditions": [{"condition": "random_chance", "chance": f64::from(quarters) / 4.0}],
                "functions": [{"function": "set_count", "count": {"min": 1, "max": most}}],
            })
        });
        pools.push(json!({"rolls": {"min": least, "max": least + 1}, "entries": entries}));
    }
    (json!({"pools": pools}).to_string(), String::new(), all)
}

#[track_caller]
fn assert_is(number: &Value, expected: &Ratio, context: &str) {
    match number["exact"].as_str() {
        Some(exact) => assert_eq!(exact, expected.to_string(), "{context}"),
        None => approx::assert_relative_eq!(
            number["approx"].as_f64().unwrap(),
            expected.to_f64().unwrap(),
            max_relative = 1e-12
        ),
    }
}

fn mean(deals: &Deals, figure: impl Fn(&[u64; 4]) -> i64) -> Ratio {
    deals.iter().map(|(deal, chance)| chance * ratio(figure(deal), 1)).sum()
}

fn mean_wait(deals: &Deals, missing: [u64; 4], known: &mut BTreeMap<[u64; 4], Ratio>) -> Ratio {
    if let Some(wait) = known.get(&missing) {
        return wait.clone();
    }
    let (mut later, mut moves) = (Ratio::one(), Ratio::zero());
    for (deal, chance) in deals {
        let left = [0, 1, 2, 3].map(|item| missing[item].saturating_sub(deal[item]));
        if left != missing {
            (later, moves) = (later + chance * mean_wait(deals, left, known), moves + chance);
        }
    }
    known.entry(missing).or_insert(later / moves).clone()
}

fn assert_agrees(files: &Memory, model: &str, (settings, names): (&str, [String; 4]), deals: &Deals, context: &str) {
    let odds = |question: &str| asked(files, "odds", &[model], &format!("{settings} {question}"));
    let (rates, [a, b, c, d], two) = (odds("rates"), &names, both(deals.clone(), deals));
    for (item, name) in names.iter().enumerate() {
        assert_is(&rates["shares"][name], &mean(deals, |deal| (deal[item] > 0).into()), context);
        let quantity = rates.get("quantities").unwrap_or(&rates["shares"]);
        assert_is(&quantity[name], &mean(deals, |deal| deal[item] as i64), context);
    }
    let (hit, droughts) =
        (mean(deals, |deal| (deal[0] + deal[2] > 0).into()), odds(&format!("target={a},{c} k=2 hits=3")));
    assert_is(&droughts["drought"][0]["window"], &mean(&two, |deal| (deal[0] + deal[2] == 0).into()), context);
    assert_is(&droughts["wait"][0]["mean"], &(ratio(3, 1) / &hit), context);
    let plan = asked(files, "plan", &[&format!("{model}*2")], &format!("{settings} target={a},{c}"));
    assert_is(&plan["total"]["mean"], &(ratio(2, 1) / &hit), context);

    for (list, wanted) in [
        (format!("{a},{b},{c},{d}"), [1; 4]),
        (format!("{a}*3,{c}*2"), [3, 0, 2, 0]),
        (format!("{c},{d}"), [0, 0, 1, 1]),
    ] {
        let time = &odds(&format!("collect={list} within=2"))["collect"];
        assert_is(&time["mean"], &mean_wait(deals, wanted, &mut BTreeMap::from([([0; 4], Ratio::zero())])), context);
        assert_is(
            &time["chances"][0]["chance"],
            &mean(&two, |deal| (0..4).all(|item| deal[item] >= wanted[item]).into()),
            context,
        );
    }

    let (prices, gold) = (format!("value={a}=1,{b}=-2,{c}=5"), |deal: &[u64; 4]| {
        (0..4).map(|item| deal[item] as i64 * GOLD[item]).sum::<i64>()
    });
    assert_is(&odds(&prices)["value"]["mean"], &mean(deals, gold), context);
    let game = &odds(&format!("{prices} game=2 at_least=6"))["value"]["game"];
    assert_is(&game["variance"], &(mean(&two, |deal| gold(deal).pow(2)) - mean(&two, gold).pow(2)), context);
    assert_is(&game["at_least"][0]["chance"], &mean(&two, |deal| (gold(deal) >= 6).into()), context);
    let until = &odds(&format!("value={a}=1,{c}=1 until=3 within=2"))["until"];
    assert_is(&until["chances"][0]["chance"], &mean(&two, |deal| (deal[0] + deal[2] >= 3).into()), context);
}

#[test]
fn seeded_tables_agree_with_their_lists_of_deals() {
    let mut dice = Dice::new(27);
    for case in 0..24 {
        let (text, settings, deals) = if case % 3 == 0 { minecraft(&mut dice) } else { table(&mut dice) };
        let names = ITEMS.map(|name| if case % 3 == 0 { format!("minecraft:{name}") } else { name.into() });
        assert_agrees(&Memory::new().with("loot.txt", &*text), "loot.txt", (&settings, names), &deals, &text);
    }
}

#[test]
fn a_pack_agrees_with_its_list_of_deals() {
    // Two of six items, of which the last two are never asked about.
    let pairs =
        (0..6).flat_map(|second| (0..second).map(move |first| (ratio(1, 15), both(unit(first), &unit(second)))));
    let names = ["1", "2", "3", "4"].map(String::from);
    assert_agrees(&Memory::new(), "pack(items=6,size=2)", ("", names), &one_of(pairs), "pack");
}

#[test]
fn what_is_too_large_to_list_is_simulated_around_its_true_value() {
    let (text, settings, deals) = table(&mut Dice::new(5));
    let files = Memory::new().with("loot.csv", text);
    let odds = |question: &str| {
        asked(&files, "odds", &["loot.csv"], &format!("{settings} max_states=3 deals=400000 {question}"))
    };
    let assert_holds = |number: &Value, truth: Ratio| {
        let [low, high] = ["low", "high"].map(|end| number[end].as_f64().unwrap_or_else(|| panic!("{number}")));
        assert!((2.0 * low - high..=2.0 * high - low).contains(&truth.to_f64().unwrap()), "{number} is not {truth}");
    };
    let wait = mean_wait(&deals, [3, 0, 2, 0], &mut BTreeMap::from([([0; 4], Ratio::zero())]));
    assert_holds(&odds("collect=a*3,c*2")["collect"]["mean"], wait);
    let (two, gold) =
        (both(deals.clone(), &deals), |deal: &[u64; 4]| (0..4).map(|item| deal[item] as i64 * GOLD[item]).sum::<i64>());
    let game = &odds("value=gold game=2 at_least=6")["value"]["game"];
    assert_holds(&game["at_least"][0]["chance"], mean(&two, |deal| (gold(deal) >= 6).into()));
    assert_is(&game["variance"], &(mean(&two, |deal| gold(deal).pow(2)) - mean(&two, gold).pow(2)), "variance");
}

#[test]
fn simulated_deals_pass_their_own_table_and_fail_another() {
    let files = Memory::new()
        .with("own.csv", "item,chance,qty\npelt,80%,1\nfang,50%,1-2")
        .with("other.csv", "item,chance,qty\npelt,80%,1\nfang,40%,1-2");
    let deals = asked(&files, "simulate", &["own.csv"], "deals=3000 seed=1");
    let log = Vec::from_iter(deals["deals"].as_array().unwrap().iter().map(|line| line.as_str().unwrap())).join("\n");
    let files = files.with("true.txt", &*log).with("bad.txt", log + "\nfang*3");
    let verdict = |model, log| asked(&files, "check", &[model, log], "")["verdict"].clone();
    assert_eq!(
        [verdict("own.csv", "true.txt"), verdict("other.csv", "true.txt"), verdict("own.csv", "bad.txt")],
        ["consistent", "rejected", "impossible"]
    );
}
