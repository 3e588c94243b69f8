//! Steps that a host defines.

use flow_engine::{Engine, FailureKind};

use crate::rig::*;

#[derive(Default)]
struct Orders(Vec<String>);

fn engine(rig: &Rig) -> Engine {
    let engine = rig.builder().variable("friend", "Odile \"Di\" Roux");
    let engine = engine.step("{string} orders a(n) {word}", |mut step| async move {
        step.variables.extend([("name".into(), step.argument(0)?), ("plant".into(), step.argument(1)?)]);
        step.run("Click \"Pick\" in the row for \"${plant}\"\nType ${name} into Customer, then click \"Place order\"")
            .await?;
        step.state::<Orders>().await.0.push(step.argument(1)?);
        Ok(())
    });
    // The grammar would take this one for a check of its own.
    let engine = engine.step("Verify there is/are {int} order(s)", |mut step| async move {
        let placed = step.state::<Orders>().await.0.clone();
        step.variables.insert("placed".into(), placed.join("+"));
        if placed.len() == step.argument::<usize>(0)? {
            Ok(())
        } else {
            Err(format!("there are {}", placed.len()).into())
        }
    });
    engine.step("I go round", |mut step| async move { Ok(step.run("I go round").await?) }).build()
}

#[tokio::test]
async fn a_defined_step_comes_before_the_grammar_keeps_state_for_its_flow_and_runs_steps() {
    let rig = Rig::new(NURSERY);
    let engine = engine(&rig);
    let flow = "Given 'Mira' orders a Basil\nAnd \"${friend}\" orders a Juniper\nVerify \"${friend} gets a Juniper\" is visible\nVerify there are 2 orders";
    assert_eq!(engine.run_text(flow).await.assert_passed().variables["placed"], "Basil+Juniper");
    assert_fails(&engine.run_text("Verify there are 2 orders").await, FailureKind::Check, "there are 0");
    assert!(rig.asked().is_empty());
    assert!(engine.validate([rig.write(flow)])[0].steps.iter().all(|step| !step.needs_model));
}

#[tokio::test]
async fn a_failure_within_a_defined_step_is_its_failure() {
    let rig = Rig::new(NURSERY);
    rig.script([act("unable", "")]);
    assert_fails(
        &engine(&rig).run_text("'Mira' orders an Elm").await,
        FailureKind::Target,
        "in the step: Click \"Pick\"",
    );
    assert_fails(&engine(&rig).run_text("I go round").await, FailureKind::Flow, "nested");
}

#[tokio::test]
async fn a_stub_that_a_defined_step_sets_up_must_be_used_too() {
    let rig = Rig::new(NURSERY);
    let engine = rig.builder().step("the till is down", |mut step| async move { Ok(step.run("Block /till").await?) });
    assert_fails(&engine.build().run_text("Given the till is down").await, FailureKind::Check, "never used");
}
