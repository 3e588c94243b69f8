//! What a session has answered about one screen. Pure decisions ask for a reply by failing with its query.

use crate::query::{Query, Reply};

/// The replies gathered for one look at a session.
#[derive(Debug, Default)]
pub(crate) struct Evidence {
    replies: Vec<(Query, Reply)>,
}

impl Evidence {
    pub fn add(&mut self, query: Query, reply: Reply) {
        self.replies.push((query, reply));
    }

    /// The reply, or else the query that must be put first.
    pub fn ask(&self, query: Query) -> Result<&Reply, Query> {
        self.replies.iter().find(|(asked, _)| *asked == query).map(|(_, reply)| reply).ok_or(query)
    }
}
