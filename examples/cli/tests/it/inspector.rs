//! `flow inspect`, on a real browser and a real terminal.

use axum::Router;
use axum::response::Html;

use crate::project::{Project, Ran, finish};
use crate::site::serve;

const PAGE: &str = r#"<!doctype html><meta charset=utf-8><title>Seeds</title><h1>Seed swap</h1>
<p>Two packets are <b>left</b> today.</p><p hidden>Sold out</p>
<label>Grower <input value=Ida></label>
<label>Password <input type=password oninput="echo.textContent = 'You typed ' + value"></label><p id=echo></p>
<label>API token <input value=tok-5521-x></label>
<label>Soil <select><option>Clay<option>Loam</select></label>
<label><input type=checkbox checked> Organic</label>
<table><tr><td>Kale<td><button onclick="echo.textContent = 'Took kale'">Take</button>
<tr><td>Leek<td><button onclick="echo.textContent = 'Took leek'">Take</button></table>
<button disabled>Send</button>"#;

fn site() -> String {
    serve(Router::new().fallback(async || Html(PAGE)))
}

fn inspect(project: &Project, arguments: &[&str]) -> Ran {
    finish(project.command("inspect").args(arguments).spawn().expect("the command starts"))
}

#[test]
fn each_thing_is_listed_with_a_step_that_works() {
    let (project, url) = (Project::with(&[]), site());
    let listed = inspect(&project, &[&url]).expect(
        0,
        &[
            r#"Verify "Two packets are left today." is visible"#,
            r#"Fill "Grower" with "…"  [holds "Ida"]"#,
            r#"Select "…" from "Soil"  [holds "Clay"; offers "Clay", "Loam"]"#,
            r#"Untick "Organic"  [checked]"#,
            r#"Click "Take" in the row for "Leek""#,
            r#"Verify "Send" is disabled"#,
        ],
    );
    assert!(!listed.text.contains("Sold out") && !listed.text.contains("Verify \"Grower"), "{}", listed.text);

    let step = |line: &str| line[12..].split("  [").next().unwrap_or_default().replace('…', "Loam");
    let steps: Vec<_> = listed.text.lines().skip(1).map(step).collect();
    project.write("all.flow", &format!("{}\nVerify \"Took leek\" is visible", steps.join("\n")));
    project.flow(&format!("run all.flow --retries 0 --base-url {url}")).expect(0, &[]);
}

#[test]
fn secrets_are_masked_in_the_list_and_the_tree_and_cannot_be_searched_for() {
    let (project, url) = (Project::with(&[("in.flow", "Fill Password with \"radish-77\"")]), site());
    for view in [&[][..], &["--tree"]] {
        let shown = inspect(&project, &[&[&url, "--flow", "in.flow"], view].concat()).expect(0, &["You typed ••••••"]);
        assert!(!shown.text.contains("radish") && !shown.text.contains("tok-5521"), "{}", shown.text);
    }
    inspect(&project, &[&url, "--flow", "in.flow", "--search", "radish"]).expect(1, &["nothing on the screen holds"]);
}

#[test]
fn a_failed_step_is_told_and_the_screen_is_still_searched() {
    let arguments = ["--base-url", &site(), "--step", "Click \"Take\"", "--search", "KALE"];
    let shown =
        inspect(&Project::with(&[]), &arguments).expect(1, &["error: ", "Click \"Take\" in the row for \"Kale\""]);
    assert!(!shown.text.contains("Grower"), "{}", shown.text);
}

#[test]
fn a_terminal_is_listed_by_its_lines() {
    inspect(
        &Project::with(&[]),
        &["--step", "Run `printf 'Sow beans\\nWater them\\n'`", "--step", "Wait for \"Water\""],
    )
    .expect(0, &["A terminal", "Verify \"Sow beans\" is visible", "Verify \"Water them\" is visible"]);
}
