//! The tools, as a client sees them. The comment on an argument is its description in the schema.

use std::num::NonZeroU16;
use std::path::PathBuf;

use rmcp::model::{JsonObject, Tool, ToolAnnotations};
use rmcp::schemars::{self, JsonSchema};
use serde::Deserialize;

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Call {
    RunFlow(RunFlow),
    OpenApp(OpenApp),
    RunStep(RunStep),
    SeeScreen(SeeScreen),
    SaveFlow(SaveFlow),
}

#[derive(Deserialize, JsonSchema)]
pub struct RunFlow {
    /// A terminal flow in a .yaml file, or an English one in a .flow file. It wins over yaml_string.
    pub yaml_path: Option<PathBuf>,
    /// A terminal flow in YAML, or steps in English, one to a line.
    pub yaml_string: Option<String>,
    /// Opened when the browser is first needed, and the base of relative addresses.
    pub base_url: Option<String>,
    #[serde(flatten)]
    pub size: Size,
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
pub struct Size {
    /// The terminal's columns (80).
    pub cols: Option<NonZeroU16>,
    /// The terminal's rows (30).
    pub rows: Option<NonZeroU16>,
}

#[derive(Deserialize, JsonSchema)]
pub struct OpenApp {
    /// The address to open in a browser.
    pub url: Option<String>,
    /// The shell command to start in a terminal.
    pub command: Option<String>,
    #[serde(flatten)]
    pub size: Size,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct RunStep {
    /// One step, such as: Click "Sign up". Or: Type "Ida" into Name. Or: Verify "Welcome" appears.
    pub step: String,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SeeScreen {
    /// Shows only the lines that hold this text, in any case.
    pub search: Option<String>,
    /// Shows every node, with its names, states and box.
    #[serde(default)]
    pub tree: bool,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SaveFlow {
    /// The .flow file to write.
    pub path: PathBuf,
    /// Replaces the file if there is one.
    #[serde(default)]
    pub overwrite: bool,
}

pub fn all() -> Vec<Tool> {
    vec![
        tool::<RunFlow>("run_flow", "Runs a whole flow from a clean state: terminal YAML, or steps in English."),
        tool::<OpenApp>(
            "open_app",
            "Opens a URL or starts a command from a clean state, and lists the screen. It closes what was open, and \
             forgets its steps.",
        ),
        tool::<RunStep>("run_step", "Runs one step in English in the open app, and keeps it if it passes."),
        tool::<SeeScreen>("see_screen", "Lists what can be acted on or read, each with the step that would hit it.")
            .annotate(ToolAnnotations::new().read_only(true)),
        tool::<SaveFlow>(
            "save_flow",
            "Saves the steps that have passed since open_app. Passwords become environment variables.",
        ),
    ]
}

fn tool<Arguments: JsonSchema + 'static>(name: &'static str, description: &'static str) -> Tool {
    Tool::new(name, description, JsonObject::new()).with_input_schema::<Arguments>()
}
