//! `.flows` and `.slapify` folders.

use std::fs;
use std::time::Duration;

use flow_engine::settings::{self, SCHEMA, Scalar};
use flow_engine::{Options, Settings};
use serde::Deserialize;
use serde_json::Value;

use crate::project::{PASSES, Project, failure};

const CONFIG: &str = "
base_url: http://local.test
timeout: 2s
variables: {plan: Free, zip: 01234, crate: '${CARGO_PKG_NAME}', key: '${FLOW_TEST_UNSET}'}
environments:
  staging:
    base_url: http://staging.test
    variables: {plan: Team}
  cloud:
    base_url: ${FLOW_TEST_UNSET}
";

fn refusal(yaml: &str) -> String {
    Settings::from_yaml(yaml).err().expect("the settings are refused").to_string()
}

#[tokio::test]
async fn the_host_wins_over_an_environment_which_wins_over_the_rest() {
    let project = Project::with(&[(".flows/config.yaml", CONFIG)]);
    let staging = || project.engine().options(Options { environment: Some("staging".into()), ..Options::default() });
    let steps = "Save \"${base_url} ${plan} {{env.plan}} ${zip} ${crate}\" as all";
    for (engine, expected) in [
        (project.engine(), "http://local.test Free Free 01234 flow-engine"),
        (staging(), "http://staging.test Team Team 01234 flow-engine"),
        (staging().base_url("http://mine.test").variable("plan", "Pro"), "http://mine.test Pro Team 01234 flow-engine"),
    ] {
        let engine = engine.build();
        assert_eq!(engine.options().timeout, Some(Duration::from_secs(2)));
        assert_eq!(engine.run_text(steps).await.assert_passed().variables["all"], expected);
    }
}

#[tokio::test]
async fn what_comes_from_an_unset_variable_is_never_taken_for_empty() {
    let project = Project::with(&[(".flows/config.yaml", CONFIG)]);
    assert_eq!(failure(&project.engine().build().run_text("Save \"${key}\" as x").await).message, "${key} is not set");
    for (name, line, message) in [
        ("cloud", 10, "the environment variable FLOW_TEST_UNSET is not set"),
        ("prod", 1, "there is no environment \"prod\""),
    ] {
        let result = project
            .engine()
            .options(Options { environment: Some(name.into()), ..Options::default() })
            .build()
            .run_text(PASSES)
            .await;
        assert_eq!((failure(&result).line, &*failure(&result).message), (line, message));
    }
}

#[test]
fn a_fault_is_named_with_its_line() {
    let cases = [
        ("\u{feff}# é\r\nsuites:\r\n  smoke:\r\n    orderd: true\r\n", "\"orderd\" is not a setting", ":4:5"),
        ("locale: de\nretries: 9", "from 0 to 5", ":2:10"),
        ("workers: many", "expected a whole number", ":1:10"),
        ("app:\n  per: flow", "missing field `run`", ":2"),
        ("hooks:\n  Seed: ./seed", "expected keys and values", ":2:9"),
        ("hooks:\n  Seed: {timeout: 1s}", "either \"run\" or \"steps\"", ":2:3"),
        ("version: 2", "the latest is 1", ":1:10"),
        ("retries: 1\nretries: 2", "duplicate", ":2"),
    ];
    for (yaml, message, place) in cases {
        let shown = refusal(yaml);
        assert!(shown.contains(message) && shown.contains(&format!("config.yaml{place}")), "{shown}");
    }
    assert!(Settings::from_yaml("").is_ok() && Settings::from_yaml("# nothing\n").is_ok());
}

#[test]
fn a_fault_in_the_credentials_quotes_none_of_them() {
    for yaml in [
        "profiles:\n  a: {pasword: swordfish-9}",
        "profiles:\n  a: swordfish-9",
        "profiles:\n  a: {password: \"swordfish-9}",
    ] {
        let shown = Project::with(&[(".flows/credentials.yaml", yaml)]).settings().err().unwrap().to_string();
        assert!(shown.contains("credentials.yaml:2") && !shown.contains("swordfish"), "{shown}");
    }
}

#[test]
fn a_slapify_folder_is_read_as_slapify_reads_it() {
    #[derive(Deserialize)]
    struct Model {
        api_key: Scalar,
        label: String,
    }
    let config = "llm:\n  provider: groq\n  api_key: ${FLOW_TEST_UNSET}\n  label: a${FLOW_TEST_UNSET}b\ntelegram: {on: true}\nretires: 2";
    let profiles =
        "profiles:\n  zed: {type: login-form, username: z, fixed_otp: 004711}\n  api: {type: headers, headers: {a: b}}";
    let project = Project::with(&[
        (".slapify/config.yaml", config),
        (".slapify/credentials.yaml", profiles),
        ("deep/er/a.flow", ""),
    ]);
    let settings = Settings::load(Settings::folder_near(&project.path("deep/er")).unwrap()).unwrap();
    let model: Model = settings.section("llm").unwrap().unwrap();
    assert_eq!((model.api_key.get(), &*model.label), (Err("FLOW_TEST_UNSET"), "ab"));
    assert_eq!(settings.profiles().map(|(name, _)| name).collect::<Vec<_>>(), ["zed", "api"]);
    assert_eq!(settings.warnings().iter().map(|warning| warning.line).collect::<Vec<_>>(), [6]);
}

#[test]
fn the_schema_lists_the_keys_that_are_read() {
    let schema: Value = serde_json::from_str(SCHEMA).unwrap();
    let entry = |section| format!("/properties/{section}/additionalProperties/properties");
    let places = [
        ("?: 1".to_owned(), "/properties".to_owned()),
        ("app: {'?': 1}".to_owned(), "/properties/app/properties".to_owned()),
        ("mailpit: {'?': 1}".to_owned(), "/properties/mailpit/properties".to_owned()),
    ];
    let maps =
        ["suites", "hooks", "environments"].map(|section| (format!("{section}: {{a: {{'?': 1}}}}"), entry(section)));
    for (yaml, pointer) in places.into_iter().chain(maps) {
        let help = Settings::from_yaml(&yaml).err().unwrap().help.unwrap();
        let mut read: Vec<_> = help.trim_start_matches("the keys here are ").split(", ").collect();
        let mut described: Vec<_> = schema.pointer(&pointer).unwrap().as_object().unwrap().keys().collect();
        read.sort_unstable();
        described.sort_unstable();
        assert_eq!(read, described);
    }
}

#[test]
fn storage_saved_as_text_is_repaired_and_all_else_is_kept() {
    let before = r#"# mine
profiles:
  old:
    type: inject
    localStorage: '{"user": {"id": 7}, "t": "${TOKEN}"}'
    sessionStorage: >-
      not
      json
    cookies: [] # none
  form: {type: login-form, localStorage: "left"}
"#;
    let after = r#"# mine
profiles:
  old:
    type: inject
    localStorage: {"t":"${TOKEN}","user":"{\"id\":7}"}
    sessionStorage: {}
    cookies: [] # none
  form: {type: login-form, localStorage: "left"}
"#;
    let project = Project::with(&[("c.yaml", before)]);
    let read = |name| fs::read_to_string(project.path(name)).unwrap();
    assert_eq!(
        settings::repair_credentials(&project.path("c.yaml"), true).unwrap(),
        ["old.localStorage", "old.sessionStorage"]
    );
    assert_eq!(read("c.yaml"), before);
    settings::repair_credentials(&project.path("c.yaml"), false).unwrap();
    let same_order = |text: String| {
        text.replace(r#"{"user":"{\"id\":7}","t":"${TOKEN}"}"#, r#"{"t":"${TOKEN}","user":"{\"id\":7}"}"#)
    };
    assert_eq!(
        [same_order(read("c.yaml")), read("c.yaml.backup"), read(".gitignore")],
        [after, before, "c.yaml.backup\n"]
    );
    assert!(settings::repair_credentials(&project.path("c.yaml"), false).unwrap().is_empty());
}
