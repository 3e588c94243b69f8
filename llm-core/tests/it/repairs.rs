//! What may and may not take the place of something that is gone.

use flow_engine::FailureKind;

use crate::rig::*;

const BUTTON: &str = "<button onclick=\"order()\">Place order</button>";
const GOAL: &str = "Order the hardiest plant for Mira";

async fn locked_order() -> Rig {
    let rig = Rig::new(NURSERY);
    rig.run(GOAL, ordering()).await.assert_passed();
    rig.server.state().fetched.clear();
    rig
}

#[tokio::test]
async fn a_renamed_button_is_repaired_from_where_the_lock_stopped() {
    let rig = locked_order().await;
    rig.show(&NURSERY.replace("Place order", "Buy"));
    assert_fails(&rig.replay(ORDER).await, FailureKind::Target, "the lock has");
    let result = rig.run(ORDER, [click("button \"Buy\""), done(&[])]).await;
    let repair = result.assert_passed().steps[0].repair.clone().expect("the repair is reported");
    assert!(repair.reason.contains("Place order"));
    assert_eq!(repair.diff[2..], ["- Click \"Place order\"", "+ Click \"Buy\""]);
    assert!(rig.asked()[0].message().contains("= \"Mira\""));
    rig.replay(ORDER).await.assert_passed();
}

#[tokio::test]
async fn a_removed_button_fails_and_nothing_is_clicked_in_its_stead() {
    let rig = locked_order().await;
    let lock = rig.lock();
    for (in_its_place, reply) in [
        ("", click("button \"Keep draft\"")),
        ("", click("button \"Pick\"")),
        ("", done(&["Nursery"])),
        ("", act("press", "Enter")),
        ("<button onclick=\"say('Wrong')\">Cancel order</button>", click("button \"Cancel order\"")),
        ("<button onclick=\"say('Wrong')\">Place order later</button>", click("button \"Place order later\"")),
    ] {
        rig.show(&NURSERY.replace(BUTTON, in_its_place));
        assert_fails(&rig.run(GOAL, [reply, done(&[])]).await, FailureKind::Target, "could not find \"Place order\"");
    }
    assert!(!rig.has_fetched("/said/Draft") && !rig.has_fetched("/said/Wrong"));
    assert_eq!(rig.lock(), lock);
}

#[tokio::test]
async fn the_same_button_of_another_row_is_no_repair() {
    let rig = locked_order().await;
    rig.show(&NURSERY.replace("Juniper", "Nettle"));
    let replies = || [click("\"Nettle\" > button \"Pick\""), done(&[])];
    assert_fails(&rig.run(GOAL, replies()).await, FailureKind::Target, "not the same control");
    assert_fails(
        &rig.run("Click \"Pick\" in the row for \"Juniper\"", replies()).await,
        FailureKind::Target,
        "not what the step names",
    );
    assert_fails(
        &rig.run("Click the third \"Pick\" button", replies()).await,
        FailureKind::Target,
        "not what the step names",
    );
}

#[tokio::test]
async fn a_button_that_has_moved_into_a_menu_is_found_again() {
    let rig = locked_order().await;
    let menu = format!(
        "<button aria-expanded=false onclick='this.nextSibling.hidden = false'>More</button><span hidden>{BUTTON}</span>"
    );
    rig.show(&NURSERY.replace(BUTTON, &menu));
    rig.run(ORDER, [click("button \"More\""), click("button \"Place order\""), done(&[])]).await.assert_passed();
    rig.replay(ORDER).await.assert_passed();
}

#[tokio::test]
async fn a_named_target_is_repaired_only_by_another_spelling() {
    let rig = Rig::new(
        "<button onclick=\"fetch('/in')\">Log in</button> <button onclick=\"fetch('/submit')\">Submit</button>",
    );
    for flow in ["Click \"Reset\"", "Click the Reset button", "click reset", "Click \"Submit all\""] {
        assert_fails(
            &rig.run(flow, [click("button \"Submit\"")]).await,
            FailureKind::Target,
            "not what the step names",
        );
    }
    assert!(!rig.has_fetched("/submit"));
    let result = rig.run("Click \"Sign in\"", [click("button \"Log in\"")]).await;
    let repair = result.assert_passed().steps[0].repair.clone().expect("the repair is reported");
    assert_eq!(repair.diff, ["- Click \"Sign in\"", "+ Click \"Log in\""]);
    // Once the step works as it is written again, its entry goes.
    rig.show("<button>Sign in</button>");
    rig.run("Click \"Sign in\"", []).await.assert_passed();
    assert_eq!(rig.lock(), "");
}

#[tokio::test]
async fn ties_and_optional_steps_ask_nothing() {
    let rig = Rig::new(NURSERY);
    assert_fails(
        &rig.run("[Optional] Click \"Later\"\nClick \"Pick\"", [click("button \"Pick\"")]).await,
        FailureKind::Target,
        "2 things",
    );
    assert!(rig.asked().is_empty());
}

#[tokio::test]
async fn a_neighbour_with_no_role_or_no_name_is_no_heir() {
    for (tag, neighbour, label) in [("div", "Wipe", "clickable \"Wipe\""), ("button", "", "button")] {
        let control =
            |name| format!("<{tag} style='cursor:pointer;padding:9px' onclick=\"fetch('/{name}x')\">{name}</{tag}>");
        let rig = Rig::new(&format!("<h1>Beds</h1>{}{}", control(neighbour), control("Water")));
        rig.run("Look after the bed", [click("\"Water\""), done(&[])]).await.assert_passed();
        rig.show(&format!("<h1>Beds</h1>{}", control(neighbour)));
        let result = rig.run("Look after the bed", [click(label), done(&[])]).await;
        assert_fails(&result, FailureKind::Target, "not the same control");
        assert!(!rig.has_fetched(&format!("/{neighbour}x")));
    }
}
