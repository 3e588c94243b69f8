//! Steps as different testers word them. The snapshots show how each is read.

use flow_syntax::{Step, parse};

use crate::{fault, printed, step};

/// Each line by itself, so that none changes the sense of the next.
fn lines(text: &str) -> Vec<Step> {
    text.lines().map(step).collect()
}

fn readings(steps: &[Step]) -> String {
    let entry = |step: &Step| {
        assert_eq!(fault(step), None, "{}", step.text);
        let canonical = step.to_string();
        assert_eq!(printed(&canonical), [canonical.as_str()], "printed from: {}", step.text);
        format!("{}\n    = {canonical}\n", step.text)
    };
    steps.iter().map(entry).collect()
}

#[test]
fn commands_are_read_as_they_say() {
    insta::assert_snapshot!(readings(&lines(include_str!("wordings/commands.flow"))));
}

#[test]
fn checks_are_read_as_they_say() {
    insta::assert_snapshot!(readings(&lines(include_str!("wordings/checks.flow"))));
}

#[test]
fn paraphrases_keep_the_meaning() {
    insta::assert_snapshot!(readings(&lines(include_str!("wordings/paraphrased.flow"))));
}

#[test]
fn asides_means_and_shared_words_keep_the_meaning() {
    insta::assert_snapshot!(readings(&lines(include_str!("wordings/roundabout.flow"))));
}

#[test]
fn steps_on_requests_figures_and_time_are_read_as_they_say() {
    insta::assert_snapshot!(readings(&lines(include_str!("wordings/network.flow"))));
}

#[test]
fn steps_of_several_lines_are_read_as_they_say() {
    let flows = include_str!("wordings/lists.flow").split("\n\n");
    let steps: Vec<_> = flows.flat_map(|flow| parse(flow).unwrap().steps).collect();
    insta::assert_snapshot!(readings(&steps));
}

#[test]
fn aims_and_judgements_are_refused_with_a_wording_that_works() {
    let entry = |refused: &Step| {
        let why = fault(refused).unwrap_or_else(|| panic!("{} is read as: {refused}", refused.text));
        assert_eq!(fault(&step(&why.suggestion)), None, "{}", why.suggestion);
        format!("{}\n    ! {}\n    ? {}\n", refused.text, why.reason, why.suggestion)
    };
    insta::assert_snapshot!(lines(include_str!("wordings/refused.flow")).iter().map(entry).collect::<String>());
}

#[test]
fn a_refusal_points_at_the_words_that_failed() {
    for (text, words) in [
        ("Click \"Save\", then adopt a puppy, then press Enter", "adopt a puppy"),
        ("Type a strong password into the Password field", "a strong password"),
        ("Click the cheapest plan", "cheapest plan"),
        ("Verify the chart is pretty", "pretty"),
        ("Click \"Save and go on", "\"Save and go on"),
    ] {
        let span = fault(&step(text)).unwrap().span;
        assert_eq!(&text[span.start..span.end], words);
    }
}

#[test]
fn a_few_words_take_their_sense_from_earlier_steps() {
    assert_eq!(printed("Verify the output shows 7"), ["Verify the output contains \"7\""]);
    assert_eq!(printed("Run `bc`\nVerify the output shows 7")[1], "Verify \"7\" appears");
    assert_eq!(printed("\"Tea\" is listed.\n\"Milk\" is not.")[1], "Verify \"Milk\" is not listed");
    assert!(fault(&step("Milk is not")).is_some());
    assert_eq!(printed("Verify the result is 7"), ["Verify the result is \"7\""]);
    assert_eq!(printed("Run JS: `3 + 4`\nVerify the result is 7")[1], "Verify the script result is \"7\"");
}
