//! Logs: which column is the deals, where the games part, and which deal came first.

use serde_json::{Value, json};

use super::{Asking, BAGS};

const NUMBERED: Asking = Asking { line: "check 7-bag f.csv --symbols IOTSZJL", ..BAGS };
const STARS: Asking = Asking { line: "check drop(p=1/3) f.csv --symbols gold=hit,*=miss", ..BAGS };

/// Three true games, which are impossible as one.
const GAMES: [&str; 3] = ["SOLTZJIIO", "IZOLSTJLI", "IJSOTLZT"];
const PARTED: &str = "3 games, 26 deals, consistent";
const JOINED: &str = "1 games, 26 deals, impossible";

/// A row for each deal, from its game's number, its place in that game, and its piece.
fn rows(header: &str, row: impl Fn(usize, usize, char) -> String) -> String {
    let deals =
        (0..).zip(GAMES).flat_map(|(game, deals)| (0..).zip(deals.chars()).map(move |(at, own)| (game, at, own)));
    deals.fold(header.into(), |file, (game, at, piece)| file + "\n" + &row(game, at, piece))
}

fn bags(count: usize) -> Vec<char> {
    "IOTSZJL".chars().cycle().take(count).collect()
}

#[test]
fn a_column_that_names_the_games_parts_them() {
    for file in [
        rows("game,piece", |game, _, piece| format!("{game},{piece}")),
        rows("Piece;Session ID", |game, _, piece| format!("{piece};s{game}")),
        rows("game,piece", |game, at, piece| format!("{},{piece}", if at == 0 { game.to_string() } else { "NA".into() })),
        rows("  game piece", |game, at, piece| format!("{at} {game} {piece}")),
        format!("game,pieces\n1,{}\n2,{}\n3,{}", GAMES[0], GAMES[1], GAMES[2]),
        json!({"game": (0..26).map(|at| at / 9).collect::<Vec<_>>(), "piece": GAMES.concat().chars().collect::<Vec<_>>()}).to_string(),
    ] {
        BAGS.reads(&file, PARTED);
        Asking { line: "check 7-bag f.csv --group none", ..BAGS }.reads(&file, JOINED);
    }
}

#[test]
fn anything_else_that_could_part_the_games_is_a_question() {
    for (file, group) in [
        (rows("player,piece", |game, _, piece| format!("p{game},{piece}")), "player"),
        (rows("spiel,piece", |game, _, piece| format!("{game},{piece}")), "spiel"),
        (GAMES.join("\r\n"), "line"),
        (GAMES.map(|game| format!("{}\r\n{}", &game[..5], &game[5..])).join("\r\n\r\n"), "paragraph"),
        (GAMES.map(|game| format!("# a game\n{}\n{}", &game[..5], &game[5..])).join("\n"), "paragraph"),
        (json!(GAMES).to_string(), "word"),
        (format!("{:#}", json!(GAMES)), "word"),
    ] {
        BAGS.asks(&file, &format!("--group={group}"), PARTED);
        BAGS.asks(&file, "--group=none", JOINED);
    }
    BAGS.asks("game,piece\nEU,I\nEU,O\nNA,I\nNA,O", "--assume=no-missing", "2 games, 4 deals, consistent");
    for file in [r#"[["I"], ["I"], ["I"]]"#, r#"{"log": [["I"], ["I"], ["I"]]}"#, "game,piece\n1,I\n2,I\n3,I"] {
        BAGS.asks(file, "--group=none", "1 games, 3 deals, impossible");
    }
    let by_line = Asking { line: "check 7-bag f.csv --group line", ..BAGS };
    assert!(by_line.answer("I\n".repeat(50)).unwrap()["notes"][0].as_str().unwrap().contains("little or nothing"));
    assert!(by_line.answer(format!("{:#}", json!(GAMES))).unwrap()["notes"].to_string().contains("add ‹group=word›"));
    Asking { line: "check 7-bag f.csv --group game", ..BAGS }.refuses("I O T\nS Z J", "with ‹group=line›");
}

#[test]
fn a_falling_date_is_a_question() {
    let from_start = Asking { line: "check 7-bag f.csv --from-start", ..BAGS };
    let dates: [fn(usize) -> String; 4] = [
        |day| format!("2025-04-{:02}", day + 1),
        |day| format!("{}/{}/2025", 25 + day % 5, 1 + day / 5),
        |day| format!("\"Apr 3, 2025 {}:00 {}\"", (day + 7) % 12 + 1, if day < 4 { "AM" } else { "PM" }),
        |day| (1_700_000_000 + 60 * day).to_string(),
    ];
    for date in dates {
        let mut rows = Vec::from_iter((0..).zip(GAMES[0].chars()).map(|(day, piece)| format!("{},{piece}", date(day))));
        from_start.reads(format!("when,piece\n{}", rows.join("\n")), "1 games, 9 deals, consistent");
        rows.reverse();
        let file = format!("when,piece\n{}", rows.join("\n"));
        from_start.asks(&file, "--reverse", "1 games, 9 deals, consistent");
        from_start.asks(&file, "--assume=oldest-first", "1 games, 9 deals, impossible");
    }
    BAGS.refuses("date,piece\n2025-01-02,I\n2025-01-01,O\n2025-01-03,T", "back and forth");
    Asking { line: "check 7-bag f.csv --from-start --reverse", ..BAGS }
        .reads("OIIJZTLOS", "1 games, 9 deals, consistent");
}

#[test]
fn a_tally_is_no_log() {
    for file in ["piece,anzahl\nI,10\nO,300\nT,300", "I,10\nO,300\nT,300", "piece,n\nI,2\nO,1\nI,3"] {
        BAGS.refuses(file, "is this a tally?");
    }
    BAGS.asks("piece,score\nI,10\nO,300", "--columns=deal=piece,count=-", "1 games, 2 deals, consistent");
}

#[test]
fn what_r_and_python_print_around_the_deals_is_no_deal() {
    for (file, games, deals) in [
        (" [1] 0 1 2 3 4 5 6 6 5\n[10] 4 3 2 1 0\n", 1, 14),
        (" [1] 1 2 3 4 5 6 7 7 6\r\n[10] 5 4 3 2 1\r\nLevels: 1 2 3 4 5 6 7\r\n", 1, 14),
        ("[1] \"I\" \"O\" \"T\"\n[4] \"S\"\n[1] \"I\" \"O\"\n[1] \"I\" \"T\"\n", 3, 8),
        ("[[1]]\n[1] 0 1 2\n\n[[2]]\n[1] 0 1 2\n\n[[3]]\n[1] 0 1 2\n", 3, 9),
        ("$one\n[1] 0 1 2\n\n$two\n[1] 0 1 2\n", 2, 6),
        ("[1] 0\n[1] 1\n[1] 2\n", 1, 3),
        ("[('I', 'O', 'T'), ('I', 'O', 'T'), ('I', 'O', 'T')]", 3, 9),
        ("((0, 1), (0, 1), (0,))", 3, 5),
        ("[('I',), ('O',), ('T',)]", 1, 3),
        ("[np.int64(0), np.int64(6), np.int64(4)]", 1, 3),
        ("array([0, 6,\n       4], dtype=int8)", 1, 3),
        ("[[np.str_('I'), np.str_('O')], [np.str_('I'), np.str_('T')], [np.str_('I')]]", 3, 5),
        ("[(np.int8(0), np.int8(1)), (np.int8(0), np.int8(1)), (np.int8(0), np.int8(2))]", 3, 6),
        (r#"{"0": 0, "1": 6, "2": 4}"#, 1, 3),
        (r#"{"columns": ["turn", "piece"], "data": [[1, "I"], [2, "O"]]}"#, 1, 2),
    ] {
        NUMBERED.reads(file, &format!("{games} games, {deals} deals, consistent"));
    }
    NUMBERED.refuses("     [,1] [,2]\n[1,]    0    1\n[2,]    2    3\n", "as R prints");
    NUMBERED.refuses("[1] 0 1 2\n[4] 3 9", "line 2, column 7");
    NUMBERED.asks("0\n3\n1\n0\n", "--assume=header", "1 games, 3 deals, consistent");
    NUMBERED.refuses("1 2 3 4", "where does it count from");
}

#[test]
fn a_name_with_a_space_is_one_deal_or_a_question() {
    for file in [r#"["Dull Blade", "Cool Steel", "gold"]"#, "item\nDull Blade\nCool Steel\ngold\nDull Blade\n"] {
        STARS.reads(file, &format!("1 games, {} deals, consistent", 3 + file.matches('\n').count() / 5));
    }
    STARS.refuses("Dull Blade\nCool Steel\ngold\nDull Blade", "one deal or several");
}

#[test]
fn a_heading_without_a_corner_names_the_right_column() {
    let [expected, dealt] =
        ["check 7-bag f.csv --column expected", "check 7-bag f.csv --column dealt"].map(|line| Asking { line, ..BAGS });
    let printed = "expected dealt score\n1 Z I 0\n2 O I 1\n3 T I 2\n5 S I 3";
    for file in [printed, &printed.replace(' ', "\t")] {
        expected.reads(file, "1 games, 4 deals, consistent");
        dealt.reads(file, "1 games, 4 deals, impossible");
    }
    dealt.reads("turn,dealt\n1,I,ok\n2,I,ok\n3,I,late", "1 games, 3 deals, impossible");
    dealt.reads(
        "frame dealt hold time\n0 I T 2024-01-01 10:00\n30 O T 2024-01-01 10:01",
        "1 games, 2 deals, consistent",
    );
    BAGS.refuses("piece,note\nI,ok\nO,\"hm\nI,ok\nI,ok", "line 3: a quote is never closed");
}

#[test]
fn json_gives_a_game_for_each_list() {
    let moves = |count, beside: Value| {
        Vec::from_iter(bags(count).into_iter().map(|own| json!({"piece": own, "beside": beside})))
    };
    let game = "SOLTZJIIOZLSTJJTZSILO";
    for (file, games, deals) in [
        (json!({"games": [["I", "O", "T"], ["I", "O"]]}), 2, 5),
        (json!({"games": [[], [{"piece": "I"}, {"Piece": "O"}], [{"piece": "I"}]]}), 2, 3),
        (json!({"games": [{"moves": moves(3, json!([]))}, {"moves": moves(4, json!([{"row": 3}]))}]}), 2, 7),
        (json!({"target": "I", "tags": [{"a": 1}, 2], "log": moves(4, json!(0))}), 1, 4),
        (json!({"level": "lost", "sequence": game}), 1, 21),
        (json!({"seed": 1, "games": [game, "IO"]}), 2, 23),
        (json!([{"piece": "I", "next": "O"}, {"piece": "O", "next": "T"}]), 1, 2),
        (json!([{"data": {"piece": "I", "clears": [{"row": 3}]}}, {"data": {"piece": "O", "clears": []}}]), 1, 2),
    ] {
        BAGS.reads(file.to_string(), &format!("{games} games, {deals} deals, consistent"));
    }
    for (file, flags, games, deals) in [
        (json!(moves(7, json!(["O", "T"]))), "--columns=deal=piece", 1, 7),
        (json!(moves(7, json!([{"piece": "O"}, {"piece": "T"}]))), "--columns=deal=piece@0", 1, 7),
        (
            json!(vec![json!({"rank": "S", "history": game}), json!({"rank": "T", "history": "IO"})]),
            "--columns=deal=history",
            2,
            23,
        ),
        (json!({"pieces": ["I", "O", "T"], "sequence": game}), "--columns=deal=sequence", 1, 21),
        (json!({"easy": moves(3, json!(0)), "hard": moves(4, json!(0))}), "--where=section=easy,hard", 2, 7),
    ] {
        BAGS.asks(file.to_string(), flags, &format!("{games} games, {deals} deals, consistent"));
    }
    for file in
        [r#"[{"piece": "I"}, "O"]"#, r#"{"log": [{"piece": "I"}, "O"]}"#, r#"{"games": [[{"piece": "I"}], ["O"]]}"#]
    {
        BAGS.refuses(file, "also holds 'O'");
    }
    let mut events = vec![json!({"event": "spawn", "value": "I"}); 4];
    events.insert(2, json!({"event": "board", "value": game}));
    Asking { line: "check 7-bag f.csv --where event=spawn", ..BAGS }
        .reads(json!(events).to_string(), "1 games, 4 deals, impossible");
}

#[test]
fn a_count_of_moves_that_goes_back_may_begin_a_game() {
    for header in ["move,piece", "time,piece", ",piece"] {
        let file = rows(header, |_, at, piece| format!("{at},{piece}"));
        BAGS.asks(&file, "--assume=restarts", PARTED);
        BAGS.asks(&file, "--assume=no-restarts", JOINED);
    }
}

#[test]
fn a_tally_for_each_game_is_no_log() {
    let tally = |order: [&str; 2], count: fn(usize) -> usize| {
        let rows = order
            .concat()
            .chars()
            .enumerate()
            .map(|(at, piece)| format!("\n{},{piece},{}", at / 7, count(at)))
            .collect::<String>();
        format!("game,piece,seen{rows}")
    };
    BAGS.refuses(tally(["IJLOSTZ"; 2], |at| 20 + at * 5 % 7), "tally");
    BAGS.refuses(tally(["IJLOSTZ", "ZTSOLJI"], |at| 30 - at % 7), "tally");
    BAGS.reads(tally(["IJLOSTZ", "ZTSOLJI"], |at| 20 + at * 5 % 7), "2 games, 14 deals, consistent");
    let both = json!({"log": [{"type": "I"}, {"type": "O"}, {"type": "T"}], "stats": [{"piece": "I"}, {"piece": "O"}]});
    BAGS.asks(both.to_string(), "--columns=deal=type", "1 games, 3 deals, consistent");
}

#[test]
fn what_stands_around_a_column_of_deals_is_no_deal() {
    let deals = Vec::from_iter("SOLTZJIIZOLSTJ".chars());
    let (column, whole) =
        (Vec::from_iter(deals.iter().map(char::to_string)).join("\n"), "1 games, 14 deals, consistent");
    BAGS.reads(format!("List\n{column}"), whole);
    BAGS.reads(format!("piece\n{column}\nTotal: 14"), whole);
    let series = String::from_iter(deals.iter().enumerate().map(|(at, piece)| format!("{at}    {piece}\n")));
    BAGS.reads(series + "Name: piece, dtype: object", whole);
    let nested = json!([{"game": 1, "bags": [&deals[..7], &deals[7..]]}]).to_string();
    BAGS.asks(&nested, "--group=game", whole);
}

#[test]
fn only_runs_are_claims() {
    let claims = Asking {
        line: "check nes --claims f.csv --deals 1e6",
        gist: |answer| format!("{} {}", answer["claims"].as_array().unwrap().len(), answer["verdict"]),
    };
    claims.reads(r#"[{"rate": 0.1429}, {"rate": 0.1427}]"#, "2 \"consistent\"");
    claims.refuses("figure,mean,sd\nrate,0.1429,0.0003", "each row must be a run");
    claims.asks("model,after(12)\nnes,0.1403\npure,0.1573", "--where=model=nes", "1 \"consistent\"");
    claims.asks("run,rate\n1,0.1429\n2,0.1427\n,0.0001", "--totals=yes", "2 \"consistent\"");
    Asking { line: "check nes --claims f.csv", ..claims }.asks(
        "n_deals,rate\n1000,0.150",
        "--columns=deals=n_deals",
        "1 \"consistent\"",
    );
}
