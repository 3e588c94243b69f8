//! The frame of every page, and the pieces of its forms.

use axum::response::{Html, IntoResponse, Response};

pub fn page(title: &str, logged_in: bool, main: &str) -> Response {
    let links = match logged_in {
        true => {
            r#"<a href="/account">Account</a><form method="post" action="/logout"><button class="quiet">Log out</button></form>"#
        }
        false => "",
    };
    let style = include_str!("style.css");
    Html(format!(
        r#"<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<title>{title} · Fieldnotes</title><link rel="icon" href="data:,"><style>{style}</style>
<header><a class="brand" href="/">Fieldnotes</a><nav>{links}</nav></header><main>{main}</main>
<footer>Since <time>2020-03-01T00:30Z</time></footer><script>
const time = document.querySelector('time');
time.textContent = new Date(time.textContent).toLocaleDateString(undefined, {{ dateStyle: 'long' }});
</script></html>"#
    ))
    .into_response()
}

pub fn field(label: &str, name: &str, kind: &str) -> String {
    format!(r#"<label>{label}<input name="{name}" type="{kind}" required></label>"#)
}

pub fn alert(problem: Option<&str>) -> String {
    problem.map(|problem| format!(r#"<p role="alert">{}</p>"#, escape(problem))).unwrap_or_default()
}

pub fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('"', "&quot;")
}
