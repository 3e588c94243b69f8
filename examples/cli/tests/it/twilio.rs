//! Phone numbers, against a mock of the calls that are made to Twilio.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use axum::extract::State;
use axum::extract::rejection::FormRejection;
use axum::http::{HeaderMap, Method, StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};
use axum::{Form, Json, Router};
use serde_json::json;

use crate::project::{Project, eventually, finish, signal};
use crate::site::serve;

const NUMBER: &str = "+15555550142";
const READS_CODE: &str = "Save the test phone number as phone\nSave the code from the SMS as code\nVerify \"${phone}\" is \"+15555550142\"\nVerify \"${code}\" is \"481516\"";

#[derive(Default)]
struct Account {
    calls: Vec<&'static str>,
    looks: usize,
    /// The name of a purchase whose reply was lost.
    lost: Option<String>,
    loses_replies: bool,
}

type Shared = Arc<Mutex<Account>>;

async fn answer(
    State(account): State<Shared>,
    method: Method,
    uri: Uri,
    headers: HeaderMap,
    form: Result<Form<HashMap<String, String>>, FormRejection>,
) -> Response {
    let error = |status: StatusCode, message| {
        (status, Json(json!({"code": 20003, "message": message, "status": status.as_u16()}))).into_response()
    };
    // AC1:token-1234
    if headers.get(header::AUTHORIZATION).is_none_or(|value| value != "Basic QUMxOnRva2VuLTEyMzQ=") {
        return error(StatusCode::UNAUTHORIZED, "Authenticate");
    }
    let fields = form.map(|Form(fields)| fields).unwrap_or_default();
    let mut account = account.lock().expect("the mock has not panicked");
    let has = |name: &str, value: &str| fields.get(name).is_some_and(|sent| sent == value);
    match (method.as_str(), uri.path().trim_start_matches("/2010-04-01/Accounts/AC1/")) {
        ("GET", "AvailablePhoneNumbers/US/Local.json")
            if has("SmsEnabled", "true") && has("ExcludeAllAddressRequired", "true") =>
        {
            Json(json!({"available_phone_numbers": [{"phone_number": NUMBER}]})).into_response()
        }
        ("POST", "IncomingPhoneNumbers.json") if has("PhoneNumber", NUMBER) => {
            account.calls.push("bought");
            if account.loses_replies {
                account.lost = fields.get("FriendlyName").cloned();
                return StatusCode::GATEWAY_TIMEOUT.into_response();
            }
            (StatusCode::CREATED, Json(json!({"sid": "PN1", "phone_number": NUMBER}))).into_response()
        }
        ("GET", "IncomingPhoneNumbers.json") => {
            let own = json!({"sid": "PN0", "friendly_name": "Front desk"});
            Json(json!({"incoming_phone_numbers": [own, {"sid": "PN1", "friendly_name": account.lost}]}))
                .into_response()
        }
        ("DELETE", "IncomingPhoneNumbers/PN1.json") if !account.calls.contains(&"refused") => {
            account.calls.push("refused");
            error(StatusCode::SERVICE_UNAVAILABLE, "Service is unavailable")
        }
        ("DELETE", "IncomingPhoneNumbers/PN1.json") => {
            account.calls.push("released");
            StatusCode::NO_CONTENT.into_response()
        }
        ("GET", "Messages.json") if has("To", NUMBER) => {
            account.looks += 1;
            let mut messages = vec![json!({"sid": "SM0", "direction": "inbound", "body": "Your code is 111111"})];
            if account.looks > 3 {
                messages.insert(0, json!({"sid": "SM1", "direction": "inbound", "body": "Your code is 481516"}));
                messages.insert(0, json!({"sid": "SM2", "direction": "outbound-api", "body": "Your code is 999999"}));
            }
            match account.looks {
                2 => error(StatusCode::TOO_MANY_REQUESTS, "Too many requests"),
                _ => Json(json!({"messages": messages, "next_page_uri": null})).into_response(),
            }
        }
        _ => error(StatusCode::NOT_FOUND, "The requested resource was not found"),
    }
}

fn project(settings: &str, flow: &str) -> (Project, Shared) {
    let account = Shared::default();
    let url = serve(Router::new().fallback(answer).with_state(account.clone()));
    let config = format!("twilio: {{url: '{url}', account_sid: AC1, {settings}}}");
    (Project::with(&[(".flows/config.yaml", &config), ("tests/a.flow", flow)]), account)
}

#[test]
fn a_number_of_the_account_gives_only_new_messages_and_is_not_deleted() {
    let (project, account) = project(&format!("auth_token: token-1234, numbers: [{NUMBER}]"), READS_CODE);
    project.flow("run --retries 0").expect(0, &["1 passed"]);
    assert!(account.lock().unwrap().calls.is_empty());
}

#[test]
fn a_bought_number_is_released_even_after_ctrl_c() {
    let (project, account) = project("auth_token: token-1234, buy: US", &format!("{READS_CODE}\nWait 60 seconds"));
    let run = project.start("run");
    eventually("the code", || account.lock().unwrap().looks > 3);
    signal("INT", run.id());
    finish(run).expect(1, &["interrupted"]);
    assert_eq!(account.lock().unwrap().calls, ["bought", "refused", "released"]);
}

#[test]
fn a_refusal_is_passed_on() {
    let (project, _) = project("auth_token: token-0000, buy: US", READS_CODE);
    project.flow("run").expect(1, &["Twilio answered 401 Unauthorized: Authenticate"]);
}

#[test]
fn a_purchase_whose_reply_is_lost_is_released() {
    let (project, account) = project("auth_token: token-1234, buy: US", READS_CODE);
    account.lock().unwrap().loses_replies = true;
    project.flow("run --retries 0").expect(1, &["Twilio answered 504"]);
    assert_eq!(account.lock().unwrap().calls, ["bought", "refused", "released"]);
}
