//! The verdict rules, on pages that tempt a runner into a wrong one, in a real browser.
//!
//! `pages/NAME.cases` holds flows for `pages/NAME.html`, parted by blank lines. A flow must pass, unless its
//! last step begins with `!` and a kind of failure: then it must fail at that step, in that way.

mod served;

use std::path::Path;
use std::time::Duration;

use driver_web::Web;
use flow_engine::Engine;
use futures::StreamExt;

/// Each flow that must fail waits this long, so it is shorter than the default.
const STEP_TIMEOUT: Duration = Duration::from_millis(2500);
const AT_ONCE: usize = 3;

async fn run_cases(page: &str) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/verdicts/pages").join(page);
    let url = url::Url::from_file_path(path.with_extension("html")).expect("the path is absolute");
    let cases = std::fs::read_to_string(path.with_extension("cases")).expect("the page has cases");
    let engine = Engine::builder().driver(Web::chromium()).base_url(url).timeout(STEP_TIMEOUT).build();
    let runs = futures::stream::iter(cases.split("\n\n")).map(|case| wrong_verdict(&engine, case.trim_end()));
    let wrong: Vec<_> = runs.buffered(AT_ONCE).filter_map(std::future::ready).collect().await;
    engine.shut_down().await;
    assert!(wrong.is_empty(), "{} wrong verdicts:\n\n{}", wrong.len(), wrong.join("\n\n"));
}

async fn wrong_verdict(engine: &Engine, case: &str) -> Option<String> {
    let (flow, expected) = match case.split_once("\n!") {
        Some((before, last)) => {
            let (kind, step) = last.split_once(' ').expect("a kind is followed by a step");
            (format!("{before}\n{step}"), Some((before.lines().count() + 1, serde_json::json!(kind))))
        }
        None => (case.to_owned(), None),
    };
    let failure = engine.run_text(&flow).await.failure;
    let verdict = failure.as_ref().map(|failure| (failure.line, serde_json::json!(failure.kind)));
    let said = failure.map_or("it passed".to_owned(), |failure| failure.to_string());
    (verdict != expected)
        .then(|| format!("{}\nexpected {expected:?}, got {verdict:?}\n{said}", case.lines().next().unwrap_or_default()))
}

macro_rules! pages {
    ($($test:ident: $page:literal,)*) => {$(
        #[tokio::test]
        async fn $test() {
            run_cases($page).await;
        }
    )*};
}

pages! {
    words_name_one_target_or_none: "names",
    rows_cards_and_sections_keep_to_themselves: "records",
    values_go_with_their_labels: "facts",
    parts_of_a_page_are_known_by_place_and_shape: "regions",
    widgets_with_no_role_are_known_by_their_make: "widgets",
    a_grid_keeps_its_squares_and_choices_apart: "grids",
    an_action_keeps_to_the_box_that_it_names: "boxes",
    titles_and_columns_are_known_by_their_looks: "titles",
    a_near_miss_proves_nothing: "misses",
    a_message_is_not_absent_while_a_line_gives_its_kind: "remarks",
    fields_take_and_hold_their_values: "forms",
    checks_wait_for_what_actions_set_off: "timing",
    only_intruding_popups_are_closed: "layers",
    a_login_is_filled_in_and_confirmed: "login",
    a_captcha_gets_one_click_and_no_more: "captcha",
}
