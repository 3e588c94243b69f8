//! Answers an alert of the system or the app.

use flow_engine::DriverError;
use flow_engine::action::{ActionError, Click, Obstacle};
use flow_engine::screen::{Element, Role, States};
use serde_json::json;

use super::Phone;
use crate::appium::Refusal;

/// Android's ids for the buttons, which hold in any language, and then words. The best answer comes first.
const ACCEPTING: [&str; 11] = [
    "permission_allow_foreground_only_button",
    "permission_allow_button",
    "permission_allow_all_button",
    "button1",
    "allow while using app",
    "while using the app",
    "allow full access",
    "allow",
    "ok",
    "yes",
    "allow once",
];
const DISMISSING: [&str; 9] = [
    "permission_deny_button",
    "permission_deny_and_dont_ask_again_button",
    "button2",
    "don't allow",
    "deny",
    "ask app not to track",
    "cancel",
    "not now",
    "no",
];

impl Phone {
    /// Appium goes by a button's place, and the last button of iOS's location alert is "Don't Allow".
    /// So it chooses only where the buttons say nothing known.
    pub(super) async fn answer(&mut self, accept: bool, text: Option<String>) -> Result<(), ActionError> {
        let view = self.present().await?;
        let tree = &view.screen.tree;
        let dialog = tree.iter().rfind(|dialog| dialog.role == Role::Dialog);
        let parts = || dialog.into_iter().flat_map(Element::subtree);
        if let Some(text) = text {
            let field = parts().find(|field| field.is(States::EDITABLE));
            self.fill(field.ok_or(DriverError::Invalid("the alert has no field to type in".into()))?.id, &text).await?;
        }
        let (wanted, opposite): (&[&str], &[&str]) =
            if accept { (&ACCEPTING, &DISMISSING) } else { (&DISMISSING, &ACCEPTING) };
        let buttons: Vec<_> = parts().filter(|button| button.role == Role::Button).collect();
        let named =
            |names: &[&str]| names.iter().find_map(|name| buttons.iter().find(|button| is_named(**button, name)));
        let chosen = match (named(wanted), named(opposite), buttons.as_slice()) {
            (Some(button), ..) => Some(button),
            (None, Some(other), [first, second]) => Some(if other == first { second } else { first }),
            _ => None,
        };
        if let Some(button) = chosen {
            return self.tap(button.id.into(), Click::default()).await;
        }
        let answered = self.send(if accept { "alert/accept" } else { "alert/dismiss" }, json!({})).await;
        answered.map(drop).map_err(|refusal| match Refusal::before_input(refusal) {
            ActionError::NotSent(_) => Obstacle::Unusable("no alert is open".into()).into(),
            error => error,
        })
    }
}

fn is_named(button: Element, name: &str) -> bool {
    button.names.test_id == name || button.content().replace('’', "'").eq_ignore_ascii_case(name)
}
