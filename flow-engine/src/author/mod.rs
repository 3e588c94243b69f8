//! Writes and mends flows: by hand, with [`crate::Engine::record`], [`crate::Engine::debugged`] and
//! [`crate::Engine::draft`], or with a model, by [`crate::Engine::task`] and [`crate::Engine::fix`].

mod debug;
mod draft;
mod fix;
mod generate;
mod giveaway;
mod monitor;
mod record;
mod stand_ins;

use flow_syntax::{Clause, Platform};

pub(crate) use debug::Debugging;
pub use debug::{Debugger, Halt, Resume};
pub use draft::{Draft, SavedDraft};
pub use fix::{Edit, Fix};
pub use generate::{Generated, Task};
pub use monitor::{
    Answer, Explanation, Facet, Identity, Input, Letter, Mailbox, Monitor, Offer, Outline, Press, Question, Sight,
};
pub use record::{Line, LineKind, Recorder, Recording, Saved, Start};

use crate::event::FlowResult;
use crate::run::Errand;
use crate::step::{Authoring, Findings, Purpose};
use crate::{Engine, FlowSource};

impl Engine {
    async fn run_errand(&self, source: FlowSource, errand: Errand) -> FlowResult {
        self.run_flow(FlowSource { errand: Some(errand), ..source }).await
    }

    async fn run_authoring(&self, source: FlowSource, purpose: Purpose) -> (FlowResult, Findings) {
        let authoring = Authoring::new(purpose);
        let result = self.run_errand(source, Errand { authoring: Some(authoring.clone()), ..Errand::default() }).await;
        (result, authoring.findings().clone())
    }
}

/// A clause in the verbs of its platform.
fn worded_for(platform: Platform, clause: &Clause) -> String {
    for_platform(platform, clause.to_string())
}

fn for_platform(platform: Platform, step: String) -> String {
    let verbs = [("Click ", "Tap "), ("Double-click ", "Double-tap ")];
    let tapped = verbs.iter().find_map(|(click, tap)| Some(format!("{tap}{}", step.strip_prefix(click)?)));
    tapped.filter(|_| matches!(platform, Platform::Android | Platform::Ios)).unwrap_or(step)
}
