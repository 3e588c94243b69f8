//! What a new WebDriver session is asked to be.

use std::path::Path;

use flow_engine::DriverError;
use serde_json::{Map, Value, json};

use super::{End, gecko};
use crate::json::text;
use crate::settings::Settings;

/// They keep Firefox off the network, a page and its frames in one process, and a mouse there when it is headless.
const FIREFOX_PREFERENCES: &str = include_str!("firefox.json");
const FIREFOX_OPTIONS: &str = "moz:firefoxOptions";

/// A part of a program's name, the browser's name in WebDriver, and the capability that holds its options.
const BROWSERS: [(&str, &str, &str); 3] = [
    ("firefox", "firefox", FIREFOX_OPTIONS),
    ("edge", "MicrosoftEdge", "ms:edgeOptions"),
    ("chrom", "chrome", "goog:chromeOptions"),
];

/// The driver's own capabilities, with the host's laid over them.
pub(super) fn wanted(settings: &Settings) -> Result<Map<String, Value>, DriverError> {
    let (end, layers) = (&settings.webdriver, layers(&settings.webdriver)?);
    let mut all = json!({"webSocketUrl": true, "unhandledPromptBehavior": "ignore"});
    let chosen = settings.browser.as_deref();
    if end.url.is_none() {
        all["browserName"] = "firefox".into();
        all[FIREFOX_OPTIONS] = json!({"args": if settings.headed { json!([]) } else { json!(["-headless"]) }});
        if let Some(binary) = gecko::firefox(chosen)? {
            all[FIREFOX_OPTIONS]["binary"] = binary.to_string_lossy().into();
        }
    } else if let Some(chosen) = chosen {
        all["browserName"] = browser_name(chosen).into();
    }
    let name = text(layers.iter().rev().find_map(|layer| layer.get("browserName")).unwrap_or(&all["browserName"]));
    match BROWSERS.iter().find(|browser| browser.1.eq_ignore_ascii_case(name)) {
        Some(&(_, _, options)) => {
            lay_over(&mut all[options], json!({"args": settings.args}));
            if options == FIREFOX_OPTIONS {
                all[options]["prefs"] = serde_json::from_str(FIREFOX_PREFERENCES).unwrap_or_default();
            }
        }
        None if settings.args.is_empty() => {}
        None => {
            let words = "a remote browser takes arguments only if it is named as Firefox, Chrome or Edge";
            return Err(DriverError::Invalid(words.into()));
        }
    }
    layers.iter().for_each(|layer| lay_over(&mut all, layer.clone().into()));
    let Value::Object(all) = all else { return Ok(Map::new()) };
    // fantoccini would panic on anything else.
    match BROWSERS.iter().find(|browser| all.get(browser.2).is_some_and(|options| !options.is_object())) {
        Some((_, _, options)) => Err(DriverError::Invalid(format!("the capability \"{options}\" must be an object"))),
        None => Ok(all),
    }
}

fn layers(end: &End) -> Result<Vec<Map<String, Value>>, DriverError> {
    let of_environment = end.of_environment.as_deref().map(serde_json::from_str).transpose().map_err(|_| {
        DriverError::Invalid(r#"FLOW_CAPABILITIES must be a JSON object, such as {"platformName": "linux"}"#.into())
    })?;
    Ok([end.of_settings.clone()].into_iter().chain(of_environment).chain(end.of_host.clone()).collect())
}

fn browser_name(program: &Path) -> String {
    let file = program.file_name().unwrap_or_default().to_string_lossy();
    let known = BROWSERS.iter().find(|browser| file.to_lowercase().contains(browser.0));
    known.map_or(file.as_ref(), |browser| browser.1).to_owned()
}

/// Objects are merged and lists joined. A null takes a member out, and any other value replaces what was there.
fn lay_over(below: &mut Value, above: Value) {
    match (below, above) {
        (Value::Object(below), Value::Object(above)) => {
            for (key, value) in above {
                match value {
                    Value::Null => drop(below.remove(&key)),
                    value => lay_over(below.entry(key).or_insert(Value::Null), value),
                }
            }
        }
        (Value::Array(below), Value::Array(above)) => below.extend(above),
        (below, above) => *below = above,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_hosts_capabilities_join_the_drivers() {
        let own = json!({"webSocketUrl": null, FIREFOX_OPTIONS: {"args": ["-c"], "prefs": {"network.trr.mode": 2}}});
        let of_environment = json!({FIREFOX_OPTIONS: {"args": ["-b"], "prefs": {"network.trr.mode": 3}}});
        let webdriver = End {
            url: Some(String::new()),
            of_environment: Some(of_environment.to_string()),
            of_host: vec![own.as_object().cloned().unwrap()],
            ..End::default()
        };
        let (browser, args) = (Some("firefox-esr".into()), vec!["-a".into()]);
        let all = wanted(&Settings { browser, args, webdriver, ..Settings::default() }).unwrap();
        assert_eq!((&all["browserName"], all.get("webSocketUrl")), (&json!("firefox"), None));
        let options = &all[FIREFOX_OPTIONS];
        assert_eq!(options["args"], json!(["-a", "-b", "-c"]));
        assert_eq!(options["prefs"]["network.trr.mode"], 2);
        assert_eq!(options["prefs"]["app.normandy.enabled"], false);
    }
}
