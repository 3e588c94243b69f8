//! Makes flows take turns at what they can't all have at once.

use std::collections::BTreeMap;
use std::fs::File;
use std::io;
use std::sync::{Arc, Mutex, PoisonError};

use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use crate::files::StateFolder;

/// Some of a limited thing, such as one of two phones.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Claim {
    pub name: String,
    pub amount: usize,
    pub limit: usize,
    /// Flows of other processes must wait too. A driver sees to that for its own devices.
    across_processes: bool,
}

impl Claim {
    pub fn of_driver(name: &str, sessions: usize, limit: usize) -> Self {
        Self { name: format!("driver {name}"), amount: sessions.min(limit), limit, across_processes: false }
    }

    pub fn exclusive(name: &str) -> Self {
        Self { name: format!("exclusive {}", name.to_lowercase()), amount: 1, limit: 1, across_processes: true }
    }
}

/// What is left of each limited thing.
pub(crate) struct Turns {
    left: Mutex<BTreeMap<String, Arc<Semaphore>>>,
    state: StateFolder,
}

/// Holds what was claimed, until it is dropped.
#[derive(Default)]
pub(crate) struct Held {
    permits: Vec<OwnedSemaphorePermit>,
    locks: Vec<File>,
}

impl Turns {
    pub fn new(state: StateFolder) -> Self {
        Self { left: Mutex::default(), state }
    }

    /// Waits for all the claims. They are sorted, so no two flows each hold what the other waits for.
    pub async fn take(&self, claims: &[Claim]) -> io::Result<Held> {
        let mut held = Held::default();
        for claim in claims.iter().filter(|claim| claim.across_processes) {
            held.locks.push(self.state.lock(&claim.name).await?);
        }
        for claim in claims.iter().filter(|claim| !claim.across_processes) {
            let semaphore = {
                let mut left = self.left.lock().unwrap_or_else(PoisonError::into_inner);
                left.entry(claim.name.clone()).or_insert_with(|| Arc::new(Semaphore::new(claim.limit))).clone()
            };
            held.permits.extend(semaphore.acquire_many_owned(u32::try_from(claim.amount).unwrap_or(1)).await);
        }
        Ok(held)
    }
}
