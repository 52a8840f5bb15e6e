//! Seeded programs, whose odds must be the same with every shortcut on as with all of them off, and must fit CPython's deals.

use super::{Grammar, assert_consistent, cases, expanded, from_cpython};
use crate::Limits;
use crate::input::Disk;
use crate::languages::testing::figures;
use crate::odds::{OddsError, Question, odds};
use crate::python::{Options, model_from};
use crate::randomiser::{Dice, Fault};
use crate::vm::analysis::Shortcuts;

/// Every variable stays within a few values, so that the chain is small with nothing forgotten.
const PROGRAM: &str = "
import random
class Playthrough:
    def __init__(self):
        self.n, self.last, self.bag, self.pile = 0, 'a', [], []
        self.both = [self.bag, self.pile]
        self.tally = {'a': 0, 'b': 0, 'c': 0}
    def draw(self):
        if not self.bag:
            REFILL
        return TAKE
    def bump(self, x='a'):
        if TEST:
            return
        self.n = (self.n + 1) % 3
    def deal(self):
        x = SYMBOL
        STATEMENT
        STATEMENT
        STATEMENT
        del self.pile[:-2]
        return RESULT
";

const GRAMMAR: &Grammar = &[
    (
        "STATEMENT",
        &[
            "SIMPLE",
            "SIMPLE",
            "if TEST: SIMPLE",
            "if TEST: SIMPLE;;else: SIMPLE",
            "for y in self.pile[:]: SIMPLE",
            "try: self.pile.pop();;except IndexError: SIMPLE",
            "try: print(1 / self.n);;except ZeroDivisionError: SIMPLE",
            "for _ in range(2):;; if TEST: break;; SIMPLE",
            "while random.random() < 0.3 and TEST: x = SYMBOL",
        ],
    ),
    (
        "SIMPLE",
        &[
            "x = SYMBOL",
            "self.last = SYMBOL",
            "self.pile.append(x)",
            "self.both[1].insert(0, x)",
            "self.bump()",
            "self.both[self.n % 2].clear()",
            "self.tally[x] = 1 - self.tally[x]",
            "random.shuffle(self.bag)",
            "self.n = 0",
            "random.shuffle(self.pile)",
            "self.bag.reverse()",
            "x, self.last = self.last, x",
            "print(f'{x} {self.pile}')",
            "self.pile[:] = self.bag[:2]",
            "self.bag.sort()",
        ],
    ),
    ("RESULT", &["x", "x", "x", "SYMBOL", "x if TEST else self.last", "(self.pile + [x])[0]"]),
    (
        "TEST",
        &[
            "self.n == 1",
            "x == self.last",
            "x in self.pile",
            "'a' in self.bag",
            "len(self.pile) > 1",
            "self.tally['b']",
            "random.randint(1, 17) % 3 == 0",
            "random.randrange(18) // 5 >= 2",
            "not self.n and x != 'c'",
            "self.last < 'b'",
        ],
    ),
    (
        "SYMBOL",
        &[
            "self.draw()",
            "self.draw()",
            "self.draw()",
            "self.last",
            "random.choice('abc')",
            "random.choice(self.bag or 'ab')",
            "random.choices('ac', [1, 2.5])[0]",
            "min(self.bag, default='b')",
        ],
    ),
    (
        "REFILL",
        &[
            "self.bag += 'abc';;random.shuffle(self.bag)",
            "self.bag[:] = random.sample('aabc', 3)",
            "self.bag.extend(random.choices('abc', k=2))",
            "self.bag += self.pile[:2] + ['a'];;random.shuffle(self.bag)",
        ],
    ),
    ("TAKE", &["self.bag.pop()", "self.bag.pop(0)", "self.bag.pop(random.randrange(len(self.bag)))"]),
];

#[test]
fn shortcuts_change_no_answer() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.py");
    let spec = format!("{}:Playthrough.deal", path.display());
    let programs = cases("DROUGHT_PROGRAMS", 24);
    let mut compared = 0;
    for seed in 0..programs {
        let text = expanded(PROGRAM, GRAMMAR, &mut Dice::new(seed));
        std::fs::write(&path, &text).unwrap();
        if let Some(plain) = figures(&spec, Shortcuts::None) {
            assert_eq!(figures(&spec, Shortcuts::Usual), Some(plain), "seed {seed}:{text}");
            compared += 1;
        }
    }
    assert!(compared * 2 > programs, "only {compared} programs were small enough");
}

/// Classes, exceptions, generators, counters with no bound, and set-up at the top level.
const WILD_PROGRAM: &str = "
import logging, random, statistics
from dataclasses import dataclass
class Empty(Exception):
    pass
@dataclass
class Card:
    name: str
    def __str__(self):
        HOOK
        return self.name
def cycle():
    while True:
        yield from random.sample('abc', 2)
class Base:
    odds = 0.25
    def draw(self):
        if not self.bag:
            REFILL
        return TAKE
    def bump(self):
        self.n = (self.n + 1) % 3
    def top(self):
        if not self.pile:
            raise Empty
        return self.pile.pop()
class Game(Base):
    def __init__(self):
        self.n, self.turn, self.last, self.bag, self.pile, self.log = 0, 0, 'a', [], [], []
        self.both, self.tally = [self.bag, self.pile], {'a': 0, 'b': 0, 'c': 0}
        self.stream, self.card = cycle(), Card('b')
        self.text, self.mark = '', 0
    def deal(self):
        self.turn += 1
        x = SYMBOL
        WILD
        WILD
        STATEMENT
        del self.pile[:-2]
        self.log.append(x)
        self.text += x
        return 'c' if RARE else x
game = Game()
SETUP
";

const WILD_GRAMMAR: &Grammar = &[
    ("HOOK", &["pass", "pass", "game.bump()", "game.last = 'c'"]),
    (
        "SETUP",
        &[
            "pass",
            "if game.n == 0:;; print('event');; game.odds *= 2",
            "noise = [random.random() for _ in range(200)];;game.bump()",
            "for _ in range(2):;; game.pile.append(random.choice('ab'))",
            "try: game.top();;except Empty: Base.odds = 0.5",
            "print(game.card)",
            "if __name__ == '__main__':;; START;; while input() != 'q': print(game.deal())",
            "def main():;; START;; while input() != 'q': print(game.deal());;if __name__ == '__main__':;; main()",
            "if __name__ == '__main__':;; START",
            "if game.odds and __name__ == '__main__':;; START",
            "def new_game():;; START;; while not input(): pass;;new_game()",
        ],
    ),
    (
        "START",
        &[
            "pass",
            "game.n = 2",
            "game.bump()",
            "game.odds = 0.75",
            "game.bag += 'cccc'",
            "game.pile.append('b')",
            "for held in game.both: held += 'c'",
            "[game.bump][0]()",
        ],
    ),
    (
        "WILD",
        &[
            "STATEMENT",
            "if RARE: SIMPLE",
            "try: x = self.top();;except Empty: SIMPLE;;finally: SIMPLE",
            "x = next(self.stream)",
            "print(self.card)",
            "print(f'{self.card} {self.turn:3d}')",
            "self.card = Card(SYMBOL)",
            "x = self.card.name",
            "try: random.sample(self.pile, 2);;except ValueError: SIMPLE",
            "if self.turn > 2: y = 1;;try: print(y);;except NameError: SIMPLE",
            "print(statistics.mean(len(self.draw()) for _ in range(2)))",
            "logging.debug('%s', self.pile)",
            "if RARE: self.turn = 0",
            "print(random.randint(1, 3 - self.n - len(self.pile) // 2))",
            "for i in range(len(self.bag) - 1, 0, -1):;; j = random.randint(0, i);; self.bag[i], self.bag[j] = self.bag[j], self.bag[i]",
            "for i in range(len(self.bag) - 1, 0, -1):;; j = random.randrange(i);; self.bag[i], self.bag[j] = self.bag[j], self.bag[i]",
            "self.bag.sort(key=lambda _: random.random())",
            "self.pile.extend(y for y in 'aab' if y not in self.pile)",
            "if RARE: self.log.clear()",
            "if RARE: self.mark = self.turn",
            "if self.turn - self.mark >= 3: x, self.mark = 'c', self.turn",
        ],
    ),
    (
        "RARE",
        &[
            "random.random() < self.odds",
            "self.turn % 3 == 0",
            "self.turn >= 4 and x == 'a'",
            "random.random() < min(self.turn, 4) / 8",
            "x in self.log[-2:]",
            "self.log and self.log[-1] == x",
            "len(self.log) % 2",
            "self.text.endswith('ab')",
            "self.text[-2:] == x + x",
            "self.turn // 2 % 2",
            "random.random() < min(0.1 * self.turn, 0.35)",
            "str(random.randint(1, 3)) + 'x' == '2x'",
            "TEST",
        ],
    ),
];

/// Prints, for each program, the deals of many short games; or `null` if one of them raised.
const PLAYER: &str = "
import contextlib, io, json, os, random
def games(name):
    code = compile(open(name).read(), name, 'exec')
    try:
        for length in [12] * 60 + [600] * 2:
            # The player quits as soon as the game is set up.
            variables = {'__name__': '__main__', 'input': lambda: 'q'}
            exec(code, variables)
            yield ''.join(variables['game'].deal() for _ in range(length))
    except Exception:
        yield None
random.seed(1)
with contextlib.redirect_stdout(open(os.devnull, 'w')):
    played = [list(games(f'g{seed}.py')) for seed in range(len(os.listdir()))]
print(json.dumps([None if None in one else one for one in played]))
";

#[test]
fn no_exact_answer_differs_from_cpython() {
    let (folder, programs) = (tempfile::tempdir().unwrap(), cases("DROUGHT_PROGRAMS", 24));
    let path = |seed| folder.path().join(format!("g{seed}.py"));
    for seed in 0..programs {
        let dice = &mut Dice::new(seed + cases("DROUGHT_FIRST_PROGRAM", 0));
        std::fs::write(path(seed), expanded(&expanded(WILD_PROGRAM, WILD_GRAMMAR, dice), GRAMMAR, dice)).unwrap();
    }
    let limits = Limits::default().with_states_at_most(1_200).with_work_at_most(1);
    let (mut exact, mut crashing, mut others) = (0, 0, 0);
    for (seed, games) in (0..).zip(from_cpython::<Vec<Option<Vec<String>>>>(folder.path(), PLAYER)) {
        let (spec, text) =
            (format!("{}:game.deal", path(seed).display()), std::fs::read_to_string(path(seed)).unwrap());
        let Ok(model) = model_from(&Disk, &spec, &Options::default(), &limits) else {
            others += 1;
            continue;
        };
        let mut question = Question::new().target(&model.symbols()[0]).droughts([1]).exact();
        question.is_brief = true;
        match (odds(&model, &question, &limits), games) {
            (Ok(_), None) => panic!("CPython raises an exception:{text}"),
            (Ok(_), Some(games)) => {
                assert_consistent(&model, &games, &text);
                exact += 1;
            }
            (Err(OddsError::Fault(Fault::Crash(_))), None) => crashing += 1,
            (Err(error), _) => {
                assert!(!error.to_string().contains("trial game"), "{error}:{text}");
                others += 1;
            }
        }
    }
    println!("{exact} exact and consistent, {crashing} crash in both, {others} refused or too large");
    assert!(exact * 4 > programs, "only {exact} programs were exact");
}
