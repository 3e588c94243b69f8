//! Supplies the values that come from outside a flow, just before the clause that reads them: what hooks give, the
//! test identity and its messages, one-time codes, and made-up values.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::sync::Arc;

use flow_syntax::{Clause, Command, Part, Text};
use futures::future::{BoxFuture, join_all};

use super::references::fragments;
use super::wait::{Calm, Deadline};
use super::{Stage, StepOutcome};
use crate::action::Fragment;
use crate::fault::{Fault, flow_fault, unknown};
use crate::hook::{Hook, HookCall};
use crate::identity::{Inboxes, Lease, Message, random};
use crate::secret::names_a_secret;
use crate::settings::Credentials;
use crate::shell::Process;

/// Shows a person a message, and returns when they are ready to go on.
pub(crate) type Pause = dyn Fn(String) -> BoxFuture<'static, ()> + Send + Sync;

/// What a host and the settings offer to all flows.
#[derive(Default)]
pub(crate) struct Services {
    pub root: PathBuf,
    pub hooks: BTreeMap<String, Hook>,
    pub credentials: Credentials,
    pub preferred_profile: Option<String>,
    pub email: Option<Arc<dyn Inboxes>>,
    pub sms: Option<Arc<dyn Inboxes>>,
    pub pause: Option<Box<Pause>>,
}

/// What one flow has taken from the services.
#[derive(Default)]
pub(super) struct Supplies {
    email: Lease,
    sms: Lease,
    processes: Vec<Process>,
    /// The variables that were set here. Any other of the same name is the flow's own, and is left alone.
    supplied: BTreeSet<String>,
}

impl Services {
    pub fn hook(&self, name: &str) -> Result<&Hook, Fault> {
        self.hooks.get(name).ok_or_else(|| unknown("hook", name, self.hooks.keys()))
    }
}

/// The variable that holds a hook's latest result.
pub(super) fn hook_variable(name: &str) -> String {
    format!("hooks:{name}")
}

impl Stage {
    /// Sets each supplied variable that a clause reads.
    pub(super) async fn supply(&mut self, clause: &Clause, outcome: &mut StepOutcome) -> Result<(), Fault> {
        let mut parts = Vec::new();
        clause.clone().texts_mut(&mut |text| {
            for part in text.parts.iter().filter(|part| matches!(part, Part::Variable(_) | Part::Hook(_))) {
                parts.extend((!parts.contains(part)).then(|| part.clone()));
            }
        });
        for part in &parts {
            match part {
                Part::Hook(name) if !self.setup.variables.contains_key(&hook_variable(name)) => {
                    self.run_hook(name).await?;
                }
                Part::Variable(name) => self.supply_variable(name, outcome).await?,
                _ => {}
            }
        }
        Ok(())
    }

    /// What a text stands for, such as a sub-flow's argument.
    pub(crate) async fn evaluate(&mut self, text: &Text) -> Result<String, Fault> {
        self.supply(&Clause::Do(Command::Type(text.clone())), &mut StepOutcome::default()).await?;
        let pieces = fragments(text, &self.setup)?.into_iter();
        Ok(pieces.map(|(Fragment::Code(piece) | Fragment::Value(piece))| piece).collect())
    }

    async fn supply_variable(&mut self, name: &str, outcome: &mut StepOutcome) -> Result<(), Fault> {
        if self.setup.variables.contains_key(name) && !self.supplies.supplied.contains(name) {
            return Ok(());
        }
        let (services, patience) = (self.setup.services.clone(), self.setup.timeouts.wait);
        let Supplies { email, sms, .. } = &mut self.supplies;
        let value = match name.split_once('.') {
            Some(("identity", "email")) => {
                email.address(service(&services.email, "email addresses", "mailpit")?).await?
            }
            Some(("identity", "phone")) => sms.address(service(&services.sms, "phone numbers", "twilio")?).await?,
            Some((channel @ ("email" | "sms"), piece)) => {
                let lease = if channel == "email" { email } else { sms };
                match piece {
                    "code" => lease.take("code", true, patience, Message::code).await?,
                    "link" => lease.take("link", true, patience, Message::link).await?,
                    "text" => lease.take("text", false, patience, |message| Ok(Some(message.text.clone()))).await?,
                    "subject" => {
                        lease.take("subject", false, patience, |message| Ok(Some(message.subject.clone()))).await?
                    }
                    _ => return Err(unknown("part of a message", piece, ["code", "link", "text", "subject"])),
                }
            }
            Some(("otp", "code")) => super::profile::current_code(&self.setup).await?,
            Some(("random", kind)) => random::make_up(self.setup.seed, kind)
                .ok_or_else(|| unknown("kind of random value", kind, random::KINDS))?,
            _ => return Ok(()),
        };

        if self.supplies.supplied.insert(name.to_owned())
            && (name.starts_with("random.") || name.starts_with("identity."))
        {
            outcome.log.push(format!("${{{name}}} is \"{value}\""));
        }
        self.setup.save(name, value);
        Ok(())
    }

    /// Runs a hook once the app has dealt with the last action, so that the hook sees what came of it.
    pub(super) async fn run_hook(&mut self, name: &str) -> Result<(), Fault> {
        for seat in self.seats.values_mut().filter(|seat| !seat.fresh) {
            // A hook that cleans up must run even if the browser has died.
            let _ = seat.calm_screen(Calm::Whole, &mut Deadline::for_input()).await;
        }
        let services = self.setup.services.clone();
        let call = HookCall { variables: self.setup.variables.clone(), base_url: self.setup.base_url.clone() };
        let output = services.hook(name)?.call(name, call, &services.root, &mut self.supplies.processes).await?;
        let named = output.variables.iter().map(|(name, value)| (name.as_str(), value)).chain([(name, &output.text)]);
        named.filter(|(name, _)| names_a_secret(name)).for_each(|(_, value)| self.setup.secrets.remember(value));
        self.setup.variables.extend(output.variables);
        self.setup.variables.insert(hook_variable(name), output.text);
        Ok(())
    }

    /// The lease of the `email` or the `sms` channel.
    pub(crate) fn lease_of(&mut self, channel: &str) -> &mut Lease {
        if channel == "email" { &mut self.supplies.email } else { &mut self.supplies.sms }
    }

    /// Gives back what the flow leased, and stops what its hooks left running.
    pub(crate) async fn release(&mut self) -> Result<(), Fault> {
        let Supplies { email, sms, processes, .. } = &mut self.supplies;
        let (email, sms, _) =
            tokio::join!(email.release(), sms.release(), join_all(processes.drain(..).map(Process::stop)));
        email.and(sms)
    }
}

fn service<'a>(
    inboxes: &'a Option<Arc<dyn Inboxes>>,
    gives: &str,
    section: &str,
) -> Result<&'a Arc<dyn Inboxes>, Fault> {
    inboxes.as_ref().ok_or_else(|| {
        flow_fault(format!("nothing is set up to give {gives}")).help(format!(
            "add a \"{section}\" section to the settings; a host also needs the engine's feature of that name"
        ))
    })
}
