//! What the reading of one sentence knows, spends and learns.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;

use crate::{Check, Claim, Clause, Command, Header, Network, Noun, Platform, Reading, Span, Step, Target};

/// Pattern tries allowed for each token. Readings are found by backtracking, and this keeps the search linear.
const EFFORT_PER_TOKEN: usize = 6000;

/// What the flow has done so far, which settles the sense of a few words such as "the output".
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Story {
    pub in_terminal: bool,
    pub ran_script: bool,
    /// The flow has sent a request and done nothing to the page since, so "the response" is the reply to that.
    pub sent_request: bool,
    /// A check since the last action has spoken of a download, so "the file" is that.
    pub downloaded: bool,
    /// The sentence has just said to read the console, so "errors" are those there.
    pub reads_console: bool,
    /// The last action was on a field or a key, so `Press Delete` is about the keyboard.
    pub is_typing: bool,
    /// The last step, if it was one check. `Milk is not` leans on it.
    pub last_check: Option<Span>,
    /// This is a second reading, in which "and" between unquoted names, and "the number of", have their rarer sense.
    pub is_rival: bool,
}

impl Story {
    pub fn note_header(&mut self, header: &Header) {
        self.in_terminal |= header.name == "platform" && header.value.parse() == Ok(Platform::Terminal);
    }

    pub fn note_step(&mut self, step: &Step) {
        if let Some(platform) = step.session.as_ref().and_then(|session| session.platform) {
            self.in_terminal = platform == Platform::Terminal;
        }
        let is_check = |readings: &&Vec<Reading>| matches!(&readings[0].clauses[..], [only] if matches!(only.value, Clause::Check(_)));
        self.last_check = step.body.readings.as_ref().ok().filter(is_check).map(|_| step.body.span);
        let first = step.body.readings.iter().flatten().take(1);
        first.flat_map(|reading| &reading.clauses).for_each(|clause| self.note_clause(&clause.value));
    }

    pub fn note_clause(&mut self, clause: &Clause) {
        if let Clause::Do(command) = clause {
            let is_aside = matches!(command, Command::Save(..) | Command::Sleep(_) | Command::Hook(_) | Command::Hurry);
            self.sent_request = matches!(command, Command::Network(Network::Send(..))) || self.sent_request && is_aside;
            self.downloaded &= is_aside;
            self.is_typing = match command {
                Command::Click(field, click) => {
                    click.count > 1
                        || !matches!(
                            field.readings[0].noun,
                            Some(Noun::Button | Noun::Link | Noun::Icon | Noun::Checkbox | Noun::Row | Noun::Menu)
                        )
                }
                Command::Open(_) | Command::Tick(..) | Command::Find(_) | Command::Hover(_) => false,
                _ => true,
            };
        }
        self.downloaded |= matches!(clause, Clause::Check(Check { claim: Claim::Download(_), negated: false, .. }));
        match clause {
            Clause::Do(Command::Spawn(_)) => self.in_terminal = true,
            Clause::Do(Command::GoTo(_)) => self.in_terminal = false,
            Clause::Do(Command::Script(_) | Command::Native(..)) => self.ran_script = true,
            Clause::Do(_) => self.ran_script = false,
            _ => {}
        }
    }
}

/// A reason why some words were turned down.
#[derive(Clone, Debug)]
pub(crate) struct Complaint {
    pub span: Span,
    pub reason: &'static str,
    pub suggestion: &'static str,
}

pub(crate) struct Context {
    pub story: Cell<Story>,
    pub complaints: RefCell<Vec<Complaint>>,
    /// How many paraphrases lie between what was written and what is being read.
    pub rewordings: Cell<u8>,
    /// What each run of words was read as, by its fingerprint. Every way to cut a sentence asks about the same few.
    pub targets: RefCell<HashMap<u64, Option<Target>>>,
    effort: Cell<usize>,
}

impl Context {
    pub fn new(story: Story, tokens: usize) -> Self {
        let effort = Cell::new((tokens + 4) * EFFORT_PER_TOKEN);
        Self {
            story: Cell::new(story),
            complaints: RefCell::default(),
            rewordings: Cell::new(0),
            targets: RefCell::default(),
            effort,
        }
    }

    /// Pays for some work, and says whether that was possible.
    pub fn spend(&self, effort: usize) -> bool {
        self.effort.set(self.effort.get().saturating_sub(effort));
        !self.is_spent()
    }

    pub fn is_spent(&self) -> bool {
        self.effort.get() == 0
    }
}
