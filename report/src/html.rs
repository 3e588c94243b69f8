//! `report.html`: one page that holds its data, styles and script, and shows the pictures beside it.
//!
//! The results go in as JSON, and the script in `page/` puts them on the page as text, never as markup.

use std::io;

use flow_engine::event::{Detail, Event, SuiteResult};
use flow_engine::{Reporter, async_trait};
use serde::Serialize;

use crate::output::{Output, PICTURES, Run};

pub(crate) const FILE: &str = "report.html";
const PAGE: &str = include_str!("../page/index.html");
const STYLES: [&str; 4] = [
    include_str!("../page/palette.css"),
    include_str!("../page/base.css"),
    include_str!("../page/suite.css"),
    include_str!("../page/flow.css"),
];
/// Each comes after those that it imports.
const MODULES: [&str; 10] = [
    include_str!("../page/dom.js"),
    include_str!("../page/results.js"),
    include_str!("../page/pictures.js"),
    include_str!("../page/failure.js"),
    include_str!("../page/step.js"),
    include_str!("../page/logs.js"),
    include_str!("../page/performance.js"),
    include_str!("../page/flow.js"),
    include_str!("../page/suite.js"),
    include_str!("../page/main.js"),
];

/// Writes `report.html` in the run's folder when a suite ends. It opens from disk, and loads nothing from a network.
pub struct Html {
    run: Run,
    detail: Detail,
}

#[derive(Serialize)]
struct Data<'a> {
    suite: &'a SuiteResult,
    pictures: &'a str,
    /// For each flow, the command that runs it again.
    reruns: Vec<String>,
}

impl Html {
    /// Writes under this folder, and creates it if need be.
    pub fn in_folder(output: impl Into<Output>) -> Self {
        Self { run: Run::new(output), detail: Detail::Steps }
    }

    /// Sets which steps get a picture. By default all do.
    #[must_use]
    pub fn showing(mut self, detail: Detail) -> Self {
        self.detail = detail;
        self
    }
}

#[async_trait]
impl Reporter for Html {
    async fn report(&mut self, event: &Event) -> io::Result<()> {
        let run = &mut self.run;
        let Some(suite) = &run.follow(event) else { return Ok(()) };
        let reruns = suite.flows.iter().map(|result| run.output.rerun(result)).collect();
        let page = page(&Data { suite, pictures: PICTURES, reruns })?;
        run.write(&run.folder().join(FILE), &page)
    }

    fn detail(&self) -> Detail {
        self.detail
    }
}

fn page(data: &Data) -> io::Result<String> {
    // A page on disk can't import modules, so they are joined into one.
    let lines = MODULES.iter().flat_map(|module| module.split_inclusive('\n'));
    let script: String = lines.filter(|line| !line.starts_with("import ")).collect();
    // Without `<`, no text can end the script element or open a comment in it.
    let json = serde_json::to_string(data)?.replace('<', "\\u003c");
    Ok(PAGE.replacen("/* styles */", &STYLES.concat(), 1).replacen("/* script */", &script, 1).replacen(
        "/* data */",
        &json,
        1,
    ))
}
