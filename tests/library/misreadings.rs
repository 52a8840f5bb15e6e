//! Input that is easily taken for something else: each is read rightly, or refused.

use drought_odds::Limits;
use drought_odds::input::Memory;
use drought_odds::odds::Question;
use drought_odds::request::*;
use serde_json::{Value, json};

fn answer(command: impl Into<Command>, file: &str) -> Result<Value, String> {
    let report = run(&Request::new(command), &Memory::new().with("f.csv", file), &Limits::default());
    report.map(|report| json!(report)).map_err(|error| error.to_string())
}

fn log(model: &str, file: &str) -> Result<Value, String> {
    let mut check = CheckRequest::new(model);
    check.logs = vec!["f.csv".into()];
    answer(check, file)
}

fn bags_by(group: &str, file: &str) -> Result<Value, String> {
    let mut check = CheckRequest::new("7-bag");
    (check.logs, check.log.group) = (vec!["f.csv".into()], Some(group.into()));
    answer(check, file)
}

#[test]
fn a_chain_is_not_taken_for_loot_or_for_names() {
    for (file, names) in [
        (",Low.weight,Heavy\nLow weight,0.9,0.1\nHeavy,0.5,0.5", ["Low weight", "Heavy"]),
        ("state,P(sun),P(rain)\nsun,0.9,0.1\nrain,0.5,0.5", ["sun", "rain"]),
        ("1-p,p\n0,1", ["0", "1"]),
    ] {
        assert_eq!(answer(ChainRequest::new("f.csv"), file).unwrap()["names"], json!(names), "{file}");
    }
    assert_eq!(answer(ChainRequest::new("[[1-p, p], [0, 1]]"), "").unwrap()["letters"], json!(["p"]));
}

#[test]
fn a_corner_can_say_that_the_rows_are_where_steps_lead() {
    let chain = answer(ChainRequest::new("f.csv"), "to\\from,A,B\nA,0.9,0.3\nB,0.1,0.7").unwrap();
    assert_eq!(chain["long_run"][0]["exact"], "3/4");
}

#[test]
fn a_printed_table_names_its_columns_above_the_header() {
    let first_row = |file: &str| {
        let mut chain = ChainRequest::new("f.csv");
        chain.load.read.normalise = true;
        answer(chain, file).unwrap()["matrix"][0][0]["exact"].clone()
    };
    assert_eq!(first_row("   from\nto  a b\n  a 1 2\n  b 3 4"), "1/4");
    assert_eq!(first_row("Count of id,from,\nto,a,b\na,1,2\nb,3,4"), "1/4");
    assert_eq!(first_row("    to\nfrom a b\n   a 1 2\n   b 3 4"), "1/3");
    assert_eq!(first_row("Counts from May,,\nstate,a,b\na,1,2\nb,3,4"), "1/3");
}

#[test]
fn a_cost_has_the_values_of_its_letters() {
    let mut chain = ChainRequest::new("f.csv");
    (chain.to, chain.cost) = (Some("B".into()), Some("gold".into()));
    chain.load.settings = vec![("q".into(), "1/2".into())];
    let file = "from,to,p,gold\nA,B,q,4*q\nA,B,0.25,10\nA,A,0.75-q,3\nB,B,1,0";
    assert_eq!(answer(chain, file).unwrap()["reach"]["cost"]["mean"]["exact"], "17/3");
}

#[test]
fn no_row_of_loot_is_lost_or_invented() {
    let rate = |rows: &str| answer(OddsRequest::new("f.csv"), rows).map(|odds| odds["rate"]["exact"].clone());
    for rows in ["item,weight\nsword,3\naxe,2\nGrand Total,5", "item,weight\nTotal weight,5\nsword,3\naxe,2"] {
        assert_eq!(rate(rows), Ok(json!("2/5")), "{rows}");
    }
    for (rows, words) in [
        ("item,weight\nsword,3\naxe,2\nSum,1", "line 4: this row is named like a total"),
        ("sword,1O\naxe,2\nbow,3", "'1O'"),
        ("item,weight,item,weight\na,3,c,3\nb,7,d,7", "two columns are called 'weight'"),
        ("item,weight,chance\nsword,1,0.9%\naxe,999,99.1%", "which disagree"),
        ("item,weight,note\na,1,ok\nb,2,\"hm\nc,3,ok", "line 3 is never closed"),
    ] {
        let error = rate(rows).unwrap_err();
        assert!(error.contains(words), "{error}");
    }
}

#[test]
fn no_deal_of_a_log_is_lost_or_invented() {
    let error = log("7-bag", "piece,note\nI,ok\nO,\"hm\nI,ok\nI,ok").unwrap_err();
    assert!(error.contains("line 3 is never closed"), "{error}");
    let previews = r#"[{"piece": "I", "next": ["O", "T"]}, {"piece": "O", "next": ["T", "S"]}]"#;
    assert!(log("pure", previews).unwrap_err().contains("could each be the deals"));
    assert!(log("pure", r#"[{"piece": "I"}, "O"]"#).unwrap_err().contains("also holds 'O'"));
    assert_eq!(log("pure", r#"[{"piece": "I", "cleared": []}, {"piece": "O"}]"#).unwrap()["deals"], 2);
}

#[test]
fn a_spark_and_a_sign_are_never_dropped() {
    let mut formula = FormulaRequest::new("drop(p=0.2)", ["p"]);
    formula.question = Question::new().spark(3);
    assert!(answer(formula, "").unwrap_err().contains("‹spark›"));
    let mut sparked = TuneRequest::new("drop", "p=0.01..1", "wait=7/4");
    sparked.question = Question::new().spark(3);
    assert_eq!(answer(sparked, "").unwrap()["value"]["exact"], "1/2");
    let mut signed = TuneRequest::new("drop", "p=0.01..1", "value=2");
    signed.question = Question::new().value("hit=-3,miss=1");
    assert_eq!(answer(signed, "").unwrap()["in_range"], false);
}

#[test]
fn eigenvalues_beside_a_long_transient_are_right() {
    let mut file = "from,to,p\n".to_owned();
    for state in 0..20 {
        let (on, back) = if state == 2 { ("0.9001", "0.0999") } else { ("0.9", "0.1") };
        file += &format!("s{state},s{},{on}\ns{state},s0,{back}\n", (state + 1).min(19));
    }
    let mut chain = ChainRequest::new("f.csv");
    chain.steps_letter = Some("n".into());
    let rate = answer(chain, &file).unwrap()["mixing"]["rate"].as_f64().unwrap();
    assert!((rate - 81e-6f64.cbrt()).abs() < 1e-9, "{rate}");
}

#[test]
fn a_simulated_mean_allows_for_a_prize_that_never_came() {
    let mut request = OddsRequest::new("pity(base=0.000000001, hard=5000000)");
    request.question = Question::new().value("hit=1000000000,miss=1").simulated_deals(100_000);
    let mut limits = Limits::default();
    limits.states = 100;
    let mean = &json!(run(&Request::new(request), &Memory::new(), &limits).unwrap())["value"]["mean"];
    assert!(mean["high"].as_f64() > Some(202.0), "{mean}");
}

#[test]
fn no_game_of_a_json_log_is_lost() {
    let nested = log("7-bag", r#"{"games": [["I", "O", "T"], ["I", "O"]]}"#).unwrap();
    assert_eq!((&nested["games"], &nested["deals"]), (&json!(2), &json!(5)));
    let two_games = |key: &str| format!(r#"[[{{"piece": "I"}}, {{"piece": "O"}}], [{{"{key}": "none"}}]]"#);
    assert!(log("pure", &two_games("Piece")).unwrap_err().contains("spell them alike"));
    assert!(log("pure", &two_games("hold")).unwrap()["notes"].to_string().contains("no 'piece': 1"));
    let records = log("7-bag", r#"{"games": [[], [{"piece": "I"}, {"piece": "O"}], [{"piece": "I"}]]}"#).unwrap();
    assert_eq!((&records["games"], &records["deals"]), (&json!(2), &json!(3)));
    for file in [r#"{"log": [{"piece": "I"}, "O"]}"#, r#"{"games": [[{"piece": "I"}], ["O"]]}"#] {
        assert!(log("pure", file).unwrap_err().contains("also holds 'O'"), "{file}");
    }
    assert_eq!(log("pure", r#"{"tags": [{"a": 1}, 2], "log": [{"piece": "I"}]}"#).unwrap()["deals"], 1);
}

#[test]
fn a_log_may_have_a_game_on_each_line() {
    for file in ["SOLTZJIIO\nIZOLSTJLI\nIJSOTLZT\n", "S,O,L,T,Z,J,I,I,O\r\n\r\nI,Z,O,L,S,T,J,L,I\r\nI,J,S,O,T,L,Z,T"] {
        let joined = log("7-bag", file).unwrap();
        assert!(joined["notes"].to_string().contains("With a game on each line"), "{joined}");
        let parted = bags_by("Line", file).unwrap();
        assert_eq!((&parted["games"], &parted["deals"]), (&json!(3), &json!(26)));
        assert_eq!(parted["verdict"], "consistent");
    }
}

#[test]
fn a_list_may_have_a_game_in_each_string() {
    let games = json!(["SOLTZJIIO", "IZOLSTJLI", "IJSOTLZT"]);
    for file in [format!("{games}"), format!("{games:#}")] {
        let joined = log("7-bag", &file).unwrap();
        assert!(joined["notes"].to_string().contains("add ‹group=word›"), "{joined}");
        let parted = bags_by("word", &file).unwrap();
        assert_eq!((&parted["games"], &parted["deals"]), (&json!(3), &json!(26)));
        assert_eq!(parted["verdict"], "consistent");
    }
    assert!(bags_by("line", &format!("{games:#}")).unwrap()["notes"].to_string().contains("add ‹group=word›"));
    assert_eq!(bags_by("word", r#"["I O T", "I O"]"#).unwrap()["games"], 2);
    for file in ["IOTSZJL", "I O T\nS Z J"] {
        assert!(bags_by("game", file).unwrap_err().contains("with ‹group=line›"), "{file}");
    }
}

#[test]
fn games_of_one_deal_are_not_passed_in_silence() {
    let by_line = |file: &str| bags_by("line", file).unwrap();
    assert!(by_line(&"I\n".repeat(50))["notes"][0].as_str().unwrap().contains("little or nothing"));
    assert_eq!(by_line("[\n [\n  \"I\",\n  \"I\",\n  \"I\"\n ]\n]")["verdict"], "impossible");
    assert!(log("7-bag", r#"{"log": [["I"], ["I"], ["I"]]}"#).is_err());
}

#[test]
fn a_thousands_comma_is_not_a_list() {
    assert!(drought_odds::input::parse_counts("1,000").is_err());
    assert_eq!(drought_odds::input::parse_counts("1,100").unwrap(), [1, 100]);
}

#[test]
fn a_point_that_may_mark_thousands_gets_a_note() {
    let counts = |file: &str| {
        let mut chain = ChainRequest::new("f.csv");
        chain.load.read.normalise = true;
        answer(chain, file).unwrap()["notes"].to_string()
    };
    let loot = |file: &str| answer(OddsRequest::new("f.csv"), file).unwrap()["notes"].to_string();
    for (notes, is_doubtful) in [
        (counts("1.200\t300\n1\t3"), true),
        (counts("1.200 300\n1 3"), true),
        (counts("1.200\t300\n1.5\t3"), false),
        (counts("1.200,300\n1,3"), false),
        (counts("from\tto\tn\n1.1\t1.2\t1.200\n1.2\t1.1\t3\n1.1\t1.1\t40"), true),
        (loot("item\tweight\nore\t1.200\ngem\t300"), true),
        (loot("item,weight\nore,1.200\ngem,300"), false),
    ] {
        assert_eq!(notes.contains("'1.200' was read as a decimal"), is_doubtful, "{notes}");
    }
}

#[test]
fn a_heading_without_a_corner_names_the_right_column() {
    let verdict = |column: &str, file: &str| {
        let mut check = CheckRequest::new("7-bag");
        (check.logs, check.log.column) = (vec!["f.csv".into()], Some(column.into()));
        answer(check, file).unwrap()["verdict"].clone()
    };
    let printed = "expected dealt score\n1 Z I 0\n2 O I 1\n3 T I 2\n5 S I 3";
    for file in [printed, &printed.replace(' ', "\t")] {
        assert_eq!([verdict("expected", file), verdict("dealt", file)], ["consistent", "impossible"]);
    }
    assert_eq!(verdict("dealt", "turn,dealt\n1,I,ok\n2,I,ok\n3,I,late"), "impossible");
    let timed = "frame dealt hold time\n0 I T 2024-01-01 10:00\n30 O T 2024-01-01 10:01\n60 S T 2024-01-01 10:02";
    assert_eq!(verdict("dealt", timed), "consistent");
    let joined = bags_by("game", "  game piece\n0 1 I\n1 1 O\n0 2 I\n1 2 T").unwrap();
    assert_eq!((&joined["games"], &joined["deals"]), (&json!(2), &json!(4)));
}

#[test]
fn the_deals_of_a_json_log_are_told_from_what_stands_beside_them() {
    let read = |file: Value| log("7-bag", &file.to_string()).map(|log| [log["games"].clone(), log["deals"].clone()]);
    let moves = |count: usize, beside: Value| {
        Vec::from_iter("IOTSZJL".chars().cycle().take(count).map(|piece| json!({"piece": piece, "beside": beside})))
    };
    let games = [moves(3, json!([])), moves(4, json!([{"row": 3}]))];
    assert_eq!(read(json!({"games": games.map(|moves| json!({"moves": moves}))})).unwrap(), [2, 7]);
    assert_eq!(read(json!({"target": "I", "log": moves(4, json!(0))})).unwrap(), [1, 4]);
    assert_eq!(read(json!({"level": "lost", "sequence": "IOTSZJL".repeat(3)})).unwrap(), [1, 21]);
    let long = json!({"first": "I", "pieces": Vec::from_iter("IOTSZJL".repeat(3).chars())});
    assert_eq!(read(json!([long, long])).unwrap(), [2, 42]);
    assert_eq!(read(json!(vec![json!({"rank": "S", "sequence": "IOTSZJL".repeat(4)}); 20])).unwrap(), [20, 560]);
    let queued =
        json!(Vec::from_iter("IOTSZJL".chars().map(|own| json!({"current": own, "queue": "IOTSZJL".repeat(3)}))));
    assert!(log("7-bag", &queued.to_string()).unwrap()["notes"].to_string().contains("'queue' was taken for a queue"));
    assert_eq!(read(queued).unwrap(), [1, 7]);
    assert_eq!(read(json!(vec![long; 30])).unwrap(), [30, 630]);
    assert_eq!(read(json!(moves(20, json!(vec!["O"; 15])))).unwrap(), [1, 20]);
    assert_eq!(read(json!(moves(7, json!("IIIIOO    JJJ OO   ZZ LLL")))).unwrap(), [1, 7]);
    assert_eq!(read(json!(vec![json!({"piece": "I", "moves": moves(20, json!(0))}); 3])).unwrap(), [3, 60]);
    assert_eq!(log("7-bag", &format!("{0}\n{0}", json!(moves(3, json!(0))))).unwrap()["games"], 2);
    for (file, words) in [
        (json!(moves(20, json!([{"piece": "O"}]))), "both in its records and in lists inside them"),
        (json!(moves(20, json!(vec![json!({"piece": "O"}); 60]))), "both in its records and in lists inside them"),
        (json!(moves(20, json!(vec!["O"; 200]))), "could each be the deals"),
        (json!({"pieces": ["I", "O", "T"], "sequence": "I".repeat(28)}), "could each be the deals"),
    ] {
        assert!(read(file).unwrap_err().contains(words), "{words}");
    }
}

#[test]
fn a_json_object_of_columns_is_a_table() {
    let file =
        r#"{"game": [1, 1, 1, 1, 1, 2, 2, 2, 2, 2], "piece": ["T", "S", "I", "O", "I", "I", "O", "T", "S", "Z"]}"#;
    assert!(log("7-bag", file).unwrap()["notes"].to_string().contains("add ‹group=game›"));
    let parted = bags_by("game", file).unwrap();
    assert_eq!((&parted["games"], &parted["verdict"]), (&json!(2), &json!("consistent")));
}

fn numbered_bags(file: &str) -> Result<Value, String> {
    let mut check = CheckRequest::new("7-bag");
    (check.logs, check.log.symbols) = (vec!["f.csv".into()], Some("IOTSZJL".into()));
    answer(check, file)
}

#[test]
fn what_r_and_python_print_around_the_deals_is_no_deal() {
    for (file, games, deals) in [
        (" [1] 0 1 2 3 4 5 6 6 5\n[10] 4 3 2 1 0\n", 1, 14),
        (" [1] 1 2 3 4 5 6 7 7 6\r\n[10] 5 4 3 2 1\r\n", 1, 14),
        ("[1] \"I\" \"O\" \"T\"\n[4] \"S\"\n[1] \"I\" \"O\"\n[1] \"I\" \"T\"\n", 3, 8),
        ("[[1]]\n[1] 0 1 2\n\n[[2]]\n[1] 0 1 2\n\n[[3]]\n[1] 0 1 2\n", 3, 9),
        ("[1] 0\n[1] 1\n[1] 2\n", 1, 3),
        ("[1] [0] [2]", 1, 3),
        ("[('I', 'O', 'T'), ('I', 'O', 'T'), ('I', 'O', 'T')]", 3, 9),
        ("((0, 1), (0, 1), (0,))", 3, 5),
        ("(0, 1, 2)", 1, 3),
        ("[('I',), ('O',), ('T',)]", 1, 3),
        ("[np.int64(0), np.int64(6), np.int64(4)]", 1, 3),
        ("[[np.str_('I'), np.str_('O')], [np.str_('I'), np.str_('T')], [np.str_('I')]]", 3, 5),
        ("[(np.int8(0), np.int8(1)), (np.int8(0), np.int8(1)), (np.int8(0), np.int8(2))]", 3, 6),
    ] {
        let log = numbered_bags(file).unwrap();
        assert_eq!([&log["games"], &log["deals"]], [games, deals], "{file}");
        assert_eq!(log["verdict"], "consistent", "{file}");
    }
    assert!(numbered_bags("     [,1] [,2]\n[1,]    0    1\n[2,]    2    3\n").unwrap_err().contains("as R prints"));
    assert!(numbered_bags("[1] 0 1 2\n[4] 3 9").unwrap_err().contains("line 2, column 7"));
}

#[test]
fn a_heading_or_a_missing_name_that_passes_for_data_gets_a_note() {
    let notes = |log: Result<Value, String>| log.unwrap()["notes"].to_string();
    assert!(notes(numbered_bags("0\n3\n1\n0\n")).contains("header=False"));
    assert!(!notes(numbered_bags("3\n1\n0\n")).contains("header=False"));
    assert!(notes(bags_by("game", "game,piece\n1,I\nNA,O\n2,I\nNA,O\n")).contains("took 'NA' for a name"));
    assert!(!notes(bags_by("game", "game,piece\n1,I\n,O\n2,I\n,O\n")).contains("for a name"));
}

#[test]
fn a_log_with_symbols_in_two_places_is_read_with_a_note_or_refused() {
    let bags = |count: usize| Vec::from_iter("IOTSZJL".chars().cycle().take(count));
    let each =
        |record: &dyn Fn(usize, char) -> Value| json!(Vec::from_iter((0..).zip(bags(21)).map(|(t, p)| record(t, p))));
    let game = "IOTSZJL".repeat(3);
    let clears = |turn: usize| if turn % 5 == 4 { json!([{"row": 3}]) } else { json!([]) };
    for (file, games, deals, note) in [
        (each(&|turn, piece| json!({"data": {"piece": piece, "clears": clears(turn)}})), 1, 21, "'data.piece'"),
        (json!(vec![json!({"rank": "S", "history": game}); 3]), 3, 63, "‹column=rank›"),
        (json!([{"first": "I", "seq": "IOT"}, {"first": "I", "seq": game}]), 2, 24, "‹column=first›"),
        (json!(vec![json!({"piece": "I", "moves": bags(15)}); 20]), 1, 20, "‹column=moves›"),
        (each(&|_, piece| json!({"type": piece, "grid": game.repeat(2)})), 1, 21, "‹column=grid›"),
        (json!([{"id": 1, "a": {"pieces": bags(3)}}, {"id": 2, "a": {"pieces": []}}]), 1, 3, "'a.pieces'"),
        (json!([{"a": {"pieces": bags(3), "x": [{"y": 1}]}, "b": {"pieces": bags(4), "x": [{}]}}]), 2, 7, "'pieces'"),
        (json!({"seed": 1, "games": [game, "IO"]}), 2, 23, "'games'"),
    ] {
        let log = log("7-bag", &file.to_string()).unwrap();
        assert_eq!([&log["games"], &log["deals"]], [games, deals], "{file}");
        assert!(log["notes"].to_string().contains(note), "{file}");
    }
    for file in [
        json!(vec![json!({"result": "L", "moves": bags(15)}); 20]).to_string(),
        json!(vec![json!({"rank": "S", "history": game}); 30]).to_string(),
        each(&|_, piece| json!({"type": piece, "next": [{"piece": "I"}, {"piece": "O"}]})).to_string(),
        each(&|_, piece| json!({"current": piece, "pieces": bags(5)})).to_string(),
        json!({"bag": bags(7), "games": ["IIOO".repeat(5), "IIO"]}).to_string(),
        format!("game,first,pieces\n1,I,{game}\n2,I,{game}\n3,I,{game}"),
    ] {
        assert!(log("7-bag", &file).unwrap_err().contains("could each be the deals"), "{file}");
    }
}

#[test]
fn strings_of_spaced_deals_may_be_games() {
    for file in [r#"["I O T S Z", "I O T S Z", "I, O, T, S, Z"]"#, r#"[1] "IOTSZ" "IOTSZ" "IOTSZ""#] {
        assert!(log("7-bag", file).unwrap()["notes"].to_string().contains("‹group=word›"), "{file}");
    }
}

#[test]
fn a_board_among_single_deals_does_not_part_them_into_games() {
    let mut events = vec![json!({"event": "spawn", "value": "I"}); 4];
    events.push(json!({"event": "board", "value": "IOTSZJL".repeat(3)}));
    let mut check = CheckRequest::new("7-bag");
    (check.logs, check.log.conditions) = (vec!["f.csv".into()], vec!["event=spawn".into()]);
    assert_eq!(answer(check, &json!(events).to_string()).unwrap()["verdict"], "impossible");
    let table = log("7-bag", &format!("turn,current,queue\n1,I,{0}\n2,O,{0}", "IOTSZJL".repeat(3))).unwrap();
    assert!(table["notes"].to_string().contains("'queue' was taken for a queue"));
}
