//! What the tests of every language use to hold generated programs to their real runtime.

use crate::Limits;
use crate::evidence::{Checker, Settings, Verdict};
use crate::randomiser::{Dice, Model};

/// Each placeholder's choices. `;;` in one begins a line at the same indent.
pub(super) type Grammar<'a> = [(&'a str, &'a [&'a str])];

/// Replaces placeholders, in the grammar's order, so a choice may hold any that come later.
pub(super) fn expanded(text: &str, grammar: &Grammar, dice: &mut Dice) -> String {
    let mut text = text.to_owned();
    for (placeholder, choices) in grammar {
        while let Some(at) = text.find(placeholder) {
            let line = text[..at].rsplit('\n').next().unwrap();
            let next_line = format!("\n{}", " ".repeat(line.len() - line.trim_start().len()));
            text.replace_range(
                at..at + placeholder.len(),
                &choices[dice.below(choices.len())].replace(";;", &next_line),
            );
        }
    }
    text
}

/// Holds whole games of one-letter deals, which `program` played under the real runtime, to its `model`.
pub(super) fn assert_consistent(model: &Model, games: &[String], program: &str) {
    let (settings, limits) = (Settings { alpha: 1e-8, from_start: true, ..Settings::default() }, Limits::default());
    let mut checker = Checker::new(model, &settings, &limits).unwrap();
    for game in games {
        let symbols = game.chars().map(|deal| model.symbol(&deal.to_string()).expect(program));
        checker.deal(&symbols.collect::<Vec<_>>());
        checker.end_game();
    }
    assert_eq!(checker.finish().unwrap().verdict, Verdict::Consistent, "{program}");
}

/// How many cases to generate: `usual`, unless the environment variable asks for a longer run.
pub(super) fn cases(variable: &str, usual: u64) -> u64 {
    std::env::var(variable).map_or(usual, |count| count.parse().unwrap())
}
