//! Seeded dealers, whose odds must be the same with every shortcut on as with all of them off, and must fit Node's deals.

use super::from_node;
use crate::Limits;
use crate::input::Disk;
use crate::languages::testing::{Grammar, assert_consistent, cases, expanded, figures};
use crate::languages::{Options, model_from};
use crate::odds::{Question, odds};
use crate::randomiser::Dice;
use crate::vm::analysis::Shortcuts;

/// Unless it `GROWS`, every variable stays within a few values, so that the chain is small with nothing forgotten.
const DEALER: &str = "
const ALL = ['a', 'b', 'c'], below = (n) => Math.floor(Math.random() * n), pick = (all) => all[below(all.length)];
function shuffle(a) { SHUFFLE; return a; }
function* cycle() { for (;;) yield* shuffle(['a', 'b']); }
class Base {
  static odds = 0.25;
  get top() { HOOK; return this.pile[this.pile.length - 1] ?? 'b'; }
  draw() { if (!this.bag.length) { REFILL; } return TAKE; }
  bump() { if (CHEAP) return; this.n = (this.n + 1) % 3; }
}
class Game extends Base {
  n = 0; last = 'a'; bag = []; pile = []; both = [this.bag, this.pile]; tally = { a: 0, b: 0, c: 0 };
  seen = new Set(); ages = new Map(); stream = cycle(); turn = 0; mark = 0; log = []; text = '';
  deal() {
    let x = SYMBOL;
    STATEMENT
    STATEMENT
    STATEMENT
    this.pile.splice(0, this.pile.length - 2);
    GROWS
    return RESULT;
  }
}
const game = new Game();
SETUP
function deal() { return game.deal(); }
";

const GRAMMAR: &Grammar = &[
    (
        "GROWS",
        &[
            "",
            "",
            "",
            "this.turn++; this.log.push(x); this.text += x;",
            "if (++this.turn % 3 === 0) x = 'c';",
            "this.log.push(x); if (this.log.length > 2 && this.log[this.log.length - 3] === x) x = 'a';",
            "this.text += x; if (this.text.endsWith('ab')) x = 'c';",
            "this.turn++; if (x === 'a' || this.turn - this.mark >= 4) { x = 'a'; this.mark = this.turn; }",
            "this.log.push({ x }); document.title = this.log.filter((it) => it.x === 'a').length;",
        ],
    ),
    (
        "SETUP",
        &[
            "",
            "",
            "Base.odds *= 2;",
            "game.bump(); console.log(game.n);",
            "for (let i = 0; i < 2; i++) game.pile.push(pick('ab'));",
            "document.body.onclick = () => game.bump();",
            "if (require.main === module) { game.n = 0; console.log(deal()); }",
        ],
    ),
    (
        "STATEMENT",
        &[
            "SIMPLE;",
            "SIMPLE;",
            "if (TEST) SIMPLE;",
            "if (TEST) SIMPLE; else SIMPLE;",
            "(TEST) && (SIMPLE);",
            "for (const y of [...this.pile]) SIMPLE;",
            "this.pile.slice().forEach((y) => { if (y === x) SIMPLE; });",
            "try { this.pile.pop().length; } catch { SIMPLE; }",
            "for (let i = 0; i < 2; i++) { if (TEST) break; SIMPLE; }",
            "switch (x) { case 'a': SIMPLE; case 'b': SIMPLE; break; default: }",
            "while (Math.random() < 0.3 && TEST) x = SYMBOL;",
            "for (const key in this.tally) if (key !== x) this.tally[key] = 0;",
        ],
    ),
    (
        "SIMPLE",
        &[
            "x = SYMBOL",
            "this.last = SYMBOL",
            "this.pile.push(x)",
            "this.both[1].unshift(x)",
            "this.bump()",
            "this.both[this.n % 2].length = 0",
            "this.tally[x] = 1 - this.tally[x]",
            "this.tally[x] ||= 1",
            "shuffle(this.bag)",
            "shuffle(this.pile)",
            "this.n = 0",
            "this.bag.reverse()",
            "this.bag.sort()",
            "[x, this.last] = [this.last, x]",
            "console.log(`${x} ${this.pile} ${this.top}`)",
            "this.pile.splice(0, 9, ...this.bag.slice(0, 2))",
            "this.seen.delete(x) || this.seen.add(x)",
            "this.ages.set(x, this.n)",
        ],
    ),
    ("RESULT", &["x", "x", "x", "SYMBOL", "TEST ? x : this.last", "[...this.pile, x][0]"]),
    (
        "TEST",
        &[
            "CHEAP",
            "x === this.last",
            "x == this.top",
            "this.pile.includes(x)",
            "this.bag.indexOf('a') > 0",
            "this.bag.some((y) => y === x)",
            "this.tally.b",
            "this.seen.has(x)",
            "[...this.seen][0] === x",
            "this.ages.get(x) > 0",
            "Math.round(Math.random() * 17) % 3 === 0",
            "(Math.random() * 18 | 0) >> 2 >= 2",
            "Math.random() < Base.odds",
            "this.last < 'b'",
        ],
    ),
    ("CHEAP", &["this.n === 1", "this.pile.length > 1", "!this.n && this.last != 'c'"]),
    ("HOOK", &["", "", "this.n = 2"]),
    (
        "SYMBOL",
        &[
            "this.draw()",
            "this.draw()",
            "this.draw()",
            "this.last",
            "pick(ALL)",
            "pick(this.bag.length ? this.bag : 'ab')",
            "pick(ALL.filter((y) => y !== this.last))",
            "this.stream.next().value",
            "'abc'.charAt(Math.random() * 2.5)",
        ],
    ),
    (
        "REFILL",
        &[
            "this.bag.push(...shuffle([...ALL]))",
            "this.bag.push(...ALL); shuffle(this.bag)",
            "this.bag.push(...shuffle([...'aabc']).slice(1))",
            "this.bag.push(pick(ALL), pick(ALL))",
            "this.bag.push(...this.pile.slice(0, 2), 'a'); shuffle(this.bag)",
        ],
    ),
    ("TAKE", &["this.bag.pop()", "this.bag.shift()", "this.bag.splice(below(this.bag.length), 1)[0]"]),
    (
        "SHUFFLE",
        &[
            "for (let i = a.length - 1; i > 0; i--) { const j = below(i + 1); [a[i], a[j]] = [a[j], a[i]]; }",
            "for (var i = 0; i < a.length; i++) { var j = i + below(a.length - i), t = a[i]; a[i] = a[j]; a[j] = t; }",
            "let m = a.length, t, i; while (m) { i = Math.random() * m-- | 0; t = a[m]; a[m] = a[i]; a[i] = t; }",
            "for (let i = a.length - 1; i > 0; i--) { const j = below(i); [a[i], a[j]] = [a[j], a[i]]; }",
            "for (let i = 0; i < a.length; i++) { const j = below(a.length); [a[i], a[j]] = [a[j], a[i]]; }",
            "for (let i = a.length - 1; i > 0; i--) { const j = below(i + 1); if (a[j] === 'a') continue; [a[i], a[j]] = [a[j], a[i]]; }",
            "a.sort(() => Math.random() - 0.5)",
        ],
    ),
];

/// Prints 30 games of 300 deals for each program.
const PLAY_ALL: &str = "
const game = (run) => { const deal = run({}, { main: null }, { body: {} }, { log() {} }); return Array.from({ length: 300 }, deal).join(''); };
const games = (text) => { const run = new Function('module', 'require', 'document', 'console', `${text}; return deal`); return Array.from({ length: 30 }, () => game(run)); };
console.log(JSON.stringify(require('./programs.json').map(games)));
";

#[test]
fn dealers_agree_with_node_and_with_no_shortcuts() {
    let folder = tempfile::tempdir().unwrap();
    let first = cases("DROUGHT_FIRST", 0);
    let seeds = first..first + cases("DROUGHT_PROGRAMS", 24);
    let programs = Vec::from_iter(seeds.map(|seed| expanded(DEALER, GRAMMAR, &mut Dice::new(seed))));
    std::fs::write(folder.path().join("programs.json"), serde_json::to_string(&programs).unwrap()).unwrap();
    let played: Vec<Vec<String>> = from_node(folder.path(), PLAY_ALL);
    let (path, limits) = (folder.path().join("game.js"), Limits::default().with_states_at_most(5_000));
    let (spec, mut exact, mut compared) = (format!("{}:deal", path.display()), 0, 0);
    for (seed, (program, games)) in programs.iter().zip(played).enumerate() {
        std::fs::write(&path, program).unwrap();
        // Half of them try even the shortcuts that pay only for a large chain.
        let shortcuts = [Shortcuts::Usual, Shortcuts::Eager][seed % 2];
        let model = match model_from(&Disk, &spec, &Options { shortcuts, ..Options::default() }, &limits) {
            // The block for a main module resets this counter, so the game depends on how the file is run.
            Err(reason) if reason.to_string().contains("{ game.n = 0;") => continue,
            model => model.expect(program),
        };
        match odds(&model, &Question::new().target(&games[0][..1]).droughts([1]).exact(), &limits) {
            Ok(_) => assert_consistent(&model, &games, program),
            Err(reason) => {
                assert!(!reason.to_string().contains("trial game"), "{reason}{program}");
                continue;
            }
        }
        exact += 1;
        if let Some(plain) = (!program.contains("this.turn++") && !program.contains("this.log.push"))
            .then(|| figures(&spec, Shortcuts::None))
            .flatten()
        {
            assert_eq!(figures(&spec, shortcuts), Some(plain), "{program}");
            compared += 1;
        }
    }
    println!(
        "{exact} of {} dealers are exact, and {compared} of those are also exact with no shortcuts",
        programs.len()
    );
    assert!(2 * exact > programs.len() && 5 * compared > exact);
}
