//! A driver for a UI that lives in this process: a kiosk with a field, a button and a line of text.
//!
//! It only describes the screen and delivers input. Finding targets, waiting and checking are the engine's.

use std::sync::Arc;

use flow_engine::action::{Action, ActionError, Done, Obstacle};
use flow_engine::driver::SessionOptions;
use flow_engine::query::{Query, Reply};
use flow_engine::screen::{Activity, Names, Node, NodeId, Pulse, Rect, Revision, Role, States, Tree};
use flow_engine::{Driver, DriverError, Platform, Screen, Session, async_trait};

const ROOT: NodeId = NodeId(0);
const FIELD: NodeId = NodeId(1);
const BUTTON: NodeId = NodeId(2);
const CAPTION: NodeId = NodeId(3);

/// The driver of the kiosk.
pub struct Kiosk;

#[async_trait]
impl Driver for Kiosk {
    fn platform(&self) -> Platform {
        Platform::Web
    }

    async fn open(&self, _: &SessionOptions) -> Result<Box<dyn Session>, DriverError> {
        let mut visit = Visit::default();
        visit.draw();
        Ok(Box::new(visit))
    }
}

#[derive(Default)]
struct Visit {
    draft: String,
    sent: Vec<String>,
    screen: Screen,
}

impl Visit {
    fn draw(&mut self) {
        let node = |id, role, row: f32| Node {
            id,
            role,
            states: States::BLOCK,
            bounds: Rect::new(0.0, row, 40.0, 1.0),
            ..Node::default()
        };
        let field = Node {
            names: Names { label: "Message".into(), ..Names::default() },
            value: self.draft.clone(),
            states: States::BLOCK | States::EDITABLE,
            ..node(FIELD, Role::TextField, 0.0)
        };
        let button = Node { children: vec![CAPTION], ..node(BUTTON, Role::Button, 1.0) };
        let caption = Node { text: "Send".into(), ..node(CAPTION, Role::Text, 1.0) };
        // A new element gets a new id, so that input meant for the old one is not sent to it.
        let text = self.sent.last().map_or("Nothing yet".into(), |last| format!("You entered: {last}"));
        let status = Node { text, ..node(NodeId(4 + self.sent.len() as u64), Role::Text, 2.0) };
        let viewport = Rect::new(0.0, 0.0, 40.0, 3.0);
        let root = Node { id: ROOT, bounds: viewport, children: vec![FIELD, BUTTON, status.id], ..Node::default() };

        let tree = Arc::new(Tree::from_nodes(ROOT, [root, field, button, caption, status]));
        let pulse = Pulse {
            revision: Revision(self.screen.pulse.revision.0 + 1),
            activity: Activity::Settled,
            ..Pulse::default()
        };
        self.screen = Screen { pulse, viewport, tree, ..Screen::default() };
    }
}

#[async_trait]
impl Session for Visit {
    async fn observe(&mut self) -> Result<Screen, DriverError> {
        Ok(self.screen.clone())
    }

    async fn changed(&mut self, since: Revision) -> Result<Pulse, DriverError> {
        // Only input changes a kiosk. The engine gives up this wait at the step's deadline.
        if self.screen.pulse.revision > since { Ok(self.screen.pulse.clone()) } else { std::future::pending().await }
    }

    async fn perform(&mut self, action: Action) -> Result<Done, ActionError> {
        match action {
            Action::Aim(spot) | Action::Click(spot, _) if self.screen.tree.get(spot.node).is_none() => {
                return Err(Obstacle::Gone.into());
            }
            Action::Click(spot, _) if [BUTTON, CAPTION].contains(&spot.node) => {
                self.sent.push(std::mem::take(&mut self.draft));
            }
            Action::Aim(_) | Action::Click(..) => {}
            Action::Fill(FIELD, text) => self.draft = text,
            Action::Append(FIELD, text) => self.draft += &text,
            _ => return Err(DriverError::Unsupported("a kiosk takes only clicks and typing".into()).into()),
        }
        self.draw();
        Ok(Done::Ok)
    }

    async fn query(&mut self, _: Query) -> Result<Reply, DriverError> {
        Err(DriverError::Unsupported("a kiosk has only its screen".into()))
    }
}
