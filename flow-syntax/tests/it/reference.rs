//! The examples in `docs/steps.md` are as it says.

use flow_syntax::parse;

use crate::{fault, printed};

fn blocks(language: &str) -> Vec<String> {
    let page = include_str!("../../../docs/steps.md");
    let blocks = page.split("```").skip(1).step_by(2);
    blocks.filter_map(|block| block.strip_prefix(language)?.strip_prefix('\n')).map(String::from).collect()
}

#[test]
fn every_example_is_understood_and_prints_back() {
    let steps: Vec<_> = blocks("flow").iter().flat_map(|block| parse(block).unwrap().steps).collect();
    assert!(steps.len() > 100);
    for step in steps {
        assert_eq!(fault(&step), None, "{}", step.text);
        assert_eq!(printed(&step.to_string()), [step.to_string()], "{}", step.text);
    }
}

#[test]
fn every_example_for_a_model_is_refused() {
    let steps: Vec<_> = blocks("flow needs-model").iter().flat_map(|block| parse(block).unwrap().steps).collect();
    assert!(!steps.is_empty());
    for step in steps {
        assert!(fault(&step).is_some(), "{} is read as: {step}", step.text);
    }
}
