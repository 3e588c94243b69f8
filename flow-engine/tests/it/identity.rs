//! Leased numbers, their messages, and made-up values.

use std::time::Duration;

use flow_engine::identity::{Inbox, Inboxes, Message};
use flow_engine::{HostError, Options, async_trait};

use crate::project::{FAILS, Log, PASSES, Project, eventually, failure};

/// One number, to which the hook `Send` sends a new code.
#[derive(Clone)]
struct Phone {
    leases: Log<&'static str>,
    texts: Log<String>,
}

#[async_trait]
impl Inboxes for Phone {
    async fn lease(&self) -> Result<Box<dyn Inbox>, HostError> {
        self.leases.push("leased");
        tokio::time::sleep(Duration::from_millis(100)).await;
        Ok(Box::new(self.clone()))
    }
}

#[async_trait]
impl Inbox for Phone {
    fn address(&self) -> &str {
        "+15555550123"
    }

    async fn messages(&mut self) -> Result<Vec<Message>, HostError> {
        Ok(self
            .texts
            .all()
            .into_iter()
            .rev()
            .map(|text| Message { id: text.clone(), text, ..Message::default() })
            .collect())
    }

    async fn release(self: Box<Self>) -> Result<(), HostError> {
        self.leases.push("released");
        Ok(())
    }
}

const LEASE: &str = "Save the test phone number as phone\n";

fn phone() -> Phone {
    Phone { leases: Log::new(), texts: Log::new() }
}

#[tokio::test]
async fn a_number_is_leased_on_demand_and_released_however_the_flow_ends() {
    let both = &["leased", "released"][..];
    for (steps, expected) in [
        (PASSES.to_owned(), &[][..]),
        (format!("{LEASE}{LEASE}{FAILS}"), both),
        (format!("@timeout 20ms\n{LEASE}"), both),
    ] {
        let phone = phone();
        let _ = Project::with(&[]).engine().sms(phone.clone()).build().run_text(&steps).await;
        assert_eq!(phone.leases.all(), expected);
    }
}

#[tokio::test]
async fn a_number_is_released_when_the_run_is_dropped() {
    let (project, phone) = (Project::with(&[]), phone());
    let (engine, steps) =
        (project.engine().sms(phone.clone()).build(), format!("{LEASE}Run ${{hooks:Note}}\nWait 60 seconds"));
    tokio::select! {
        _ = engine.run_text(&steps) => panic!("the flow ended by itself"),
        () = eventually("the lease", || !project.notes.all().is_empty()) => {}
    }
    assert_eq!(phone.leases.all(), ["leased", "released"]);
}

#[tokio::test]
async fn a_second_code_is_waited_for_and_not_mistaken_for_the_first() {
    let (project, phone) = (Project::with(&[]), phone());
    phone.texts.push("Your code is 111111".into());
    let steps = format!(
        "{LEASE}Save the code from the SMS as first\nRun ${{hooks:Note}}\nSave the code from the SMS as second"
    );
    let engine = project.engine().sms(phone.clone()).build();
    let send = async {
        eventually("the first code", || !project.notes.all().is_empty()).await;
        phone.texts.push("Your code is 222222".into());
        phone.texts.push("Thanks for joining".into());
    };
    let (result, ()) = tokio::join!(engine.run_text(&steps), send);
    assert_eq!([&result.assert_passed().variables["first"], &result.variables["second"]], ["111111", "222222"]);
}

#[tokio::test]
async fn with_no_service_the_step_says_what_to_set_up() {
    let result = Project::with(&[]).engine().build().run_text("Save the test email as address").await;
    assert!(failure(&result).help.as_ref().unwrap().contains("mailpit"));
}

#[tokio::test]
async fn made_up_values_follow_the_seed_and_differ_between_flows() {
    let steps = "Save a random email as a\nVerify \"${a}\" is \"${random.email}\"\nSave \"${random.email.2}\" as b";
    let project = Project::with(&[("one.flow", steps), ("two.flow", steps)]);
    let values = async |seed| {
        let suite = project.suite(Options { seed: Some(seed), ..Options::default() }).await;
        suite
            .assert_passed()
            .flows
            .iter()
            .flat_map(|flow| ["a", "b"].map(|name| flow.variables[name].clone()))
            .collect::<Vec<_>>()
    };
    let (first, again, other) = (values(1).await, values(1).await, values(2).await);
    assert_eq!(first, again);
    assert_eq!(
        first
            .iter()
            .chain(&other)
            .filter(|address| address.ends_with("@example.com"))
            .collect::<std::collections::BTreeSet<_>>()
            .len(),
        8
    );
}
