//! Generates syntax trees as a recorder or a planner would build them: with every name quoted.

use std::time::Duration;

use flow_syntax::*;
use proptest::collection::vec;
use proptest::option;
use proptest::prelude::*;
use proptest::sample::select;

pub fn text() -> BoxedStrategy<Text> {
    let awkward = [
        "\"",
        "'",
        "`",
        "\\",
        " ",
        "“",
        "”",
        "’",
        "${x}",
        "{{env.X}}",
        "\n",
        "\t",
        ", then ",
        ".",
        "#",
        "é",
        "a",
        "is",
        "\u{a0}",
    ];
    let literal =
        prop_oneof!["[A-Z][a-z]{1,6}", vec(select(awkward.to_vec()), 0..6).prop_map(|pieces| pieces.concat())];
    let with_reference =
        |before: String| Text { parts: vec![Part::Literal(before + "-"), Part::Variable("id".into())], quoted: true };
    prop_oneof![4 => literal.clone().prop_map(Text::quoted), 1 => literal.prop_map(with_reference)].boxed()
}

fn head() -> impl Strategy<Value = Description> {
    use Noun::*;
    let nouns = vec![
        Button,
        Link,
        Field,
        Box,
        Editor,
        Checkbox,
        Radio,
        Switch,
        Dropdown,
        Option,
        Slider,
        Tab,
        Menu,
        MenuItem,
        Heading,
        Image,
        Icon,
        List,
        Item,
        Table,
        Row,
        Column,
        ColumnHeader,
        Cell,
        Card,
        Article,
        Section,
        Dialog,
        Banner,
        Alert,
        Error,
        Label,
        Tooltip,
        Form,
        Header,
        Footer,
        Sidebar,
        Navigation,
        Toolbar,
        Frame,
    ];
    let ordinal = prop_oneof![(1..30usize).prop_map(Ordinal::Nth), (1..4usize).prop_map(Ordinal::FromEnd)];
    let look = select(vec![
        Look::Big,
        Look::Colour(Colour::Red),
        Look::Colour(Colour::Exact([1, 2, 254])),
        Look::State(State::Enabled, false),
    ]);
    (text(), select(nouns), option::weighted(0.3, ordinal), option::weighted(0.2, look)).prop_map(
        |(name, noun, ordinal, look)| Description {
            name: Some(name),
            noun: Some(noun),
            ordinal,
            looks: look.into_iter().collect(),
            ..Description::default()
        },
    )
}

fn relations() -> impl Strategy<Value = Vec<Relation>> {
    use RelationKind::*;
    let row_for = text().prop_map(|name| Description {
        noun: Some(Noun::Row),
        relations: vec![Relation { kind: Of, anchor: named(name) }],
        ..Description::default()
    });
    let anchor = prop_oneof![head().prop_map(Target::from), row_for.prop_map(Target::from), text().prop_map(named)];
    let kind = select(vec![In, NextTo, Under, Above, LeftOf, RightOf]);
    vec((kind, anchor).prop_map(|(kind, anchor)| Relation { kind, anchor }), 0..3)
}

fn named(name: Text) -> Target {
    Description { name: Some(name), ..Description::default() }.into()
}

fn target() -> BoxedStrategy<Target> {
    let by_handle = (text(), select(vec![Handle::Css, Handle::XPath, Handle::TestId as fn(_) -> _]))
        .prop_map(|(text, handle)| Description { handle: Some(handle(text)), ..Description::default() });
    let head = prop_oneof![8 => head(), 1 => by_handle];
    (head, relations()).prop_map(|(head, relations)| Description { relations, ..head }.into()).boxed()
}

fn commands(target: Target, other: Target, text: Text, key: Chord, on: bool) -> Vec<Command> {
    use Command::*;
    let (it, value) = (|| target.clone(), || text.clone());
    let quoted_only = || named(value());
    let direction = if on { Direction::Down } else { Direction::Left };
    vec![
        GoTo(value()),
        Back,
        Forward,
        Refresh,
        Click(it(), flow_syntax::Click::default()),
        Click(quoted_only(), flow_syntax::Click { button: MouseButton::Right, count: 1, modifiers: key.modifiers }),
        Click(it(), flow_syntax::Click { count: 2, ..Default::default() }),
        Close(it()),
        Expand(it(), on),
        LongPress(it(), on.then_some(Duration::from_millis(1500))),
        Hover(it()),
        Fill(it(), value()),
        Append(it(), value()),
        Clear(quoted_only()),
        Type(value()),
        Paste(value()),
        Press(key),
        Tick(it(), on),
        Toggle(it()),
        Select { options: vec![quoted_only(), quoted_only()], from: Some(it()) },
        Search(value(), None),
        Submit(None),
        LogIn { username: value(), password: value() },
        LogInWithProfile(on.then(|| "night-shift".into())),
        CaptureSession("night-shift".into()),
        Upload(vec![value()], Some(it())),
        Drag(quoted_only(), DragEnd::On(other)),
        Drag(it(), DragEnd::By(direction, 40)),
        Drag(it(), DragEnd::Edge(direction)),
        Scroll(Some(it()), direction, Distance::End),
        Scroll(None, direction, Distance::Percent(30)),
        Find(it()),
        Swipe(Some(it()), direction),
        Pinch(Some(it()), Zoom::Out),
        Answer(on, on.then(value)),
        Captcha,
        SwitchTab(TabName::Titled(value())),
        SwitchTab(TabName::At(Ordinal::Nth(4))),
        CloseTab,
        SetCookie(value(), value()),
        DeleteCookie(on.then(value)),
        Sleep(Duration::from_millis(250)),
        Settle,
        Save(Source::Element(it()), "id".into()),
        Save(Source::Match(value(), Box::new(Source::Url)), "id".into()),
        Script(value()),
        Hook("Make order".into()),
        Device(DeviceState::DarkMode(on)),
        Device(DeviceState::Location { latitude: -1.5, longitude: 20.0 }),
        Device(DeviceState::Permission(value(), on)),
        Device(DeviceState::Clipboard(value())),
        Device(DeviceState::Offline(on)),
        Device(DeviceState::Wifi(on)),
        Device(DeviceState::Landscape(on)),
        App(AppCommand::Launch(on.then(value))),
        App(AppCommand::Deeplink(value())),
        App(AppCommand::Reset(Reset::ClearData)),
        Hardware(HardwareButton::AppSwitcher),
        HideKeyboard,
        Spawn(flow_syntax::Spawn {
            command: value(),
            folder: Some(value()),
            env: vec![("A".into(), value())],
            size: Some((90, 20)),
            temporary_home: on,
            keep_shell: !on,
        }),
        Resize(90, 20),
    ]
}

fn claims(target: Target, place: Vec<Relation>, text: Text, on: bool) -> Vec<Claim> {
    use Claim::*;
    let (it, value) = (|| target.clone(), || text.clone());
    let quantity = || Quantity { bound: if on { Bound::AtMost } else { Bound::Exactly }, number: Text::words("3") };
    let rows = Description { noun: Some(Noun::Row), relations: place.clone(), ..Description::default() };
    let tense = if on { Tense::Appears } else { Tense::Present };
    vec![
        Shows { text: value(), place: Vec::new(), tense, listed: false, times: Some(quantity()), in_viewport: on },
        Shows {
            text: value(),
            place: place.into_iter().filter(|near| near.kind != RelationKind::In).collect(),
            tense,
            listed: !on,
            times: None,
            in_viewport: false,
        },
        Exists(it()),
        Is(it(), if on { State::Enabled } else { State::Checked }),
        Styled(it(), if on { Style::Struck } else { Style::Background(Colour::Blue) }),
        Compares(Source::Element(it()), if on { Comparison::Equals } else { Comparison::EndsWith }, value()),
        Compares(Source::Element(named(value())), Comparison::Contains, value()),
        Compares(Source::Attribute(it(), value()), Comparison::StartsWith, value()),
        Compares(if on { Source::Url } else { Source::Title }, Comparison::Matches, value()),
        Compares(if on { Source::Cookie(value()) } else { Source::File(value()) }, Comparison::Contains, value()),
        Compares(Source::Value(value()), Comparison::Number(Bound::MoreThan), Text::quoted("2.5")),
        Count(rows.into(), quantity()),
        Console { level: on.then_some(LogLevel::Warning), containing: Some(value()) },
        Request { method: Some("PUT".into()), url: Some(value()), status: on.then_some(Status::Code(409)) },
        Cookie(value()),
        Download(on.then(value)),
        Tabs(quantity()),
        TabClosed,
        Exited,
        Cursor { row: Some(2), column: on.then_some(5) },
        File(value()),
        Baseline {
            name: value(),
            of: on.then(it),
            masks: vec![Mask::Pattern(value())],
            picture: on,
            tolerance: on.then_some(0.5),
        },
        Budget { metric: if on { Metric::Weight } else { Metric::Inp }, bound: Bound::LessThan, limit: 2500.0 },
        Budget { metric: if on { Metric::Cls } else { Metric::LongTasks }, bound: Bound::AtMost, limit: 2.0 },
    ]
}

/// One clause of each kind, all built from the same random parts.
pub fn clauses() -> impl Strategy<Value = Vec<Clause>> {
    let key = prop_oneof![
        select(vec![Key::Enter, Key::PageDown, Key::Left, Key::Function(11)]),
        "[ -@\\[-~é]".prop_map(|letter| Key::Char(letter.chars().next().unwrap_or('a')))
    ];
    let chord = (key, any::<[bool; 4]>()).prop_map(|(key, [control, alt, shift, meta])| Chord {
        key,
        modifiers: Modifiers { control, alt, shift, meta },
    });
    let patience = select(vec![Patience::Step, Patience::Wait, Patience::Within(Duration::from_secs(8))]);
    (target(), target(), relations(), text(), chord, patience, any::<[bool; 2]>()).prop_map(
        |(target, other, place, text, chord, patience, [on, negated])| {
            let checks = claims(target.clone(), place, text.clone(), on)
                .into_iter()
                .map(|claim| Clause::Check(Check { claim, negated, patience }));
            commands(target, other, text, chord, on).into_iter().map(Clause::Do).chain(checks).collect()
        },
    )
}
