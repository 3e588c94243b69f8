//! The pointer and the keyboard.

use flow_engine::action::{
    Action, ActionError, Chord, Click, Direction, Distance, Done, Key, Modifiers, MouseButton, Obstacle, Spot,
};

use crate::visit::page;

#[tokio::test]
async fn typed_text_arrives_exactly() {
    let mut visit = page(
        "<input id=line value=old><textarea id=area onkeydown='if (event.key == `Enter`) return false'>old</textarea>
        <div id=rich contenteditable><p>old <b>words</b></div><input id=mail type=email value=a@b>",
    )
    .await;
    let ascii: String = (' '..='~').collect();
    for (id, text) in [
        ("line", ascii.as_str()),
        ("line", "{enter} Grüße 東京 👩‍💻"),
        ("area", "one\n\ttwo"),
        ("rich", "* é (x"),
        ("area", ""),
        ("rich", ""),
        ("line", ""),
    ] {
        visit.fill(id, text).await;
        assert_eq!(visit.node(id).value, text);
    }
    visit.act(Action::Append(visit.id("mail"), ".org".into())).await;
    visit.act(Action::Paste("é".into())).await;
    visit.act(Action::Press(Key::Backspace.into())).await;
    visit.act(Action::Type(".uk".into())).await;
    assert_eq!(visit.node("mail").value, "a@b.org.uk");
}

#[tokio::test]
async fn keys_are_real_events() {
    let mut visit = page("<input id=field><p id=out></p><script>onkeydown = e => out.append(`${e.isTrusted && e.key}/${e.code}/${+e.ctrlKey} `)</script>").await;
    visit.fill("field", "A1").await;
    let control = Modifiers { control: true, ..Modifiers::default() };
    visit.act(Action::Press(Chord { modifiers: control, key: Key::Char('k') })).await;
    assert_eq!(visit.text(), "A/KeyA/0 1/Digit1/0 Control/ControlLeft/1 k/KeyK/1");
    assert_eq!(visit.node("field").value, "A1");
}

#[tokio::test]
async fn each_key_is_typed_wherever_a_script_could_notice() {
    for listen in [
        "addEventListener('keyup', note)",
        "document.addEventListener('input', note, true)",
        "field.onkeypress = note",
        "form.addEventListener('beforeinput', note)",
    ] {
        let html = format!(
            "<form id=form><input id=field></form><p id=out></p><script>const note = () => out.append('x'); {listen}</script>"
        );
        let mut visit = page(&html).await;
        visit.fill("field", "abc").await;
        assert_eq!((visit.text(), visit.node("field").value.as_str()), ("xxx", "abc"), "with `{listen}`");
    }
}

#[tokio::test]
async fn a_field_that_nobody_listens_to_keeps_its_limit_and_tells_of_its_change() {
    let mut visit =
        page("<input id=field maxlength=4 value=old onchange='out.append(value)'><p id=out></p><input id=next>").await;
    visit.fill("field", "abcdef").await;
    visit.fill("next", "a").await;
    assert_eq!(visit.text(), "abcd");
}

#[tokio::test]
async fn a_hover_types_nothing() {
    let mut visit = page(
        "<input id=field value=kept><p id=out>Hover</p><script>field.select();
        onkeydown = onkeypress = onkeyup = onbeforeinput = e => out.append(e.type)</script>",
    )
    .await;
    visit.act(Action::Aim(visit.id("out").into())).await;
    assert_eq!((visit.node("field").value.as_str(), visit.text()), ("kept", "Hover"));
}

#[tokio::test]
async fn dates_sliders_and_lists_take_values() {
    let mut visit = page(
        "<body onchange='out.append(event.target.id, ` `)'><input id=day type=date><input id=time type=time><input id=level type=range step=5>
        <select id=size><option>S<option id=large>L</select><p id=out></p>
        <div id=drawn role=slider tabindex=0 aria-valuenow=2 style='height:9px' onkeydown='this.ariaValueNow -= event.key == `ArrowRight` ? -2 : 2'></div>",
    )
    .await;
    for (id, text, value) in [
        ("day", "15 March 2031", "2031-03-15"),
        ("time", "2:30 pm", "14:30"),
        ("level", "15", "15"),
        ("drawn", "8", "8"),
    ] {
        visit.fill(id, text).await;
        assert_eq!(visit.node(id).value, value);
    }
    for (id, text) in [("day", "soon"), ("day", "31 February 2031"), ("level", "17")] {
        let refused = visit.try_to(Action::Fill(visit.id(id), text.into())).await;
        assert!(matches!(refused, Err(ActionError::NotSent(Obstacle::Unusable(_)))), "{text}: {refused:?}");
    }
    visit.act(Action::Choose(visit.id("size"), vec![visit.id("large")])).await;
    assert_eq!((visit.node("size").value.as_str(), visit.text()), ("L", "day time level size"));
}

#[tokio::test]
async fn a_click_reaches_what_takes_the_pointer_for_its_node() {
    let mut visit = page(
        "<body onclick='out.append(event.target.id, ` `)'><div style='position:fixed;inset:0 0 40%;background:#eee' id=out></div>
        <div style='height:2000px'></div><label><input id=box type=checkbox hidden><a id=terms href=#>The long terms</a> ok</label>
        <button id=bin><i id=icon style='pointer-events:none'>x</i></button>
        <div style='height:50px;overflow:auto'><button id=deep style='margin-top:500px'>Deep</button></div><div style='height:2000px'></div>",
    )
    .await;
    for id in ["box", "icon", "deep"] {
        visit.click(id).await;
    }
    assert_eq!(visit.text_of("out"), "box bin deep");
}

#[tokio::test]
async fn clicks_have_their_button_and_count() {
    let mut visit = page(
        "<p id=pad ondblclick='out.append(`double `)' oncontextmenu='out.append(`menu`); return false'>Pad<p id=out>",
    )
    .await;
    for click in [Click { count: 2, ..Click::default() }, Click { button: MouseButton::Right, ..Click::default() }] {
        visit.act(Action::Click(visit.id("pad").into(), click)).await;
    }
    assert_eq!(visit.text(), "Pad double menu");
}

#[tokio::test]
async fn nothing_is_sent_if_the_page_changed_under_the_pointer() {
    let mut visit = page(
        "<body onpointerdown='hits++' onclick='hits++'><button id=go>Go</button><div id=cover hidden style='position:fixed;inset:0'></div><script>hits = 0</script>",
    )
    .await;
    let spot = Spot::from(visit.id("go"));
    for change in ["cover.hidden = false", "go.textContent = 'Erase'", "go.replaceWith(go.cloneNode(true))"] {
        visit.script("cover.hidden = true").await;
        visit.settle().await;
        assert_eq!(visit.try_to(Action::Aim(spot)).await.unwrap(), Done::Ok);
        visit.script(change).await;
        assert!(
            matches!(visit.try_to(Action::Click(spot, Click::default())).await, Err(ActionError::NotSent(_))),
            "{change}"
        );
    }
    assert_eq!(visit.script("hits").await, 0);
}

#[tokio::test]
async fn aiming_tells_of_covers_motion_and_changes() {
    let mut visit = page(
        "<button id=shy onpointerenter='this.after(`!`)'>Shy</button><p id=runner style='position:relative;width:50px'>Run
        <p style='position:relative'><button id=under>Under</button><span id=cover style='position:absolute;inset:0'></span>
        <script>runner.animate({ left: ['0px', '1000px'] }, { duration: 3000, iterations: Infinity })</script>",
    )
    .await;
    assert_eq!(visit.try_to(Action::Aim(visit.id("shy").into())).await.unwrap(), Done::Changed);
    for (id, expected) in [("under", Obstacle::Covered(Some(visit.id("cover")))), ("runner", Obstacle::Moving)] {
        let aimed = visit.try_to(Action::Aim(visit.id(id).into())).await;
        assert!(matches!(&aimed, Err(ActionError::NotSent(obstacle)) if *obstacle == expected), "{aimed:?}");
    }
}

#[tokio::test]
async fn both_kinds_of_drag_reach_their_target() {
    let mut visit = page(
        "<p id=card draggable=true ondragstart='event.dataTransfer.setData(`text`, `card`)'>Card<p id=knob style='user-select:none'>Knob
        <p id=tray style='margin-top:1500px' ondragover='return false' ondrop='this.append(event.dataTransfer.getData(`text`))'
           onpointerup='this.append(` knob`)'>Tray: </p>",
    )
    .await;
    for id in ["card", "knob"] {
        visit.act(Action::Drag(visit.id(id).into(), visit.id("tray").into())).await;
    }
    assert_eq!(visit.text_of("tray"), "Tray: card knob");
}

#[tokio::test]
async fn scrolling_finds_the_pane_and_tells_when_it_is_at_its_end() {
    let mut visit = page(
        "<div id=pane style='height:300px;overflow:auto' onscroll='out.textContent=this.scrollTop'><p style='height:1000px;margin:0'></div><p id=out>",
    )
    .await;
    assert_eq!(visit.act(Action::Scroll(None, Direction::Down, Distance::Percent(50))).await, Done::Ok);
    assert_eq!(visit.text(), "350");
    let to_end = Action::Scroll(Some(visit.id("pane")), Direction::Down, Distance::End);
    assert_eq!((visit.act(to_end.clone()).await, visit.act(to_end).await), (Done::Ok, Done::Unmoved));
    assert_eq!(visit.text(), "700");
}

#[tokio::test]
async fn files_are_given_to_a_field_or_to_the_chooser_that_a_button_opens() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("größe.txt");
    std::fs::write(&file, "12 kg ").unwrap();
    let mut visit = page(
        "<input id=field type=file hidden><button id=pick>Pick</button><p id=out></p><script>
        const onchange = field.onchange = async e => out.append(await e.target.files[0].text());
        pick.onclick = () => Object.assign(document.createElement('input'), { type: 'file', onchange }).click()</script>",
    )
    .await;
    for id in ["field", "pick"] {
        visit.act(Action::Upload(visit.id(id), vec![file.clone()])).await;
    }
    assert_eq!((visit.text_of("out"), visit.node("field").value.as_str()), ("12 kg 12 kg", "größe.txt"));
}
