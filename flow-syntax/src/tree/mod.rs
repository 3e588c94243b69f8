//! The syntax tree that every front end lowers to.

mod check;
mod command;
mod device;
mod flow;
mod key;
mod target;
mod text;

pub use check::*;
pub use command::*;
pub use device::*;
pub use flow::*;
pub use key::*;
pub use target::*;
pub use text::*;
