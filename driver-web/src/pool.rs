//! Where sessions get their browser contexts from.

use std::sync::Arc;

use flow_engine::DriverError;
use flow_engine::driver::SessionOptions;

use crate::cdp;
use crate::session::Lease;
use crate::settings::Settings;

pub(crate) enum Pool {
    DevTools(Arc<cdp::Pool>),
    #[cfg(feature = "webdriver")]
    WebDriver(Arc<crate::webdriver::Pool>),
}

impl Pool {
    pub fn start(settings: Settings) -> Result<Self, DriverError> {
        #[cfg(feature = "webdriver")]
        if crate::webdriver::is_needed(&settings) {
            return crate::webdriver::Pool::start(settings).map(Self::WebDriver);
        }
        cdp::Pool::start(settings).map(Self::DevTools)
    }

    pub fn warm_up(&self, sessions: usize) {
        match self {
            Self::DevTools(pool) => pool.warm_up(sessions),
            #[cfg(feature = "webdriver")]
            Self::WebDriver(pool) => pool.warm_up(sessions),
        }
    }

    pub async fn lease(&self, options: &SessionOptions) -> Result<Box<dyn Lease>, DriverError> {
        Ok(match self {
            Self::DevTools(pool) => Box::new(pool.lease(options).await?),
            #[cfg(feature = "webdriver")]
            Self::WebDriver(pool) => Box::new(pool.lease(options).await?),
        })
    }

    pub async fn shut_down(&self) {
        match self {
            Self::DevTools(pool) => pool.shut_down(),
            #[cfg(feature = "webdriver")]
            Self::WebDriver(pool) => pool.shut_down().await,
        }
    }
}
