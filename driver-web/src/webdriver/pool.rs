//! Starts browsers as they are needed, and lends each to one session at a time.

use std::sync::{Arc, Mutex, Weak};
use std::time::Duration;

use flow_engine::driver::SessionOptions;
use flow_engine::{DriverError, async_trait};
use futures::future::join_all;
use tokio::sync::{Semaphore, oneshot};
use tokio::task::JoinSet;
use tokio::time::timeout;

use super::browser::Browser;
use crate::session::{self, Protocol, Setup, lock};
use crate::settings::Settings;
use crate::thread::{DriverThread, SHUT_DOWN};

/// A remote browser that is on its way is waited for, so that it can be ended.
const LAST_ARRIVAL: Duration = Duration::from_secs(10);

pub(crate) struct Pool {
    settings: Settings,
    thread: DriverThread,
    stock: Mutex<Arc<Stock>>,
}

/// The browsers since the last shutdown. A session takes whichever is ready first, so that it doesn't wait in a
/// full Grid's queue while a browser of this pool is idle.
struct Stock {
    /// One permit for each of `Shelf::ready`.
    arrivals: Semaphore,
    shelf: Mutex<Shelf>,
}

#[derive(Default)]
struct Shelf {
    /// `Ok(None)` is a browser that turned out unfit to be used again.
    ready: Vec<Result<Option<Arc<Browser>>, DriverError>>,
    /// How many are ready or on their way, less the sessions that wait.
    unclaimed: usize,
    lent: usize,
    all: Vec<Weak<Browser>>,
    tasks: JoinSet<()>,
}

/// The use of a browser for one session. Dropping it gives the browser back.
struct Loan {
    browser: Arc<Browser>,
    stock: Arc<Stock>,
    pool: Arc<Pool>,
}

pub(crate) struct Lease {
    context: Arc<dyn Protocol>,
    loan: Loan,
}

/// A session's place in the queue, which it gives up if it stops waiting.
struct Claim<'s>(Option<&'s Stock>);

impl Drop for Claim<'_> {
    fn drop(&mut self) {
        self.0.inspect(|stock| lock(&stock.shelf).unclaimed += 1);
    }
}

impl Stock {
    fn new() -> Arc<Self> {
        Arc::new(Self { arrivals: Semaphore::new(0), shelf: Mutex::default() })
    }

    fn put(&self, browser: Result<Option<Arc<Browser>>, DriverError>) {
        lock(&self.shelf).ready.push(browser);
        self.arrivals.add_permits(1);
    }
}

impl Pool {
    pub fn start(settings: Settings) -> Result<Arc<Self>, DriverError> {
        Ok(Arc::new(Self { settings, thread: DriverThread::start()?, stock: Mutex::new(Stock::new()) }))
    }

    pub fn warm_up(&self, sessions: usize) {
        let stock = lock(&self.stock).clone();
        let mut shelf = lock(&stock.shelf);
        while shelf.unclaimed + shelf.lent < sessions {
            self.order(&stock, &mut shelf);
        }
    }

    fn order(&self, stock: &Arc<Stock>, shelf: &mut Shelf) {
        let (settings, stock) = (self.settings.clone(), stock.clone());
        self.expect(shelf, async move {
            let browser = Browser::start(&settings).await.map(Arc::new);
            lock(&stock.shelf).all.extend(browser.iter().map(Arc::downgrade));
            stock.put(browser.map(Some));
        });
    }

    /// Runs a task that puts one thing in stock.
    fn expect(&self, shelf: &mut Shelf, task: impl Future<Output = ()> + Send + 'static) {
        while shelf.tasks.try_join_next().is_some() {}
        shelf.unclaimed += 1;
        shelf.tasks.spawn_on(task, &self.thread);
    }

    pub async fn lease(self: &Arc<Self>, options: &SessionOptions) -> Result<Lease, DriverError> {
        self.lease_for(Setup::new(&self.settings, options)).await
    }

    async fn lease_for(self: &Arc<Self>, setup: Setup) -> Result<Lease, DriverError> {
        let loan = self.borrow().await?;
        Ok(Lease { context: loan.browser.new_context(setup).await?, loan })
    }

    async fn borrow(self: &Arc<Self>) -> Result<Loan, DriverError> {
        let stock = lock(&self.stock).clone();
        loop {
            let mut claim = {
                let mut shelf = lock(&stock.shelf);
                if shelf.unclaimed == 0 {
                    self.order(&stock, &mut shelf);
                }
                shelf.unclaimed -= 1;
                Claim(Some(&stock))
            };
            stock.arrivals.acquire().await.map_err(|_| DriverError::Failed(SHUT_DOWN.into()))?.forget();
            claim.0 = None;
            let mut shelf = lock(&stock.shelf);
            // A Grid ends a browser that has been idle for long.
            if let Some(browser) = shelf.ready.pop().transpose()?.flatten().filter(|browser| !browser.has_ended()) {
                shelf.lent += 1;
                return Ok(Loan { browser, stock: stock.clone(), pool: self.clone() });
            }
        }
    }

    /// Begins to end every browser, and calls `then` when that is done.
    fn end_all(&self, then: impl FnOnce() + Send + 'static) {
        let stock = std::mem::replace(&mut *lock(&self.stock), Stock::new());
        stock.arrivals.close();
        let patience = if self.settings.webdriver.url.is_some() { LAST_ARRIVAL } else { Duration::ZERO };
        self.thread.spawn(async move {
            let end_known = || async {
                let browsers: Vec<_> = lock(&stock.shelf).all.drain(..).filter_map(|known| known.upgrade()).collect();
                join_all(browsers.iter().map(|browser| browser.end(SHUT_DOWN))).await;
            };
            end_known().await;
            let mut tasks = std::mem::take(&mut lock(&stock.shelf).tasks);
            let _ = timeout(patience, async { while tasks.join_next().await.is_some() {} }).await;
            tasks.shutdown().await;
            end_known().await;
            then();
        });
    }

    pub async fn shut_down(&self) {
        let (done, ended) = oneshot::channel();
        self.end_all(|| done.send(()).unwrap_or_default());
        let _ = ended.await;
    }
}

impl Drop for Pool {
    /// Blocks, since a remote browser that is not told to end stays, and may be paid for by the minute.
    fn drop(&mut self) {
        let (done, ended) = std::sync::mpsc::channel();
        self.end_all(move || done.send(()).unwrap_or_default());
        let _ = ended.recv();
    }
}

impl Drop for Loan {
    fn drop(&mut self) {
        let (browser, stock) = (self.browser.clone(), self.stock.clone());
        let mut shelf = lock(&self.stock.shelf);
        shelf.lent -= 1;
        self.pool.expect(&mut shelf, async move {
            let clean = browser.clean().await;
            if !clean {
                browser.end(SHUT_DOWN).await;
            }
            stock.put(Ok(clean.then_some(browser)));
        });
    }
}

#[async_trait]
impl session::Lease for Lease {
    fn context(&self) -> Arc<dyn Protocol> {
        self.context.clone()
    }

    async fn renew(&mut self) -> Result<(), DriverError> {
        let (setup, browser) = (self.context.setup.clone(), &self.loan.browser);
        if browser.clean().await {
            self.context = browser.new_context(setup).await?;
        } else {
            // It ends first, since a Grid may have no room for another.
            browser.end(SHUT_DOWN).await;
            *self = self.loan.pool.lease_for(setup).await?;
        }
        Ok(())
    }
}
