//! Firefox and remote browsers.

mod ends;
mod lifetime;
mod pages;

use std::process::Command;

pub use ends::chosen;
use ends::{CLASSIC, Chromedriver, END, firefox, remote, without_bidi};
use flow_engine::action::Action;
use flow_engine::conformance::{self, Fixture};

use crate::site::Site;

fn assert_conforms(web: &driver_web::Web) {
    let site = Site::new(&[("/", conformance::WEB_PAGE)]);
    conformance::check(web, &Fixture::new([Action::Navigate(site.url("/"))])).expect("no breach");
}

#[test]
fn firefox_conforms() {
    assert_conforms(&firefox());
}

#[test]
fn a_remote_end_conforms() {
    let end = Chromedriver::start();
    assert_conforms(&remote(&end.url));
}

#[test]
fn a_remote_end_without_bidi_conforms() {
    let end = Chromedriver::start();
    assert_conforms(&without_bidi(remote(&end.url)));
}

/// Runs this program's tests whose names hold any of `filters`, with their shared browser at another end.
fn assert_pass(variables: &[(&str, &str)], filters: &[&str]) {
    let mut tests = Command::new(std::env::current_exe().expect("this program"));
    let output = tests.envs(variables.iter().copied()).arg("--test-threads=1").args(filters).output().expect("a run");
    let printed = String::from_utf8_lossy(&output.stdout);
    assert!(output.status.success(), "{printed}");
    for filter in filters {
        assert!(printed.contains(filter), "no test is named {filter}");
    }
}

const ON_ANY_END: [&str; 3] = ["input::", "frames_of_any_origin", "webdriver::pages::"];

#[test]
fn firefox_does_what_chromium_does() {
    let more = [
        "windows::",
        "timers_run_early",
        "background_work_does_not_hide",
        "a_session_has_its_locale",
        "cookies_are_set",
    ];
    assert_pass(&[(END, "firefox")], &[&ON_ANY_END[..], &more].concat());
}

#[test]
fn a_remote_end_does_what_chromium_does() {
    let end = Chromedriver::start();
    let more = [
        "device::",
        "a_popup_is_a_tab",
        "a_click_returns_while",
        "history_is_walked",
        "logs_hold",
        "each_hop_of_a_redirect",
        "scripts_give_json",
    ];
    assert_pass(&[(END, &end.url)], &[&ON_ANY_END[..], &more].concat());
}

#[test]
fn a_remote_end_without_bidi_takes_input_in_frames_and_dialogs() {
    let end = Chromedriver::start();
    let filters = ["frames_of_any_origin", "files_are_given", "a_click_returns_while", "began_as_it_loaded"];
    assert_pass(&[(END, &end.url), (CLASSIC, "1")], &filters);
}
