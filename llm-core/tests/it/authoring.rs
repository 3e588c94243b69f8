//! Flows written from a goal, and mended.

use std::fs::read_to_string;

use crate::rig::*;

const GOAL: &str = "Order the hardiest plant for Mira";

#[tokio::test]
async fn a_generated_flow_holds_what_worked_ends_in_a_check_and_has_been_replayed() {
    let rig = Rig::new(&format!("{NURSERY}<button disabled>Rush</button>"));
    rig.script([vec![click("button \"Rush\"")], ordering()].concat());
    let flow = rig.builder().build().generate(GOAL).await.expect("a flow is written");
    let steps = [
        "Click \"Pick\" in the row for \"Juniper\"",
        "Fill \"Customer\" with \"Mira\"",
        "Click \"Place order\"",
        "Verify \"Mira gets a Juniper\" is visible",
    ];
    assert_eq!(flow.lines[1..], steps);
    let visits = rig.server.state().fetched.iter().filter(|path| *path == "/").count();
    assert_eq!((rig.asked().len(), visits), (5, 2));
    let saved = [(); 2].map(|()| flow.save_in(rig.folder.path()).expect("it is saved"));
    assert!(
        saved[0].ends_with("order-the-hardiest-plant-for-mira.flow")
            && saved[1].ends_with("order-the-hardiest-plant-for-mira-2.flow")
    );
}

#[tokio::test]
async fn no_flow_is_written_without_a_check_that_could_fail_or_a_replay_that_passes() {
    let rig = Rig::new(NURSERY);
    let engine = rig.builder().build();
    rig.script([click("button \"Keep draft\""), done(&["Nursery"])]);
    assert!(engine.generate(GOAL).await.expect_err("the evidence was there all along").message.contains("no new text"));
    rig.script(ordering());
    let task = engine.task(GOAL).await;
    task.result.assert_passed();
    rig.show(&NURSERY.replace("gets a", "has a"));
    assert!(task.into_flow().await.expect_err("the replay fails").to_string().contains("run again"));
}

#[tokio::test]
async fn a_generated_flow_has_no_password_in_it() {
    let rig = Rig::new(
        "<label>Phrase <input type=password oninput=\"out.textContent = value == 'Larch-77x' ? 'Gate open' : ''\"></label><p id=out>",
    );
    rig.script([on("fill", "\"Phrase\"", "<secret1>"), done(&["Gate open"])]);
    let flow = rig.builder().build().generate("Enter with password Larch-77x").await.expect("a flow is written");
    assert_eq!(flow.lines[..2], ["# Enter with password ••••••", "Fill \"Phrase\" with \"{{env.FLOW_SECRET_1}}\""]);
}

#[tokio::test]
async fn a_fix_changes_a_check_only_where_that_very_change_is_confirmed() {
    let rig = Rig::new(NURSERY);
    let original = "# Drafts\r\nClick \"Store\", then verify \"Draft kept\" is visible\r\nClick \"Start over\"\r\nVerify \"Wiped\" is visible\r\n";
    let path = rig.write(original);
    rig.script([click("button \"Keep draft\""), done(&[]), found("\"Cleared\"", "Cleared")]);
    let fix = rig.builder().build().fix(&path).await.expect("the flow is read");
    fix.result.assert_passed();
    assert_eq!(
        fix.edits.iter().map(|edit| (edit.line, edit.changes_check)).collect::<Vec<_>>(),
        [(2, false), (4, true)]
    );
    assert_eq!(fix.edits[1].diff, ["- Verify \"Wiped\" is visible", "+ Verify \"Cleared\" is visible"]);
    let text = |path| read_to_string(path).expect("the file is there");
    assert_eq!(text(&path), original);

    let backup = fix.apply(|_| false).expect("it is applied").expect("there is a backup");
    assert_eq!((text(&backup), text(&path)), (original.to_owned(), original.replace("Store", "Keep draft")));
    assert!(fix.apply(|_| true).is_err(), "the file is no longer the one that was fixed");
    rig.write(original);
    assert_ne!(fix.apply(|_| true).expect("it is applied"), Some(backup.clone()));
    assert_eq!(text(&path), original.replace("Store", "Keep draft").replace("Wiped", "Cleared"));
}
