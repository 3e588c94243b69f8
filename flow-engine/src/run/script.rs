//! A flow file, read and parsed.

use std::sync::Arc;

use flow_syntax::Step;

use super::headers::Headers;
use super::source::{FlowSource, SourceFile, flow_fault};
use crate::event::Failure;

/// A flow file, read and parsed.
pub(crate) struct Script {
    pub file: SourceFile,
    pub headers: Headers,
    pub steps: Vec<Step>,
}

impl Script {
    pub fn load(source: &FlowSource) -> Result<Arc<Self>, Box<Failure>> {
        let file = source.read()?;
        let flow = file.parse()?;
        let mut headers = Headers::default();
        for header in &flow.headers {
            headers.add(header).map_err(|fault| file.failure(header.span, fault))?;
        }
        if flow.steps.is_empty() {
            let fault =
                flow_fault("the flow has no steps").help("write one on each line, such as: Verify \"Welcome\" appears");
            return Err(Failure::of_file(&file.path, fault).into());
        }
        Ok(Arc::new(Self { file, headers, steps: flow.steps }))
    }

    /// Every step that can run, with the file that holds it, in order.
    pub fn all_steps(&self) -> Vec<(&SourceFile, &Step)> {
        self.steps.iter().map(|step| (&self.file, step)).collect()
    }
}
