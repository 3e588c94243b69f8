//! Prints the tree that the engine would see of a page: `cargo run -p driver-web --example tree URL`.

use driver_web::Web;
use flow_engine::Driver;
use flow_engine::action::Action;
use flow_engine::screen::{Activity, Element, Pulse};

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<(), Box<dyn std::error::Error>> {
    let url = std::env::args().nth(1).ok_or("give the address of a page")?;
    let mut session = Web::chromium().open(&Default::default()).await?;
    session.perform(Action::Navigate(url)).await?;
    let mut pulse = Pulse::default();
    while pulse.activity != Activity::Settled {
        pulse = session.changed(pulse.revision).await?;
    }
    session.observe().await?.tree.iter().for_each(print);
    Ok(())
}

fn print(element: Element) {
    let names = &element.names;
    let facts = [
        ("text", &element.text),
        ("value", &element.value),
        ("label", &names.label),
        ("placeholder", &names.placeholder),
        ("tooltip", &names.tooltip),
        ("icon", &names.icon),
        ("hints", &names.hints),
    ];
    let facts = facts.iter().filter(|(_, fact)| !fact.is_empty()).map(|(name, fact)| format!("{name}={fact:?}"));
    let words: Vec<String> = facts.chain(element.states.iter_names().map(|(name, _)| name.to_owned())).collect();
    println!("{}{:?} {} {}", " ".repeat(element.lineage().count() - 1), element.role, names.tag, words.join(" "));
}
