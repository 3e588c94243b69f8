//! The server, driven over standard input and output by rmcp's client, on a real browser and a real terminal.

#![cfg(unix)]

use std::fs;
use std::process::Stdio;

use rmcp::model::CallToolRequestParams;
use rmcp::service::RunningService;
use rmcp::{RoleClient, ServiceExt};
use serde_json::{Value, json};
use tempfile::TempDir;
use tokio::process::{Child, Command};

const PASSWORD: &str = "parsnip-41";
const PAGE: &str = r#"<!doctype html><title>Gate</title><label>Name <input id=who></label>
<label>Password <input id=word type=password></label><label>Knock <input type=password></label>
<button onclick="said.textContent = word.value === 'parsnip-41' ? 'Come in, ' + who.value : 'Stay out'">Enter</button>
<p id=said></p>"#;

struct Agent {
    client: RunningService<RoleClient, ()>,
    server: Child,
    folder: TempDir,
}

impl Agent {
    async fn start() -> Self {
        let folder = TempDir::new().expect("a temporary folder");
        let mut command = Command::new(env!("CARGO_BIN_EXE_flow-mcp"));
        command.current_dir(&folder).env("PASSWORD", PASSWORD).env("PASSWORD_2", "tap").env("FLOW_TIMEOUT", "3000");
        let mut server =
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).kill_on_drop(true).spawn().expect("it starts");
        let pipes = (server.stdout.take().expect("a pipe"), server.stdin.take().expect("a pipe"));
        Self { client: ().serve(pipes).await.expect("it answers"), server, folder }
    }

    async fn call(&self, tool: &'static str, arguments: Value) -> Result<String, String> {
        let arguments = serde_json::from_value(arguments).expect("an object");
        let result = self.client.call_tool(CallToolRequestParams::new(tool).with_arguments(arguments)).await;
        let result = result.expect("it answers");
        assert_eq!(result.content.len(), 1);
        let text = result.content[0].as_text().expect("it is text").text.clone();
        if result.is_error == Some(true) { Err(text) } else { Ok(text) }
    }

    async fn passes(&self, tool: &'static str, arguments: Value, words: &str) {
        let answer = self.call(tool, arguments).await;
        assert!(answer.as_ref().is_ok_and(|text| text.contains(words) && !text.contains(PASSWORD)), "{answer:?}");
    }

    async fn fails(&self, tool: &'static str, arguments: Value, words: &str) {
        let answer = self.call(tool, arguments).await;
        assert!(answer.as_ref().is_err_and(|text| text.contains(words) && !text.contains(PASSWORD)), "{answer:?}");
    }

    async fn steps(&self, steps: &[&str]) {
        for step in steps {
            self.passes("run_step", json!({ "step": step }), "Passed.").await;
        }
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.folder.path().join(name)).expect("the file is there")
    }
}

#[tokio::test]
async fn it_lists_its_tools_explains_wrong_calls_and_ends_with_its_input() {
    let mut agent = Agent::start().await;
    let tools = agent.client.list_all_tools().await.expect("it lists them");
    let names: Vec<_> = tools.iter().map(|tool| &*tool.name).collect();
    assert_eq!(names, ["run_flow", "open_app", "run_step", "see_screen", "save_flow"]);
    assert!(tools[0].input_schema["properties"]["cols"].is_object());

    agent.fails("run_flow", json!({}), "Provide either yaml_path or yaml_string.").await;
    agent.fails("run_flow", json!({ "yaml_path": "no.yaml", "yaml_string": "Wait" }), "no.yaml does not exist").await;
    agent.fails("run_flow", json!({ "yaml_string": "@skip later\nWait" }), "skipped: later").await;
    agent.fails("run_flow", json!({ "yaml_string": "Wait", "cols": 0 }), "arguments are wrong").await;
    agent.fails("see_screen", json!({}), "Call open_app first").await;
    agent.fails("open_app", json!({}), "either url or command").await;

    agent.passes("open_app", json!({ "command": "cat" }), "A terminal").await;
    agent.fails("run_step", json!({ "step": "Press Tab\nPress Tab" }), "exactly one step").await;
    agent.client.cancel().await.expect("the client closes");
    assert!(agent.server.wait().await.expect("the server ends").success());
}

#[tokio::test]
async fn a_terminal_flow_lists_its_snapshots_whether_it_passes_or_fails() {
    let agent = Agent::start().await;
    let yaml = "steps:\n- {action: spawn, cmd: stty size}\n- {action: wait_for, pattern: '12 50', timeoutMs: 5000}\n\
        - {action: snapshot, outputPath: out/a.txt, intent: the size}\n- {action: snapshot, outputPath: b, format: png}\n";
    let artifacts = "\nArtifacts:\n  [txt] out/a.txt — the size\n  [png] b";
    let answer = agent.call("run_flow", json!({ "yaml_string": yaml, "cols": 50, "rows": 12 })).await;
    assert_eq!(answer, Ok(format!("Flow executed successfully.{artifacts}")));
    assert!(agent.read("out/a.txt").contains("12 50"));

    let yaml = format!("{yaml}- {{action: wait_for, pattern: never, timeoutMs: 50}}");
    let answer = agent.call("run_flow", json!({ "yaml_string": yaml, "cols": 50, "rows": 12 })).await;
    let text = answer.expect_err("it fails");
    assert!(text.starts_with("Flow execution failed: ") && text.ends_with(artifacts), "{text}");
}

#[tokio::test]
async fn the_steps_that_worked_in_a_browser_are_saved_without_passwords_and_replay() {
    let agent = Agent::start().await;
    let page = agent.folder.path().join("gate.html");
    fs::write(&page, PAGE).expect("the page is written");
    let url = url::Url::from_file_path(page).expect("the path is whole").to_string();
    agent.passes("open_app", json!({ "url": url }), "Click \"Enter\"").await;
    agent.steps(&["Type Ida into Name", "Type \"parsnip-41\" into Password", "Fill Knock with tap"]).await;
    agent.fails("run_step", json!({ "step": "Click \"Leave\"" }), "Leave").await;
    agent.steps(&["Click \"Enter\"", "Verify \"Come in, Ida\" appears"]).await;
    agent.passes("see_screen", json!({ "search": "come in" }), "Verify \"Come in, Ida\" is visible").await;
    agent.passes("see_screen", json!({ "tree": true }), "Button <button>").await;

    fs::write(agent.folder.path().join("gate.flow"), "mine").expect("a file is written");
    agent.fails("save_flow", json!({ "path": "gate.flow" }), "set overwrite").await;
    assert_eq!(agent.read("gate.flow"), "mine");
    agent.fails("save_flow", json!({ "path": "gate.html", "overwrite": true }), "must end in .flow").await;
    agent.passes("save_flow", json!({ "path": "gate.flow", "overwrite": true }), "set PASSWORD, PASSWORD_2").await;
    let saved = agent.read("gate.flow");
    let expected = [
        "Type Ida into Name",
        "Type \"{{env.PASSWORD}}\" into Password",
        "Fill Knock with \"{{env.PASSWORD_2}}\"",
        "Click \"Enter\"",
        "Verify \"Come in, Ida\" appears",
    ];
    assert_eq!(saved.lines().skip(1).collect::<Vec<_>>(), expected);
    agent.passes("run_flow", json!({ "yaml_path": "gate.flow" }), "Flow executed successfully.").await;
    let wrong = saved.replace("Come in, Ida", "Come in, Bo");
    agent.fails("run_flow", json!({ "yaml_string": wrong }), "Flow execution failed: ").await;
}

#[tokio::test]
async fn a_password_typed_at_a_prompt_or_given_to_a_command_is_not_saved() {
    let agent = Agent::start().await;
    let command = "read -rsp 'Password: ' word; echo; echo \"Got ${#word} letters\"";
    agent.passes("open_app", json!({ "command": command, "cols": 60 }), "A terminal").await;
    agent
        .steps(&["Wait for \"Password:\"", "Type \"parsnip-41\" and press Enter", "Wait for \"Got 10 letters\""])
        .await;
    agent.passes("save_flow", json!({ "path": "tests/ask.flow" }), "{{env.PASSWORD}}").await;
    assert!(!agent.read("tests/ask.flow").contains(PASSWORD));
    agent.passes("run_flow", json!({ "yaml_path": "tests/ask.flow" }), "Flow executed successfully.").await;

    agent.passes("open_app", json!({ "command": "echo --password=parsnip-41" }), "A terminal").await;
    agent.passes("save_flow", json!({ "path": "flag.flow" }), "--password={{env.PASSWORD}}").await;

    // Nothing but its being in the environment says that this is a secret.
    agent.passes("open_app", json!({ "command": "true parsnip-41" }), "A terminal").await;
    agent.passes("save_flow", json!({ "path": "bare.flow" }), "true {{env.PASSWORD}}").await;
}

#[tokio::test]
async fn the_official_typescript_client_lists_the_tools_and_runs_a_flow() {
    let folder = TempDir::new().expect("a temporary folder");
    let mut node = Command::new("node");
    node.args([concat!(env!("CARGO_MANIFEST_DIR"), "/tests/official-client.mjs"), env!("CARGO_BIN_EXE_flow-mcp")]);
    let ran = node.current_dir(&folder).output().await.expect("Node.js runs");
    assert!(ran.status.success(), "{}", String::from_utf8_lossy(&ran.stderr));
}
