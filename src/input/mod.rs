//! What people write and save: files, their text, and ranges of numbers.
//!
//! # Read a model from memory
//!
//! ```
//! use drought_odds::Limits;
//! use drought_odds::input::Memory;
//! use drought_odds::request::{LoadOptions, load_model};
//!
//! let files = Memory::new().with("weather.csv", ",Sun,Rain\nSun,0.9,0.1\nRain,0.5,0.5");
//! let model = load_model("weather.csv", &LoadOptions::default(), &files, &Limits::default())?;
//! assert_eq!(model.symbols(), ["Sun", "Rain"]);
//! # Ok::<(), drought_odds::request::LoadError>(())
//! ```

mod files;
mod range;
pub(crate) mod suggest;
pub(crate) mod text;

pub use files::{Disk, Files, Memory};
pub(crate) use files::{Tongue, shown_path, split_code_spec};
pub(crate) use range::{NumberRange, pointing};
pub use range::{SyntaxError, parse_count, parse_counts};
