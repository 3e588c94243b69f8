//! Stored files stay whole under runs that overlap, and under runs that are killed.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use serde_json::Value;

use crate::project::{PASSES, Project, finish};

const HISTORY: &str = ".flows/state/history.json";

fn history(project: &Project) -> Value {
    serde_json::from_str(&project.read(HISTORY)).expect("the history is whole")
}

#[test]
fn runs_at_once_lose_nothing_of_each_other() {
    let project = Project::with(&[]);
    (0..8).for_each(|number| project.write(&format!("{number}.flow"), PASSES));
    let runs: Vec<_> = (0..8).map(|number| project.start(&format!("run {number}.flow --report json"))).collect();
    runs.into_iter().for_each(|run| drop(finish(run).expect(0, &[])));
    assert_eq!(history(&project)["flows"].as_object().unwrap().len(), 8);
    assert_eq!(project.report().len(), 1);
}

#[test]
fn a_kill_during_a_write_leaves_the_old_file_or_the_new() {
    let rows: String = (0..300).map(|row| format!("| {row} |\n")).collect();
    let project = Project::with(&[("tests/a.flow", &format!("@examples\n| n |\n{rows}{PASSES}"))]);
    project.flow("run --report json").expect(0, &["300 passed"]);
    let is_over = AtomicBool::new(false);
    std::thread::scope(|scope| {
        // Whatever a reader can see at any moment, a kill could leave.
        scope.spawn(|| {
            while !is_over.load(Ordering::Relaxed) {
                assert_eq!(history(&project)["flows"]["tests/a.flow"].as_object().unwrap().len(), 300);
            }
        });
        for _ in 0..5 {
            let mut run = project.command("run --report json").stdout(std::process::Stdio::null()).spawn().unwrap();
            let is_draft = |path: &std::path::PathBuf| {
                path.file_name().is_some_and(|name| name.to_string_lossy().starts_with(".tmp"))
            };
            let drafts = || project.files().iter().filter(|path| is_draft(path)).count();
            let left_over = drafts();
            while run.try_wait().unwrap().is_none() && drafts() == left_over {
                std::thread::sleep(Duration::from_micros(50));
            }
            run.kill().unwrap();
            run.wait().unwrap();
        }
        is_over.store(true, Ordering::Relaxed);
    });
    assert_eq!(project.report().len(), 300);
    project.flow("run").expect(0, &["300 passed"]);
}
