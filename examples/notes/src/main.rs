//! Serves the app on `$PORT`, and sends its mail to `$SMTP`.

use std::env;

#[tokio::main(flavor = "current_thread")]
async fn main() -> std::io::Result<()> {
    let port = env::var("PORT").unwrap_or_else(|_| "3000".to_owned());
    let listener = tokio::net::TcpListener::bind(format!("127.0.0.1:{port}")).await?;
    println!("Fieldnotes is at http://{}", listener.local_addr()?);
    let store = notes::Store::with_demo_account();
    axum::serve(listener, notes::router(store, env::var("SMTP").unwrap_or_else(|_| "127.0.0.1:1025".to_owned()))).await
}
