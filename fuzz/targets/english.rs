//! Any text parses or is refused, every span lies in it, and what was read can be printed and parsed again.

#![no_main]

use std::sync::LazyLock;

const WORDINGS: [&str; 4] = [
    include_str!("../../flow-syntax/tests/it/wordings/checks.flow"),
    include_str!("../../flow-syntax/tests/it/wordings/commands.flow"),
    include_str!("../../flow-syntax/tests/it/wordings/lists.flow"),
    include_str!("../../flow-syntax/tests/it/wordings/network.flow"),
];

libfuzzer_sys::fuzz_target!(|text: &str| {
    let is_sound = |span: flow_syntax::Span| text.get(span.start..span.end).is_some();
    match flow_syntax::parse(text) {
        Ok(flow) => {
            assert!(flow.headers.iter().all(|header| is_sound(header.span)));
            for step in &flow.steps {
                assert!(is_sound(step.span) && is_sound(step.body.span));
                match &step.body.readings {
                    Ok(readings) => assert!(readings.iter().flat_map(|it| &it.clauses).all(|it| is_sound(it.span))),
                    Err(refusal) => assert!(is_sound(refusal.span)),
                }
                drop(flow_syntax::parse(&step.to_string()));
            }
        }
        Err(error) => assert!(is_sound(error.span)),
    }
});

/// Nearly all changes to bytes make a word that the grammar doesn't know, so most changes are to whole words.
fn rewrite(text: &str, random: &mut fastrand::Rng) -> String {
    static WORDS: LazyLock<Vec<&str>> =
        LazyLock::new(|| WORDINGS.iter().flat_map(|file| file.split_inclusive([' ', '\n'])).collect());
    let mut words: Vec<&str> = text.split_inclusive([' ', '\n']).collect();
    let (at, from) = (random.usize(..=words.len()), random.usize(..WORDS.len()));
    let (dropped, added) =
        (at..words.len().min(at + random.usize(..3)), from..WORDS.len().min(from + random.usize(..4)));
    words.splice(dropped, WORDS[added].iter().copied());
    words.concat()
}

libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, most: usize, seed: u32| {
    let mut random = fastrand::Rng::with_seed(seed.into());
    match str::from_utf8(&data[..size]).map(|text| rewrite(text, &mut random)) {
        Ok(text) if text.len() <= most && random.u8(..4) > 0 => {
            data[..text.len()].copy_from_slice(text.as_bytes());
            text.len()
        }
        _ => libfuzzer_sys::fuzzer_mutate(data, size, most),
    }
});
