//! Makes flows take turns at what they can't all have at once.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};

use tokio::sync::{OwnedSemaphorePermit, Semaphore};

/// Some of a limited thing, such as one of two phones.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Claim {
    pub name: String,
    pub amount: usize,
    pub limit: usize,
}

/// What is left of each limited thing.
#[derive(Default)]
pub(crate) struct Turns(Mutex<BTreeMap<String, Arc<Semaphore>>>);

impl Turns {
    /// Waits for all the claims. They are sorted, so no two flows each hold what the other waits for.
    pub async fn take(&self, claims: &[Claim]) -> Vec<OwnedSemaphorePermit> {
        let mut permits = Vec::new();
        for claim in claims {
            let semaphore = {
                let mut all = self.0.lock().unwrap_or_else(PoisonError::into_inner);
                all.entry(claim.name.clone()).or_insert_with(|| Arc::new(Semaphore::new(claim.limit))).clone()
            };
            permits.extend(semaphore.acquire_many_owned(u32::try_from(claim.amount).unwrap_or(1)).await);
        }
        permits
    }
}
