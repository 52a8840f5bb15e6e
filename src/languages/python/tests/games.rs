//! Seeded whole games, with counters that are read, half read and never read.
//!
//! Each field is held to games under CPython, and to the same game cut short and solved with no shortcut.

use std::fs;

use super::{Grammar, cases, expanded, from_cpython};
use crate::Limits;
use crate::input::Disk;
use crate::languages::{Options, game_from};
use crate::odds::{Field, GameOutcome, OutcomeQuestion, disagreement, outcome};
use crate::randomiser::{Dice, Played, Returned};
use crate::vm::analysis::Shortcuts;

const GAME: &str = "
import random
class Purse:
    def __init__(self):
        self.gold = 2
def burst(left):
    roll = random.randint(1, 3)
    if roll < 3 or left == 0:
        return roll
    RECURSION
def play():
    a, b, text, log, seen = START, 0, '', [], set()
    purse, stats = Purse(), {'n': 0}
    while True:
        a += GAIN
        STATEMENT
        if TEST:
            STATEMENT
        if TEST and random.random() < 0.5:
            return RESULT
        if random.random() < 0.4:
            return RESULT
    return 'cut'
";

const GRAMMAR: &Grammar = &[
    ("START", &["0", "1", "-2", "0.5"]),
    (
        "RECURSION",
        &[
            "return roll + burst(left - 1)",
            "return burst(left - 1) - 1",
            "roll += burst(left - 1);;return roll",
            "return burst(left - 1)",
            "return 2 * burst(left - 1)",
        ],
    ),
    (
        "STATEMENT",
        &[
            "b += GAIN",
            "b += GAIN",
            "b -= GAIN",
            "b = 0",
            "b = a",
            "a, b = b, a",
            "b += a",
            "b = -b",
            "b = max(b, a)",
            "purse.gold += GAIN",
            "stats['n'] += GAIN",
            "text += random.choice('HT')",
            "log.append(random.random() < 0.5)",
            "seen.add(random.randrange(9))",
            "print(a / (b + 0.1), f'{a}')",
        ],
    ),
    (
        "GAIN",
        &[
            "1",
            "1",
            "2",
            "160",
            "0.25",
            "random.randint(0, 1)",
            "random.choice([-1, 2])",
            "(random.random() < 0.3)",
            "burst(1)",
        ],
    ),
    (
        "TEST",
        &[
            "True",
            "random.random() < 0.5",
            "random.random() < 0.5",
            "a >= 4",
            "a == 3",
            "b < 2",
            "b",
            "a % 3 == 0",
            "a - b >= 2",
            "a > b",
            "a // 2 > 1",
            "text.endswith('HT')",
            "len(text) > 2",
            "log[-2:] == [True, True]",
            "len(seen) >= 3",
            "random.randrange(9) in seen",
            "purse.gold > 4",
        ],
    ),
    (
        "RESULT",
        &[
            "a",
            "a",
            "b",
            "a + b",
            "3 * a - b",
            "a / 4",
            "a // 2",
            "round(a / 4)",
            "-a",
            "0",
            "a > 3",
            "sum([a, b])",
            "len(text) + len(log)",
            "len(seen)",
            "purse.gold + stats['n']",
            "(a, b)",
            "{'a': a, 'long': b >= 2}",
            "'over'",
        ],
    ),
];

/// Prints each program's results as `--confirm` would.
const PLAY_ALL: &str = "
import contextlib, io, json, random
def fields(result):
    parts = enumerate(result) if isinstance(result, tuple) else result.items() if isinstance(result, dict) else [('result', result)]
    return json.dumps([[(str(name), value if isinstance(value, str) else float(value)) for name, value in parts], '(absent)'])
results = []
with contextlib.redirect_stdout(io.StringIO()):
    for text in json.load(open('programs.json')):
        names = {}
        exec(text, names)
        random.seed(1)
        results.append([fields(names['play']()) for _ in range(4000)])
print(json.dumps(results))
";

fn solved(folder: &std::path::Path, program: &str, shortcuts: Shortcuts, states: usize) -> Option<GameOutcome> {
    let path = folder.join("game.py");
    fs::write(&path, program).unwrap();
    let game = game_from(&Disk, &format!("{}:play", path.display()), &Options { shortcuts, ..Options::default() })
        .expect(program);
    let question = OutcomeQuestion { trials: Some(100), ..OutcomeQuestion::default() };
    let answer = outcome(&game, &question, &Limits::default().with_states(states).with_work_at_most(2)).expect(program);
    assert!(!answer.notes.iter().any(|note| note.contains("trial game")), "{:?}{program}", answer.notes);
    answer.games.is_none().then_some(answer)
}

fn assert_mean_fits(field: &Field, played: &[Played], program: &str) {
    let Some((mean, variance)) = field.amounts.as_ref().and_then(|it| it.mean.as_ref().zip(it.variance.as_ref()))
    else {
        return;
    };
    let amount = |game: &Played| {
        if let Returned::Number(amount, _) = game.field(&field.name) { amount.to_f64().value() } else { f64::NAN }
    };
    let (seen, games) = (played.iter().map(amount).sum::<f64>(), played.len() as f64);
    assert!(
        (seen / games - mean.approx()).abs() <= 6.0 * (variance.approx() / games).sqrt() + 1e-9,
        "{}{program}",
        field.name
    );
}

/// A value's chance is that of the games that are not cut short, and at most that of the rest more.
fn assert_within_cut(answer: &GameOutcome, short: &GameOutcome, program: &str) {
    let chances = short.fields.iter().flat_map(|field| &field.chances);
    let cut = chances.filter(|row| row.value == "cut").map(|row| row.chance.approx()).sum::<f64>();
    for (field, own) in
        answer.fields.iter().filter_map(|field| Some((field, short.fields.iter().find(|own| own.name == field.name)?)))
    {
        for row in field
            .chances
            .iter()
            .chain(own.chances.iter().filter(|row| row.chance.approx() > 1e-3))
            .filter(|row| row.amount.is_some())
        {
            let [whole, part] = [field, own].map(|it| {
                it.chances.iter().filter(|it| it.amount == row.amount).map(|it| it.chance.approx()).sum::<f64>()
            });
            assert!(
                !own.is_complete || (part - 1e-9..=part + cut + 1e-9).contains(&whole),
                "{} = {}: {whole}, {part}{program}",
                field.name,
                row.value
            );
        }
    }
}

#[test]
fn whole_games_agree_with_cpython_and_with_no_shortcuts() {
    let folder = tempfile::tempdir().unwrap();
    let programs =
        Vec::from_iter((0..cases("DROUGHT_PROGRAMS", 24)).map(|seed| expanded(GAME, GRAMMAR, &mut Dice::new(seed))));
    fs::write(folder.path().join("programs.json"), serde_json::to_string(&programs).unwrap()).unwrap();
    let results: Vec<Vec<String>> = from_cpython(folder.path(), PLAY_ALL);
    let (mut exact, mut bounded) = (0, 0);
    for (program, results) in programs.iter().zip(results) {
        let Some(answer) = solved(folder.path(), program, Shortcuts::Usual, 8_000) else { continue };
        let played = Vec::from_iter(results.iter().map(|result| crate::languages::confirm::played(result).unwrap()));
        for field in &answer.fields {
            assert_eq!(disagreement(field, &answer.ends, &played, false), None, "{program}");
            assert_mean_fits(field, &played, program);
        }
        exact += 1;
        if let Some(short) =
            solved(folder.path(), &program.replace("while True", "for _ in range(8)"), Shortcuts::None, 8_000)
        {
            assert_within_cut(&answer, &short, program);
            bounded += 1;
        }
    }
    println!("{exact} of {} games are solved, and {bounded} of those are also solved when cut short", programs.len());
    assert!(2 * exact > programs.len() && 3 * bounded > exact);
}
