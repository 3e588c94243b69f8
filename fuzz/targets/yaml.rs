//! Any text parses as a terminal flow or is refused, every span lies in it, and respelling keeps its lines.

#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    let spans = match flow_syntax::parse_yaml(text) {
        Ok(flow) => flow.steps.iter().map(|step| step.span).collect(),
        Err(error) => vec![error.span],
    };
    if let Ok((_, read)) = flow_syntax::read_yaml::<serde::de::IgnoredAny>(text) {
        assert_eq!(read.matches('\n').count(), text.matches('\n').count());
    }
    assert!(spans.iter().all(|span| text.get(span.start..span.end).is_some()));
});
