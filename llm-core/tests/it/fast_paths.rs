//! The decision model, which may save a call and nothing more.

use flow_engine::FailureKind;
use serde_json::json;

use crate::rig::*;
use crate::server::Says;

const JEV: &str = "jev:\n  enabled: true\n  base_url: URL\n  api_key: k-12345678\n  model: quick";
const CLAIM: &str = "Verify the plants are sorted alphabetically";
const COVERED: &str = "<button onclick=\"out.textContent = 'Dug'\">Dig</button><p id=out></p>\
    <div style='position:fixed;inset:0;background:#fff8'><p style='margin-top:200px'>Wir achten Ihre Daten</p>\
    <button onclick='parentNode.remove()'>Ablehnen</button></div>";

fn with_jev(page: &str) -> Rig {
    Rig { more_settings: JEV, ..Rig::new(page) }
}

fn chance(id: &str, yes: f64) -> Says {
    Says::Http(200, "", json!({ "answers": { id: { "type": "noul", "noul": yes } }, "usage": { "input_tokens": 7 } }))
}

fn paths(rig: &Rig) -> Vec<String> {
    rig.asked().into_iter().map(|asked| asked.path).collect()
}

#[tokio::test]
async fn a_clear_yes_passes_a_claim_and_all_else_goes_to_the_large_model() {
    let rig = with_jev(NURSERY);
    let usage = rig.run(CLAIM, [Says::Http(503, "", json!({})), chance("holds", 0.9)]).await.assert_passed().usage();
    assert_eq!((usage.calls, usage.verify_steps, usage.verify_fast_passed), (0, 1, 1));
    let asked = rig.asked().remove(1);
    assert!(asked.path == "/v1/systemone" && asked.headers.contains("authorization: bearer k-12345678"));
    assert_eq!(
        (&asked.body["model"], &asked.body["questions"]["holds"]["instructions"]),
        (&json!("quick"), &json!(CLAIM))
    );
    assert!(asked.body["state"].as_str().is_some_and(|state| state.contains("Basil tender")));
    let final_error = Says::Http(500, "x-should-retry: false\r\n", json!({}));
    for other in [chance("holds", 0.89), chance("holds", 0.0), chance("holds", 7.0), final_error] {
        let usage = rig.run(CLAIM, [other, verdict("true", &["Basil"])]).await.assert_passed().usage();
        assert_eq!((usage.calls, usage.verify_steps, usage.verify_fast_passed), (1, 1, 0));
    }
}

#[tokio::test]
async fn it_takes_no_action_no_exact_check_and_no_absence_on_cut_text() {
    let rig = with_jev(NURSERY);
    rig.run("Confirm the order", [click("button \"Place order\""), done(&[])]).await.assert_passed();
    assert_eq!(paths(&rig), ["/v1/chat/completions"; 2]);
    assert_fails(&rig.run("Verify \"Cedar\" is visible", [chance("holds", 1.0)]).await, FailureKind::Check, "Cedar");
    rig.show(&format!("<p>{}<p>Tray 9 has wilted", "All is well. ".repeat(5000)));
    assert_fails(
        &rig.run("Verify no tray has been left to wither", [verdict("false", &[])]).await,
        FailureKind::Check,
        "does not hold",
    );
    assert_eq!(paths(&rig), ["/v1/chat/completions"]);
}

#[tokio::test]
async fn the_popup_check_is_skipped_where_there_is_clearly_no_popup() {
    let rig = with_jev(COVERED);
    let flow = "Click \"Dig\"\nVerify \"Dug\" is visible";
    let result = rig.run(flow, [chance("blocking", 0.14)]).await;
    assert_fails(&result, FailureKind::Target, "it is covered");
    assert_eq!((result.usage().calls, result.usage().popup_checks_skipped), (0, 1));
    let result = rig.run(flow, [chance("blocking", 0.15), click("button \"Ablehnen\"")]).await;
    assert_eq!((result.assert_passed().usage().popup_checks, result.steps[0].popups.len()), (1, 1));
    rig.replay(flow).await.assert_passed();
    rig.show(COVERED.split("<div").next().unwrap_or_default());
    rig.replay(flow).await.assert_passed();
}

#[tokio::test]
async fn each_fast_path_has_a_switch_and_both_are_off_without_a_key() {
    for more_settings in [
        "jev: { enabled: true, base_url: 'URL', api_key: k-12345678, use: { interruption_gate: false, verify_fast_path: false } }",
        "jev: { enabled: true, base_url: 'URL' }",
        "jev: { base_url: 'URL', api_key: k-12345678 }",
    ] {
        let rig = Rig { more_settings, ..Rig::new(COVERED) };
        let replies = [click("button \"Ablehnen\""), verdict("true", &["Dug"])];
        rig.run("Click \"Dig\"\nVerify the ground has been worked", replies).await.assert_passed();
        assert_eq!(paths(&rig), ["/v1/chat/completions"; 2]);
    }
}
