//! Captures of the screen in files.

use std::fs;
use std::io::Cursor;

use flow_engine::event::Artifact;
use flow_engine::{FailureKind, FlowResult};

use crate::{assert_failed, engine, run_yaml};

fn artifacts(result: &FlowResult) -> Vec<&Artifact> {
    result.steps.iter().flat_map(|step| &step.artifacts).collect()
}

/// The pixels of each cell of a picture's first row.
fn first_row(artifact: &Artifact) -> Vec<Vec<[u8; 3]>> {
    let file = fs::read(&artifact.path).expect("no picture");
    let mut reader = png::Decoder::new(Cursor::new(file)).read_info().expect("not a PNG");
    assert_eq!(reader.info().size(), (800, 600));
    let mut bytes = vec![0; 800 * 600 * 3];
    reader.next_frame(&mut bytes).expect("a broken PNG");
    let (pixels, _) = bytes.as_chunks();
    (0..80).map(|cell| (0..200).map(|at| pixels[at / 10 * 800 + cell * 10 + at % 10]).collect()).collect()
}

#[tokio::test]
async fn a_text_snapshot_has_the_last_rows_and_shares_its_hash() {
    let folder = tempfile::tempdir().unwrap();
    let steps = r#"
        - { action: spawn, cmd: "seq 1 200; sleep 60" }
        - { action: wait_for, pattern: "199" }
        - { action: snapshot, outputPath: "FOLDER/{hash}/{hash}.txt", intent: The end of the count }
        - { action: snapshot, outputPath: "FOLDER/{hash}.txt", format: png }"#;
    let steps = steps.replace("FOLDER", &folder.path().to_string_lossy());
    let (result, again) = (run_yaml(&steps).await, run_yaml(&steps).await);
    let [text, picture] = artifacts(result.assert_passed())[..] else { panic!("not two artifacts") };

    let hash = picture.path.file_stem().unwrap().to_str().unwrap();
    assert_eq!((hash.len(), &text.path), (8, &folder.path().join(format!("{hash}/{hash}.txt"))));
    assert_ne!(artifacts(&again)[1].path, picture.path);
    assert_eq!(text.intent, "The end of the count");
    let rows: Vec<_> = (172..=200).map(|number| number.to_string()).collect();
    assert_eq!(fs::read_to_string(&text.path).unwrap(), rows.join("\n"));
    assert!(fs::read(&picture.path).unwrap().starts_with(b"\x89PNG"));
}

#[tokio::test]
async fn a_picture_has_colour_weight_and_lines_that_meet() {
    let folder = tempfile::tempdir().unwrap();
    let flow = r#"Run `printf 'H\e[1mH\e[0;31m█\e[44m \e[m│─森\n'` in a terminal
        Save a screenshot to "${folder}/screen.png""#;
    let result = engine().variable("folder", folder.path().to_string_lossy()).build().run_text(flow).await;
    let cells = first_row(artifacts(result.assert_passed())[0]);
    let ink = |cell: usize| cells[cell].iter().map(|pixel| u32::from(pixel[1])).sum::<u32>();
    assert!(ink(0) > 0 && ink(1) > ink(0) * 5 / 4, "bold is no heavier");
    assert!(cells[2].iter().all(|pixel| *pixel == [205, 0, 0]));
    assert!(cells[3].iter().all(|[red, _, blue]| *blue > 200 && *red < 100));
    assert!(cells[4].chunks(10).all(|line| line.iter().any(|pixel| pixel[1] > 100)), "the upright has a gap");
    assert!((0..10).all(|x| cells[5][x..].iter().step_by(10).any(|pixel| pixel[1] > 100)), "the rule has a gap");
    assert!(ink(6) > 0 && ink(7) > 0 && ink(8) == 0, "the wide character is not two cells wide");
}

#[tokio::test]
async fn a_secret_is_in_no_snapshot_and_no_error_even_where_it_wraps() {
    let folder = tempfile::tempdir().unwrap();
    let flow = r#"Run `printf '%70s %s' key ${key}` in a terminal
        Save a snapshot to "${folder}/screen.txt"
        Save a screenshot to "${folder}/screen.png"
        Verify the screen shows "something else""#;
    let mut pictures = Vec::new();
    for secret in ["heron-41-quartz-77", "robin-52-garnet-88"] {
        let engine = engine().variable("folder", folder.path().to_string_lossy()).secret("key", secret).build();
        let result = engine.run_text(flow).await;
        assert_failed(&result, 4, FailureKind::Check, &["key"]);
        let shown = fs::read_to_string(&artifacts(&result)[0].path).unwrap() + &format!("{:?}", result.failure);
        assert!(!shown.contains(&secret[..8]) && !shown.contains(&secret[10..]), "{shown}");
        pictures.push(fs::read(&artifacts(&result)[1].path).unwrap());
    }
    assert!(pictures[0] == pictures[1], "the pictures tell the secrets apart");
}

#[tokio::test]
async fn a_snapshot_of_a_crash_is_written_and_fails() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let flow = r#"Run `ulimit -c 0; echo 'last words'; kill -SEGV $$` in a terminal
        Wait for the command to exit
        Save a snapshot to "${file}""#;
    let result = engine().variable("file", file.path().to_string_lossy()).build().run_text(flow).await;
    assert_failed(&result, 3, FailureKind::Check, &["SIGSEGV"]);
    assert_eq!(fs::read_to_string(&artifacts(&result)[0].path).unwrap(), "last words");
}
