//! The well-known libraries that are not read.

use crate::languages::has_word;

/// Libraries that draw and play. They leave containers as they are, and keep the user's code to call it later.
pub(crate) const WINDOWS: &str = "pygame pyglet arcade pgzero pgzrun pyxel ursina kivy turtle tkinter curses PyQt5 PyQt6 PySide2 \
    PySide6 wx sdl2 raylib pyray OpenGL input";

/// Libraries that time, report or compute. They leave containers as they are, but call and drain what they are given.
pub(crate) const TOOLS: &str = "cv2 PIL matplotlib logging loguru warnings pprint rich colorama termcolor tqdm time datetime \
    json csv os sys pathlib uuid statistics re textwrap traceback open id hash math numpy";

/// Whether a dotted name is in one of those. Any other module may be the game's own optional part.
pub(crate) fn is_well_known(dotted: &str) -> bool {
    let top = dotted.split('.').next().unwrap_or_default();
    has_word(WINDOWS, top) || has_word(TOOLS, top)
}
