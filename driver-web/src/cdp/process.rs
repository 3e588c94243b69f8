//! Starts Chromium.

use std::process::{Command, Stdio};

use flow_engine::DriverError;

use super::transport::Transport;
use crate::discover;
use crate::process::Process;
use crate::settings::Settings;

const FLAGS: &[&str] = &[
    // Nothing but the pages under test may use the network.
    "--disable-background-networking",
    "--disable-breakpad",
    "--disable-client-side-phishing-detection",
    "--disable-component-extensions-with-background-pages",
    "--disable-component-update",
    "--disable-default-apps",
    "--disable-domain-reliability",
    "--disable-extensions",
    "--disable-field-trial-config",
    "--disable-sync",
    "--metrics-recording-only",
    // Nothing may wait for a person.
    "--disable-hang-monitor",
    "--disable-popup-blocking",
    "--disable-prompt-on-repost",
    "--disable-search-engine-choice-screen",
    "--no-default-browser-check",
    "--no-first-run",
    "--no-startup-window",
    "--password-store=basic",
    "--use-mock-keychain",
    // A tab runs at full speed, whether or not it is in front.
    "--disable-background-timer-throttling",
    "--disable-backgrounding-occluded-windows",
    "--disable-ipc-flooding-protection",
    "--disable-renderer-backgrounding",
    "--allow-pre-commit-input",
    "--disable-smooth-scrolling",
    // A page and all its frames share one process, and so one session.
    "--disable-site-isolation-trials",
    "--disable-dev-shm-usage",
    "--force-color-profile=srgb",
    // A test's page is gone before optimised code would repay its compiling, unless that code is very hot.
    "--js-flags=--invocation-count-for-maglev=10000 --invocation-count-for-turbofan=100000 --min-semi-space-size=16",
];

const HEADLESS_FLAGS: &[&str] = &[
    "--headless",
    "--disable-gpu",
    "--hide-scrollbars",
    "--mute-audio",
    // Two processes fewer to start.
    "--in-process-gpu",
    "--no-unsandboxed-zygote",
    // Without a mouse of its own, the browser would tell pages that nothing can hover.
    "--blink-settings=primaryHoverType=2,availableHoverTypes=2,primaryPointerType=4,availablePointerTypes=4",
];

const DISABLE_FEATURES: &str = "--disable-features=";
/// Without `ScriptStreaming`, a script that the tab has seen before is not parsed again. Without
/// `DeferRendererTasksAfterInput`, what input has set off does not wait for a frame. The last four hand each
/// request from thread to thread, which costs more than it saves while other tabs keep the cores busy.
const DISABLED_FEATURES: &str = "RenderDocument,BackForwardCache,ProactivelySwapBrowsingInstance,PaintHolding,\
    SpareRendererForSitePerProcess,IsolateSandboxedIframes,OriginKeyedProcessesByDefault,Prerender2,Translate,\
    MediaRouter,OptimizationHints,AutofillServerCommunication,HttpsUpgrades,ScriptStreaming,\
    DeferRendererTasksAfterInput,BackgroundResourceFetch,NetworkServiceDedicatedThread,ThreadedBodyLoader,\
    ThreadedPreloadScanner";

const ENABLE_FEATURES: &str = "--enable-features=";
/// A screenshot then waits for one frame less, and the network needs no process of its own.
const ENABLED_FEATURES: &str = "CDPScreenshotNewSurface,NetworkServiceInProcess2";

/// Starts the browser, with a profile of its own.
pub(super) fn start(settings: &Settings) -> Result<(Process, Transport), DriverError> {
    let path = discover::browser(settings.browser.as_deref(), settings.headed)?;
    Process::start(&path, |folder| {
        let profile = folder.join("profile");
        let mut command = Command::new(&path);
        command.args(arguments(settings)).arg(format!("--user-data-dir={}", profile.display()));
        command.stdin(Stdio::null());
        let transport = Transport::attach(&mut command, &profile)?;
        Ok((command, transport))
    })
}

fn arguments(settings: &Settings) -> Vec<String> {
    let headless = HEADLESS_FLAGS.iter().filter(|_| !settings.headed);
    let mut arguments: Vec<String> = FLAGS.iter().chain(headless).map(|&flag| flag.to_owned()).collect();
    #[cfg(unix)]
    // SAFETY: `geteuid` touches no memory and can't fail.
    if unsafe { libc::geteuid() } == 0 {
        arguments.push("--no-sandbox".into());
    }
    // Only the last such flag counts, so the host's features are joined to the driver's.
    let mut lists = [(DISABLE_FEATURES, DISABLED_FEATURES.to_owned()), (ENABLE_FEATURES, ENABLED_FEATURES.to_owned())];
    for argument in &settings.args {
        match lists.iter_mut().find_map(|(flag, list)| Some((list, argument.strip_prefix(*flag)?))) {
            Some((list, features)) => *list += &format!(",{features}"),
            None => arguments.push(argument.clone()),
        }
    }
    arguments.extend(lists.map(|(flag, list)| format!("{flag}{list}")));
    arguments.extend(settings.user_agent.iter().map(|agent| format!("--user-agent={agent}")));
    arguments
}
