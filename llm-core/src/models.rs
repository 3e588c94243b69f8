//! The planner: puts the engine's questions to a provider, after the decision model where there is one.

use flow_engine::planner::{Answer, Judgement, Limits, Next, PlannerError, Question, Value, View};
use flow_engine::{Planner, Usage, async_trait};

use crate::decision::DecisionModel;
use crate::prompt::{self, Kind, Reply};
use crate::provider::{Provider, Request};

/// Room for a reasoning model to think. An answer itself takes under a hundred.
const DEFAULT_MAX_TOKENS: u32 = 4096;

/// A [`Planner`] on a language model, and optionally on a decision model.
pub struct Models {
    /// Or why there is none, which matters only once a step needs it.
    provider: Result<Box<dyn Provider>, String>,
    decision: Option<DecisionModel>,
    limits: Limits,
    max_tokens: u32,
}

impl Models {
    /// A planner with the default limits.
    pub fn new(provider: impl Provider + 'static) -> Self {
        Self::of(Ok(Box::new(provider)))
    }

    pub(crate) fn of(provider: Result<Box<dyn Provider>, String>) -> Self {
        Self { provider, decision: None, limits: Limits::default(), max_tokens: DEFAULT_MAX_TOKENS }
    }

    /// Adds the fast paths.
    #[must_use]
    pub fn with_decision_model(mut self, decision: DecisionModel) -> Self {
        self.decision = Some(decision);
        self
    }

    /// Sets what it may spend and do.
    #[must_use]
    pub fn with_limits(mut self, limits: Limits) -> Self {
        self.limits = limits;
        self
    }

    /// Sets the most tokens of one reply, reasoning included. The default is 4,096.
    #[must_use]
    pub fn with_max_tokens(mut self, max_tokens: u32) -> Self {
        self.max_tokens = max_tokens;
        self
    }

    async fn ask(&self, kind: Kind, question: &Question, usage: &mut Usage) -> Result<Reply, PlannerError> {
        let provider = self.provider.as_ref().map_err(|why| PlannerError::Unavailable(why.clone()))?;
        let request = Request {
            instructions: kind.instructions(),
            message: prompt::message(question),
            images: &question.images,
            schema: kind.schema(provider.takes_long_schemas().then_some(&question.view)),
            max_tokens: self.max_tokens,
        };
        Reply::within(&provider.complete(&request, usage).await?).map_err(PlannerError::Malformed)
    }
}

#[async_trait]
impl Planner for Models {
    async fn next(&self, question: &Question, usage: &mut Usage) -> Result<Answer<Next>, PlannerError> {
        self.ask(Kind::Next, question, usage).await?.into_next().map_err(PlannerError::Malformed)
    }

    async fn judge(&self, question: &Question, usage: &mut Usage) -> Result<Answer<Judgement>, PlannerError> {
        self.ask(Kind::Judge, question, usage).await?.into_judgement().map_err(PlannerError::Malformed)
    }

    async fn read(&self, question: &Question, usage: &mut Usage) -> Result<Answer<Value>, PlannerError> {
        self.ask(Kind::Read, question, usage).await?.into_value().map_err(PlannerError::Malformed)
    }

    async fn surely_holds(&self, claim: &str, text: &str, needs_whole_text: bool, usage: &mut Usage) -> bool {
        let Some(decision) = &self.decision else { return false };
        decision.surely_holds(claim, text, needs_whole_text, usage).await
    }

    async fn surely_no_popup(&self, view: &View, usage: &mut Usage) -> bool {
        let Some(decision) = &self.decision else { return false };
        decision.surely_no_popup(&view.outline, usage).await
    }

    fn limits(&self) -> Limits {
        self.limits
    }
}
