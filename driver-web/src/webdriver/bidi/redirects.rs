//! The statuses of a request that is redirected, at chromedriver.
//!
//! On a busy machine its BiDi may tell of a hop late, or with another hop's status. The DevTools events that it passes
//! on come in order, and name the hop.

use flow_engine::query::{Request, Response};
use rustc_hash::FxHashMap;
use serde_json::Value;

use crate::json::text;
use crate::session::logs::Requests;

pub(super) const REDIRECTED: &str = "goog:cdp.Network.requestWillBeSent";
pub(super) const ANSWERED: &str = "goog:cdp.Network.responseReceived";

/// The hops of each request, by its id.
#[derive(Default)]
pub(super) struct Chains(FxHashMap<String, Chain>);

/// Either list may be the longer, as the two kinds of event come in any order.
#[derive(Default)]
struct Chain {
    /// Where each hop is among the session's requests.
    places: Vec<usize>,
    statuses: Vec<u16>,
}

impl Chains {
    /// Adds a hop to `requests`, unless it is there already, and gives its place.
    pub fn add_hop(&mut self, id: &str, hop: usize, request: &Value, requests: &mut Requests) -> usize {
        let chain = self.0.entry(id.to_owned()).or_default();
        if let Some(&place) = chain.places.get(hop).filter(|_| hop > 0) {
            return place;
        }
        let place = requests.all.len();
        requests.begin(&format!("{id} {hop}"), text(&request["method"]), text(&request["url"]));
        chain.places.push(place);
        chain.correct(&mut requests.all);
        place
    }

    /// Takes the parameters of a [`REDIRECTED`] or an [`ANSWERED`] event.
    pub fn add_status(&mut self, params: &Value, requests: &mut Requests) {
        let status = |of: &str| params[of]["status"].as_u64().and_then(|status| u16::try_from(status).ok());
        let id = text(&params["requestId"]);
        let Some(chain) = self.0.get_mut(id) else { return };
        let was_redirected = !chain.statuses.is_empty();
        chain.statuses.extend(status("redirectResponse").or(status("response").filter(|_| was_redirected)));
        chain.correct(&mut requests.all);
        let hop = chain.statuses.len();
        if params["redirectResponse"].is_object() {
            self.add_hop(id, hop, &params["request"], requests);
        }
    }
}

impl Chain {
    fn correct(&self, requests: &mut [Request]) {
        for (&place, &status) in self.places.iter().zip(&self.statuses) {
            requests[place].response = Response::Status(status);
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn each_hop_is_listed_once_with_its_own_status_whatever_it_was_told() {
        let (mut chains, mut requests) = (Chains::default(), Requests::default());
        let request = json!({"method": "GET", "url": "/"});
        let statuses = |requests: &Requests| requests.all.iter().map(|hop| hop.response.clone()).collect::<Vec<_>>();
        chains.add_hop("7", 0, &request, &mut requests);
        requests.answer("7 0", Response::Status(404));
        let redirect = json!({"requestId": "7", "request": request, "redirectResponse": {"status": 303}});
        chains.add_status(&redirect, &mut requests);
        chains.add_status(&json!({"requestId": "7", "response": {"status": 404}}), &mut requests);
        assert_eq!(statuses(&requests), [Response::Status(303), Response::Status(404)]);
        assert_eq!(chains.add_hop("7", 1, &request, &mut requests), 1);
        assert_eq!(requests.all.len(), 2);
    }
}
