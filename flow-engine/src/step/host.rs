//! Steps that a host defines: a pattern, and a closure that keeps state and can run other steps.

use std::any::{Any, TypeId};
use std::collections::HashMap;
use std::fmt::Display;
use std::str::FromStr;
use std::sync::{Arc, Mutex, PoisonError};

use flow_syntax::{Part, Text};
use futures::future::BoxFuture;
use tokio::sync::{OwnedMutexGuard, mpsc, oneshot};

use super::ladder::references_in;
use super::{Stage, StepOutcome, Verdict};
use crate::Variables;
use crate::fault::{FailureKind, Fault, flow_fault};
use crate::hook::HostError;
use crate::panic::contain;

/// A defined step that runs itself would otherwise never end.
const DEEPEST_NESTING: usize = 8;

type Closure = Box<dyn Fn(HostStep) -> BoxFuture<'static, Result<(), HostError>> + Send + Sync>;
type Matcher = Box<dyn Fn(&str) -> Option<Vec<String>> + Send + Sync>;
type Order = (String, Variables, oneshot::Sender<(Result<(), Fault>, Variables)>);

#[derive(Clone, Default)]
pub(crate) struct Definitions(Vec<Arc<(Matcher, Closure)>>);

/// A definition, with what its parameters matched.
pub(crate) struct Defined(Arc<(Matcher, Closure)>, Vec<String>);

/// One value of each type that the closures of a flow have asked for.
#[derive(Clone, Default)]
pub(super) struct States {
    values: Arc<Mutex<HashMap<TypeId, Arc<dyn Any + Send + Sync>>>>,
    depth: usize,
}

impl Definitions {
    #[cfg(feature = "host-steps")]
    #[track_caller]
    pub fn add(&mut self, expression: &str, closure: Closure) {
        let regex = match cucumber_expressions::Expression::regex(expression) {
            Ok(regex) => regex,
            Err(error) => panic!("{expression:?} is not a Cucumber expression: {error}"),
        };
        // Of the two groups of a `{string}`, one for each kind of quotes, only one takes part.
        let matcher = move |text: &str| {
            Some(regex.captures(text)?.iter().skip(1).flatten().map(|group| group.as_str().to_owned()).collect())
        };
        self.0.push(Arc::new((Box::new(matcher), closure)));
    }

    pub fn matching(&self, words: &str) -> Option<Defined> {
        self.0.iter().find_map(|definition| Some(Defined(definition.clone(), definition.0(words)?)))
    }
}

/// What the closure of a host-defined step works with. Such steps need the feature `host-steps`.
///
/// ```
/// # #[cfg(feature = "host-steps")] {
/// #[derive(Default)]
/// struct Planted(u32);
///
/// let engine = flow_engine::Engine::builder().step("I plant {int} {word}", |mut step| async move {
///     step.state::<Planted>().await.0 += step.argument::<u32>(0)?;
///     step.variables.insert("kind".into(), step.argument(1)?);
///     Ok(step.run("Type ${kind} into Plant, then click \"Add\"").await?)
/// });
/// # }
/// ```
pub struct HostStep {
    /// The flow's variables. Steps that the closure runs read them, and so does the rest of the flow.
    pub variables: Variables,
    arguments: Vec<String>,
    states: States,
    orders: mpsc::UnboundedSender<Order>,
    left: Arc<Mutex<Option<Variables>>>,
}

impl HostStep {
    /// What the parameter at this index matched, with references filled in.
    pub fn argument<T: FromStr<Err: Display>>(&self, index: usize) -> Result<T, HostError> {
        let text = self.arguments.get(index).ok_or_else(|| format!("the step has no argument at index {index}"))?;
        text.parse().map_err(|error| format!("\"{text}\" is not a valid argument: {error}").into())
    }

    /// The host's own state of this type. Each attempt at each flow starts with the default.
    pub async fn state<T: Default + Send + 'static>(&self) -> OwnedMutexGuard<T> {
        let fresh = || Arc::new(tokio::sync::Mutex::new(T::default()));
        let state = self
            .states
            .values
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .entry(TypeId::of::<T>())
            .or_insert_with(|| fresh())
            .clone();
        state.downcast().unwrap_or_else(|_| fresh()).lock_owned().await
    }

    /// Runs steps in English in the flow's sessions, up to the first that fails. Pass values as [`Self::variables`].
    pub async fn run(&mut self, steps: &str) -> Result<(), Fault> {
        let (reply, replied) = oneshot::channel();
        let _ = self.orders.send((steps.to_owned(), self.variables.clone(), reply));
        let (result, variables) = replied.await.map_err(|_| flow_fault("the step is over"))?;
        self.variables = variables;
        result
    }
}

impl Drop for HostStep {
    fn drop(&mut self) {
        *self.left.lock().unwrap_or_else(PoisonError::into_inner) = Some(std::mem::take(&mut self.variables));
    }
}

impl Stage {
    pub(super) fn host_step<'a>(
        &'a mut self,
        Defined(definition, matched): Defined,
        outcome: &'a mut StepOutcome,
    ) -> BoxFuture<'a, Result<(), Fault>> {
        Box::pin(async move {
            if self.host_states.depth == DEEPEST_NESTING {
                return Err(flow_fault(format!("defined steps are nested more than {DEEPEST_NESTING} deep")));
            }
            let mut arguments = Vec::new();
            for argument in matched {
                arguments.push(self.evaluate(&with_references(&argument)).await?);
            }
            let ((orders, mut ordered), left) = (mpsc::unbounded_channel(), Arc::<Mutex<Option<Variables>>>::default());
            let step = HostStep {
                variables: self.setup.variables.clone(),
                arguments,
                states: self.host_states.clone(),
                orders,
                left: left.clone(),
            };
            let mut closure = std::pin::pin!(contain(async { definition.1(step).await }));
            let ended = loop {
                tokio::select! {
                    ended = &mut closure => break ended,
                    Some((steps, variables, reply)) = ordered.recv() => {
                        self.setup.variables = variables;
                        let result = self.run_for_host(&steps, outcome).await;
                        let _ = reply.send((result, self.setup.variables.clone()));
                    }
                }
            };
            if let Some(variables) = left.lock().unwrap_or_else(PoisonError::into_inner).take() {
                self.setup.variables = variables;
            }
            let failed = |message: String| Fault::new(FailureKind::Check, message);
            ended.map_err(|panic| failed(format!("the step panicked: {panic}")))?.map_err(|error| {
                match error.downcast::<Fault>() {
                    Ok(fault) => *fault,
                    Err(error) => failed(error.to_string()),
                }
            })
        })
    }

    async fn run_for_host(&mut self, steps: &str, outcome: &mut StepOutcome) -> Result<(), Fault> {
        let flow = flow_syntax::parse(steps).map_err(|error| flow_fault(error.to_string()))?;
        if flow.steps.is_empty() || !flow.headers.is_empty() {
            return Err(flow_fault("a defined step runs one or more steps, and no headers"));
        }
        for step in &flow.steps {
            self.host_states.depth += 1;
            let inner = Box::pin(self.run(step)).await;
            self.host_states.depth -= 1;
            outcome.rung = outcome.rung.max(inner.rung);
            outcome.usage += inner.usage;
            outcome.repair = outcome.repair.take().or(inner.repair);
            outcome.log.extend(inner.log);
            outcome.popups.extend(inner.popups);
            outcome.artifacts.extend(inner.artifacts);
            outcome.debts.extend(inner.debts);
            (outcome.focus, outcome.view) = (inner.focus, inner.view);
            if let Verdict::Failed(fault) = inner.verdict {
                return Err(Fault { span: None, ..fault }.note(format!("in the step: {}", step.text)));
            }
        }
        Ok(())
    }
}

fn with_references(words: &str) -> Text {
    let (mut parts, mut end) = (Vec::new(), 0);
    for (range, part) in references_in(words) {
        parts.extend([Part::Literal(words[end..range.start.max(end)].to_owned()), part]);
        end = range.end;
    }
    parts.push(Part::Literal(words[end..].to_owned()));
    Text { parts, quoted: true }
}
