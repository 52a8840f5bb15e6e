//! The NES cartridge's rule, with three accounts of where its two rolls come from.

use super::items::{I, J, L, O, S, T, Z, tetrominoes};
use crate::randomiser::{Dealer, Dice, Fault, Outcome, Randomiser, Symbol, Weight};

/// The pieces in the cartridge's order, each with its orientation ID.
const SPAWN_TABLE: [(Symbol, u8); 7] = [(T, 2), (J, 7), (Z, 8), (O, 10), (S, 11), (L, 14), (I, 18)];

const REGISTER_SEED: u16 = 0x8988;
const REGISTER_PERIOD: usize = 32_767;

pub(super) enum Cartridge {
    /// Two independent fair rolls.
    Biased,
    /// The spawn counter, and two rolls that share bits.
    Rom,
    /// The shift register itself.
    Register { values: Vec<u16>, frames: usize, jitter: usize },
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct CartridgeState {
    /// The previous piece's orientation ID, or 0.
    previous: u8,
    counter: u8,
    /// The register's place in its cycle.
    place: u16,
}

impl Cartridge {
    pub fn register(frames: usize, jitter: usize) -> Self {
        let shift = |value: &u16| Some(value >> 1 | ((value >> 1 ^ value >> 9) & 1) << 15);
        let values = std::iter::successors(Some(REGISTER_SEED), shift).take(REGISTER_PERIOD).collect();
        Self::Register { values, frames, jitter }
    }

    /// How many equally likely ways a pick can go.
    fn ways(&self) -> usize {
        match self {
            Self::Biased => 64,
            Self::Rom => 16,
            Self::Register { jitter, .. } => jitter + 1,
        }
    }

    fn pick(&self, console: CartridgeState, way: usize) -> (Symbol, CartridgeState) {
        let counter = if matches!(self, Self::Biased) { 0 } else { (console.counter + 1) % 8 };
        let (raw, second, places) = match self {
            Self::Biased => (way % 8, way / 8, [0, 0]),
            Self::Rom => (way, way / 2, [0, 0]),
            Self::Register { values, frames, .. } => {
                let places = [0, 1].map(|extra| (usize::from(console.place) + frames + way + extra) % REGISTER_PERIOD);
                let [raw, second] = places.map(|place| usize::from(values[place] >> 8));
                (raw, second % 8, places)
            }
        };
        let first = SPAWN_TABLE.get((raw + usize::from(counter)) % 8).filter(|(_, id)| *id != console.previous);
        let &(piece, previous) = first.unwrap_or(&SPAWN_TABLE[(second + usize::from(console.previous)) % 7]);
        (piece, CartridgeState { previous, counter, place: places[usize::from(first.is_none())] as u16 })
    }
}

impl Randomiser for Cartridge {
    type State = CartridgeState;

    fn symbols(&self) -> Vec<String> {
        tetrominoes()
    }

    fn start(&self) -> Vec<(Weight, CartridgeState)> {
        let counters = if matches!(self, Self::Rom) { 8 } else { 1 };
        (0..counters).map(|counter| (1.into(), CartridgeState { counter, ..CartridgeState::default() })).collect()
    }

    fn step(&self, &console: &CartridgeState) -> Result<Vec<Outcome<CartridgeState>>, Fault> {
        Ok((0..self.ways())
            .map(|way| self.pick(console, way))
            .map(|(piece, next)| Outcome::deal(1, piece, next))
            .collect())
    }

    fn dealer(&self) -> Option<Box<dyn Dealer + '_>> {
        matches!(self, Self::Register { .. })
            .then(|| Box::new(CartridgeDealer(self, CartridgeState::default())) as Box<dyn Dealer>)
    }

    fn describe(&self, console: &CartridgeState) -> Option<String> {
        let previous = SPAWN_TABLE.iter().find(|(_, id)| *id == console.previous);
        let previous = previous.map_or("start".into(), |(piece, _)| format!("after {}", tetrominoes()[*piece]));
        Some(match self {
            Self::Biased => previous,
            Self::Rom => format!("{previous} count {}", console.counter),
            Self::Register { values, .. } => {
                format!("{previous} count {} register {:04X}", console.counter, values[usize::from(console.place)])
            }
        })
    }
}

struct CartridgeDealer<'a>(&'a Cartridge, CartridgeState);

impl Dealer for CartridgeDealer<'_> {
    fn deal(&mut self, dice: &mut Dice) -> Result<Symbol, Fault> {
        let piece;
        (piece, self.1) = self.0.pick(self.1, dice.below(self.0.ways()));
        Ok(piece)
    }
}
