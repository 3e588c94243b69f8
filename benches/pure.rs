//! The parts that need no browser: parsing, and resolving and checking on screens of growing size.

use std::hint::black_box;
use std::sync::Arc;

use criterion::{BenchmarkId, Criterion, Throughput};
use flow_engine::action::{Action, ActionError, Done};
use flow_engine::driver::SessionOptions;
use flow_engine::query::{Query, Reply};
use flow_engine::screen::{Activity, Node, NodeId, Pulse, Rect, Revision, Role, States, Tree};
use flow_engine::{Driver, DriverError, Engine, Platform, Screen, Session, async_trait, syntax};

const FLOW: &str = "@tags smoke\nGo to /login\nType \"Noor\" in the Member field and press Enter\n\
    Click the trash icon in the second row of the Loans table\nVerify \"Returned\" appears but not \"Overdue\"\n";
const SCRIPT: &str = "version: \"1.0\"\ndescription: sums\nsteps:\n  - action: spawn\n    cmd: bc\n  - action: wait_for\n    pattern: ready\n";
const NODES_PER_ROW: u32 = 6;

/// A table whose rows each have a name and a button.
fn table(rows: u32) -> Tree {
    let node = |id: u32, role, text: &str, bounds, children: Vec<u32>| Node {
        id: NodeId(id.into()),
        role,
        text: text.into(),
        bounds,
        states: if role == Role::Text { States::empty() } else { States::BLOCK },
        children: children.into_iter().map(|child| NodeId(child.into())).collect(),
        ..Node::default()
    };
    let starts: Vec<u32> = (0..rows).map(|row| 2 + row * NODES_PER_ROW).collect();
    let whole = Rect::new(0.0, 0.0, 400.0, 20.0 * rows as f32);
    let mut nodes = vec![node(0, Role::Generic, "", whole, vec![1]), node(1, Role::Table, "", whole, starts.clone())];
    for (row, id) in starts.into_iter().enumerate() {
        let at = |left, width| Rect::new(left, 20.0 * row as f32, width, 20.0);
        nodes.extend([
            node(id, Role::Row, "", at(0.0, 400.0), vec![id + 1, id + 3]),
            node(id + 1, Role::Cell, "", at(0.0, 200.0), vec![id + 2]),
            node(id + 2, Role::Text, &format!("Bean {row}"), at(0.0, 80.0), vec![]),
            node(id + 3, Role::Cell, "", at(200.0, 200.0), vec![id + 4]),
            node(id + 4, Role::Button, "", at(200.0, 80.0), vec![id + 5]),
            node(id + 5, Role::Text, "Borrow", at(200.0, 80.0), vec![]),
        ]);
    }
    Tree::from_nodes(NodeId(0), nodes)
}

/// A screen that takes any input and never changes, so that only the engine is timed.
#[derive(Clone)]
struct Still(Screen);

#[async_trait]
impl Driver for Still {
    fn platform(&self) -> Platform {
        Platform::Web
    }

    async fn open(&self, _: &SessionOptions) -> Result<Box<dyn Session>, DriverError> {
        Ok(Box::new(self.clone()))
    }
}

#[async_trait]
impl Session for Still {
    async fn observe(&mut self) -> Result<Screen, DriverError> {
        Ok(self.0.clone())
    }

    async fn changed(&mut self, _: Revision) -> Result<Pulse, DriverError> {
        Ok(self.0.pulse.clone())
    }

    async fn perform(&mut self, _: Action) -> Result<Done, ActionError> {
        self.0.pulse.revision.0 += 1;
        Ok(Done::Ok)
    }

    async fn query(&mut self, _: Query) -> Result<Reply, DriverError> {
        Err(DriverError::Unsupported("there is only a screen".into()))
    }
}

fn parsing(criterion: &mut Criterion) {
    criterion.bench_function("parse/flow", |bench| bench.iter(|| syntax::parse(black_box(FLOW)).expect("a flow")));
    criterion
        .bench_function("parse/yaml", |bench| bench.iter(|| syntax::parse_yaml(black_box(SCRIPT)).expect("a flow")));
}

fn deciding(criterion: &mut Criterion) {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().expect("a runtime");
    let mut group = criterion.benchmark_group("decide");
    group.sample_size(10);
    for nodes in [1_000, 10_000, 100_000] {
        let rows = nodes / NODES_PER_ROW;
        group.throughput(Throughput::Elements(nodes.into()));
        group.bench_function(BenchmarkId::new("tree", nodes), |bench| bench.iter(|| table(rows)));
        let pulse = Pulse { revision: Revision(1), activity: Activity::Settled, ..Pulse::default() };
        let screen =
            Screen { pulse, tree: Arc::new(table(rows)), url: "http://bench.test/".into(), ..Screen::default() };
        let engine = Engine::builder().driver(Still(screen)).base_url("http://bench.test/").build();
        for (name, step) in [
            ("text", "Verify \"Bean 77\" is visible"),
            ("absence", "Verify there is no \"Return\" button"),
            ("row", "Click \"Borrow\" in the row for \"Bean 77\""),
            ("neighbour", "Click the Borrow button next to Bean 77"),
        ] {
            group.bench_function(BenchmarkId::new(name, nodes), |bench| {
                bench.iter(|| runtime.block_on(engine.run_text(step)).assert_passed().passed())
            });
        }
    }
}

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    parsing(&mut criterion);
    deciding(&mut criterion);
    criterion.final_summary();
}
