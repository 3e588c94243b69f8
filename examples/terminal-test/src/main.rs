//! The program under test: it asks for a name, greets it, and writes it in a guest book.

use std::io::{self, Write};
use std::process::ExitCode;

fn main() -> io::Result<ExitCode> {
    print!("Who is there? ");
    io::stdout().flush()?;
    let line = io::stdin().lines().next().transpose()?.unwrap_or_default();
    let name = line.trim();
    if name.is_empty() {
        eprintln!("\x1b[1;31merror\x1b[0m: a name is needed");
        return Ok(ExitCode::from(2));
    }
    std::fs::write("guests.txt", name)?;
    println!("\x1b[32mWelcome\x1b[0m, {name}!");
    Ok(ExitCode::SUCCESS)
}
