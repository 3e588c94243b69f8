//! Terminal flows in YAML.

use flow_syntax::{Clause, Command, Text, parse_yaml};

const FLOW: &str = r#"version: "1.0"
description: Count to two
steps:
  - action: spawn
    cmd: sh

  # The prompt
  - pattern: '\$ (?!x)'
    action: wait_for
  - action: type
    text: "echo ${HOME}"
  - { action: type, text: "1\r\n2", submit: false }
  - action: send_key
    key: C-d
  - action: wait_for
    pattern: done
    timeoutMs: 250
  - action: sleep
    ms: 5
  - action: snapshot
    outputPath: out/{hash}.png
    intent: Two lines
"#;

#[test]
fn each_action_lowers_to_a_step_on_its_line() {
    for text in [FLOW.to_owned(), format!("\u{feff}{}", FLOW.replace('\n', "\r\n"))] {
        let flow = parse_yaml(&text).unwrap();
        assert_eq!((&*flow.headers[0].name, &*flow.headers[0].value), ("description", "Count to two"));
        let steps: Vec<_> = flow.steps.iter().map(|step| format!("{}: {step}", step.line)).collect();
        let expected = [
            "4: Run `sh` in a terminal in a shell that stays open",
            r#"8: Verify the screen matches the pattern "\$ (?!x)" within 10 seconds"#,
            r#"10: Type $"echo $\{HOME}", then press Enter"#,
            r#"12: Type $"1\n2""#,
            "13: Press Control+d",
            r#"15: Verify the screen matches the pattern "done" within 250 ms"#,
            "18: Wait 5 ms",
            r#"20: Take a text snapshot as "out/{hash}.png" showing "Two lines""#,
        ];
        assert_eq!(steps, expected);
        let typed = &flow.steps[2].body.readings.as_ref().unwrap()[0].clauses[0].value;
        assert_eq!(*typed, Clause::Do(Command::Type(Text::quoted("echo ${HOME}"))));
    }
}

#[test]
fn keys_have_the_names_of_tmux() {
    let names = ["BTab", "BSpace", "DC", "NPage", "M-Left", "C-M-a", "^x", "S-F5", "Space", "G", "-", "C--", "^"];
    let meant = [
        "Shift+Tab",
        "Backspace",
        "Delete",
        "PageDown",
        "Alt+ArrowLeft",
        "Control+Alt+a",
        "Control+x",
        "Shift+F5",
        "Space",
        "G",
        "Minus",
        "Control+Minus",
        "^",
    ];
    for (name, meant) in names.into_iter().zip(meant) {
        let flow = parse_yaml(&format!("steps:\n- action: send_key\n  key: '{name}'")).unwrap();
        assert_eq!(flow.steps[0].text, format!("Press {meant}"));
    }
}

#[test]
fn a_fault_names_its_cause_and_line() {
    for (step, line, cause) in [
        ("action: click", 3, "unknown action `click`"),
        ("action: spawn", 3, "needs the field `cmd`"),
        ("action: spawn\n  cmd: sh\n  cwd: /", 5, "cwd"),
        ("action: spawn\n  cmd: sh\n  ms: 1", 5, "has no field `ms`"),
        ("action: spawn\n  cmd: [sh]", 4, "string"),
        ("action: send_key\n  key: Entr", 4, "unknown key `Entr`"),
        ("action: wait_for\n  pattern: '('", 4, "not a JavaScript regex"),
        ("action: sleep\n  ms: soon", 4, "invalid"),
        ("action: sleep\n  ms: -1", 4, "not a time"),
        ("action: type\n  text: a\n  submit: maybe", 5, "bool"),
        ("action: snapshot\n  outputPath: a\n  format: gif", 5, "unknown format `gif`"),
    ] {
        let error = parse_yaml(&format!("version: '1.0'\nsteps:\n- {step}\n")).unwrap_err();
        assert!(error.line == line && error.message.contains(cause), "{step}: {error}");
    }
}

#[test]
fn aliases_cannot_multiply_without_end() {
    let text = format!("steps:\n- &a {{action: type, text: {}}}\n{}", "a".repeat(100_000), "- *a\n".repeat(100_000));
    assert!(parse_yaml(&text).is_err());
}

#[test]
fn names_may_be_in_any_case_and_numbers_in_quotes() {
    let steps = |yaml: &str| parse_yaml(yaml).unwrap().steps.iter().map(ToString::to_string).collect::<Vec<_>>();
    assert_eq!(
        steps("steps: [{action: SLEEP, ms: '20'}, {action: Snapshot, outputPath: a, format: PNG}]"),
        steps("steps: [{action: sleep, ms: 20}, {action: snapshot, outputPath: a, format: png}]")
    );
}

fn steps_of(yaml: &str) -> Vec<String> {
    let flow = parse_yaml(yaml).unwrap_or_else(|error| panic!("{error} in\n{yaml}"));
    flow.steps.iter().map(|step| format!("{}: {step}", step.line)).collect()
}

#[test]
fn a_file_may_be_typed_in_any_usual_way() {
    let clean = format!(
        "{FLOW}  - action: type\n    text: |\n      if a:\n      \tb\n  - action: type\n    text: 'a #b' # c\n"
    );
    let curled = |text: &str, straight, curls: [char; 2]| {
        let mut curls = curls.into_iter().cycle();
        text.chars().map(|c| if c == straight { curls.next().unwrap_or(c) } else { c }).collect::<String>()
    };
    let indented = |unit: &str| {
        let line = |line: &str| {
            let text = line.trim_start_matches(' ');
            format!("{}{text}\n", unit.repeat((line.len() - text.len()) / 2))
        };
        clean.lines().map(line).collect::<String>()
    };
    for typed in [
        curled(&curled(&clean, '"', ['“', '”']), '\'', ['‘', '’']),
        curled(&clean, '"', ['„', '“']),
        format!("```yaml{}```\n", clean.replace("version: \"1.0\"", "").replace("spawn", "Spawn.")),
        indented("\t"),
        indented("\t").replace("- ", "-\t").replace(": ", ":\t"),
        indented("\u{a0} ").replace("- ", "-\u{a0}").replace(": ", ":\u{a0}").replace(" # ", "\u{a0}# "),
        clean.replace("\n    cmd", "\n\tcmd").replace("sh\n", "sh\u{a0}\t\n"),
        clean.replace("action", "Action").replace("steps", "STEPS").replace("timeoutMs", "timeout_ms"),
    ] {
        assert_eq!(steps_of(&typed), steps_of(&clean), "{typed}");
    }
}

#[test]
fn what_is_inside_a_value_stays() {
    for (written, meant) in [
        ("'“ls”'", "“ls”"),
        ("“Save” or “Cancel”", "“Save” or “Cancel”"),
        ("“a” is it’s name", "“a” is it’s name"),
        ("’tis", "’tis"),
        ("“say “hi” now”", "say “hi” now"),
        ("“say \"hi\", \\”now\\””", "say \"hi\", \"now\""),
        ("‘it’s Ann's’", "it’s Ann's"),
        ("Poids\u{a0}:\u{a0}1\u{a0}kg\tnet", "Poids\u{a0}:\u{a0}1\u{a0}kg\tnet"),
        ("\"\ta:\u{a0}“b”\n    “c”\"", "\ta:\u{a0}“b” “c”"),
        ("say\n    “hi”", "say “hi”"),
        ("|\n    \t“ls”\n    \u{a0}a:\u{a0}b", "\t“ls”\n\u{a0}a:\u{a0}b\n"),
        ("&a “ls”", "ls"),
    ] {
        let flow = parse_yaml(&format!("steps:\n- action: type\n  text: {written}\n")).unwrap();
        let typed = &flow.steps[0].body.readings.as_ref().unwrap()[0].clauses[0].value;
        assert_eq!(*typed, Clause::Do(Command::Type(Text::quoted(meant))), "{written}");
    }
}

#[test]
fn what_can_be_read_in_two_ways_is_refused_by_name() {
    for (yaml, line, cause) in [
        ("steps:\n- action: type\n  text: “ls\n", 3, "curly quote"),
        ("steps:\n- action: type\n  text:\n\tsubmit: false\n", 3, "how wide a tab is"),
        ("steps:\n- action: type\n  text: a\n  Text: b\n", 2, "duplicate"),
    ] {
        let error = parse_yaml(yaml).unwrap_err();
        assert!(error.line == line && error.message.contains(cause), "{yaml}: {error}");
    }
}

#[test]
fn aliases_may_repeat_a_step_but_not_without_bound() {
    let repeated =
        |text: &str| parse_yaml(&format!("steps:\n- &s {{action: type, text: {text}}}\n{}", "- *s\n".repeat(500)));
    assert_eq!(repeated("ls").unwrap().steps.len(), 501);
    assert!(repeated(&"x".repeat(100_000)).unwrap_err().message.starts_with("with its aliases written out"));
}
