//! Signing up with a mailed code, logging in with a password and perhaps an authenticator, and leaving.

use axum::Form;
use axum::extract::{FromRequestParts, State};
use axum::http::request::Parts;
use axum::http::{HeaderMap, header};
use axum::response::{IntoResponse, Redirect, Response};
use serde::Deserialize;

use crate::page::{alert, escape, field, page};
use crate::store::{Account, Visit};
use crate::{App, mail};

/// Whoever is logged in. Anyone else is sent to log in.
pub struct User {
    pub email: String,
    pub account: Account,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Fields {
    name: String,
    email: String,
    password: String,
    code: String,
}

impl FromRequestParts<App> for User {
    type Rejection = Redirect;

    async fn from_request_parts(request: &mut Parts, app: &App) -> Result<Self, Redirect> {
        let Some(Visit::LoggedIn(email)) = visit(app, &request.headers) else { return Err(Redirect::to("/login")) };
        let account = app.store.data().accounts.get(&email).cloned();
        account.map(|account| Self { email, account }).ok_or(Redirect::to("/login"))
    }
}

fn cookie(headers: &HeaderMap) -> Option<&str> {
    headers.get(header::COOKIE)?.to_str().ok()?.split("; ").find_map(|pair| pair.strip_prefix("visit="))
}

fn visit(app: &App, headers: &HeaderMap) -> Option<Visit> {
    app.store.data().visits.get(cookie(headers)?).cloned()
}

fn begin(app: &App, visit: Visit, response: impl IntoResponse) -> Response {
    let id = format!("{:032x}", fastrand::u128(..));
    let cookie = format!("visit={id}; Path=/; HttpOnly; SameSite=Lax");
    app.store.data().visits.insert(id, visit);
    ([(header::SET_COOKIE, cookie)], response).into_response()
}

fn form(title: &str, problem: Option<&str>, action: &str, fields: &str, button: &str, footer: &str) -> Response {
    let alert = alert(problem);
    let main = format!(
        r#"<h1>{title}</h1>{alert}<form method="post" action="{action}">{fields}<button>{button}</button></form><p>{footer}</p>"#
    );
    page(title, false, &main)
}

fn login_page(problem: Option<&str>) -> Response {
    let fields = field("Email", "email", "email") + &field("Password", "password", "password");
    form("Welcome back", problem, "/login", &fields, "Log in", r#"New here? <a href="/signup">Create an account</a>"#)
}

fn signup_page(problem: Option<&str>) -> Response {
    let fields =
        field("Name", "name", "text") + &field("Email", "email", "email") + &field("Password", "password", "password");
    form("Start your notebook", problem, "/signup", &fields, "Sign up", "We will send you a code.")
}

fn code_page(visit: &Visit, problem: Option<&str>) -> Response {
    let (title, footer) = match visit {
        Visit::SigningUp { email, .. } => ("Check your mail", format!("We sent a code to {}.", escape(email))),
        _ => ("One more step", "Enter the code from your authenticator app.".to_owned()),
    };
    form(title, problem, "/code", &field("Code", "code", "text"), "Continue", &footer)
}

pub async fn login_form() -> Response {
    login_page(None)
}

pub async fn signup_form() -> Response {
    signup_page(None)
}

pub async fn log_in(State(app): State<App>, Form(Fields { email, password, .. }): Form<Fields>) -> Response {
    let account = app.store.data().accounts.get(&email).filter(|account| account.password == password).cloned();
    match account.map(|account| account.totp_secret) {
        None => login_page(Some("That email and password don't match.")),
        Some(None) => begin(&app, Visit::LoggedIn(email), Redirect::to("/")),
        Some(Some(_)) => {
            let visit = Visit::AskedForTotp(email);
            begin(&app, visit.clone(), code_page(&visit, None))
        }
    }
}

pub async fn sign_up(State(app): State<App>, Form(Fields { name, email, password, .. }): Form<Fields>) -> Response {
    if app.store.notes(&email).is_some() {
        return signup_page(Some("That email has an account already."));
    }
    let code = format!("{:06}", fastrand::u32(..1_000_000));
    if let Err(error) = mail::send(&app.smtp, &email, "Welcome to Fieldnotes", &format!("Your code is {code}.")).await {
        return signup_page(Some(&format!("The code could not be sent: {error}")));
    }
    let visit = Visit::SigningUp { email, account: Account { name, password, ..Account::default() }, code };
    begin(&app, visit.clone(), code_page(&visit, None))
}

pub async fn check_code(State(app): State<App>, headers: HeaderMap, Form(fields): Form<Fields>) -> Response {
    let email = match visit(&app, &headers) {
        Some(Visit::SigningUp { email, account, code }) if code == fields.code => {
            app.store.data().accounts.entry(email.clone()).or_insert(account);
            email
        }
        Some(Visit::AskedForTotp(email)) if is_current_totp(&app, &email, &fields.code) => email,
        Some(visit) => return code_page(&visit, Some("That code is not right.")),
        None => return Redirect::to("/login").into_response(),
    };
    begin(&app, Visit::LoggedIn(email), Redirect::to("/"))
}

fn is_current_totp(app: &App, email: &str, code: &str) -> bool {
    let secret = app.store.data().accounts.get(email).and_then(|account| account.totp_secret.clone());
    let secret = secret.and_then(|secret| totp_rs::Secret::try_from_base32(secret).ok());
    secret
        .and_then(|secret| totp_rs::Builder::new().with_secret(secret).build_noncompliant().check_current(code))
        .is_some()
}

pub async fn log_out(State(app): State<App>, headers: HeaderMap) -> Redirect {
    app.store.data().visits.remove(cookie(&headers).unwrap_or_default());
    Redirect::to("/login")
}

pub async fn show(user: User) -> Response {
    let main = format!(
        r#"<h1>Your account</h1><p>You are logged in as {}.</p>
<form method="post" onsubmit="return confirm('Delete your account and all its notes?')"><button class="grave">Delete account</button></form>"#,
        escape(&user.email)
    );
    page("Account", true, &main)
}

pub async fn delete(State(app): State<App>, user: User) -> Response {
    app.store.data().accounts.remove(&user.email);
    page("Goodbye", false, "<h1>Goodbye</h1><p>Your account is gone.</p>")
}
