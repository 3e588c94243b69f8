//! Decides whether a check holds on one screen. When to look is the step's business.

mod compare;
mod element;
mod existence;
mod figure;
mod interest;
mod items;
mod log;
mod memory;
mod notation;
mod opener;
mod payload;
mod prose;
mod saying;
mod sorted;
mod source;
mod style;
mod text;
mod unsure_label;

use flow_syntax::{Check, Claim, Target};

pub(crate) use compare::{is_bounded, number_in};
pub(crate) use interest::{Interest, sees_a_spinner};
pub(crate) use memory::Memory;
pub(crate) use notation::Notation;
pub(crate) use payload::Answer;

use crate::describe::excerpt;
use crate::fault::{FailureKind, Fault};
use crate::performance::{audit_in, judge_budget, measure};
use crate::query::{Query, Reply};
use crate::resolve::{Miss, Resolver};
use crate::screen::{Screen, TerminalFacts};

/// Judges checks on one screen.
#[derive(Clone, Copy)]
pub(crate) struct Checker<'s> {
    pub resolver: Resolver<'s>,
    pub memory: &'s Memory,
}

/// Why a check doesn't pass on this screen.
#[derive(Debug)]
pub(crate) enum Doubt {
    /// It is false, or its subject is missing, or only a model could tell.
    Fails(Fault),
    /// The session must answer this first.
    Needs(Query),
}

impl From<Query> for Doubt {
    fn from(query: Query) -> Self {
        Self::Needs(query)
    }
}

impl From<Fault> for Doubt {
    fn from(fault: Fault) -> Self {
        Self::Fails(fault)
    }
}

/// Whether a claim is true, and what was seen.
struct Finding {
    holds: bool,
    seen: Vec<String>,
    /// The claim is in words that a model might find on the screen, though we didn't.
    open: bool,
}

impl Finding {
    fn new(holds: bool, seen: impl IntoIterator<Item = String>) -> Self {
        Self { holds, seen: seen.into_iter().collect(), open: false }
    }
}

impl<'s> Checker<'s> {
    pub fn judge(&self, check: &Check) -> Result<(), Doubt> {
        let finding = self.find(check)?;
        if finding.holds != check.negated {
            return Ok(());
        }
        let claim = check.statement();
        let fault = Fault { notes: finding.seen, ..Fault::new(FailureKind::Check, format!("expected that {claim}")) };
        Err(Doubt::Fails(if finding.open && !check.negated || check.is_prose() { fault.open() } else { fault }))
    }

    fn find(&self, check: &Check) -> Result<Finding, Doubt> {
        let negated = check.negated;
        match &check.claim {
            Claim::Shows { .. } => self.shows(check),
            Claim::Exists(target) => self.exists(target, check),
            Claim::Is(target, state) => self.is_in_state(target, *state),
            Claim::Styled(target, style) => self.is_styled(target, *style),
            Claim::Compares(source, comparison, expected) => self.compares(source, *comparison, expected, negated),
            Claim::Count(items, quantity) => self.counts(items, quantity),
            Claim::Sequence(items, expected) => self.are_in_order(items, expected),
            Claim::Console { level, containing } => self.console_has(*level, containing.as_ref()),
            Claim::Request { method, url, status } => self.requested(method.as_deref(), url.as_ref(), *status, negated),
            Claim::Requests(route, quantity) => self.counts_requests(route, quantity),
            Claim::Carries(payload, piece) => self.carries(payload, piece),
            Claim::Relates(sides, bound) => self.relates(sides, *bound),
            Claim::Sorted(things, order) => self.is_sorted(things, *order),
            Claim::Stays(..) => {
                Err(Fault::new(FailureKind::Flow, "a check that lasts can't be negated, or end a loop").into())
            }
            Claim::Cookie(name) => self.has_cookie(name),
            Claim::Download(name) => self.downloaded(name.as_ref()),
            Claim::Tabs(quantity) => self.has_tabs(quantity),
            Claim::TabOpened => self.tab_has_opened(),
            Claim::TabClosed => self.tab_has_closed(),
            Claim::Exited => {
                let exit = &self.terminal()?.exit;
                Ok(Finding::new(
                    exit.is_some(),
                    [exit.as_ref().map_or("the program is still running".into(), |exit| format!("the program {exit}"))],
                ))
            }
            Claim::Cursor { row, column } => {
                let at = self.terminal()?.cursor;
                let holds = row.is_none_or(|row| row == at.0) && column.is_none_or(|column| column == at.1);
                Ok(Finding::new(holds, [format!("the cursor is at row {}, column {}", at.0, at.1)]))
            }
            Claim::File(path) => {
                Ok(Finding::new(self.text_reply(Query::File(path.plain().as_ref().into()))?.is_some(), []))
            }
            Claim::Budget { metric, bound, limit } => {
                let audit = audit_in(self.reply(measure())?)?;
                let (holds, seen) = judge_budget(&audit.metrics, *metric, *bound, *limit)?;
                Ok(Finding::new(holds, [seen]))
            }
            Claim::Baseline { .. } => {
                Err(Fault::new(FailureKind::Flow, "a baseline can only be the whole of a check").into())
            }
        }
    }

    fn screen(&self) -> &'s Screen {
        self.resolver.screen
    }

    fn terminal(&self) -> Result<&'s TerminalFacts, Fault> {
        self.screen().terminal.as_ref().ok_or_else(|| Fault::new(FailureKind::Flow, "this check needs a terminal"))
    }

    fn reply(&self, query: Query) -> Result<&'s Reply, Query> {
        self.resolver.evidence.ask(query)
    }

    fn text_reply(&self, query: Query) -> Result<Option<String>, Doubt> {
        match self.reply(query)? {
            Reply::Text(text) => Ok(text.clone()),
            other => Err(wrong_reply(other)),
        }
    }

    /// A check whose subject is missing fails, whichever way it is put.
    fn missed(&self, miss: Miss<'s>) -> Doubt {
        let is_exact = |target: &Target| {
            target.readings.iter().all(|reading| reading.name.as_ref().is_some_and(|name| name.quoted))
        };
        match &miss {
            Miss::Needs(query) => Doubt::Needs(query.clone()),
            Miss::Missing(target, _) => {
                Fault { kind: FailureKind::Check, open: !is_exact(target), ..self.resolver.explain(&miss, "") }.into()
            }
            _ => self.resolver.explain(&miss, "").into(),
        }
    }
}

/// Whether passing means that something is not there, which only a settled screen can prove.
pub(crate) fn is_absence(check: &Check) -> bool {
    let is_none = |quantity: &flow_syntax::Quantity| compare::is_within(0.0, quantity).unwrap_or(false);
    match &check.claim {
        Claim::Is(..) | Claim::Styled(..) => false,
        Claim::Requests(_, quantity) => payload::has_a_ceiling(quantity, check.negated),
        Claim::Count(_, quantity) => is_none(quantity) != check.negated,
        _ => check.negated,
    }
}

fn unproved(words: &str) -> Doubt {
    let fault =
        Fault::new(FailureKind::NeedsModel, format!("nothing on the screen proves or disproves {}", excerpt(words)));
    fault.help("quote the text that the screen shows, or leave those words out").open().into()
}

fn wrong_reply(reply: &Reply) -> Doubt {
    Fault::new(
        FailureKind::Driver,
        format!("the driver gave the wrong kind of reply: {}", excerpt(&format!("{reply:?}"))),
    )
    .into()
}
