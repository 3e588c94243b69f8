//! The rules of the contract, each tried in sessions of its own.

use std::sync::Arc;
use std::time::Duration;

use flow_syntax::Platform;
use futures::FutureExt;
use rustc_hash::FxHashSet;
use tokio::time::timeout;

use super::visit::{Subject, is_field, text_of};
use super::{Outcome, ensure, in_new_runtime};
use crate::action::{Action, ActionError, Click};
use crate::driver::DriverError;
use crate::query::{Query, Reply};
use crate::screen::{Revision, Role};

/// Beyond ASCII, and full of what would be syntax in a key name, a script, a shell or markup.
const AWKWARD_TEXT: &str = r#"Año 東京 😀 {enter} $HOME `x` "a" 'b' \n <i>&%s"#;

pub(super) fn try_all(subject: Subject) -> Vec<(&'static str, Outcome)> {
    vec![
        ("the tree is well formed", in_new_runtime(tree_is_well_formed(subject))),
        ("ids are stable", in_new_runtime(ids_are_stable(subject))),
        ("revisions advance", in_new_runtime(revisions_advance(subject))),
        ("typed text arrives exactly", in_new_runtime(text_arrives(subject, AWKWARD_TEXT))),
        ("sessions share nothing", in_new_runtime(sessions_share_nothing(subject))),
        ("input to a gone node is not sent", in_new_runtime(gone_node_gets_no_input(subject))),
        ("the unsupported fails with a reason", in_new_runtime(unsupported_fails(subject))),
        ("a screenshot is a PNG", in_new_runtime(screenshot_is_png(subject))),
        ("calls are safe to drop", in_new_runtime(calls_are_safe_to_drop(subject))),
        ("a session outlives its runtime", session_outlives_its_runtime(subject)),
        ("a driver starts afresh after shutting down", in_new_runtime(starts_afresh(subject))),
    ]
}

async fn tree_is_well_formed(subject: Subject<'_>) -> Outcome {
    let mut visit = subject.visit().await?;
    let words = visit.find(&subject.fixture.vacant).await?;
    let screen = visit.session.observe().await?;
    visit.session.close().await;
    let mut ids = FxHashSet::default();
    for node in screen.tree.iter() {
        ensure(ids.insert(node.id), format!("the id of {node:?} is used twice"))?;
        let fits = if node.role == Role::Text { node.children.is_empty() } else { node.text.is_empty() };
        ensure(fits, format!("only leaves with the role Text hold text, but see {node:?}"))?;
    }
    let bounds = screen.tree.get(words).ok_or("the fixture's words went away")?.bounds;
    ensure(bounds.intersects(&screen.viewport), format!("{bounds:?} is outside the viewport {:?}", screen.viewport))
}

async fn ids_are_stable(subject: Subject<'_>) -> Outcome {
    let fixture = subject.fixture;
    let mut visit = subject.visit().await?;
    let words = visit.find(&fixture.vacant).await?;
    ensure(words == visit.find(&fixture.vacant).await?, "an id changed between two looks at the same screen")?;
    let (first, second) = (visit.session.observe().await?, visit.session.observe().await?);
    let shared = first.pulse.revision != second.pulse.revision || Arc::ptr_eq(&first.tree, &second.tree);
    ensure(shared, "two looks at one revision did not share their tree")?;
    if let Some(button) = &fixture.button {
        let before = visit.find(button).await?;
        visit.echo("stable").await?;
        ensure(before == visit.find(button).await?, "the button's id changed when other text did")?;
    }
    visit.session.close().await;
    Ok(())
}

async fn revisions_advance(subject: Subject<'_>) -> Outcome {
    let mut visit = subject.visit().await?;
    let before = visit.session.observe().await?.pulse.revision;
    visit.echo("onward").await?;
    let after = visit.session.observe().await?.pulse.revision;
    ensure(after > before, "the screen changed, but not its revision")?;
    let missed = timeout(Duration::from_secs(5), visit.session.changed(before)).await;
    let missed = missed.map_err(|_| "`changed` waited although the revision was already past")??;
    ensure(missed.revision >= after, "`changed` gave an older revision than `observe` had")?;
    let early = timeout(Duration::from_millis(200), visit.session.changed(Revision(after.0 + 1_000_000))).await;
    visit.session.close().await;
    ensure(early.is_err(), "`changed` returned before the revision was past")
}

async fn text_arrives(subject: Subject<'_>, text: &str) -> Outcome {
    let mut visit = subject.visit().await?;
    visit.echo(text).await?;
    visit.session.close().await;
    Ok(())
}

async fn sessions_share_nothing(subject: Subject<'_>) -> Outcome {
    let mut used = subject.visit().await?;
    used.echo("residue").await?;
    if subject.driver.capacity().is_none_or(|sessions| sessions > 1) {
        holds_no_residue(subject).await?;
    }
    used.session.close().await;
    holds_no_residue(subject).await?;

    // A session that is only dropped must also give up its place, and leave nothing.
    subject.visit().await?.echo("residue").await?;
    holds_no_residue(subject).await
}

async fn holds_no_residue(subject: Subject<'_>) -> Outcome {
    let mut visit = subject.visit().await?;
    let screen = visit.session.observe().await?;
    visit.session.close().await;
    let label = subject.fixture.field.as_deref();
    let filled = screen.tree.iter().any(|node| label.is_some_and(|it| is_field(node, it)) && !node.value.is_empty());
    ensure(!filled, "the field of a new session is not empty")?;
    let flashed = screen.flashes.iter().any(|text| text.contains("residue"));
    ensure(!flashed && !text_of(&screen).contains("residue"), "a new session shows what another was given")
}

async fn gone_node_gets_no_input(subject: Subject<'_>) -> Outcome {
    let mut visit = subject.visit().await?;
    let gone = visit.find(&subject.fixture.vacant).await?.into();
    visit.echo("replaced").await?;
    for action in [Action::Aim(gone), Action::Click(gone, Click::default())] {
        let result = visit.session.perform(action.clone()).await;
        ensure(matches!(result, Err(ActionError::NotSent(_))), format!("{action:?} gave {result:?}"))?;
    }
    visit.session.close().await;
    Ok(())
}

async fn unsupported_fails(subject: Subject<'_>) -> Outcome {
    let (action, query) = match subject.driver.platform() {
        Platform::Terminal => (Action::NewTab, Query::Cookies),
        _ => (Action::Resize(80, 24), Query::File("notes.txt".into())),
    };
    let explained = |error: &DriverError| matches!(error, DriverError::Unsupported(reason) if !reason.is_empty());
    let mut visit = subject.visit().await?;
    let done = visit.session.perform(action.clone()).await;
    ensure(matches!(&done, Err(ActionError::Failed(error)) if explained(error)), format!("{action:?} gave {done:?}"))?;
    let reply = visit.session.query(query.clone()).await;
    ensure(reply.as_ref().is_err_and(explained), format!("{query:?} gave {reply:?}"))?;
    visit.echo("still here").await?;
    visit.session.close().await;
    Ok(())
}

async fn screenshot_is_png(subject: Subject<'_>) -> Outcome {
    let mut visit = subject.visit().await?;
    let reply = visit.session.query(Query::Screenshot).await;
    visit.session.close().await;
    match reply {
        Err(DriverError::Unsupported(_)) => Ok(()),
        reply => ensure(matches!(reply?, Reply::Png(bytes) if bytes.starts_with(b"\x89PNG")), "it is something else"),
    }
}

async fn calls_are_safe_to_drop(subject: Subject<'_>) -> Outcome {
    drop(subject.driver.open(&Default::default()).now_or_never());
    let mut visit = subject.visit().await?;
    let words = visit.find(&subject.fixture.vacant).await?;
    for patience in [0, 1, 10].map(Duration::from_millis) {
        let session = &mut visit.session;
        drop(session.observe().now_or_never());
        drop(timeout(patience, session.observe()).await);
        drop(timeout(patience, session.changed(Revision(u64::MAX))).await);
        drop(timeout(patience, session.query(Query::Screenshot)).await);
        drop(timeout(patience, session.perform(Action::Reveal(words))).await);
    }
    visit.echo("unharmed").await?;
    visit.session.close().await;
    Ok(())
}

fn session_outlives_its_runtime(subject: Subject) -> Outcome {
    let mut visit = in_new_runtime(subject.visit())?;
    in_new_runtime(visit.echo("moved"))?;
    in_new_runtime(visit.session.close().map(Ok))
}

async fn starts_afresh(subject: Subject<'_>) -> Outcome {
    subject.driver.shut_down().await;
    let outcome = text_arrives(subject, "again").await;
    subject.driver.shut_down().await;
    outcome
}
