//! Prints what the engine sees in saved page sources: `cargo run -p driver-mobile --example read_source FILE…`.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    for path in std::env::args().skip(1) {
        let screen = driver_mobile::read_source(&std::fs::read_to_string(&path)?)?;
        println!("{path}: title {:?}, dialog {:?}", screen.title, screen.dialog.map(|dialog| dialog.message));
        println!("{}", screen.tree);
    }
    Ok(())
}
