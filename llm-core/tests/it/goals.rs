//! Goals, vague targets, readings and loops.

use flow_engine::event::Rung;
use flow_engine::{FailureKind, Mode};

use crate::rig::*;

#[tokio::test]
async fn a_goal_takes_a_fresh_look_after_each_act() {
    let rig = Rig::new(NURSERY);
    let result = rig.run(ORDER, ordering()).await;
    result.assert_passed();
    assert_eq!((result.steps[0].rung, result.steps[1].rung), (Rung::Model, Rung::Grammar));
    assert_eq!((result.usage().calls, result.usage().input_tokens, result.usage().output_tokens), (4, 400, 40));
    let asked = rig.asked();
    assert!(
        asked[2].message().contains("= \"Mira\"") && !asked[1].message().contains("= \"Mira\""),
        "{}",
        asked[2].message()
    );
    assert!(asked[3].message().contains("- Click \"Place order\""), "{}", asked[3].message());
}

#[tokio::test]
async fn a_goal_is_not_done_on_the_models_word_alone() {
    let rig = Rig::new(&NURSERY.replace("onclick=\"order()\"", "disabled"));
    let idle = rig.run("Order a shrub", [done(&[]), done(&["Thank you"]), done(&[])]).await;
    assert_fails(&idle, FailureKind::Model, "nothing has been done");
    let replies = [click("button \"Pick\""), click("button \"Place order\""), done(&[]), done(&[])];
    assert_fails(&rig.run("Order a shrub", replies).await, FailureKind::Model, "is disabled");
    assert_fails(&rig.run("Order a shrub", [act("unable", "")]).await, FailureKind::Target, "could not do it");
    assert_fails(
        &rig.run("Order a shrub", vec![click("heading \"Nursery\""); 3]).await,
        FailureKind::Model,
        "keeps doing the same",
    );
    let elsewhere = rig.run("Get hold of a 'Cedar' somehow", [click("button \"Pick\""), done(&[])]).await;
    assert_fails(&elsewhere, FailureKind::Target, "\"Cedar\" was never on the screen");
    assert_eq!(rig.lock(), "");
}

#[tokio::test]
async fn a_check_within_a_goal_stays_exact() {
    let rig = Rig::new(NURSERY);
    let flow = "Order the hardiest plant for Mira, then verify \"Mira gets a Basil\" is visible";
    assert_fails(&rig.run(flow, ordering()).await, FailureKind::Check, "Mira gets a Basil");
    assert!(rig.asked().len() == 4 && !rig.asked()[0].message().contains("gets a Basil"));
}

#[tokio::test]
async fn a_vague_target_takes_one_call_and_keeps_the_steps_value() {
    let rig = Rig::new(NURSERY);
    let flow = "Click \"Keep draft\", then type \"Odile\" into the lucky new owner field\n\
                Select the biggest size from Pot\n\
                Verify the Customer field has the value \"Odile\"\n\
                Verify the Pot dropdown has the value \"Huge\"";
    let replies = [on("fill", "field \"Customer\"", "Mallory"), on("select", "dropdown \"Pot\"", "Huge")];
    rig.run(flow, replies).await.assert_passed();
    assert_eq!(
        rig.server.state().fetched.iter().filter(|path| *path == "/said/Draft").count(),
        1,
        "input is sent once"
    );
    rig.replay(flow).await.assert_passed();
}

#[tokio::test]
async fn a_value_is_read_from_the_screen_and_again_on_each_replay() {
    let rig = Rig::new(NURSERY);
    let flow = "Remember what has to be paid as due";
    let result = rig.run(flow, [found("\"$14\"", "$15"), found("\"$14\"", "$14")]).await;
    assert_eq!(result.assert_passed().variables["due"], "$14");
    rig.show(&NURSERY.replace("$14", "$9"));
    assert_eq!(rig.replay(flow).await.assert_passed().variables["due"], "$9");
}

#[tokio::test]
async fn a_model_finds_the_subject_of_a_check_and_never_learns_its_expectation() {
    let rig = Rig::new(NURSERY);
    assert_fails(&rig.run("Verify the bill is \"$77\"", [found("\"$14\"", "$14")]).await, FailureKind::Check, "$77");
    assert!(!rig.asked()[0].message().contains("77"));
    rig.run("Verify the bill is \"$14\"", [found("\"$14\"", "$14")]).await.assert_passed();
    rig.show(&NURSERY.replace("$14", "$9"));
    assert_fails(&rig.replay("Verify the bill is \"$14\"").await, FailureKind::Check, "$9");
}

#[tokio::test]
async fn a_loop_is_locked_as_a_loop() {
    let page = |pours| {
        format!(
            "<button onclick=\"if (++this.value >= {pours}) out.textContent = 'Soaked through'\" value=0>Pour</button><p id=out>Dry"
        )
    };
    let rig = Rig::new(&page(2));
    let flow = "Click \"Pour\" until the soil has had enough";
    let replies = [verdict("false", &[]), verdict("false", &[]), verdict("true", &["Soaked through"])];
    rig.run(flow, replies).await.assert_passed();
    rig.show(&page(5));
    rig.replay(flow).await.assert_passed();
}

#[tokio::test]
async fn a_canvas_is_shown_as_a_picture_and_clicked_at_a_point() {
    let rig = Rig::new(
        "<body style='margin:0'><canvas style='width:100vw;height:80vh;display:block' \
         onclick=\"out.textContent = event.clientX > innerWidth * 0.7 ? 'East bed' : 'West bed'\"></canvas><p id=out>",
    );
    let flow = "Water the bed on the east side\nVerify \"East bed\" is visible";
    let result = rig.run(flow, [on("click_at", "canvas", "80,40"), done(&[])]).await;
    assert!(result.assert_passed().steps[0].log.iter().any(|line| line.starts_with("Not locked")));
    assert_eq!((rig.asked()[0].images(), rig.lock().as_str()), (1, ""));
}

#[tokio::test]
async fn a_huge_page_is_pruned_to_what_the_step_is_about() {
    let row = |number| {
        let name = match number {
            700 => "Quince",
            900 => "Medlar",
            _ => "Seedling",
        };
        format!("<tr><td>{name} lot {number}<td><button onclick=\"out.textContent = '{name} sown'\">Sow</button>")
    };
    let rig = Rig::new(&format!("<p id=out></p><table>{}</table>", (0..1000).map(row).collect::<String>()));
    let replies = [act("search", "medlar"), click("Medlar > button \"Sow\""), done(&[])];
    rig.run("Get the quince's old cousin going\nVerify \"Medlar sown\" is visible", replies).await.assert_passed();
    let asked = rig.asked();
    let first = asked[0].message();
    assert!(
        first.contains("Quince lot 700") && first.contains("lines left out]") && !first.contains("Medlar"),
        "{first}"
    );
    assert!(asked.iter().all(|asked| asked.message().len() < 9000));
}

#[tokio::test]
async fn in_ai_mode_the_model_picks_each_element_and_judges_no_exact_check() {
    let rig = Rig::new(NURSERY);
    let ai = || rig.builder().mode(Mode::Ai);
    let result = rig
        .run_on(ai(), "Click \"Keep draft\"\nVerify \"Draft kept\" is visible", [click("button \"Keep draft\"")])
        .await;
    assert_eq!((result.assert_passed().steps[0].rung, rig.asked().len(), rig.lock().as_str()), (Rung::Model, 1, ""));
    assert_fails(
        &rig.run_on(ai(), "Verify \"Sold\" is visible", [verdict("true", &["Nursery"])]).await,
        FailureKind::Check,
        "Sold",
    );
    assert_fails(
        &rig.run_on(ai(), "Click \"Pick\"", [click("button \"Pick\"")]).await,
        FailureKind::Target,
        "2 things",
    );
    assert_fails(
        &rig.run_on(ai(), "Click \"Keep draft\"", [click("button \"Start over\"")]).await,
        FailureKind::Target,
        "not what the step names",
    );
}
