//! Gives the words of a step their meanings: a step is clauses, and a clause is a command or a check.

mod check;
mod command;
mod diagnosis;
mod figure;
mod form;
mod network;
mod paraphrase;
mod rival;
mod scope;
mod sentence;
mod sequel;
mod sorted;
mod source;
mod step;
mod target;
mod timing;
mod value;

pub(crate) use crate::words::Story;
pub(crate) use figure::OPERATORS;
pub(crate) use form::{is_pair, may_open_list};
pub(crate) use sorted::ORDERS;
pub(crate) use step::step;
pub(crate) use value::is_address;
