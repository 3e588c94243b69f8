//! Runs flows in a real browser and terminal, against a local server that plays the model from a script.

mod authoring;
mod fast_paths;
mod goals;
mod host_steps;
mod judgements;
mod limits;
mod locks;
mod providers;
mod repairs;
mod rig;
mod server;
