//! Fieldnotes, a list of notes behind a login. It exists to be tested, and keeps all that it knows in memory.

mod account;
mod list;
mod mail;
mod page;
mod store;

use axum::Router;
use axum::routing::{get, post};
pub use store::{Note, Store};

#[derive(Clone)]
struct App {
    store: Store,
    /// The host and port of the mail server.
    smtp: String,
}

/// The whole app.
pub fn router(store: Store, smtp: String) -> Router {
    Router::new()
        .route("/", get(list::show))
        .route("/notes", post(list::add))
        .route("/notes/{id}/toggle", post(list::toggle))
        .route("/notes/{id}/delete", post(list::delete))
        .route("/login", get(account::login_form).post(account::log_in))
        .route("/signup", get(account::signup_form).post(account::sign_up))
        .route("/code", post(account::check_code))
        .route("/logout", post(account::log_out))
        .route("/account", get(account::show).post(account::delete))
        .with_state(App { store, smtp })
}
