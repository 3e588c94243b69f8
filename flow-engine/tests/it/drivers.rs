//! What the engine asks of drivers, and how it bears their faults.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use flow_engine::driver::SessionOptions;
use flow_engine::syntax::{Command, Reset};
use flow_engine::{Driver, DriverError, FailureKind, Options, Platform, Session, Viewport, async_trait};

use crate::project::{Log, PASSES, Project, failure, names, note};

/// Notes what it is asked, and opens nothing.
#[derive(Clone)]
struct Probe {
    platform: Platform,
    capacity: Option<usize>,
    warmed: Log<usize>,
    opened: Log<SessionOptions>,
    opening: Arc<AtomicUsize>,
    most_at_once: Arc<AtomicUsize>,
}

impl Probe {
    fn on(platform: Platform) -> Self {
        Self {
            platform,
            capacity: None,
            warmed: Log::new(),
            opened: Log::new(),
            opening: Arc::default(),
            most_at_once: Arc::default(),
        }
    }
}

#[async_trait]
impl Driver for Probe {
    fn platform(&self) -> Platform {
        self.platform
    }

    fn supports(&self, command: &Command) -> Result<(), DriverError> {
        if matches!(command, Command::Hover(_)) {
            Err(DriverError::Unsupported("there is no pointer".into()))
        } else {
            Ok(())
        }
    }

    fn warm_up(&self, sessions: usize) {
        self.warmed.push(sessions);
    }

    fn capacity(&self) -> Option<usize> {
        self.capacity
    }

    async fn open(&self, options: &SessionOptions) -> Result<Box<dyn Session>, DriverError> {
        assert_ne!(options.locale.as_deref(), Some("xx"), "no such locale");
        self.opened.push(options.clone());
        self.most_at_once.fetch_max(self.opening.fetch_add(1, Ordering::SeqCst) + 1, Ordering::SeqCst);
        tokio::time::sleep(Duration::from_millis(20)).await;
        self.opening.fetch_sub(1, Ordering::SeqCst);
        Err(DriverError::Failed("it is only a probe".into()))
    }
}

#[tokio::test]
async fn a_flow_that_no_driver_can_run_fails_before_it_starts() {
    let project = Project::with(&[]);
    let engine = project.engine().driver(Probe::on(Platform::Web)).build();
    for (step, message) in [
        ("Hover over \"Menu\"", "there is no pointer"),
        ("Run `ls` in a terminal", "there is no driver for the terminal platform"),
    ] {
        let result = engine.run_text(&format!("{}{step}", note("ran"))).await;
        assert_eq!((failure(&result).line, &*failure(&result).message), (3, message));
    }
    assert!(project.notes.all().is_empty());
}

#[tokio::test]
async fn only_drivers_that_will_be_needed_are_warmed_and_no_further_than_the_workers() {
    let click = "Click \"Go\"";
    let project = Project::with(&[
        ("a.flow", click),
        ("b.flow", click),
        ("c.flow", click),
        ("d.flow", "@skip later\n@platform ios\nTap \"Go\""),
    ]);
    let (web, phone) = (Probe::on(Platform::Web), Probe::on(Platform::Ios));
    let _ = project
        .engine()
        .driver(web.clone())
        .driver(phone.clone())
        .workers(2)
        .build()
        .run_suite([project.folder.path()])
        .await;
    assert_eq!((web.warmed.all(), phone.warmed.all()), (vec![1, 2], vec![]));
}

#[tokio::test]
async fn flows_use_all_of_a_drivers_capacity_and_no_more() {
    let project = Project::with(&[("a.flow", "@platform android\nTap \"Go\"")]);
    for workers in [None, Some(5)] {
        let phones = Probe { capacity: Some(2), ..Probe::on(Platform::Android) };
        let engine = project.engine().driver(phones.clone()).options(Options {
            workers,
            repeat: Some(6),
            retries: Some(0),
            ..Options::default()
        });
        let _ = engine.build().run_suite([project.folder.path()]).await;
        assert_eq!((phones.opened.all().len(), phones.most_at_once.load(Ordering::SeqCst)), (6, 2));
    }
}

#[tokio::test]
async fn a_driver_that_panics_fails_that_flow_alone() {
    let project = Project::with(&[("a.flow", "@locale xx\nClick \"Go\""), ("b.flow", PASSES)]);
    let suite = project.engine().driver(Probe::on(Platform::Web)).build().run_suite([project.folder.path()]).await;
    let panic = failure(&suite.flows[0]);
    assert!(
        panic.message.contains("no such locale") && (panic.line, panic.kind) == (2, FailureKind::Driver),
        "{panic}"
    );
    suite.flows[1].assert_passed();
}

#[tokio::test]
async fn a_flow_runs_once_for_each_combination_that_it_or_its_suite_lists() {
    let project = Project::with(&[
        ("a.flow", "@suite wide\n@platform web, ios\n@timezone Asia/Tokyo\nClick \"Go\""),
        (
            ".flows/config.yaml",
            "locale: de-DE\nsuites:\n  wide:\n    viewports: [desktop, 320x480]\n    browsers: edge\n    reset: reinstall",
        ),
    ]);
    let (web, edge, phone) = (Probe::on(Platform::Web), Probe::on(Platform::Web), Probe::on(Platform::Ios));
    let run = async |platform| {
        let engine = project.engine().driver(web.clone()).driver(phone.clone()).browser("edge", edge.clone());
        let options = Options { suites: vec!["wide".into()], retries: Some(0), platform, ..Options::default() };
        names(&engine.options(options).build().run_suite([project.folder.path()]).await)
    };
    assert_eq!(run(None).await, ["a / web / 1440x900", "a / web / 320x480", "a / ios"]);
    let asked = &edge.opened.all()[1];
    assert_eq!((asked.viewport, asked.reset), (Some(Viewport { width: 320, height: 480 }), Some(Reset::Reinstall)));
    assert_eq!((asked.locale.as_deref(), asked.time_zone.as_deref()), (Some("de-DE"), Some("Asia/Tokyo")));
    assert!(web.opened.all().is_empty());
    assert_eq!(run(Some(Platform::Ios)).await, ["a / ios"]);
}

#[tokio::test]
async fn only_a_flow_that_uses_the_clipboard_asks_for_it() {
    let web = Probe::on(Platform::Web);
    let engine = Project::with(&[]).engine().driver(web.clone()).build();
    for steps in ["Click \"Go\"", "Click \"Go\"\nVerify the clipboard contains \"x\"", "Press Ctrl+V"] {
        let _ = engine.run_text(steps).await;
    }
    assert_eq!(web.opened.all().iter().map(|asked| asked.uses_clipboard).collect::<Vec<_>>(), [false, true, true]);
}
