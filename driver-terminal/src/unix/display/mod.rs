//! What a terminal shows. The `emulator` turns output into a `frame`, which is given out as a `tree` or a `picture`.

mod emulator;
mod frame;
mod palette;
mod picture;
mod tree;
mod view;

pub(super) use emulator::Emulator;
pub(super) use frame::Frame;
pub(super) use picture::{CELL, picture};
pub(super) use tree::tree;
pub(super) use view::View;
