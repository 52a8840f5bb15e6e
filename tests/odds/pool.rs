//! TGM3's rule, played slot by slot with none of the built-in's shortcuts.

use std::collections::BTreeMap;

use approx::assert_relative_eq;
use drought_odds::odds::{Count, Question};

use crate::ask;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Game {
    slots: Vec<char>,
    history: Vec<char>,
    longest_unseen_first: Vec<char>,
    never_dealt: Vec<char>,
}

type Games = BTreeMap<Game, f64>;

fn without(pieces: &[char], piece: char) -> Vec<char> {
    pieces.iter().copied().filter(|&other| other != piece).collect()
}

/// The games in which the next piece is not an I.
fn miss(mut drawing: Games, draws: usize) -> Games {
    let mut dealt = Games::new();
    for draw in 1..=draws {
        for (game, chance) in std::mem::take(&mut drawing) {
            for (slot, &piece) in game.slots.iter().enumerate() {
                let (mut next, stands) = (game.clone(), draw == draws || !game.history.contains(&piece));
                if stands {
                    next.history = [&[piece], &game.history[..3]].concat();
                    next.longest_unseen_first = [without(&game.longest_unseen_first, piece), vec![piece]].concat();
                    next.never_dealt = without(&game.never_dealt, piece);
                }
                if !(stands && draw > 1 && piece == game.longest_unseen_first[0] && next.never_dealt.is_empty()) {
                    next.slots[slot] = next.longest_unseen_first[0];
                }
                next.slots.sort_unstable();
                if !(stands && piece == 'I') {
                    let games = if stands { &mut dealt } else { &mut drawing };
                    *games.entry(next).or_default() += chance / game.slots.len() as f64;
                }
            }
        }
    }
    dealt
}

#[test]
fn a_small_pool_opens_as_its_slots_do() {
    for draws in [1, 2, 7] {
        let answer = ask(&format!("tgm3(copies=1, draws={draws})"), Question::new().droughts([2, 3, 4, 5, 6]));
        let pieces = Vec::from_iter("IZSJLOT".chars());
        let opening = |first| Game {
            slots: pieces.clone(),
            history: vec![first, 'Z', 'S', 'S'],
            longest_unseen_first: pieces.clone(),
            never_dealt: pieces.clone(),
        };
        let mut games = Games::from(['J', 'L', 'T'].map(|first| (opening(first), 0.25)));
        for row in &answer.droughts {
            games = miss(games, draws);
            assert_relative_eq!(row.start.approx(), games.values().sum::<f64>(), max_relative = 1e-10);
        }
    }
}

/// These two figures are from a separate implementation.
#[test]
fn a_small_pool_has_its_late_droughts() {
    let answer = ask("tgm3(copies=1)", Question::new().droughts([12]));
    assert_relative_eq!(answer.droughts[0].after.as_ref().unwrap().approx(), 1.258_117_187e-5, max_relative = 1e-9);
    assert_eq!(answer.gap.unwrap().max, Count::Finite(14));
}
