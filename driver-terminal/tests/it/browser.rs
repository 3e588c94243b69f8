//! A terminal and a browser in one flow.

use driver_web::Web;

#[tokio::test]
async fn a_flow_starts_a_server_and_opens_it() {
    let flow = r#"Run `echo '<h1>Served fresh</h1>' > index.html; python3 -m http.server -b 127.0.0.1 0` with a temporary home
        Wait for "Serving HTTP"
        Save the number after "port" in the output as port
        Go to http://127.0.0.1:${port}/
        Verify "Served fresh" appears
        In the terminal, verify the screen shows "GET / HTTP/1.1"
        In the terminal, press Ctrl-C
        Verify the command exits with code 0"#;
    let engine = crate::engine().driver(Web::chromium()).build();
    let result = engine.run_text(flow).await;
    engine.shut_down().await;
    result.assert_passed();
}
