//! The statuses of a request that is redirected, at chromedriver.
//!
//! Its BiDi takes a status from whichever raw reply came last, which on a busy machine may be another hop's. The
//! DevTools events that it passes on name the hop.

use flow_engine::query::{Request, Response};
use rustc_hash::FxHashMap;
use serde_json::Value;

use crate::json::text;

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
    /// The last of `requests` is the next hop of this one.
    pub fn add_hop(&mut self, id: &str, requests: &mut [Request]) {
        let chain = self.0.entry(id.to_owned()).or_default();
        chain.places.extend(requests.len().checked_sub(1));
        chain.correct(requests);
    }

    /// Takes the parameters of a [`REDIRECTED`] or an [`ANSWERED`] event.
    pub fn add_status(&mut self, params: &Value, requests: &mut [Request]) {
        let status = |of: &str| params[of]["status"].as_u64().and_then(|status| u16::try_from(status).ok());
        let Some(chain) = self.0.get_mut(text(&params["requestId"])) else { return };
        let was_redirected = !chain.statuses.is_empty();
        chain.statuses.extend(status("redirectResponse").or(status("response").filter(|_| was_redirected)));
        chain.correct(requests);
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
    fn each_hop_gets_its_own_status_whatever_it_was_told() {
        let hop = |response| Request { method: "GET".into(), url: String::new(), response };
        let (mut chains, mut requests) = (Chains::default(), vec![hop(Response::Status(404))]);
        chains.add_hop("7", &mut requests);
        chains.add_status(&json!({"requestId": "7", "redirectResponse": {"status": 303}}), &mut requests);
        chains.add_status(&json!({"requestId": "7", "response": {"status": 404}}), &mut requests);
        requests.push(hop(Response::Awaited));
        chains.add_hop("7", &mut requests);
        assert_eq!(requests, [hop(Response::Status(303)), hop(Response::Status(404))]);
    }
}
