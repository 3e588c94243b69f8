//! What a session can see of its terminal, and when that counts as having changed.

use std::sync::Arc;

use flow_engine::screen::{Activity, Exit, Pulse, Revision};
use rustc_hash::FxHashSet;

use super::frame::{Frame, lines, text_of};

/// So many lines that have left the screen are remembered.
pub(super) const REMEMBERED_LINES: usize = 2000;

#[derive(Clone)]
pub(in crate::unix) struct View {
    pub revision: Revision,
    pub frame: Arc<Frame>,
    pub exit: Option<Exit>,
    /// The lines that have come and gone since the last action; `None` once they are too many.
    pub flashes: Option<FxHashSet<String>>,
    /// The lines of `frame`.
    lines: Arc<[String]>,
    /// The lines at the time of the last action.
    pub lines_before: Arc<[String]>,
    working: bool,
}

impl View {
    pub fn new(blank: Frame) -> Self {
        Self {
            revision: Revision::default(),
            frame: Arc::new(blank),
            exit: None,
            flashes: Some(FxHashSet::default()),
            lines: Arc::default(),
            lines_before: Arc::default(),
            working: false,
        }
    }

    pub fn pulse(&self) -> Pulse {
        let activity = match (&self.exit, self.working) {
            (Some(_), _) => Activity::Settled,
            (None, true) => Activity::Pending("the program's answer".into()),
            (None, false) => Activity::Unknown,
        };
        Pulse { revision: self.revision, activity, ..Pulse::default() }
    }

    pub fn restart(&mut self, blank: Frame) {
        *self = Self { revision: self.revision, ..Self::new(blank) };
        self.advance();
    }

    pub fn begin_action(&mut self, exit: Option<Exit>) {
        self.flashes = Some(FxHashSet::default());
        self.lines_before = Arc::clone(&self.lines);
        (self.working, self.exit) = (false, exit);
        self.advance();
    }

    /// Tells whether anything changed. Many programs redraw the same picture without end, and that is no change.
    pub fn show(&mut self, frame: Frame, scrolled: Option<Vec<String>>, exit: Option<Exit>) -> bool {
        if frame == *self.frame && scrolled.as_ref().is_some_and(Vec::is_empty) {
            return self.report(false, exit);
        }
        let shown = std::mem::replace(&mut self.lines, lines(&frame.rows).map(text_of).collect());
        let known: FxHashSet<&String> = self.lines.iter().chain(self.lines_before.iter()).collect();
        self.flashes = self.flashes.take().zip(scrolled).and_then(|(mut flashes, scrolled)| {
            let gone = shown.iter().cloned().chain(scrolled).filter(|line| !line.is_empty() && !known.contains(line));
            flashes.extend(gone);
            (flashes.len() <= REMEMBERED_LINES).then_some(flashes)
        });
        (self.frame, self.working, self.exit) = (Arc::new(frame), false, exit);
        self.advance();
        true
    }

    /// Tells whether anything changed.
    pub fn report(&mut self, working: bool, exit: Option<Exit>) -> bool {
        let changed = (working, &exit) != (self.working, &self.exit);
        if changed {
            (self.working, self.exit) = (working, exit);
            self.advance();
        }
        changed
    }

    fn advance(&mut self) {
        self.revision.0 += 1;
    }
}
