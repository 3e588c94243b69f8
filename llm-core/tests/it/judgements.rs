//! Claims that only a model can judge.

use flow_engine::FailureKind;
use flow_engine::event::Status;
use serde_json::json;

use crate::rig::*;
use crate::server::Says;

const KEEP: &str = "Click \"Keep draft\"\nVerify the work has been put aside safely";

#[tokio::test]
async fn evidence_is_locked_as_an_exact_check_that_no_model_overrules() {
    let rig = Rig::new(NURSERY);
    rig.run(KEEP, [verdict("true", &["Draft kept"])]).await.assert_passed();
    assert!(rig.lock().contains("Verify \"Draft kept\" is visible"), "{}", rig.lock());
    rig.replay(KEEP).await.assert_passed();
    rig.show(&NURSERY.replace("Draft kept", "Out of space"));
    assert_fails(&rig.run(KEEP, [verdict("true", &["Out of space"])]).await, FailureKind::Check, "Draft kept");
    assert!(rig.asked().is_empty());
}

#[tokio::test]
async fn a_malformed_refused_unsure_or_unfounded_reply_never_passes() {
    let rig = Rig::new(NURSERY);
    let refusal = json!({ "choices": [{ "finish_reason": "stop", "message": { "content": null, "refusal": "No" } }] });
    for (reply, kind, words) in [
        (Says::Text("Yes, that is true.".into()), FailureKind::Model, "not one JSON object"),
        (Says::Text("{}".into()), FailureKind::Model, "verdict"),
        (Says::Http(200, "", refusal), FailureKind::Model, "refused"),
        (verdict("unsure", &["Draft kept"]), FailureKind::Model, "could not tell"),
        (verdict("true", &["Stored for ever"]), FailureKind::Model, "is not on the screen"),
        (verdict("true", &[]), FailureKind::Model, "no text of the screen"),
        (verdict("false", &[]), FailureKind::Check, "does not hold"),
    ] {
        assert_fails(&rig.run(KEEP, vec![reply; 3]).await, kind, words);
    }
    assert_eq!(rig.lock(), "");
}

#[tokio::test]
async fn text_that_a_claim_quotes_must_be_there_whatever_the_model_says() {
    let rig = Rig::new(NURSERY);
    let result = rig.run("Verify \"Cedar\" is offered as a tough choice", [verdict("true", &["hardy"])]).await;
    assert_fails(&result, FailureKind::Check, "\"Cedar\" is not on the screen");
    for exact in ["Verify \"Cedar\" is visible", "Verify the Checkout button is visible"] {
        assert_fails(&rig.run(exact, [verdict("true", &["Place order"])]).await, FailureKind::Check, "expected");
        assert!(rig.asked().is_empty());
    }
}

#[tokio::test]
async fn evidence_that_would_outlive_its_claim_is_not_locked() {
    let rig = Rig::new(NURSERY);
    for (flow, evidence) in [
        ("Verify the plants are sorted alphabetically", &["Basil", "Juniper"][..]),
        ("Verify no plant has been sold out", &["Basil"]),
        ("Verify \"Basil\" is said to be delicate", &["Basil"]),
        ("Click \"Keep draft\"\nVerify the shop has taken note", &["Nursery"]),
    ] {
        rig.run(flow, [verdict("true", evidence)]).await.assert_passed();
        assert_eq!(rig.lock(), "", "{flow}");
        assert_fails(&rig.replay(flow).await, FailureKind::NeedsModel, "replay mode asks none");
    }
}

#[tokio::test]
async fn looks_are_judged_from_pictures_on_each_run() {
    let rig = Rig::new(NURSERY);
    rig.run("Verify the layout looks tidy", [verdict("need_image", &[]), verdict("true", &[])]).await.assert_passed();
    assert_eq!(rig.asked().iter().map(|asked| asked.images()).collect::<Vec<_>>(), [0, 1]);
    std::fs::write(rig.folder.path().join("design.png"), b"a picture").expect("the file is written");
    rig.run("Verify the page resembles ${file:design.png}", [verdict("true", &[])]).await.assert_passed();
    assert_eq!((rig.asked()[0].images(), rig.lock().as_str()), (2, ""));
}

#[tokio::test]
async fn a_condition_is_skipped_only_when_it_is_found_false() {
    let rig = Rig::new(NURSERY);
    let flow = "If the shop deals in living things, click \"Keep draft\"";
    assert_eq!(rig.run(flow, [verdict("false", &[])]).await.assert_passed().steps[0].status, Status::Skipped);
    assert_fails(&rig.run(flow, [verdict("unsure", &[])]).await, FailureKind::Model, "could not tell");
    assert!(!rig.has_fetched("/said/Draft"));
    rig.run(flow, [verdict("true", &["Nursery"])]).await.assert_passed();
    assert_eq!(rig.replay(flow).await.assert_passed().steps[0].status, Status::Passed);
    // Evidence that is gone proves nothing, so the model is asked again.
    rig.show(&NURSERY.replace("Nursery", "Garden centre"));
    assert_fails(&rig.replay(flow).await, FailureKind::NeedsModel, "replay mode");
}

#[tokio::test]
async fn a_wait_is_judged_again_when_the_screen_changes() {
    let rig =
        Rig::new("<p id=out>Germinating</p><script>setTimeout(() => out.textContent = 'Sprouted', 4000)</script>");
    rig.run("Wait until the seed has come to life", [verdict("false", &[]), verdict("true", &["Sprouted"])])
        .await
        .assert_passed();
    assert!(rig.lock().contains("Wait"), "{}", rig.lock());
}

#[tokio::test]
async fn an_absence_never_passes_on_part_of_a_screen() {
    let rig = Rig::new(&(0..5000).map(|number| format!("<p>Tray {number} is thriving")).collect::<String>());
    let result = rig.run("Verify no tray has been left to wither", [verdict("true", &["thriving"])]).await;
    assert_fails(&result, FailureKind::Model, "too large");
}

#[tokio::test]
async fn a_statement_is_judged_and_never_brought_about() {
    let rig = Rig::new(NURSERY);
    assert_fails(
        &rig.run("draft 'Basil' is finished", vec![click("button \"Keep draft\""); 3]).await,
        FailureKind::Model,
        "verdict",
    );
    assert_fails(
        &rig.run("Draft put aside", [act("claim", ""), verdict("false", &[])]).await,
        FailureKind::Check,
        "does not hold",
    );
    assert!(!rig.has_fetched("/said/Draft"));
    rig.run("The season has ended: put this one aside", [click("button \"Keep draft\""), done(&[])])
        .await
        .assert_passed();
}
