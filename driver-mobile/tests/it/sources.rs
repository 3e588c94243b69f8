//! What page sources of the kinds that real apps give come to.

use std::time::Duration;

use driver_mobile::read_source;
use flow_engine::action::{Action, ActionError, Done};
use flow_engine::driver::SessionOptions;
use flow_engine::query::{Query, Reply};
use flow_engine::screen::{Element, Pulse, Revision, Role, States};
use flow_engine::{Driver, DriverError, Engine, Platform, Screen, Session, async_trait};
use proptest::prelude::*;

fn android(body: &str) -> Screen {
    read_source(&format!(r#"<hierarchy width="1000" height="2000">{body}</hierarchy>"#)).expect("a source")
}

/// `<Button ` stands for `<XCUIElementTypeButton `, and `@1,2,3,4` for the four attributes of a box.
fn ios(body: &str) -> Screen {
    let frame = |word: &str| match word.strip_prefix('@').map(|edges| edges.split(',').collect::<Vec<_>>()).as_deref() {
        Some([x, y, width, height]) => format!(r#"x="{x}" y="{y}" width="{width}" height="{height}""#),
        _ => word.to_owned(),
    };
    let body = format!("<Application @0,0,400,800 >{body}</Application>");
    let body = body.split(' ').map(frame).collect::<Vec<_>>().join(" ");
    let body = body.replace('<', "<XCUIElementType").replace("<XCUIElementType/", "</XCUIElementType");
    read_source(&format!("<AppiumAUT>{body}</AppiumAUT>")).expect("a source")
}

fn text(screen: &Screen) -> &str {
    screen.tree.root().map_or("", Element::content)
}

fn with_role(screen: &Screen, role: Role) -> Vec<Element<'_>> {
    screen.tree.iter().filter(|element| element.role == role).collect()
}

#[test]
fn ids_descriptions_values_and_switch_states_are_not_page_text() {
    let screen = android(
        r#"<n class="a.ImageButton" content-desc="Share" resource-id="p:id/share_it" bounds="[0,0][99,99]"/>
        <n class="android.widget.Switch" text="ON" checked="true" bounds="[0,100][99,199]"/>
        <n class="android.widget.SeekBar" text="40.0" bounds="[0,200][999,299]"/>
        <n class="a.TextInputEditText" text="Oslo" hint="City" showing-hint="false" bounds="[0,300][999,399]"/>
        <n class="android.widget.TextView" text="Shown" bounds="[0,400][999,499]"/>
        <n class="android.widget.TextView" text="Undisplayed" displayed="false" bounds="[0,500][999,599]"/>"#,
    );
    assert_eq!(text(&screen), "Shown");
    assert_eq!(with_role(&screen, Role::Button)[0].names.test_id, "share_it");
    assert_eq!(with_role(&screen, Role::Slider)[0].value, "40");
    assert_eq!(with_role(&screen, Role::TextField)[0].value, "Oslo");
}

#[test]
fn a_hint_is_told_from_a_value_with_or_without_the_servers_word() {
    for (attributes, value) in [
        (r#"text="City" hint="City" showing-hint="true""#, ""),
        (r#"text="City" hint="City" showing-hint="false""#, "City"),
        (r#"text="City" showing-hint="true""#, ""),
        (r#"text="City" hint="City""#, ""),
    ] {
        let screen = android(&format!(r#"<n class="android.widget.EditText" {attributes} bounds="[0,0][99,99]"/>"#));
        let field = with_role(&screen, Role::TextField)[0];
        assert_eq!((field.value.as_str(), field.names.placeholder.as_str()), (value, "City"), "{attributes}");
    }
}

#[test]
fn a_compose_button_takes_its_role_and_name_from_its_markers() {
    let screen = android(
        r#"<n class="android.view.View" clickable="true" enabled="false" bounds="[0,0][99,99]">
            <n class="android.view.View" content-desc="Archive" bounds="[9,9][90,90]"/>
            <n class="android.widget.Button" bounds="[5,5][95,95]"/>
        </n>"#,
    );
    let [button] = with_role(&screen, Role::Button)[..] else { panic!("not one button") };
    assert!(button.names.label == "Archive" && button.is(States::DISABLED));
}

#[test]
fn a_toast_is_read_though_it_has_no_box() {
    assert_eq!(text(&android(r#"<n class="android.widget.Toast" text="Sent" bounds="[0,0][0,0]"/>"#)), "Sent");
}

#[test]
fn only_a_spinner_is_busy() {
    let bar = |text| format!(r#"<n class="android.widget.ProgressBar" text="{text}" bounds="[0,0][99,99]"/>"#);
    let screens = [
        android(&[bar(""), bar("30.0")].concat()),
        ios(r#"<ActivityIndicator @0,0,9,9 /><ProgressIndicator value="30%" @0,9,99,9 />"#),
    ];
    for screen in screens {
        assert!(with_role(&screen, Role::Progress).iter().map(|each| each.is(States::BUSY)).eq([true, false]));
    }
}

#[test]
fn labels_that_ios_repeats_count_once_and_never_bring_hidden_words() {
    let screen = ios(r#"<Other label="Total Oops" @0,0,400,400 >
            <Other label="Oops" @0,50,400,40 ><StaticText label="Oops" visible="false" @0,50,400,40 /></Other>
            <Button label="Total" @0,0,400,40 ><StaticText name="sum_id" label="Total" @0,0,400,40 /></Button>
        </Other>
        <Button label="Add to favourites" @0,500,30,30 />"#);
    assert_eq!(text(&screen), "Total");
    assert_eq!(with_role(&screen, Role::Button)[1].names.label, "Add to favourites");
}

#[test]
fn the_label_of_a_small_ios_button_is_not_taken_for_drawn_words() {
    let screen = ios(r#"<Button label="Search" @0,0,49,44 /><Button label="7" @50,0,44,44 />
        <Button label="Edit" @100,0,44,44 ><StaticText label="Edit" @105,10,30,20 /></Button>"#);
    assert_eq!(text(&screen).split_whitespace().collect::<Vec<_>>(), ["7", "Edit"]);
    let unsure: Vec<_> = screen.tree.iter().filter(|element| element.is(States::UNSURE_LABEL)).collect();
    assert!(matches!(unsure[..], [button] if button.names.label == "Search"));
}

#[test]
fn a_wide_button_with_only_a_picture_in_it_proves_no_text_unless_it_is_a_tab() {
    let screen = ios(r#"<Button label="Play" @0,0,90,44 ><Image name="play.fill" @35,12,20,20 /></Button>
        <TabBar @0,700,400,50 ><Button label="Home" @0,700,90,50 ><Image name="house" @35,705,20,20 /></Button></TabBar>"#);
    assert_eq!(text(&screen), "Home");
    assert!(screen.tree.iter().any(|button| button.is(States::UNSURE_LABEL) && button.names.label == "Play"));
}

/// A phone that always shows the same screen.
#[derive(Clone)]
struct Frozen(Screen);

#[async_trait]
impl Driver for Frozen {
    fn platform(&self) -> Platform {
        Platform::Ios
    }

    async fn open(&self, _: &SessionOptions) -> Result<Box<dyn Session>, DriverError> {
        Ok(Box::new(self.clone()))
    }
}

#[async_trait]
impl Session for Frozen {
    async fn observe(&mut self) -> Result<Screen, DriverError> {
        Ok(self.0.clone())
    }

    async fn changed(&mut self, _: Revision) -> Result<Pulse, DriverError> {
        std::future::pending().await
    }

    async fn perform(&mut self, _: Action) -> Result<Done, ActionError> {
        Ok(Done::Ok)
    }

    async fn query(&mut self, _: Query) -> Result<Reply, DriverError> {
        Err(DriverError::Unsupported("it only shows a screen".into()))
    }
}

#[tokio::test]
async fn a_label_that_may_be_an_icons_proves_its_button_and_neither_text_nor_absence() {
    let phone = Frozen(ios(r#"<Button label="Search" @0,0,49,44 /><StaticText label="Seeds" @0,50,200,44 />"#));
    let engine = Engine::builder().driver(phone).platform(Platform::Ios).timeout(Duration::from_millis(400)).build();
    for step in ["Verify \"Search\" is visible", "Verify \"Search\" is not visible", "If \"Search\" appears, tap it"] {
        let failure = engine.run_text(step).await.failure.expect(step);
        assert!(failure.message.contains("only an icon"), "{failure}");
    }
    let sure = "Verify the \"Search\" button is visible\nTap \"Search\"\nVerify \"Edit\" is not visible";
    engine.run_text(sure).await.assert_passed();
}

#[test]
fn ios_shows_what_is_visible_in_a_hidden_parent_but_not_what_is_scrolled_away() {
    let screen = ios(r#"<Other visible="false" @0,0,400,800 ><Table @0,0,400,100 >
            <Cell label="Near" @0,0,400,50 /><Cell label="Far" @0,200,400,50 />
            <Other label="Vertical scroll bar" value="0%" @370,0,30,100 />
        </Table></Other>"#);
    assert_eq!(text(&screen), "Near");
}

#[test]
fn an_alert_gives_its_message_without_its_buttons() {
    let screen = ios(r#"<Alert label="Sure?" @50,300,300,200 ><StaticText label="Sure?" @50,300,300,50 />
            <StaticText label="For good." @50,350,300,50 /><Button label="Yes" @50,400,300,50 /></Alert>"#);
    assert_eq!(screen.dialog.unwrap().message, "Sure?\nFor good.");
}

#[test]
fn what_is_no_native_source_is_an_error() {
    for source in ["", "<hierarchy>", "<html></html>"] {
        assert!(read_source(source).unwrap_err().to_string().starts_with("the page source can't be read"));
    }
}

#[test]
fn a_source_that_is_too_deep_or_too_large_is_refused() {
    let element = r#"<Button text="a" label="a" bounds="[0,0][9,9]" width="9" height="9">"#;
    for root in ["hierarchy", "AppiumAUT"] {
        let read = |inside: String| read_source(&format!(r#"<{root} width="9" height="9">{inside}</{root}>"#));
        let nested = |depth| [element.repeat(depth), "</Button>".repeat(depth)].concat();
        assert!(read(nested(199)).unwrap().tree.iter().count() >= 199);
        assert!(read(nested(100_000)).unwrap_err().to_string().ends_with("nested more than 200 deep"));
        assert!(read("<a/>".repeat(300_000)).unwrap_err().to_string().contains("limit"));
    }
}

fn elements() -> impl Strategy<Value = String> {
    let kinds = prop::sample::select(vec!["Button", "Cell", "Other", "Switch", "Table", "TextField", "ListView"]);
    let facts =
        (kinds, "[ab]?", prop::array::uniform4(-50..900), any::<bool>()).prop_map(|(kind, words, [x, y, w, h], on)| {
            let both = format!(r#"text="{words}" label="{words}" clickable="{on}" visible="{on}""#);
            (kind, format!(r#"{both} bounds="[{x},{y}][{w},{h}]" x="{x}" y="{y}" width="{w}" height="{h}""#))
        });
    Just(String::new()).prop_recursive(4, 40, 4, move |inner| {
        (facts.clone(), prop::collection::vec(inner, 0..4))
            .prop_map(|((kind, facts), children)| format!("<{kind} {facts}>{}</{kind}>", children.concat()))
    })
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(5), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn twins_get_ids_of_their_own_and_all_is_in_view(body in elements()) {
        let twins = body.repeat(2);
        let on_ios = format!(r#"<AppiumAUT><App width="400" height="800">{twins}</App></AppiumAUT>"#);
        for screen in [android(&twins), read_source(&on_ios).expect("a source")] {
            for element in screen.tree.iter() {
                prop_assert_eq!(element.children().count(), element.node().children.len());
                prop_assert!(element.bounds.intersects(&screen.viewport));
            }
        }
    }
}
