//! The lock, and the modes that use it.

use flow_engine::event::Rung;
use flow_engine::{FailureKind, Options};

use crate::rig::*;

#[tokio::test]
async fn a_second_run_asks_nothing_and_leaves_the_lock_untouched() {
    let rig = Rig::new(NURSERY);
    let first = rig.run(ORDER, ordering()).await;
    first.assert_passed();
    assert_eq!(rig.lock(), include_str!("order.flow.lock"));
    let written = || std::fs::metadata(rig.lock_path()).and_then(|file| file.modified()).expect("there is a lock");
    let before = written();
    let second = rig.run(&format!("\u{feff}# A note\r\n{}", ORDER.replace('\n', "\r\n")), []).await;
    assert_eq!((second.assert_passed().steps[0].rung, rig.asked().len(), written()), (Rung::Lock, 0, before));
    assert_eq!(second.steps[0].log, first.steps[0].log);
}

#[tokio::test]
async fn a_flow_that_fails_writes_no_lock() {
    let rig = Rig::new(NURSERY);
    assert_fails(
        &rig.run(&format!("{ORDER}\nVerify \"Paid\" is visible"), ordering()).await,
        FailureKind::Check,
        "Paid",
    );
    assert_eq!(rig.lock(), "");
    assert_fails(&rig.replay(ORDER).await, FailureKind::NeedsModel, "replay mode asks none");
}

#[tokio::test]
async fn an_edited_step_loses_only_its_own_entry_and_a_repeated_one_has_two() {
    let rig = Rig::new(NURSERY);
    let replies = ["Keep draft", "Start over", "Place order"]
        .into_iter()
        .flat_map(|name| [click(&format!("button \"{name}\"")), done(&[])]);
    rig.run("Move things along\nMove things along\nWrap it up", replies).await.assert_passed();
    let edited = "Refresh the page\nMove things along\nVerify \"Draft kept\" is visible\nMove things along\nVerify \"Cleared\" is visible\nCall it a day";
    rig.run(edited, [click("button \"Pick\""), done(&[])]).await.assert_passed();
    assert!(
        rig.asked().len() == 2 && rig.lock().contains("Call it a day") && !rig.lock().contains("Wrap it up"),
        "{}",
        rig.lock()
    );
    rig.run("Click \"Keep draft\"", []).await.assert_passed();
    assert!(!rig.lock_path().exists());
}

#[tokio::test]
async fn a_locked_run_fails_where_the_lock_would_change() {
    let rig = Rig::new(NURSERY);
    let locked = || rig.builder().options(Options { locked: Some(true), ..Options::default() });
    assert_fails(&rig.run_on(locked(), ORDER, ordering()).await, FailureKind::Flow, "+ Click \"Place order\"");
    assert_eq!(rig.lock(), "");
    rig.run(ORDER, ordering()).await.assert_passed();
    rig.run_on(locked(), ORDER, []).await.assert_passed();
    assert_fails(&rig.run_on(locked(), "Click \"Keep draft\"", []).await, FailureKind::Flow, "no step is left");
    assert_eq!(rig.lock(), include_str!("order.flow.lock"));
}

#[tokio::test]
async fn variables_stay_references() {
    let rig = Rig::new(NURSERY);
    let flow = "Order a ${plant} for ${name}\nVerify \"${name} gets a ${plant}\" is visible";
    let with = |plant, name| rig.builder().variable("plant", plant).variable("name", name);
    rig.run_on(with("Juniper", "Mira"), flow, ordering()).await.assert_passed();
    assert!(rig.asked()[0].message().contains("Order a Juniper for Mira"));
    rig.run_on(with("Basil", "\"Tom\", then click ${x}"), flow, []).await.assert_passed();
    // The steps for "hardy" would be wrong for "tender".
    rig.run_on(rig.builder().variable("kind", "toughest"), "Order the ${kind} plant for Mira", ordering())
        .await
        .assert_passed();
    assert_eq!(rig.lock(), "");
}

#[tokio::test]
async fn a_lock_that_cannot_be_read_is_an_error_and_is_kept() {
    let rig = Rig::new(NURSERY);
    for (text, words) in [("version: 2\nentries: []", "version 2"), ("<<<<<<< ours\nversion: [", "can't read")] {
        std::fs::write(rig.lock_path(), text).expect("the lock is written");
        assert_fails(&rig.run(ORDER, ordering()).await, FailureKind::Flow, words);
        assert_eq!(rig.lock(), text);
    }
}

#[tokio::test]
async fn a_sub_flow_has_its_own_lock_which_serves_every_use() {
    let rig = Rig::new(NURSERY);
    let shared = |name: &str| rig.folder.path().join(name);
    let sub_flow = "@reusable\n@params who\n@teardown Tidy up\nSort out the paperwork for ${who}";
    std::fs::write(shared("buyer.flow"), sub_flow).expect("the sub-flow is written");
    let replies =
        [on("fill", "field \"Customer\"", "Mira"), click("button \"Keep draft\""), click("button \"Start over\"")];
    let replies = replies.into_iter().flat_map(|reply| [reply, done(&[])]);
    rig.run("@use buyer with who=Mira\nMove things along", replies).await.assert_passed();

    let own = std::fs::read_to_string(shared("buyer.flow.lock")).expect("the sub-flow has a lock");
    assert!(own.contains("${who}") && own.contains("Start over") && !own.contains("Keep draft"), "{own}");
    assert_eq!(rig.lock().matches("- step:").count(), 1, "{}", rig.lock());

    rig.script([]);
    let locked = rig.builder().options(Options { locked: Some(true), ..Options::default() }).build();
    let other = "@use buyer with who=Ann\n@use buyer with who=Li\nVerify the Customer field contains \"Li\"";
    std::fs::write(shared("other.flow"), other).expect("the flow is written");
    locked.run_flow(shared("other.flow")).await.assert_passed();
    assert!(rig.asked().is_empty());
}
