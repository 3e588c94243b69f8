//! Pictures against their baselines: in a browser, in a terminal, and on a stand-in for a phone.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use flow_engine::action::{Action, ActionError, Done};
use flow_engine::driver::SessionOptions;
use flow_engine::event::FlowResult;
use flow_engine::query::{Query, Reply};
use flow_engine::screen::{Activity, Node, NodeId, Pulse, Rect, Revision, Role, Tree};
use flow_engine::{Driver, DriverError, Options, Platform, Screen, Session, async_trait};
use flow_report::Format::{Html, Json};

use crate::project::{Project, file_url, names_in};

const CARD: &str = "<section aria-label=Plan style='width:300px;border:1px solid'><h2>Monthly plan</h2>\
                    <button style='margin-left:0px'>Choose</button><input aria-label=Code autofocus></section>";
const WHOLE: &str = "@viewport 640x400\nVerify the screen matches the baseline \"page\"";

fn project(page: &str, flow: &str) -> Project {
    Project::with(&[("page.html", page), ("tests/a.flow", flow)])
}

fn options(project: &Project, update_baselines: bool) -> Options {
    Options { base_url: Some(file_url(&project.path("page.html"))), update_baselines, ..Options::default() }
}

async fn run(project: &Project, update_baselines: bool) -> FlowResult {
    let engine =
        project.engine(options(project, update_baselines)).reporter(project.reports("out", &[Json]).reporter());
    project.run(engine).await.flows.remove(0)
}

#[track_caller]
fn assert_fails(result: &FlowResult, words: &str) {
    let failure = result.failure.as_ref().expect("it fails").to_string();
    assert!(failure.contains(words), "{failure}");
}

#[tokio::test]
async fn a_missing_baseline_fails_until_it_is_accepted() {
    let project = project(CARD, WHOLE);
    let files = || names_in(&project.path("tests/a.flow.baselines"));
    for _ in 0..2 {
        assert_fails(&run(&project, false).await, "there is no baseline");
        assert_eq!(files(), ["page.web-640x400.candidate.png"]);
    }
    run(&project, true).await.assert_passed();
    assert_eq!(files(), ["page.web-640x400.png"]);
    run(&project, false).await.assert_passed();
}

#[tokio::test]
async fn fifty_unchanged_runs_pass_and_one_word_or_four_pixels_fail() {
    let project = project(CARD, WHOLE);
    run(&project, true).await.assert_passed();
    let suite =
        project.run(project.engine(Options { repeat: Some(50), workers: Some(2), ..options(&project, false) })).await;
    assert_eq!(suite.assert_passed().totals().passed, 50);

    for changed in [CARD.replace("Monthly", "Yearly"), CARD.replace("margin-left:0px", "position:relative;top:4px")] {
        project.write("page.html", &changed);
        let result = run(&project, false).await;
        assert_fails(&result, "pixels differ");
        let view = result.steps[0].view.as_ref().unwrap();
        let stored = names_in(&project.path("out").join(project.json("out/report.json")["pictures"].as_str().unwrap()));
        assert_eq!(view.pictures().filter(|picture| stored.contains(&picture.name)).count(), 4, "{view:?}");
    }
    project.write("tests/a.flow", &format!("{WHOLE} within 1%"));
    run(&project, false).await.assert_passed();
}

#[tokio::test]
async fn an_element_is_scrolled_to_and_compared_alone_by_the_sub_flow_that_holds_the_step() {
    let page =
        |above: &str, card: &str| format!("<p style='height:2000px'>{above}</p>{}", card.replace("autofocus", ""));
    let project = project(&page("News", CARD), "@use parts/plan");
    project.write("tests/parts/plan.flow", "@reusable\nVerify the \"Plan\" section looks like the screenshot \"plan\"");
    run(&project, true).await.assert_passed();
    assert_eq!(names_in(&project.path("tests/parts/plan.flow.baselines")), ["plan.web-1280x720.png"]);
    project.write("page.html", &page("Other news", CARD));
    run(&project, false).await.assert_passed();
    project.write("page.html", &page("News", &CARD.replace("Choose", "Chosen")));
    assert_fails(&run(&project, false).await, "pixels differ");
    project.write("page.html", &page("News", &CARD.replace("width:300px", "height:900px")));
    assert_fails(&run(&project, true).await, "not all of it comes into view");
}

#[tokio::test]
async fn masks_hide_what_changes_and_what_never_rests_is_no_baseline() {
    let clock = "<p id=clock></p><script>setInterval(() => clock.textContent = `${Math.round(performance.now())} ms`, 30)</script>";
    let page = |advert: &str, card: &str| format!("{card}<aside data-testid=advert>{advert}</aside>{clock}");
    let project = project(&page("Buy hats", CARD), WHOLE);
    assert_fails(&run(&project, true).await, "never held still");

    project.write("tests/a.flow", &format!("{WHOLE}, ignoring /\\d+ ms/ and the advert"));
    run(&project, true).await.assert_passed();
    project.write("page.html", &page("Buy shoes", CARD));
    run(&project, false).await.assert_passed();
    project.write("page.html", &page("Buy hats", &CARD.replace("Monthly", "Yearly")));
    assert_fails(&run(&project, false).await, "pixels differ");
}

#[tokio::test]
async fn a_terminal_is_compared_with_its_colours() {
    let flow = |colour: u8, time: u16| {
        format!(
            "Run `printf '\\033[{colour}mbuilt\\033[0m in {time}ms\\n'`\nVerify the screen looks like the screenshot \"log\", ignoring /\\d+ms/"
        )
    };
    let project = project("", &flow(32, 7));
    run(&project, true).await.assert_passed();
    project.write("tests/a.flow", &flow(32, 1234));
    run(&project, false).await.assert_passed();
    project.write("tests/a.flow", &flow(31, 7));
    assert_fails(&run(&project, false).await, "pixels differ");
}

/// A screen of 40 by 40 points, with three pixels to a point, whose top half is a button. One row of pixels is black.
#[derive(Clone, Default)]
struct Phone {
    black_row: Arc<AtomicUsize>,
}

#[async_trait]
impl Driver for Phone {
    fn platform(&self) -> Platform {
        Platform::Ios
    }

    async fn open(&self, _: &SessionOptions) -> Result<Box<dyn Session>, DriverError> {
        Ok(Box::new(self.clone()))
    }
}

#[async_trait]
impl Session for Phone {
    async fn observe(&mut self) -> Result<Screen, DriverError> {
        let viewport = Rect::new(0.0, 0.0, 40.0, 40.0);
        let mut button =
            Node { id: NodeId(1), role: Role::Button, bounds: Rect { height: 20.0, ..viewport }, ..Node::default() };
        (button.names.label, button.value) = ("Pay".into(), "card-4242".into());
        let root = Node { bounds: viewport, children: vec![button.id], ..Node::default() };
        let pulse = Pulse { activity: Activity::Settled, ..Pulse::default() };
        Ok(Screen { viewport, pulse, tree: Tree::from_nodes(root.id, [root, button]).into(), ..Screen::default() })
    }

    async fn changed(&mut self, _: Revision) -> Result<Pulse, DriverError> {
        std::future::pending().await
    }

    async fn perform(&mut self, _: Action) -> Result<Done, ActionError> {
        Err(DriverError::Unsupported("it takes no input".into()).into())
    }

    async fn query(&mut self, _: Query) -> Result<Reply, DriverError> {
        let (mut pixels, mut file) = (vec![255; 120 * 120], Vec::new());
        pixels[120 * self.black_row.load(Ordering::Relaxed)..][..120].fill(0);
        png::Encoder::new(&mut file, 120, 120).write_header().unwrap().write_image_data(&pixels).unwrap();
        Ok(Reply::Png(file))
    }
}

#[tokio::test]
async fn points_are_scaled_to_the_pixels_of_a_phone() {
    let project = project("", "@platform ios\nVerify the \"Pay\" button looks like the screenshot \"pay\"");
    let phone = Phone::default();
    let run = async |black_row, update| {
        phone.black_row.store(black_row, Ordering::Relaxed);
        project.run(project.engine(options(&project, update)).driver(phone.clone())).await.flows.remove(0)
    };
    run(100, true).await.assert_passed();
    run(60, false).await.assert_passed();
    assert_fails(&run(59, false).await, "120 pixels differ");
}

#[tokio::test]
async fn a_secret_on_a_phone_is_blanked_in_the_report() {
    let project = project("", "@platform ios\nVerify the \"Pay\" button is visible");
    let picture = async |black_row: usize| {
        let engine = project.engine(Options::default()).driver(Phone { black_row: Arc::new(black_row.into()) });
        let engine = engine.secret("card", "card-4242").reporter(project.reports("out", &[Html]).reporter());
        project.run(engine).await.flows.remove(0).steps.remove(0).view.unwrap().picture.unwrap().name
    };
    assert_eq!(picture(0).await, picture(59).await);
    assert_ne!(picture(60).await, picture(61).await);
}
