//! Proposes edits to a flow that fails, and makes those that its author agrees to.

use std::io;
use std::ops::Range;
use std::path::{Path, PathBuf};

use flow_syntax::{Clause, Span};

use crate::clause::likeliest;
use crate::event::{Failure, FlowResult};
use crate::fault::flow_fault;
use crate::files::{read_written, write_whole};
use crate::lock::difference;
use crate::run::{Errand, is_yaml};
use crate::secret::Secrets;
use crate::step::Purpose;
use crate::{Engine, FlowSource};

/// What a model proposes for one flow file.
pub struct Fix {
    /// The edits, in the order of the file. There are none for a flow that passes as it is.
    pub edits: Vec<Edit>,
    /// A run of the flow with all the edits made.
    pub result: FlowResult,
    path: PathBuf,
    text: String,
}

/// Steps that worked, in place of words that did not.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Edit {
    /// The line that it begins in, counted from 1.
    pub line: usize,
    /// Why the words did not work.
    pub reason: String,
    /// The lines before and after, each marked with `- `, `+ ` or two spaces.
    pub diff: Vec<String>,
    /// It changes what the flow expects.
    pub changes_check: bool,
    range: Range<usize>,
    replacement: String,
}

impl Engine {
    /// Runs a flow, and has the model find what works wherever a step of that file fails. Nothing is written.
    pub async fn fix(&self, path: impl AsRef<Path>) -> Result<Fix, Box<Failure>> {
        let path = path.as_ref().to_owned();
        if is_yaml(&path) {
            return Err(Failure::of_file(&path, flow_fault("only flows in English can be fixed")).into());
        }
        let text = FlowSource::file(&path).read()?.text;
        let source = |text: &str| FlowSource::text(text).named(&path);

        let (mut result, mut findings) = self.run_authoring(source(&text), Purpose::Mend(path.clone())).await;
        // Each row of a flow's examples finds the same edits again.
        findings.replacements.sort_by_key(|(span, ..)| span.start);
        findings.replacements.dedup_by(|next, kept| next.0.start < kept.0.end);
        let edit = |(span, steps, reason): &(Span, Vec<String>, String)| {
            Edit::new(&text, *span, steps, reason, &findings.masked)
        };
        let edits: Vec<_> = findings.replacements.iter().map(edit).collect();
        if !edits.is_empty() {
            result = self.run_errand(source(&edited(&text, &edits)), Errand::default()).await;
        }
        Ok(Fix { edits, result, path, text })
    }
}

impl Edit {
    fn new(text: &str, span: Span, steps: &[String], reason: &str, secrets: &Secrets) -> Self {
        let start = text[..span.start].rfind('\n').map_or(0, |at| at + 1);
        let end = text[span.end..].find(['\r', '\n']).map_or(text.len(), |at| span.end + at);
        let (before, after) = (&text[start..span.start], &text[span.end..end]);
        let newline = if text.contains("\r\n") { "\r\n" } else { "\n" };
        let stands_alone = before.trim().is_empty() && after.trim().is_empty();
        let in_sentence =
            |step: &String| step.get(..1).unwrap_or_default().to_lowercase() + step.get(1..).unwrap_or_default();
        let replacement = match steps {
            _ if stands_alone => steps.join(&format!("{newline}{before}")),
            [first, rest @ ..] if before.trim().is_empty() => {
                [first.clone()].into_iter().chain(rest.iter().map(in_sentence)).collect::<Vec<_>>().join(", then ")
            }
            _ => steps.iter().map(in_sentence).collect::<Vec<_>>().join(", then "),
        };
        let lines = |text: &str| text.lines().map(|line| secrets.mask(line)).collect::<Vec<_>>();
        let mut edit = Self {
            line: 1 + text[..start].matches('\n').count(),
            reason: reason.to_owned(),
            diff: difference(&lines(&text[start..end]), &lines(&format!("{before}{replacement}{after}"))),
            changes_check: false,
            range: span.start..span.end,
            replacement,
        };
        edit.changes_check = expectations(text) != expectations(&edited(text, [&edit]));
        edit
    }
}

/// All that a flow checks. What the grammar can't read may be a check too.
fn expectations(text: &str) -> Option<Vec<String>> {
    let mut found = Vec::new();
    for step in flow_syntax::parse(text).ok()?.steps {
        let checks: Vec<_> = match likeliest(&step.body) {
            Some(reading) => reading
                .clauses
                .iter()
                .filter(|clause| !matches!(clause.value, Clause::Do(_)))
                .map(|clause| clause.value.to_string())
                .collect(),
            None => vec![step.body.text.clone()],
        };
        let condition = step.condition.as_ref().map(|condition| &condition.text);
        found.extend(checks.into_iter().map(|check| format!("{} {condition:?} {check}", step.optional)));
    }
    Some(found)
}

fn edited<'e>(text: &str, edits: impl IntoIterator<Item = &'e Edit, IntoIter: DoubleEndedIterator>) -> String {
    let mut text = text.to_owned();
    edits.into_iter().rev().for_each(|edit| text.replace_range(edit.range.clone(), &edit.replacement));
    text
}

impl Fix {
    /// Makes the edits, and gives the path of the backup, or `None` if there was no edit to make.
    /// An edit that changes a check is made only if `confirm` agrees to that very one.
    pub fn apply(&self, mut confirm: impl FnMut(&Edit) -> bool) -> io::Result<Option<PathBuf>> {
        let agreed: Vec<_> = self.edits.iter().filter(|edit| !edit.changes_check || confirm(edit)).collect();
        if agreed.is_empty() {
            return Ok(None);
        }
        if read_written(&self.path)? != self.text {
            return Err(io::Error::other(format!(
                "{} has changed meanwhile, so it was left as it is",
                self.path.display()
            )));
        }
        let mut backup = self.path.with_added_extension("backup");
        for number in 2.. {
            if !backup.exists() {
                break;
            }
            backup.set_extension(format!("backup{number}"));
        }
        std::fs::copy(&self.path, &backup)?;
        write_whole(&self.path, edited(&self.text, agreed).as_bytes())?;
        Ok(Some(backup))
    }
}
