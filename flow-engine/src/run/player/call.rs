//! Plays a sub-flow with its arguments, or restores what it left in an earlier flow.

use super::{Frame, Played, Player};
use crate::Variables;
use crate::event::Location;
use crate::fault::{Fault, flow_fault};
use crate::files::real_path;
use crate::identity::random::mix;
use crate::run::saved_state::SavedState;
use crate::run::script::{Call, Script};
use crate::run::secrets::foresee_secrets;
use crate::step::{StepOutcome, Verdict};

/// The frame of a caller, and the variables of its own that the arguments hide.
pub(super) struct Outer {
    frame: Frame,
    hidden: Vec<(String, Option<String>)>,
}

impl Player<'_> {
    pub(super) async fn call(&mut self, caller: &Script, call: &Call) -> Played {
        let mut arguments = Variables::new();
        for (name, text) in &call.arguments {
            let value = self.limits.within(self.stage.evaluate(text)).await.flatten();
            arguments.insert(name.clone(), value.map_err(|fault| self.failure(caller, call.span, fault))?);
        }
        if call.script.headers.reuses_state {
            self.reuse(caller, call, arguments).await
        } else {
            self.descend(caller, call, arguments).await
        }
    }

    async fn descend(&mut self, caller: &Script, call: &Call, arguments: Variables) -> Played {
        let here = Location { path: caller.file.path.clone(), line: call.line };
        let callers = self.frame.callers.iter().cloned().chain([here]).collect();
        let lock = self.stage.setup.ladder.open_lock_of(&call.script);
        let lock = lock.map_err(|fault| self.failure(caller, call.span, fault))?;
        let outer = self.enter_frame(Frame { callers, arguments, lock });
        foresee_secrets(&call.script, &self.stage.setup);
        let played = self.script(&call.script).await;
        self.leave_frame(outer);
        played
    }

    pub(super) fn enter_frame(&mut self, frame: Frame) -> Outer {
        frame.lock.inspect(|&lock| self.stage.setup.ladder.swap_lock(lock));
        let variables = &mut self.stage.setup.variables;
        let hidden =
            frame.arguments.iter().map(|(name, value)| (name.clone(), variables.insert(name.clone(), value.clone())));
        Outer { hidden: hidden.collect(), frame: std::mem::replace(&mut self.frame, frame) }
    }

    /// Arguments end with their sub-flow. All else that it saved stays.
    pub(super) fn leave_frame(&mut self, outer: Outer) {
        std::mem::replace(&mut self.frame, outer.frame).lock.inspect(|&lock| self.stage.setup.ladder.swap_lock(lock));
        for (name, value) in outer.hidden {
            match value {
                Some(value) => self.stage.setup.variables.insert(name, value),
                None => self.stage.setup.variables.remove(&name),
            };
        }
    }

    async fn reuse(&mut self, caller: &Script, call: &Call, arguments: Variables) -> Played {
        // A browser that has been used holds more than the sub-flow would leave, and can't be put back to nothing.
        if !self.stage.would_open_browser() {
            return self.descend(caller, call, arguments).await;
        }
        let (engine, offset) = (self.engine, self.limits.began.elapsed());
        let slot = self.limits.within(engine.shared.saved_states.slot(self.state_key(call, &arguments))).await;
        let slot =
            slot.and_then(|slot| slot.map_err(unsaved)).map_err(|fault| self.failure(caller, call.span, fault))?;
        if let Some(SavedState { browser, variables, .. }) = slot.read().filter(|_| !self.is_retry) {
            drop(slot);
            self.stage.setup.variables.extend(variables);
            foresee_secrets(&call.script, &self.stage.setup);
            let restored = self.limits.within(self.stage.restore(&browser)).await.flatten();
            let log = vec![format!("Restore the browser as {} left it", call.script.file.path.display())];
            let outcome = StepOutcome {
                verdict: restored.map_or_else(Verdict::Failed, |()| Verdict::Passed),
                log,
                ..StepOutcome::default()
            };
            let text = caller.file.text[call.span.start..call.span.end].trim().to_owned();
            return self.record(caller, (call.line, call.span), text, offset, outcome).await;
        }
        let before = self.stage.setup.variables.clone();
        self.descend(caller, call, arguments).await?;
        let mut set = self.stage.setup.variables.clone();
        set.retain(|name, value| before.get(name) != Some(value));
        let browser = self.limits.within(self.stage.browser_state()).await.flatten();
        let saved =
            browser.and_then(|browser| browser.map_or(Ok(()), |browser| slot.write(browser, set).map_err(unsaved)));
        saved.map_err(|fault| self.failure(caller, call.span, fault))
    }

    /// All that the sub-flow's result depends on, as far as can be told: its words, what they refer to, and the site.
    fn state_key(&self, call: &Call, arguments: &Variables) -> u64 {
        let setup = &self.stage.setup;
        let texts: Vec<_> = call.script.family().into_iter().map(|script| &script.file.text).collect();
        let is_read = |name: &str| texts.iter().any(|text| text.contains(&format!("${{{name}}}")));
        let read: Vec<_> =
            setup.variables.iter().filter(|(name, _)| is_read(name) && !arguments.contains_key(*name)).collect();
        let session = (&setup.session.locale, setup.session.viewport, self.engine.options().environment.as_ref());
        mix((real_path(&call.script.file.path), &texts, arguments, read, &setup.base_url, session))
    }
}

fn unsaved(error: std::io::Error) -> Fault {
    flow_fault(format!("the sub-flow's state can't be shared: {error}"))
}
