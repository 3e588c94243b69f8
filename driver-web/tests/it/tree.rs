//! The facts that are collected of a page.

use std::sync::Arc;

use flow_engine::action::{Action, Direction, Distance, Fragment};
use flow_engine::query::{Query, Reply};
use flow_engine::screen::{Node, Role, States};

use crate::visit::{page, pages};

#[tokio::test]
async fn hidden_text_is_not_page_text() {
    let hidden = [
        "<p hidden>x</p>",
        "<p style='visibility:hidden'>x</p>",
        "<div style='opacity:0'><p>x</p></div>",
        "<div style='filter:blur(0) opacity(0)'><p>x</p></div>",
        "<div style='height:0;overflow:hidden'><p>x</p></div>",
        "<div style='max-height:0;overflow:auto'><p>x</p></div>",
        "<div style='height:20px;overflow:hidden'><p style='margin-top:60px'>x</p></div>",
        "<div style='transform:scale(0)'>x</div>",
        "<div style='clip-path:inset(0 0 100% 0)'>x</div>",
        "<div style='content-visibility:hidden'>x</div>",
        "<div hidden=until-found>x</div>",
        "<p style='position:absolute;left:-500px'>x</p>",
        "<p style='position:fixed;top:100%'>x</p>",
        "<p style='text-indent:-9999px'>x</p>",
        "<p style='font-size:0'>x</p>",
        "<p style='color:transparent'>x</p>",
        "<p style='position:absolute;width:1px;height:1px;overflow:hidden'>x</p>",
        "<details><summary></summary>x<p>x</p></details>",
        "<dialog>x</dialog><div popover>x</div><template>x</template><noscript>x</noscript>",
        "<textarea>x</textarea><div contenteditable>x</div><input value=x placeholder=x><select><option>x</select>",
        "<canvas>x</canvas><svg><title>x</title><defs><text>x</text></defs></svg><video>x</video>",
        "<div style='position:relative'>x<div style='position:absolute;inset:0;background:#fff'></div></div>",
        "<div><template shadowrootmode=open></template>x</div>",
    ];
    let html: String = hidden.iter().enumerate().map(|(n, html)| html.replace(">x<", &format!(">x{n}<"))).collect();
    assert_eq!(page(&format!("{html}<p>end")).await.text(), "end");
}

#[tokio::test]
async fn text_that_scrolling_reaches_is_page_text() {
    let visit = page(
        "<style>.pre::before { content: 'a ' }</style><p class=pre aria-hidden=true>b
        <div style='height:30px;overflow:auto'><p style='margin-top:900px'>c</div>
        <div style='height:0;overflow:hidden'><p style='position:absolute;top:5px;right:0'>d</div>
        <div style='visibility:hidden'><p style='visibility:visible'>e</div>
        <div style='display:contents'>f</div><svg height=30><text y=20>g</text></svg>
        <div><template shadowrootmode=open>h <slot></slot></template>i</div>
        <div style='position:relative'>j<div style='position:absolute;inset:0;background:#fff8'></div></div>
        <div style='position:relative'><div style='position:absolute;inset:0;background:#fff'></div><b style='position:relative'>k</b></div>
        <p style='margin:3000px 0'>l<p style='content-visibility:auto'>m</p><input type=submit value=n>
        <div style='position:fixed;inset:auto 0 0;height:20px;background:#fff'>o</div>",
    )
    .await;
    assert_eq!(visit.text(), "a b c d e f g h i j k l m n o");
}

#[tokio::test]
async fn words_join_and_part_as_they_are_drawn() {
    let visit = page(
        "<p><b>Un</b>paid <i>1</i> <i>2</i><br>3<span style='display:inline-block'>4</span>5<!-- -->6<div></div>7",
    )
    .await;
    assert_eq!(visit.text(), "Unpaid 1 2 3 4 56 7");
}

#[tokio::test]
async fn controls_have_their_names_and_states() {
    let visit = page(
        "<style>.reader { position:absolute; clip:rect(0 0 0 0) } .cross::after { content:'×' }</style>
        <label id=caption for=mail>Mail</label><input id=mail required value=a aria-describedby=help><p id=help>Help
        <button id=drop>Drop <span class=reader>row 3</span></button><button id=shut class=cross></button>
        <fieldset disabled><legend>Off</legend><input id=off></fieldset>
        <label><input id=agree type=checkbox checked style='opacity:0;position:absolute'>Agree</label>
        <select id=size><option>S<option selected>M</select><select id=many multiple><option selected>A<option>B</select>
        <details open><summary id=more>More</summary></details><a id=here href=/x aria-current=page>Here</a>
        <s><b id=struck style='color:oklch(62.8% .2577 29.23);text-transform:uppercase'>Old</b></s>
        <textarea id=caret autofocus style='width:1px;padding:0;border:0'></textarea>
        <div id=card>Card</div><script>card.addEventListener('click', () => {})</script>",
    )
    .await;
    let mail = visit.node("mail");
    assert_eq!((mail.role, mail.names.label.as_str(), mail.value.as_str()), (Role::TextField, "Mail", "a"));
    assert_eq!((&mail.labelled_by, &mail.described_by), (&vec![visit.id("caption")], &vec![visit.id("help")]));
    assert_eq!((visit.text_of("drop"), visit.node("drop").names.label.as_str()), ("Drop", "Drop row 3"));
    assert_eq!(visit.node("shut").names.icon, "×");
    assert_eq!((visit.node("size").value.as_str(), visit.text_of("size"), visit.text_of("many")), ("M", "", "A B"));
    for (id, states) in [
        ("mail", States::REQUIRED | States::EDITABLE),
        ("off", States::DISABLED),
        ("caret", States::FOCUSED | States::EDITABLE | States::UNDRAWN),
        ("agree", States::CHECKED | States::UNDRAWN),
        ("many", States::NATIVE | States::MULTIPLE),
        ("more", States::EXPANDED),
        ("here", States::SELECTED),
        ("card", States::CLICKABLE),
    ] {
        assert!(visit.node(id).states.contains(states), "{id}: {:?}", visit.node(id).states);
    }
    let old = visit.screen.tree.get(visit.node("struck").children[0]).unwrap();
    assert_eq!((old.rendered.as_str(), old.colour), ("OLD", Some([255, 0, 0])));
    assert!(old.states.contains(States::STRUCK | States::BOLD));
}

#[tokio::test]
async fn the_page_is_behind_a_dialog_and_the_dialog_is_not() {
    let veil = "<div style='position:fixed;inset:0;background:#0005;z-index:5'></div>";
    for dialog in [
        "<dialog id=d><button id=near>Save</button></dialog><script>d.showModal()</script>".to_owned(),
        format!("<div style='position:fixed;top:50%;z-index:6'><button id=near>Save</button></div>{veil}"),
        "<body style='pointer-events:none'><p style='position:fixed;top:50%;pointer-events:auto'><button id=near>Save</button>".to_owned(),
    ] {
        let visit = page(&format!("<button id=far style='position:relative;z-index:1'>Save</button>{dialog}")).await;
        assert!(visit.node("far").states.contains(States::BEHIND), "{dialog}");
        assert!(!visit.node("near").states.contains(States::BEHIND), "{dialog}");
        assert_eq!(visit.text(), "Save Save");
    }
}

#[tokio::test]
async fn frames_of_any_origin_are_joined_into_the_tree() {
    let mut visit = pages(&[
        ("/", "<body style='margin:0'><div style='height:2000px'></div><iframe src=/middle style='border:10px solid'></iframe>
               <iframe sandbox srcdoc='<p>inert'></iframe><iframe hidden srcdoc='<p>hidden'></iframe>"),
        ("/middle", "<body style='margin:0'><iframe src=OTHER/inner style='border:0;margin-left:30px;height:100px'></iframe>"),
        ("/inner", "<body style='margin:0'><input id=amount><button id=pay onclick='this.textContent=amount.value'>Pay</button>"),
    ])
    .await;
    assert_eq!(visit.text(), "Pay inert");
    assert_eq!((visit.node("amount").bounds.x, visit.node("amount").bounds.y), (40.0, 2010.0));
    visit.fill("amount", "7").await;
    visit.click("pay").await;
    assert_eq!(visit.text(), "7 inert");
    assert_eq!(visit.query(Query::Css("button".into())).await, Reply::Nodes(vec![visit.id("pay")]));
    assert_eq!(visit.query(Query::XPath("//input".into())).await, Reply::Nodes(vec![visit.id("amount")]));
}

#[tokio::test]
async fn an_unchanged_page_gives_the_same_tree_and_a_new_document_new_ids() {
    let mut visit = page("<p id=line style='height:3000px'>Still").await;
    let (tree, line, document) = (visit.screen.tree.clone(), visit.id("line"), visit.screen.pulse.document);
    visit.script("1").await;
    visit.settle().await;
    assert!(Arc::ptr_eq(&tree, &visit.screen.tree));
    visit.act(Action::Scroll(None, Direction::Down, Distance::Pixels(100))).await;
    assert!(Arc::ptr_eq(&tree, &visit.screen.tree));
    assert_eq!(visit.screen.viewport.y, 100.0);
    visit.act(Action::Reload).await;
    assert!(visit.id("line") != line && visit.screen.pulse.document != document);
}

#[tokio::test]
async fn text_that_is_written_again_as_it_was_is_still_the_same_target() {
    let mut visit = page("<button id=go class=plain onclick='out.append(1)'>Go</button><p id=out>").await;
    let words = visit.node("go").children[0];
    visit.script("go.textContent = 'Go'; go.className = 'plain'").await;
    visit.act(Action::Click(words.into(), Default::default())).await;
    assert_eq!((visit.text(), &visit.node("go").children[..]), ("Go 1", &[words][..]));
}

#[tokio::test]
async fn changes_without_a_mutation_are_seen() {
    let mut visit = page(
        "<style></style><input id=field><p id=note>Note</p><button id=go>Go</button><script>go.onclick = () =>
        setTimeout(() => { field.value = 'set'; document.styleSheets[0].insertRule('#note { display:none }') }, 100)</script>",
    )
    .await;
    visit.click("go").await;
    assert_eq!((visit.node("field").value.as_str(), visit.text()), ("set", "Go"));
}

#[tokio::test]
async fn a_long_list_that_is_read_in_part_equals_one_that_is_read_whole() {
    let mut visit = page(
        "<style>tr:not(:hover) u, #brief:checked ~ table i, .plain b { display:none }</style><input type=checkbox id=brief>
        <button id=cut onclick='rows.rows[5].remove()'>Cut</button><button id=plain onclick='rows.className=id'>Plain</button>
        <button id=edit onclick='r400.firstChild.firstChild.firstChild.data=id'>Edit</button><table width=600 style='table-layout:fixed'><tbody id=rows></table>
        <script>rows.innerHTML = Array.from({length: 500}, (_, n) => `<tr id=r${n}><td><b>${n}</b> <i>i</i> <u>u</u><td><input type=checkbox id=c${n}>`).join('')</script>",
    )
    .await;
    for id in ["cut", "c300", "edit", "r20", "brief", "plain"] {
        visit.click(id).await;
        let nodes = |visit: &crate::visit::Visit| {
            visit.screen.tree.iter().map(|element| element.node().clone()).collect::<Vec<Node>>()
        };
        let in_part = nodes(&visit);
        // After a script, the whole page is read.
        visit.script("0").await;
        visit.settle().await;
        let whole = nodes(&visit);
        assert_eq!(in_part.iter().zip(&whole).find(|(part, whole)| part != whole), None, "after {id}");
        assert_eq!(in_part.len(), whole.len());
    }
}

#[tokio::test]
async fn generated_text_is_found_on_a_large_page() {
    for (sheet, more) in [
        ("p::before { content: 'Made' }", "<p></p>"),
        ("@media (min-width: 1px) { @layer own { i, div > ::after { content: 'Made' } } }", "<div><p></p></div>"),
        ("div { p::after { content: 'Made' } }", "<div><p></p></div>"),
        ("@scope (div) { :scope > p::after { content: 'Made' } }", "<div><p></p></div>"),
        ("@import 'data:text/css,p:before{content:%22Made%22}';", "<p></p>"),
        ("", "<p><template shadowrootmode=open><style>:host::before { content: 'Made' }</style></template></p>"),
    ] {
        let visit = page(&format!("<style>{sheet}</style>{}{more}", "<span></span>".repeat(600))).await;
        assert_eq!(visit.text(), "Made", "with `{sheet}` and `{more}`");
    }
}

#[tokio::test]
async fn generated_text_is_found_when_its_sheet_comes_later() {
    let add = r#"out.innerHTML = '<div><style>p::before { content: "Made" }</style><p></p></div>'"#;
    let spans = "<span></span>".repeat(600);
    let mut visit =
        page(&format!("<button id=go>Go</button><div id=out></div>{spans}<script>go.onclick = () => {add}</script>"))
            .await;
    visit.click("go").await;
    assert_eq!(visit.text(), "Go Made");
}

#[tokio::test]
async fn text_that_came_and_went_between_two_looks_is_a_flash() {
    let mut visit = page(
        "<button id=go>Go</button><script>go.onclick = () => {
          const [shown, unseen] = ['Copied', 'Unseen'].map(text => document.body.appendChild(Object.assign(document.createElement('p'), { textContent: text })));
          unseen.hidden = true;
          requestAnimationFrame(() => setTimeout(() => shown.remove(), 100));
        }</script>",
    )
    .await;
    visit.click("go").await;
    assert_eq!((visit.text(), visit.screen.flashes.as_slice()), ("Go", ["Copied".to_owned()].as_slice()));
}

#[tokio::test]
async fn a_page_that_is_too_deep_or_too_large_is_refused() {
    let nest = "for (let at = document.body, i = 0; i < N; i++) (at = at.appendChild(document.createElement('div'))).append('x')";
    let mut visit = page(&format!("<body><script>{}</script>", nest.replace('N', "500"))).await;
    assert_eq!(visit.text().matches('x').count(), 500);
    let flood = "document.body.innerHTML = `<p hidden>${'<i></i>'.repeat(250000)}</p>`; 0";
    for (script, refusal) in [(&*nest.replace('N', "600"), "more than 512 deep"), (flood, "more than 250000 elements")]
    {
        visit.query(Query::Script(vec![Fragment::Code(script.into())])).await;
        let error = visit.session.observe().await.unwrap_err().to_string();
        assert!(error.contains(refusal), "{error}");
    }
}
