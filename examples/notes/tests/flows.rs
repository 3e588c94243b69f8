//! Each flow under `tests/flows` is a test of `cargo test` and of nextest.

mod mail_server;

use std::process::ExitCode;

use driver_web::Web;
use flow_engine::{App, Engine};
use mail_server::MailServer;
use notes::Store;

fn main() -> ExitCode {
    let mail = MailServer::start();
    let smtp = mail.smtp.clone();
    let app =
        App::serve(move |listener| axum::serve(listener, notes::router(Store::with_demo_account(), smtp.clone())));
    Engine::builder().driver(Web::chromium()).app(app).email(mail.inboxes()).build().test_main("tests/flows")
}
