//! Seeded whole games, with counters that are read, half read and never read. Each field is held to games under Node.

use super::from_node;
use crate::Limits;
use crate::input::Disk;
use crate::languages::confirm::played;
use crate::languages::testing::{Grammar, cases, expanded};
use crate::languages::{Options, game_from};
use crate::odds::{OutcomeQuestion, disagreement, outcome};
use crate::randomiser::Dice;

const GAME: &str = "
const die = (sides) => Math.floor(Math.random() * sides) + 1;
const again = () => (die(3) === 1 ? 2 + again() : die(2));
function play() {
  let turns = 0, gold = 0, lead = 0, text = '';
  const rolls = [], seen = new Set();
  for (;;) {
    const roll = die(SIDES);
    turns++;
    STEP;
    STEP;
    if (END || Math.random() < 0.1) break;
  }
  return { first: FIELD, second: FIELD };
}
";

const GRAMMAR: &Grammar = &[
    (
        "STEP",
        &[
            "gold += roll",
            "gold -= 1.5",
            "gold = gold + again()",
            "if (roll > 2) gold *= 0",
            "lead += roll % 2 ? 1 : -1",
            "text += roll > 1 ? 'H' : 'T'",
            "rolls.push(roll)",
            "seen.add(roll)",
            "if (seen.has(roll)) gold++; else seen.add(roll)",
        ],
    ),
    (
        "END",
        &[
            "roll === 1",
            "turns >= 5",
            "turns % 4 === 3 && roll < 3",
            "Math.abs(lead) >= 2",
            "text.endsWith('HT')",
            "seen.size > 3",
            "rolls.at(-2) === roll",
        ],
    ),
    (
        "FIELD",
        &[
            "turns",
            "gold",
            "-turns",
            "2 * gold - turns",
            "turns / 2",
            "Math.round(turns / 2)",
            "Math.floor(turns / 3)",
            "(turns - 3) % 2",
            "rolls.length",
            "text.length",
            "seen.size",
            "turns > 3",
            "lead > 0 ? 'won' : 'lost'",
        ],
    ),
    ("SIDES", &["2", "3", "4", "10"]),
];

/// Prints the fields of 4,000 games for each program, as `--confirm` has them.
const PLAY_ALL: &str = "
const fields = (play) => JSON.stringify([Object.entries(play()).map(([name, it]) => [name, typeof it === 'string' ? it : +it]), null]);
const games = (text) => { const play = new Function(`${text}; return play`)(); return Array.from({ length: 4000 }, () => fields(play)); };
console.log(JSON.stringify(require('./programs.json').map(games)));
";

#[test]
fn whole_games_agree_with_node() {
    let folder = tempfile::tempdir().unwrap();
    let programs =
        Vec::from_iter((0..cases("DROUGHT_PROGRAMS", 16)).map(|seed| expanded(GAME, GRAMMAR, &mut Dice::new(seed))));
    std::fs::write(folder.path().join("programs.json"), serde_json::to_string(&programs).unwrap()).unwrap();
    let (results, path, mut exact): (Vec<Vec<String>>, _, _) =
        (from_node(folder.path(), PLAY_ALL), folder.path().join("game.js"), 0);
    for (program, results) in programs.iter().zip(results) {
        std::fs::write(&path, program).unwrap();
        let game = game_from(&Disk, &format!("{}:play", path.display()), &Options::default()).expect(program);
        let question = OutcomeQuestion { trials: Some(100), ..OutcomeQuestion::default() };
        let answer =
            outcome(&game, &question, &Limits::default().with_states(4_000).with_work_at_most(2)).expect(program);
        assert!(!answer.notes.iter().any(|note| note.contains("trial game")), "{:?}{program}", answer.notes);
        if answer.games.is_none() {
            let games = Vec::from_iter(results.iter().map(|result| played(result).unwrap()));
            answer
                .fields
                .iter()
                .for_each(|it| assert_eq!(disagreement(it, &answer.ends, &games, false), None, "{program}"));
            exact += 1;
        }
    }
    println!("{exact} of {} games are solved", programs.len());
    assert!(2 * exact > programs.len());
}
