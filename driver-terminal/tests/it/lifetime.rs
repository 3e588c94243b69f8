//! No process outlives its flow, or its host.

use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal, kill_process};

use crate::engine;

/// Starts processes that ignore a hang-up, in two process groups, and lists them in the file `${list}`.
const STUBBORN: &str = r#"Run `trap '' HUP; sleep 90 & a=$!; set -m; sleep 90 & echo $$ $a $! > ${list}; echo up; wait`
    Wait for "up""#;

fn listed(list: &Path) -> Vec<String> {
    std::fs::read_to_string(list).unwrap_or_default().split_whitespace().map(String::from).collect()
}

fn survivors(list: &Path) -> usize {
    let ps = Command::new("ps").args(["-o", "stat=", "-p", &listed(list).join(",")]).output().expect("ps is missing");
    String::from_utf8_lossy(&ps.stdout).split_whitespace().filter(|state| !state.starts_with('Z')).count()
}

#[track_caller]
fn soon(holds: impl Fn() -> bool) {
    let start = Instant::now();
    while !holds() {
        assert!(start.elapsed() < Duration::from_secs(20), "it never held");
        std::thread::sleep(Duration::from_millis(20));
    }
}

#[tokio::test]
async fn the_end_of_a_flow_ends_its_processes() {
    let list = tempfile::NamedTempFile::new().unwrap();
    engine().variable("list", list.path().to_string_lossy()).build().run_text(STUBBORN).await.assert_passed();
    assert_eq!((listed(list.path()).len(), survivors(list.path())), (3, 0));
}

#[tokio::test]
async fn a_second_command_ends_the_first() {
    let list = tempfile::NamedTempFile::new().unwrap();
    let count =
        "Run `sleep 0; echo left $(ps -o stat= -p \"$(tr ' ' , < ${list})\" | grep -vc Z)`\nWait for \"left 0\"";
    let engine = engine().variable("list", list.path().to_string_lossy()).build();
    engine.run_text(&format!("{STUBBORN}\n{count}")).await.assert_passed();
}

#[tokio::test]
async fn processes_die_with_a_host_that_is_killed() {
    const LIST: &str = "LIFETIME_TEST_LIST";
    // The host is this same test, in a second process.
    if let Ok(list) = std::env::var(LIST) {
        let flow = format!("{STUBBORN}\nWait 60 seconds");
        engine().variable("list", list).build().run_text(&flow).await.assert_passed();
        return;
    }
    for signal in [Signal::TERM, Signal::KILL] {
        let list = tempfile::NamedTempFile::new().unwrap();
        let mut host = Command::new(std::env::current_exe().unwrap());
        host.args(["--exact", "lifetime::processes_die_with_a_host_that_is_killed"]).env(LIST, list.path());
        let mut host = host.stdout(std::process::Stdio::null()).spawn().unwrap();
        soon(|| listed(list.path()).len() == 3);
        assert_eq!(survivors(list.path()), 3);
        kill_process(Pid::from_child(&host), signal).unwrap();
        host.wait().unwrap();
        soon(|| survivors(list.path()) == 0);
    }
}
