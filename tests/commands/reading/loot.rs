//! Loot tables: which column is the weight, what is a total, and chances that are never scaled up.

use super::{Asking, LOOT, exact};

const MEANT: &str = "axe 3/10, bow 1/10, ore 3/5";

#[test]
fn a_plain_table_is_never_asked_about() {
    for file in [
        "ore,6\naxe,3\nbow,1",
        "ore 0.6\naxe 0.3\nbow 0.1",
        "Goblin drops\nVersion,2\n\nITEM;Drop Rate (%)\nore;60\naxe;30\nbow;10\n\nFrom the wiki",
        "# seen in 2020\nitem weight\nore 1,5\naxe 0,75\nbow 0,25",
        "item,1 in\nore,5/3\naxe,10/3\nbow,10",
        "item,cumulative_weight,weight,crit_chance\nore,6,6,5\naxe,9,3,2\nbow,10,1,1",
        "id,tier,thing,weight,chance\n7,low,ore,6,60%\n8,low,axe,3,30%\n9,top,bow,1,10%",
        "item,weight\nore,6\naxe,3\nbow,1\nGrand Total,10",
        "item,weight\nTotal weight,10\nore,6\naxe,3\nbow,1",
        "item,weight,gold\nore,6,1\naxe,3,2\nbow,1,3\nAverage,3.333,2",
        "Drop chances (%)\n\nore,60\naxe,30\nbow,10",
        "item,weight\nore,6\naxe,3\n\nbow,1",
        "   item  weight\n0  ore  6\n1  axe  3\n2  bow  1\n\n[3 rows x 2 columns]",
        "item\nore    6\naxe    3\nbow    1\nName: count, dtype: int64",
        r#"{"ore": 6, "axe": 3, "bow": 1}"#,
        r#"{"ore": "60%", "axe": "30%", "bow": "10%"}"#,
        r#"{"ore": {"weight": 6}, "axe": {"weight": 3}, "bow": {"weight": 1}}"#,
        r#"{"item": ["ore", "axe", "bow"], "chance": [0.6, 0.3, 0.1]}"#,
        r#"{"items": [{"name": "ore", "weight": 6, "tags": []}, {"name": "axe", "weight": 3}, {"name": "bow", "weight": 1}]}"#,
    ] {
        LOOT.reads(file, MEANT);
    }
}

#[test]
fn what_could_change_a_chance_is_a_question() {
    for (file, flags) in [
        ("item,gold\nore,6\naxe,3\nbow,1", "--columns=item=item,weight=gold"),
        ("item,weight_kg,count\nore,1.5,6\naxe,2,3\nbow,1,1", "--columns=item=item,weight=count"),
        ("item,weight,chance\nore,9,60%\naxe,2,30%\nbow,5,10%", "--columns=item=item,chance=chance"),
        ("item,weight\nore,6\naxe,3\nbow,1\nOverall,10", "--totals=yes"),
        ("item,weight\nore,6\naxe,3\nbow,1\nSum,2", "--totals=yes"),
        ("item,weight\nore,18\naxe,9\nbow,3\nSchnitt,10", "--totals=yes"),
        ("item,weight\nore,6\naxe,3\nbow,1\n\nLast updated March 3, 2024", "--totals=yes"),
        ("item,weight\nore,6\naxe,3\nbow,1\n\nVersion,2", "--totals=yes"),
        ("item,weight\nore,6\naxe,3\nbow,1\nTotal,10\nExpected gold,3.7", "--totals=yes"),
        ("item,weight,drop %\nore,1,60\naxe,12,30\nbow,4,10", "--columns=item=item,chance=3"),
        ("item,chance (‰)\nore,600\naxe,300\nbow,100", "--columns=item=item,weight=2"),
        ("zone,item,weight\nx,ore,60\nx,axe,30\nx,bow,10\ny,fur,99\ny,gem,1", "--where=zone=x"),
        ("item,weight\nore,6\n#gem,50\naxe,3\nbow,1", "--assume=comments"),
        ("item,weight\nore,1.200\naxe,600\nbow,200", "--decimal=comma"),
        ("monster,item,weight\nrat,ore,6\nrat,axe,3\nrat,bow,1\nelk,fur,1", "--where=monster=rat"),
        ("monster,item,weight\nrat,ore,6\n,axe,3\n,bow,1\nelk,fur,1", "--where=monster=rat --assume=fill-down"),
        ("item,chance\nore,6\naxe,3\nbow,1", "--columns=item=item,weight=chance"),
    ] {
        LOOT.asks(file, flags, MEANT);
    }
}

#[test]
fn every_unit_counts() {
    let gold = Asking { line: "odds f.csv --value gold", gist: |own| exact(&own["value"]["mean"]).into() };
    gold.reads("item,weight,quantity,gold\nore,1,5,2\ngem,1,1,8", "9");
    let priced = Asking { line: "odds f.csv --value ore=2,gem=8", ..gold };
    priced.reads("item,weight,quantity\nore,1,5\ngem,1,1", "9");
    priced.asks("item,weight,quantity\nore,1,many\ngem,1,1", "--columns=quantity=-", "5");
    let copies = Asking { line: "odds f.csv --collect ore*3", gist: |own| exact(&own["collect"]["mean"]).into() };
    copies.reads("item,weight,min,max\nore,1,1,3\ngem,1,1,1", "32/9");
    copies.reads("item,weight,quantity\nore,1,1\ngem,1,1", "6");
}

#[test]
fn chances_are_scaled_only_by_their_rounding() {
    LOOT.reads("item,rarity\nrune,1/128\npet,1/5000", "pet 1/5000, rune 1/128");
    for file in [
        "rune,5%\npet,1%",
        r#"{"rune": 0.05, "pet": 0.01}"#,
        "item,weight\nrune,5%\npet,1%",
        "item,one in\nrune,20\npet,100",
    ] {
        LOOT.reads(file, "pet 1/100, rune 1/20");
    }
    LOOT.reads("item,chance (%)\nring,0.7\ncrown,0.3", "crown 3/1000, ring 7/1000");
    LOOT.reads("item,chance\na,90%\nb,9%\nc,0.9%", "a 9/10, b 9/100, c 9/1000");
    LOOT.reads("item,chance\na,33.3%\nb,33.3%\nc,33.3%", "a 1/3, b 1/3, c 1/3");
}

#[test]
fn no_row_is_lost_or_invented() {
    for (file, words) in [
        ("sword,1O\naxe,2\nbow,3", "'1O'"),
        ("sword,5\nitem,weight\naxe,2\nbow,4", "'weight' is not a number"),
        ("item,weight\ngem,1\nore,62,5", "3 cells"),
        ("item,weight\ngem,1\nitem,weight\nore,2", "repeats the headings"),
        ("item,weight,note\na,1,ok\nb,2,\"hm\nc,3,ok", "line 3: a quote is never closed"),
    ] {
        LOOT.refuses(file, words);
    }
    Asking { line: "odds nes --where item=a", ..LOOT }.refuses("", "is for tables");
    Asking { line: "odds f.csv --columns weight=mass", ..LOOT }.refuses("item,kg\na,1", "the columns are item, kg");
}

#[test]
fn chances_that_make_a_whole_have_no_total_and_a_title_can_say_per_cent() {
    LOOT.reads("item,chance\nore,25%\naxe,25%\nbow,50%", "axe 1/4, bow 1/2, ore 1/4");
    LOOT.reads("Drop chances (%)\n\nore,50\naxe,5", "axe 1/20, ore 1/2");
}
