//! The regexes that flows hold. One that backtracks without end fails its step, and doesn't hold up the run.

mod dialect;

use std::ops::Range;

use fancy_regex::{Regex, RegexBuilder};

use crate::fault::{FailureKind, Fault};

/// Only a pattern that looks around or refers back has to backtrack. Any other takes linear time.
const MOST_BACKTRACKS: usize = 10_000_000;

/// A JavaScript regex.
pub(crate) struct Pattern(Regex);

impl Pattern {
    pub fn new(source: &str) -> Result<Self, Fault> {
        flow_syntax::limits::regex(source).map_err(|cause| Fault::new(FailureKind::Flow, cause))?;
        let regex = RegexBuilder::new(&dialect::from_javascript(source)).backtrack_limit(MOST_BACKTRACKS).build();
        regex.map(Self).map_err(|cause| Fault::new(FailureKind::Flow, format!("the pattern can't be used: {cause}")))
    }

    pub fn is_in(&self, text: &str) -> Result<bool, Fault> {
        self.0.is_match(text).map_err(endless)
    }

    /// The first group of the first match, or else all of that match.
    pub fn extract<'t>(&self, text: &'t str) -> Result<Option<&'t str>, Fault> {
        let found = self.0.captures(text).map_err(endless)?;
        Ok(found.and_then(|groups| groups.get(1).or(groups.get(0))).map(|group| group.as_str()))
    }

    /// Where each match is, but for empty ones.
    pub fn ranges(&self, text: &str) -> Result<Vec<Range<usize>>, Fault> {
        let ranges = self.0.find_iter(text).map(|found| found.map(|found| found.range()).map_err(endless));
        ranges.filter(|range| !range.as_ref().is_ok_and(Range::is_empty)).collect()
    }
}

fn endless(_: fancy_regex::Error) -> Fault {
    Fault::new(FailureKind::Flow, "the pattern backtracks too much on this text")
        .help("a repeat inside a repeat, as in (a+)+, can match in too many ways; write it with one")
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    const PIECES: &str = r"a b é 1 - _ & ~ # . ^ $ | + * ? +? {2} {1,} {,2} { } ] (a) (?<n>b) (?:a|b1) (?=a) (?!b) (?<=a) (?<!b+)
        (?i:A) (?s:.) (?m:^) \1 \2 \k<n> \k \d \D \w \W \s \S \b \B \n \t \v \0 \12 \8 \x61 \xZ \u0061 \u00e9 \cJ \c \a \e \h \z \A
        \p \< \/ \. \- \[ [ab] [^a] [a-c] [\w-] [\d-a] [a-\d] [^\W] [\b] [[] [a&&b] [+--] [\c1] [\1] [] [^] [\]^]";

    proptest! {
        #![proptest_config(ProptestConfig { cases: 500, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn a_pattern_matches_as_in_javascript(
            pieces in prop::collection::vec(prop::sample::select(PIECES.split_whitespace().collect::<Vec<_>>()), 1..4),
            texts in prop::collection::vec(r"[abAé1٣_ehzp&,<{}\[\] \u{a0}\r\n\x08-]{0,6}", 40),
        ) {
            let source = pieces.concat();
            let repeats_a_lookahead = pieces.windows(2).any(|two| matches!(two[0], "(?=a)" | "(?!b)") && two[1].starts_with(['*', '+', '?', '{']));
            if let Ok(javascript) = regress::Regex::new(&source) {
                let pattern = match Pattern::new(&source) {
                    Err(_) if repeats_a_lookahead => return Ok(()),
                    pattern => pattern.unwrap(),
                };
                for text in texts {
                    let expected = javascript.find(&text).map(|found| &text[found.group(1).unwrap_or(found.range())]);
                    prop_assert_eq!(pattern.extract(&text).unwrap(), expected, "{} in {:?}", source, text);
                }
            }
        }
    }

    #[test]
    fn nested_repeats_take_no_time() {
        assert_eq!(Pattern::new("(a+)+b").unwrap().is_in(&"a".repeat(10_000)), Ok(false));
    }
}
