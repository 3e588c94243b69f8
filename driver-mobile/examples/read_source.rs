//! Prints what the engine sees in saved page sources: `cargo run -p driver-mobile --example read_source FILE…`.

use flow_engine::screen::States;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    for path in std::env::args().skip(1) {
        let screen = driver_mobile::read_source(&std::fs::read_to_string(&path)?)?;
        println!("{path}: title {:?}, dialog {:?}", screen.title, screen.dialog.map(|dialog| dialog.message));
        for element in screen.tree.iter() {
            let names = &element.names;
            let facts = [
                ("", &element.text),
                ("label=", &names.label),
                ("placeholder=", &names.placeholder),
                ("value=", &element.value),
                ("id=", &names.test_id),
                ("icon=", &names.icon),
            ];
            let facts =
                facts.iter().filter(|(_, fact)| !fact.is_empty()).map(|(name, fact)| format!(" {name}{fact:?}"));
            let states = element.states.difference(States::BLOCK).iter_names().map(|(name, _)| format!(" {name}"));
            let indent = element.lineage().count();
            println!("{:indent$}{:?}{}", "", element.role, facts.chain(states).collect::<String>());
        }
    }
    Ok(())
}
