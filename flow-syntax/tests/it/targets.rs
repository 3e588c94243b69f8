//! The readings that the screen gets to choose from.

use flow_syntax::{Description, Target};

use crate::{clauses, step};

fn outline(target: &Target) -> String {
    let describe = |reading: &Description| {
        let mut parts: Vec<_> = reading.handle.iter().map(|handle| format!("<{handle}>")).collect();
        parts.extend(reading.ordinal.map(|ordinal| format!("#{ordinal}")));
        parts.extend(reading.looks.iter().map(|look| format!("~{look}")));
        parts.extend(reading.qualifier.iter().map(|words| format!("+{words}")));
        parts.extend(reading.name.iter().map(|name| format!("[{name}]")));
        parts.extend(reading.noun.map(|noun| format!("{noun:?}")));
        parts.extend(reading.relations.iter().map(|near| format!("{:?}({})", near.kind, outline(&near.anchor))));
        parts.join(" ")
    };
    target.readings.iter().map(describe).collect::<Vec<_>>().join(" | ")
}

#[test]
fn words_that_may_be_a_label_or_syntax_are_offered_both_ways() {
    let steps = [
        "Click the 2nd red \"Ship\" button next to \"Order 7\"",
        "Click the Sign up for news button",
        "Click the Log in link",
        "Click the Last name field",
        "Click the last invoice",
        "Click Black coffee",
        "Click Add to basket in the drawer",
        "Click the Place of birth field",
        "Click Invoice number",
        "Click the \"March\" invoice",
        "Click \"Edit\" in the Actions column in the row for Zoe",
        "Click the dialog title",
        "Click Zoe's row",
        "Click the bin on Zoe's row",
        "Click \"Edit\" in Zoe Park's card",
        "Click the Place of birth field's icon",
        "Type DELETE into the confirmation box",
        "Tick the row for Zoe",
        "Click the check mark next to Zoe",
        "Verify the check mark is visible",
        "Click the 15th in the calendar",
        "Click my avatar",
        "Verify the side panel is visible",
        "Verify the chart is titled \"Rainfall\"",
        "Click the button \"#send\"",
        "Click the \"#general\" link",
        "Click the element \"#send\"",
        "Click the menu",
        "Verify the Active tab is visible",
        "Verify Page 1 of 3 is shown",
        "Verify the menu is visible",
        "Verify the Weight of Flour is 2",
        "Verify the Email field shows the error \"Taken\"",
    ];
    let entry = |text: &&str| {
        let mut entry = format!("{text}\n");
        clauses(text)[0].targets_mut(&mut |target| entry += &format!("    {}\n", outline(target)));
        entry
    };
    insta::assert_snapshot!(steps.iter().map(entry).collect::<String>());
}

#[test]
fn a_second_verb_may_belong_to_the_label() {
    let labels = |text| step(text).body.readings.unwrap().iter().map(|reading| reading.as_label).collect::<Vec<_>>();
    assert_eq!(labels("Click Apply and go back"), [false, true]);
    assert_eq!(labels("Tick the first row and press Delete"), [false, true]);
    assert_eq!(labels("Click the Name field and press Delete"), [false]);
    assert_eq!(labels("The address contains /cart"), [false, true]);
    assert_eq!(labels("The address contains Oslo"), [false]);
    assert_eq!(labels("To do is visible"), [false, true]);
    assert_eq!(labels("Click Salt and Pepper"), [false]);
    assert_eq!(labels("Click \"Apply\" and go back"), [false]);
}

#[test]
fn every_text_is_reached_to_fill_in_its_references() {
    let mut seen = Vec::new();
    clauses("Type \"${a}\" into the \"${b}\" field in the row for ${c}")[0].texts_mut(&mut |text| {
        seen.push(text.plain().into_owned());
    });
    for reference in ["${a}", "${b}", "${c}"] {
        assert!(seen.iter().any(|text| text == reference), "{reference} is not among {seen:?}");
    }
}
