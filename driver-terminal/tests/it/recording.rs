//! The recorder, as a host drives it.

use std::fs;

use flow_engine::author::Start;
use flow_engine::{Options, Platform, Settings};

use crate::engine;

#[tokio::test]
async fn the_hooks_of_the_settings_run_around_a_recording() {
    let project = tempfile::tempdir().unwrap();
    let folder = project.path().join(".flows");
    let config = "setup: Sow\nteardown: [Stumble, Clear up]\nhooks:
        Sow: { run: echo sown >> log }
        Stumble: { run: exit 3 }
        Clear up: { run: echo cleared >> log }";
    fs::create_dir(&folder).and_then(|()| fs::write(folder.join("config.yaml"), config)).unwrap();
    let options = Options { platform: Some(Platform::Terminal), ..Options::default() };
    let engine = engine().options(options).settings(Settings::load(folder).unwrap()).build();
    let log = || fs::read_to_string(project.path().join("log")).unwrap();

    let recorder = engine.record(Start::default()).await.unwrap();
    assert_eq!(log(), "sown\n");
    assert!(recorder.close().await.is_some_and(|trouble| trouble.contains("Stumble")));
    assert_eq!(log(), "sown\ncleared\n");
}
