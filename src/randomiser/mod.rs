//! The one trait that every randomiser implements, and how one is explored and sampled.

mod chain_file;
mod crash;
mod explore;
mod explorer;
// Only code makes games.
#[cfg_attr(not(feature = "vm"), allow(dead_code))]
mod game;
mod haul;
mod model;
mod opening;
mod orbit;
mod packing;
mod renaming;
mod replay;
mod rules;
mod sample;
mod sequence;
mod to_chain;
mod unit;
mod verify;
mod view;

pub(crate) use explore::{Explored, explore, explore_to_solve};
pub use explorer::ExploreError;
pub(crate) use explorer::{Explorer, Mixture};
#[cfg_attr(not(feature = "vm"), allow(unused_imports))]
pub(crate) use game::{
    ABSENT, Course, Depth, Ending, Game, GameRules, Keeping, Move, Next, Numeral, Played, Player, Returned, Rounds,
    Sum, TrialGames, Trusted, WHOLE_RESULT,
};
#[cfg(feature = "vm")]
pub(crate) use haul::LIST_MARK;
pub(crate) use haul::{DropTable, Haul, HaulDealer, Hauls, Lens, Roll, RollId, Rolls, Span, choose};
pub(crate) use model::{About, CappedChance, Pity, State, WhenGuaranteed, means_nothing};
pub use model::{Assumption, Model};
pub(crate) use packing::{PackedModel, unfit};
pub(crate) use renaming::Renaming;
pub(crate) use rules::Event;
pub use rules::{Dealer, Dice, Fault, Outcome, Randomiser, Symbol, Symmetry, Weight};
pub(crate) use sample::Sampler;
pub use sequence::SymbolError;
pub(crate) use sequence::{spell, split_repeat};
pub(crate) use unit::Unit;
pub use view::View;
