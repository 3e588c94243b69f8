//! Files as people save them, and files that pass a limit.

use flow_engine::{Options, Settings};
use serde_json::json;

use crate::project::{PASSES, Project, failure};

const FILES: [(&str, &str); 4] = [
    (".flows/config.yaml", "variables:\n  café: Crème\nhooks:\n  Entrée:\n    steps: Wait 1 ms\n"),
    ("mes tests/rows.csv", "prénom,Last name\nZoë,Lee\n"),
    ("mes tests/étape.flow", "@reusable\n@params note\nRun ${hooks:Note}\n"),
    (
        "mes tests/a.flow",
        "# Zoë's\n@examples rows.csv\nRun ${hooks:Entrée}\n@use étape with note=\"${café} ${prénom} ${Last name}\"\n",
    ),
];

fn utf_16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(bytes).collect()
}

#[tokio::test]
async fn any_file_may_be_saved_in_any_usual_way() {
    let ways: [fn(&str) -> Vec<u8>; 6] = [
        |text| format!("\u{feff}{}", text.replace('\n', "\r\n")).into(),
        |text| text.replace('\n', "\r").into(),
        |text| utf_16(text, u16::to_le_bytes),
        |text| utf_16(text, u16::to_be_bytes),
        |text| text.replace('é', "e\u{301}").replace('è', "e\u{300}").replace('ë', "e\u{308}").into(),
        |text| text.replace(" with ", "\u{a0}WITH\t").replace("}\"\n", "}\".\n").replace(".csv", ".csv.").into(),
    ];
    for (name, text) in FILES {
        for save in ways {
            let project = Project::with(&FILES);
            project.write(name, save(text));
            project.suite(Options::default()).await.assert_passed();
            assert_eq!(project.notes.all(), ["Crème Zoë Lee"], "{name}");
        }
    }
}

#[tokio::test]
async fn a_table_gives_its_values_or_says_why_not() {
    let flow = "@examples rows.csv\nSave \"${a}|${b}\" as note\nRun ${hooks:Note}";
    for (table, expected) in [
        ("a,b\n1, 2\n", Ok("1| 2")),
        ("a, b\n1, 2\n", Ok("1|2")),
        ("A,B,b\n1,2,3\n", Ok("1|3")),
        ("sep=;\r\na;b\r\n1,5;2\r\n;\r\n", Ok("1,5|2")),
        ("\na,b,\n  \n1,,\n", Ok("1|")),
        ("a, b\n1, \"2\"\n", Err("remove the spaces before quotes")),
        ("Prices,\na,b\n1,2\n", Err("no title above it")),
        (&format!("a,b\n{}", "1,2\n".repeat(10_001)), Err("10000 rows")),
    ] {
        let project = Project::with(&[("a.flow", flow), ("rows.csv", table)]);
        let result = project.suite(Options::default()).await.flows.remove(0);
        match expected {
            Ok(note) => assert_eq!(project.notes.all(), [note], "{table:?}"),
            Err(cause) => assert!(failure(&result).to_string().contains(cause), "{}", failure(&result)),
        }
    }
}

#[tokio::test]
async fn a_flow_of_too_many_combinations_is_refused() {
    let flow = format!("@locale {0}\n@timezone {0}\n{PASSES}", "x,".repeat(20_000));
    let result = Project::with(&[("a.flow", &flow)]).run("a.flow").await;
    assert!(failure(&result).message.ends_with("more than 10000 tests"));
}

#[test]
fn a_setting_is_taken_as_it_is_written() {
    #[derive(Debug, PartialEq, serde::Deserialize)]
    #[serde(rename_all = "lowercase")]
    enum Way {
        Wipe,
    }
    let settings = Settings::from_yaml("plugins: {way: WIPE, token: 12e3456}").unwrap();
    assert_eq!(settings.section("plugins.way").unwrap(), Some(Way::Wipe));
    assert_eq!(settings.section("plugins.token").unwrap(), Some("12e3456".to_owned()));
}

#[test]
fn settings_may_be_typed_in_any_usual_way() {
    let project = Project::with(&[
        (
            ".flows/config.yaml",
            "Fail-On-Flaky:\tTRUE\nMode: Replay\nPlugins:\n\tMine:\u{a0}{“Key”: ‘a: “b”’, key: 1\u{a0}kg}",
        ),
        (".flows/credentials.yaml", "PROFILES:\n\tAnn:\n\t\tType: Login_Form\n\t\tUserName:\u{a0}“O’Neil #1”"),
    ]);
    let settings = project.settings().unwrap();
    assert_eq!(settings.section("fail_on_flaky").unwrap(), Some(true));
    assert_eq!(settings.section("plugins.mine").unwrap(), Some(json!({"Key": "a: “b”", "key": "1\u{a0}kg"})));
    let profiles: Vec<_> = settings.profiles().map(|(name, profile)| (name, profile.username())).collect();
    assert_eq!(profiles, [("Ann", Some("O’Neil #1"))]);
}

#[test]
fn settings_that_would_be_misread_are_refused() {
    let aliases: String = (1..12).map(|n| format!("  - &a{n} [{}]\n", format!("*a{},", n - 1).repeat(9))).collect();
    for (name, text, cause) in [
        ("credentials.yaml", "profiles:\n  ann:\n    password: “hunter2", "curly quote"),
        ("config.yml", "retries: 0", "named config.yaml"),
        ("config.yaml", &format!("plugins:\n  - &a0 x\n{aliases}"), "with its aliases written out"),
        ("config.yaml", &format!("plugins:\n{}x", "- ".repeat(100_000)), "20 levels"),
    ] {
        let refusal = Project::with(&[(&format!(".flows/{name}"), text)]).settings().err().unwrap().to_string();
        assert!(refusal.contains(cause) && !refusal.contains("hunter2"), "{refusal}");
    }
}

#[tokio::test]
async fn a_huge_file_is_refused_without_being_read_whole() {
    let project = Project::with(&[("a.flow", PASSES)]);
    std::fs::File::create(project.path("a.flow")).unwrap().set_len(1 << 36).unwrap();
    assert!(failure(&project.run("a.flow").await).message.ends_with("larger than 64 MiB"));
}

#[tokio::test]
async fn a_pattern_that_backtracks_without_end_fails_its_step() {
    let flow = format!("Save \"{}\" as x\nVerify \"${{x}}\" matches /(a+)+\\1b/", "a".repeat(60));
    let result = Project::with(&[("a.flow", &flow)]).run("a.flow").await;
    assert!(failure(&result).message.contains("backtracks too much"), "{}", failure(&result));
}
