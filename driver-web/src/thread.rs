//! The thread on which a driver does its I/O, which outlasts the runtimes that call the driver.

use std::ops::Deref;

use flow_engine::DriverError;
use tokio::runtime::{Builder, Handle, Runtime};

use crate::process::remove_abandoned_folders;

pub(crate) const SHUT_DOWN: &str = "the browser was shut down";

pub(crate) struct DriverThread {
    /// It is only taken out to be dropped.
    runtime: Option<Runtime>,
    handle: Handle,
}

impl DriverThread {
    pub fn start() -> Result<Self, DriverError> {
        let runtime = Builder::new_multi_thread().worker_threads(1).thread_name("flow-web").enable_all().build();
        let runtime = runtime
            .map_err(|error| DriverError::Failed(format!("the browser's thread could not be started: {error}")))?;
        runtime.spawn_blocking(remove_abandoned_folders);
        Ok(Self { handle: runtime.handle().clone(), runtime: Some(runtime) })
    }
}

impl Deref for DriverThread {
    type Target = Handle;

    fn deref(&self) -> &Handle {
        &self.handle
    }
}

impl Drop for DriverThread {
    fn drop(&mut self) {
        // It may be dropped within a host's runtime, where waiting for another is not allowed.
        self.runtime.take().into_iter().for_each(Runtime::shutdown_background);
    }
}
