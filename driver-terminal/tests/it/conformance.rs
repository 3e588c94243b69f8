//! The driver passes the suite, and the suite catches a driver that doesn't.

use driver_terminal::Terminal;
use flow_engine::action::{Action, ActionError, Done, Fragment, Program};
use flow_engine::conformance::{Fixture, check};
use flow_engine::driver::SessionOptions;
use flow_engine::query::{Query, Reply};
use flow_engine::screen::{Pulse, Revision};
use flow_engine::{Driver, DriverError, Platform, Screen, Session, async_trait};

const APP: &str = r#"printf '\e[?1000h'
cat kept 2>/dev/null || echo 'Nothing yet'
while read -r line; do printf '\e[2J\e[HYou entered: %s\n' "$line" | tee kept; done"#;

fn fixture() -> Fixture {
    let program = Program { command: vec![Fragment::Code(APP.into())], temporary_home: true, ..Program::default() };
    let mut fixture = Fixture::new([Action::Spawn(program)]);
    (fixture.field, fixture.button) = (None, None);
    fixture
}

#[test]
fn the_driver_conforms() {
    check(&Terminal::new(), &fixture()).unwrap();
}

#[test]
fn the_suite_names_the_rules_that_a_careless_driver_breaks() {
    let breaches = check(&Careless(Terminal::new()), &fixture()).unwrap_err();
    let rules: Vec<_> = breaches.0.iter().map(|(rule, _)| *rule).collect();
    let expected =
        ["typed text arrives exactly", "input to a gone node is not sent", "the unsupported fails with a reason"];
    assert_eq!(rules, expected);
}

/// Types only ASCII, and hides every error.
struct Careless<T>(T);

#[async_trait]
impl Driver for Careless<Terminal> {
    fn platform(&self) -> Platform {
        Platform::Terminal
    }

    async fn open(&self, options: &SessionOptions) -> Result<Box<dyn Session>, DriverError> {
        Ok(Box::new(Careless(self.0.open(options).await?)))
    }
}

#[async_trait]
impl Session for Careless<Box<dyn Session>> {
    async fn observe(&mut self) -> Result<Screen, DriverError> {
        self.0.observe().await
    }

    async fn changed(&mut self, since: Revision) -> Result<Pulse, DriverError> {
        self.0.changed(since).await
    }

    async fn perform(&mut self, mut action: Action) -> Result<Done, ActionError> {
        if let Action::Type(text) = &mut action {
            text.retain(|c| c.is_ascii());
        }
        Ok(self.0.perform(action).await.unwrap_or_default())
    }

    async fn query(&mut self, query: Query) -> Result<Reply, DriverError> {
        self.0.query(query).await
    }
}
