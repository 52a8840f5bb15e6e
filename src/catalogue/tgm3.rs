//! TGM3's pool of 35 pieces, which leans towards the piece that has been away longest.

use super::items::{I, J, L, O, OPENERS, S, T, Z, tetrominoes};
use crate::randomiser::{Dealer, Dice, Fault, Outcome, Randomiser, Symbol, Symmetry, Weight};

const ALL_DEALT: u8 = 0x7F;

#[derive(Clone, Copy)]
pub(super) struct Tgm3 {
    /// The slots that each piece has at first. There are at most 255 slots in all.
    pub copies: u8,
    /// The draw with this number stands.
    pub draws: u8,
    /// Whether to keep the arcade game's skipped overwrite.
    pub skip: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Pool {
    counts: [u8; 7],
    /// Newest first.
    history: [u8; 4],
    /// The longest unseen first.
    waiting: [u8; 7],
    /// A bit for each piece dealt since the first.
    dealt: u8,
    /// Draws refused this turn.
    refused: u8,
    /// Whether the newest of `history` has yet to be dealt.
    is_opening: bool,
}

impl Pool {
    fn opening_with(opener: Symbol, rules: Tgm3) -> Self {
        let (history, waiting) =
            ([opener, Z, S, S].map(|piece| piece as u8), [I, Z, S, J, L, O, T].map(|piece| piece as u8));
        // Only the skip looks at what was dealt.
        let dealt = if rules.skip { 0 } else { ALL_DEALT };
        Self { counts: [rules.copies; 7], history, waiting, dealt, refused: 0, is_opening: true }
    }

    fn overwrite_with_head(&mut self, piece: u8) {
        self.counts[usize::from(piece)] -= 1;
        self.counts[usize::from(self.waiting[0])] += 1;
    }
}

impl Tgm3 {
    /// Watching one piece, it has three states or more for each way to share out the slots, as counted with 1 to 5 copies.
    pub fn states_at_least(self) -> usize {
        let ways = (1..=6).fold(1u64, |ways, piece| ways * (7 * u64::from(self.copies) + piece) / piece);
        usize::try_from(3 * ways).unwrap_or(usize::MAX)
    }

    /// Makes states with the same future equal.
    fn simplified(self, mut pool: Pool) -> Pool {
        // The skip needs the head to be dealt, so it doesn't matter whether the head has been dealt before.
        if pool.dealt | 1 << pool.waiting[0] == ALL_DEALT {
            pool.dealt = ALL_DEALT;
        }
        // A piece's older copies leave the history before its newest one does.
        for age in (1..4).rev() {
            if self.draws == 1 || pool.history[..age].contains(&pool.history[age]) {
                pool.history[age] = pool.history[0];
            }
        }
        pool
    }

    /// Draws a slot that holds `piece`, and says whether the piece is dealt.
    fn draw(self, pool: &mut Pool, piece: u8) -> bool {
        if pool.history.iter().fold(false, |is_recent, &recent| is_recent | (recent == piece))
            && pool.refused + 1 < self.draws
        {
            pool.overwrite_with_head(piece);
            pool.refused += 1;
            return false;
        }
        let (was_head, mut has_passed) = (pool.waiting[0] == piece, false);
        for place in 0..6 {
            has_passed |= pool.waiting[place] == piece;
            pool.waiting[place] = pool.waiting[place + usize::from(has_passed)];
        }
        pool.waiting[6] = piece;
        pool.history = [piece, pool.history[0], pool.history[1], pool.history[2]];
        pool.dealt |= 1 << piece;
        if !(self.skip && was_head && pool.refused > 0 && pool.dealt == ALL_DEALT) {
            pool.overwrite_with_head(piece);
        }
        pool.refused = 0;
        true
    }
}

impl Randomiser for Tgm3 {
    type State = Pool;

    fn symbols(&self) -> Vec<String> {
        tetrominoes()
    }

    fn start(&self) -> Vec<(Weight, Pool)> {
        OPENERS.map(|opener| (1.into(), Pool::opening_with(opener, *self))).into()
    }

    fn step(&self, pool: &Pool) -> Result<Vec<Outcome<Pool>>, Fault> {
        if pool.is_opening {
            return Ok(vec![Outcome::deal(1, pool.history[0].into(), Pool { is_opening: false, ..*pool })]);
        }
        let outcome = |piece: Symbol| {
            let mut next = *pool;
            match self.draw(&mut next, piece as u8) {
                true => Outcome::deal(pool.counts[piece], piece, self.simplified(next)),
                false => Outcome::silent(pool.counts[piece], next),
            }
        };
        let mut outcomes = Vec::with_capacity(7);
        outcomes.extend((0..7).filter(|&piece| pool.counts[piece] > 0).map(outcome));
        Ok(outcomes)
    }

    fn dealer(&self) -> Option<Box<dyn Dealer + '_>> {
        Some(Box::new(PoolDealer { rules: *self, pool: None }))
    }

    fn symmetry(&self) -> Option<&dyn Symmetry<Pool>> {
        Some(self)
    }

    fn why_large(&self) -> Option<String> {
        let ways = match self {
            Self { copies: 5, draws: ..=7, .. } => {
                "tens of millions of ways. ‹max_states=12000000› with ‹max_work=2000› solves the droughts of one piece \
                 in floats, and can take many minutes and up to 12 GB"
            }
            _ => "too many ways",
        };
        Some(format!("its pool, history and waiting list combine in {ways}"))
    }
}

impl Symmetry<Pool> for Tgm3 {
    fn groups(&self) -> Vec<Vec<Symbol>> {
        vec![(0..7).collect()]
    }

    fn role(&self, pool: &Pool, symbol: Symbol) -> u64 {
        pool.waiting.iter().take_while(|&&piece| usize::from(piece) != symbol).count() as u64
    }

    fn rename(&self, pool: &Pool, names: &[Symbol]) -> Pool {
        let name = |piece: u8| names[usize::from(piece)] as u8;
        let mut renamed = Pool { history: pool.history.map(name), waiting: pool.waiting.map(name), dealt: 0, ..*pool };
        for (piece, &name) in names.iter().enumerate() {
            renamed.counts[name] = pool.counts[piece];
            renamed.dealt |= (pool.dealt >> piece & 1) << name;
        }
        renamed
    }
}

struct PoolDealer {
    rules: Tgm3,
    /// `None` before the first piece.
    pool: Option<Pool>,
}

impl Dealer for PoolDealer {
    fn deal(&mut self, dice: &mut Dice) -> Result<Symbol, Fault> {
        let Some(pool) = &mut self.pool else {
            let opener = OPENERS[dice.below(OPENERS.len())];
            self.pool = Some(Pool::opening_with(opener, self.rules));
            return Ok(opener);
        };
        loop {
            // The pieces before the drawn one are those whose slots all come before the drawn slot.
            let (slot, mut passed, mut piece) = (dice.below(7 * usize::from(self.rules.copies)) as u8, 0, 0);
            for count in pool.counts {
                passed += count;
                piece += u8::from(passed <= slot);
            }
            if self.rules.draw(pool, piece) {
                return Ok(piece.into());
            }
        }
    }
}
