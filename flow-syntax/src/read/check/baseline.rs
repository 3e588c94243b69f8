//! Comparisons with a stored baseline.

use super::{Subject, one};
use crate::read::source::pattern_text;
use crate::read::target::target;
use crate::read::value;
use crate::words::{Words, pattern};
use crate::{Check, Claim, Mask};

pub(super) fn read(s: Subject<'_>, predicate: Words<'_>) -> Option<Vec<Check>> {
    let wording = pattern!(
        "(matches|match|l=((looks|look) like)) [the|its] \
         ((baseline|snapshot|p=(screenshot|image)) [<named>] n=_|n=_ (baseline|snapshot|p=(screenshot|image))) \
         [[,] {a}] [[,|and] (ignoring|masking|except [for]) {i} [[,] z=((within|with|allowing) *)]]"
    );
    predicate.read(wording, |m| {
        let masks = m.maybe('i', |masks| value::items(masks)?.into_iter().map(mask).collect())?.unwrap_or_default();
        let tolerance = match (m.maybe('a', tolerance)?, m.maybe('z', tolerance)?) {
            (Some(_), Some(_)) => return None,
            (early, late) => early.or(late),
        };
        let of = if s.words.is(pattern!("<screen>")) { None } else { Some(target(s.words)?) };
        let name = m.get('n').filter(|name| !name.is(pattern!("the|its")))?.literal();
        one(Claim::Baseline { name, of, masks, picture: m.has('l') || m.has('p'), tolerance })
    })
}

fn mask(words: Words<'_>) -> Option<Mask> {
    let regex = words.after(pattern!("[the] (pattern|regex|text matching)")).unwrap_or(words);
    let holds_tolerance = words.iter().any(|token| token.key.ends_with('%') || token.key == "percent");
    pattern_text(regex).map(Mask::Pattern).or_else(|| target(words).filter(|_| !holds_tolerance).map(Mask::Element))
}

fn tolerance(words: Words<'_>) -> Option<f64> {
    let wording = pattern!(
        "(within|allowing [a|up to]|with [a] [(tolerance|threshold) [of]]) n=(_ [_]) [difference|tolerance|threshold]"
    );
    words.read(wording, |m| match value::measure(m.get('n')?)? {
        (share @ ..=100.0, "%" | "percent") => Some(share),
        _ => None,
    })
}
