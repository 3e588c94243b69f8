//! Steps inside ordinary tests, with the app's data seeded and checked from Rust. The tests run at once, each on its
//! own runtime.

mod mail_server;

use std::io::Write;
use std::sync::LazyLock;
use std::time::Duration;

use driver_web::Web;
use flow_engine::identity::Inboxes;
use flow_engine::{App, Engine, EngineBuilder, FailureKind, FlowSource, Options};
use mail_server::MailServer;
use notes::Store;

static STORE: LazyLock<Store> = LazyLock::new(Store::with_demo_account);

/// One browser and one app serve the tests that share this.
static ENGINE: LazyLock<Engine> = LazyLock::new(|| engine(&STORE, "").build());

fn engine(store: &Store, smtp: &str) -> EngineBuilder {
    let router = notes::router(store.clone(), smtp.to_owned());
    Engine::builder().driver(Web::chromium()).app(App::serve(move |listener| axum::serve(listener, router.clone())))
}

#[tokio::test]
async fn a_ticked_note_is_stored_as_done() {
    STORE.add_account("Bo", "bo@example.com", "kingfisher-blue", None);
    STORE.add_note("bo@example.com", "Refill the feeder");

    let steps = r#"
        Log in as "bo@example.com" with password "kingfisher-blue"
        Tick "Refill the feeder"
        Verify "0 notes open" appears"#;
    ENGINE.run_text(steps).await.assert_passed();

    assert!(STORE.notes("bo@example.com").unwrap()[0].done);
}

#[tokio::test]
async fn variables_go_in_and_come_out() {
    STORE.add_account("Cy", "cy@example.com", "marsh-harrier", None);

    let steps = "Log in as \"${who}\" with password \"marsh-harrier\"\nSave the text of the heading as greeting";
    let result = ENGINE.run_flow(FlowSource::text(steps).variable("who", "cy@example.com")).await;

    assert_eq!(result.assert_passed().variables["greeting"], "Hello, Cy");
}

#[tokio::test]
async fn a_journey_keeps_its_browser_while_rust_acts() {
    STORE.add_account("Di", "di@example.com", "little-grebe", None);
    let mut journey = ENGINE.journey();
    journey.run_text(r#"Log in as "di@example.com" with password "little-grebe""#).await.assert_passed();

    STORE.add_note("di@example.com", "Otter tracks by the weir");

    journey.run_text("Refresh the page\nVerify \"Otter tracks by the weir\" appears").await.assert_passed();
    journey.close().await.unwrap();
}

#[tokio::test]
#[should_panic(expected = "say which: Click \"Delete\" next to")]
async fn a_failure_panics_with_its_diagnostic() {
    let engine = engine(&Store::with_demo_account(), "").timeout(Duration::from_secs(2)).build();
    engine.run_text("Log in\nClick \"Delete\"").await.assert_passed();
}

#[tokio::test]
async fn signing_up_by_mail_leaves_no_account_behind() {
    let (mail, store) = (MailServer::start(), Store::default());
    let engine = engine(&store, &mail.smtp).email(mail.inboxes()).build();

    let result = engine.run_flow("tests/flows/account/sign-up.flow").await;

    let address = &result.assert_passed().variables["identity.email"];
    assert_eq!(store.notes(address), None);
    engine.shut_down().await;
}

#[tokio::test]
async fn mail_that_only_names_the_address_is_not_received() {
    let mail = MailServer::start();
    let mut inbox = mail.inboxes().lease().await.unwrap();
    let (own, mut smtp) = (inbox.address().to_owned(), std::net::TcpStream::connect(&mail.smtp).unwrap());
    let letter = |to: &str, header: &str| {
        format!("MAIL FROM:<a@b.test>\r\nRCPT TO:<{to}>\r\nDATA\r\n{header}\r\nSubject: For {to}\r\n\r\nHi\r\n.\r\n")
    };
    let (enquiry, copy) = (letter("desk@b.test", &format!("Reply-To: {own}")), letter(&own, "To: desk@b.test"));
    write!(smtp, "HELO test\r\n{enquiry}{copy}QUIT\r\n").unwrap();
    std::io::copy(&mut smtp, &mut std::io::sink()).unwrap();

    let subjects: Vec<_> = inbox.messages().await.unwrap().into_iter().map(|message| message.subject).collect();

    assert_eq!(subjects, [format!("For {own}")]);
}

#[tokio::test]
async fn a_hook_checks_the_data_in_the_middle_of_a_flow() {
    let (mail, store) = (MailServer::start(), Store::default());
    let seen = store.clone();
    let engine = engine(&store, &mail.smtp).email(mail.inboxes()).hook("Find the account", move |call| {
        let found = seen.notes(&call.variables["identity.email"]);
        async move { found.map(drop).ok_or("there is none".into()) }
    });
    let engine = engine.build();
    let steps = r#"
        Go to /signup
        Type "Eli" into Name
        Type the test email into Email
        Type a random password into Password
        Click "Sign up"
        Verify "${email.subject}" is "Welcome to Fieldnotes"
        Run ${hooks:Find the account}"#;

    let failure = engine.run_text(steps).await.failure.expect("there is no account until the code is entered");

    assert_eq!((failure.line, failure.kind), (8, FailureKind::Check), "{failure}");
    engine.shut_down().await;
}

#[tokio::test]
async fn the_quick_flows_of_the_shop_pass_again_and_again() {
    let mut options = Options::default();
    (options.tags, options.repeat) = (vec!["payment".into(), "!slow".into()], Some(2));
    let engine = engine(&Store::default(), "").options(options).build();

    let suite = engine.run_suite(["tests/flows/shop"]).await;

    let passed: Vec<_> = suite.flows.iter().filter_map(|flow| flow.assert_passed().flow.path.file_stem()).collect();
    assert_eq!(passed, ["failed-payment", "failed-payment"]);
    engine.shut_down().await;
}
