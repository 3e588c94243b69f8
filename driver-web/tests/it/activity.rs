//! When a page counts as settled.

use flow_engine::action::Action;
use flow_engine::screen::Activity;

use crate::visit::{Visit, page, pages};

async fn button_that_runs(code: &str) -> Visit {
    let html = format!(
        "<button id=go>Go</button><p id=out></p><form id=form action=/slow></form><iframe name=pane id=pane></iframe><script>
        const done = () => {{ out.textContent = 'done' }}, pause = ms => new Promise(end => setTimeout(end, ms));
        const socket = new WebSocket('ws://' + location.host); go.onclick = async () => {{ {code} }}</script>"
    );
    pages(&[
        ("/", &html),
        ("/worker.js", "onmessage = () => setTimeout(() => postMessage(0), 300)"),
        ("/slow.js", "document.getElementById('out').textContent = 'done'"),
    ])
    .await
}

#[tokio::test]
async fn all_that_an_action_sets_off_is_waited_for() {
    for code in [
        "setTimeout(done, 900)",
        "await pause(200); await pause(200); await pause(200); done()",
        "for (let n = 0; n < 20; n++) await pause(0); await fetch('/slow'); done()",
        "out.textContent = await (await fetch('/slow')).text()",
        "for (const n of [1, 2, 3, 4]) { await fetch('/echo?' + n); await new Promise(requestAnimationFrame) } await fetch('/slow'); done()",
        "const x = new XMLHttpRequest(); x.onload = () => setTimeout(done, 100); x.open('GET', '/slow'); x.send()",
        "socket.onmessage = done; socket.send('x')",
        "let n = 0; socket.onmessage = () => ++n == 2 && done(); socket.send('x'); socket.send('y')",
        "const w = new Worker('/worker.js'); w.onmessage = done; w.postMessage(0)",
        "requestAnimationFrame(() => requestAnimationFrame(done))",
        "const once = setInterval(() => { clearInterval(once); done() }, 900)",
        "let n = 0; const few = setInterval(() => ++n == 8 && (clearInterval(few), done()), 100)",
        "for (let n = 0; n < 12; n++) await pause(50); done()",
        "const end = performance.now() + 800; (function draw(time) { time > end ? done() : requestAnimationFrame(draw) })(0)",
        "const c = new MessageChannel(); let n = 0; c.port1.onmessage = () => ++n < 30 ? c.port2.postMessage(0) : done(); c.port2.postMessage(0)",
        "document.head.append(Object.assign(document.createElement('script'), { src: '/slow.js' }))",
        "import('/slow.js')",
        "out.animate({ marginLeft: '50px' }, 600).onfinish = done",
        "new IntersectionObserver(done).observe(go)",
        "const d = document.body.appendChild(document.createElement('dialog')); d.onclose = done; d.show(); await pause(0); d.close()",
        "document.startViewTransition(done)",
        "out.style.transition = 'color 500ms'; out.offsetTop; out.addEventListener('transitionend', done); out.style.color = 'red'",
        "indexedDB.open('x').onsuccess = done",
        "form.submit()",
        "form.requestSubmit()",
        "location = '/slow'",
        "form.target = 'pane'; form.submit()",
    ] {
        let mut visit = button_that_runs(code).await;
        visit.click("go").await;
        assert!(visit.text().ends_with("done"), "after `{code}` the page says {:?}", visit.text());
    }
}

#[tokio::test]
async fn what_never_ends_is_background() {
    for code in [
        "setInterval(() => fetch('/slow'), 50)",
        "(function draw() { pane.width++; requestAnimationFrame(draw) })()",
        "for (;;) { await fetch('/echo?' + Date.now()); await pause(50) }",
        "(function poll() { const x = new XMLHttpRequest(); x.onload = poll; x.open('GET', '/echo'); x.send() })()",
        "go.animate({ opacity: 0.5 }, { duration: 100, iterations: Infinity })",
        "new EventSource('/hang')",
        "setTimeout(done, 60000)",
    ] {
        let mut visit = button_that_runs(code).await;
        visit.click("go").await;
        assert_eq!(visit.text(), "Go");
    }
}

#[tokio::test]
async fn background_work_does_not_hide_the_work_of_an_action() {
    let mut visit = button_that_runs("await fetch('/slow'); await pause(100); done()").await;
    visit.script("setInterval(() => fetch('/slow'), 20); 0").await;
    visit.click("go").await;
    assert_eq!(visit.text(), "Go done");
}

#[tokio::test]
async fn a_request_that_hangs_is_named_and_a_hover_does_not_forget_it() {
    let mut visit = button_that_runs("fetch('/hang?key=1', { method: 'POST' })").await;
    visit.press("go").await;
    let awaited = Activity::Pending("POST /hang".into());
    visit.until(|screen| screen.pulse.activity == awaited).await;
    visit.try_to(Action::Aim(visit.id("pane").into())).await.unwrap();
    visit.until(|screen| screen.pulse.activity == awaited).await;
}

#[tokio::test]
async fn an_animation_that_reveals_is_finished_and_one_that_hides_a_message_is_not() {
    let mut visit = page(
        "<button id=go>Go</button><p id=slow style='opacity:0'>Revealed<p id=toast hidden>Saved</p><script>go.onclick = () => {
          slow.animate({ opacity: [0, 1] }, { duration: 600000, fill: 'forwards' });
          toast.hidden = false;
          toast.animate({ opacity: [1, 0] }, { delay: 600000, duration: 100, fill: 'forwards' });
        }</script>",
    )
    .await;
    visit.click("go").await;
    assert_eq!(visit.text(), "Go Revealed Saved");
}

#[tokio::test]
async fn a_page_that_is_loading_can_be_observed() {
    let mut visit = page("<a id=away href=/hang>Away</a>").await;
    visit.press("away").await;
    visit.until(|screen| matches!(&screen.pulse.activity, Activity::Loading(url) if url.ends_with("/hang"))).await;
    assert_eq!(visit.text(), "Away");
}
