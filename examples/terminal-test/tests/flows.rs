//! Each file in `tests/flows` is a test, and can run this crate's binary as `greet`.

use driver_terminal::Terminal;
use flow_engine::Engine;

fn main() -> std::process::ExitCode {
    Engine::builder().driver(Terminal::new().binary(env!("CARGO_BIN_EXE_greet"))).build().test_main("tests/flows")
}
