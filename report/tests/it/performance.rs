//! Budgets and audits of pages whose faults are known.

use flow_engine::Options;

use crate::project::{Project, file_url, own};
use crate::server::serve;

/// It loads 300 kB, shifts once, and holds each click for 400 ms.
const SLUGGISH: &str = "<link rel=icon href=data:,><script src=ballast.js></script><div id=gap></div>\
    <h1 style='height:300px;background:tan'>Offers</h1>\
    <button onclick='for (const end = performance.now() + 400; performance.now() < end;); this.textContent = `Done`'>Work</button>\
    <script>requestAnimationFrame(() => setTimeout(() => gap.style.height = `300px`, 300))</script>";

/// Each click renders the list and its three plain rows again, and not the memoised footer.
const REACT: &str = "<!doctype html><html lang=en><title>List</title><div id=root></div>\
    <script src=react.js></script><script src=react-dom.js></script><script>
    const h = React.createElement;
    function Row() { return h('li', null, 'row'); }
    const Footer = React.memo(function Footer() { return h('p', null, 'footer'); });
    function List() {
      const [clicks, set] = React.useState(0);
      return h('main', null, h('button', { onClick: () => set(clicks + 1) }, 'More'), h('ul', null, h(Row), h(Row), h(Row)), h(Footer), `${clicks} clicks`);
    }
    ReactDOM.createRoot(root).render(h(List));
    </script>";

#[tokio::test]
async fn a_budget_passes_only_on_a_measure_that_is_within_it() {
    let ballast = format!("//{}", "x".repeat(300_000));
    let project = Project::with(&[("index.html", SLUGGISH), ("ballast.js", &ballast)]);
    let (url, other) = (serve(project.path("")), serve(project.path("")));
    project.write("foreign.html", &format!("<p>Hello</p><script src={other}/ballast.js></script>"));
    let cases = [
        (
            "Go to /\nVerify LCP is under 60 seconds\nVerify FCP is under 60 seconds\nVerify the page weighs less than 310 kB",
            "",
        ),
        ("Go to /\nClick \"Work\"\nVerify INP is under 5 seconds\nVerify CLS is under 1", ""),
        ("Go to /slow/\nVerify TTFB is under 900 ms", "measured: TTFB"),
        ("Go to /slow/\nVerify LCP is under 0.9 seconds", "measured: LCP"),
        ("Go to /\nVerify the page weighs less than 300 kB", "measured: weight 300."),
        ("Go to /\nVerify CLS is under 0.05", "measured: CLS"),
        ("Go to /\nClick \"Offers\"\nClick \"Work\"\nVerify INP is under 350 ms", "measured: INP"),
        ("Go to /\nClick \"Work\"\nVerify there are no long tasks", "long task"),
        ("Go to /\nVerify INP is under 200 ms", "there is no measure"),
        ("Go to /foreign.html\nVerify the page weighs less than 100 kB", "can't be proved"),
    ];
    for (index, (flow, _)) in cases.iter().enumerate() {
        project.write(&format!("tests/{index}.flow"), flow);
    }
    let suite = project.run(project.engine(Options { workers: Some(3), ..Options::default() }).base_url(url)).await;
    assert_eq!(suite.flows.len(), cases.len());
    for (result, (flow, words)) in suite.flows.iter().zip(cases) {
        let said = result.failure.as_ref().map(ToString::to_string).unwrap_or_default();
        assert!(said.contains(words) && result.passed() == words.is_empty(), "{flow}\n{said}");
    }
}

fn react_project(flows: &[(&str, &str)]) -> Project {
    let project = Project::with(flows);
    project.write("index.html", REACT);
    for name in ["react", "react-dom"] {
        let built = own(&format!("node_modules/{name}/umd/{name}.production.min.js"));
        project.write(&format!("{name}.js"), &std::fs::read_to_string(built).expect("run `npm ci` in report/"));
    }
    project
}

#[tokio::test]
async fn parallel_audits_count_the_renders_of_their_own_flows_and_cause_none() {
    let project = react_project(&[
        ("tests/a.flow", "Click \"More\"\nClick \"More\""),
        ("tests/b.flow", "Verify \"0 clicks\" appears"),
    ]);
    let options = Options { performance: true, workers: Some(2), ..Options::default() };
    let suite = project.run(project.engine(options).base_url(file_url(&project.path("index.html")))).await;
    let [clicked, untouched] = [0, 1].map(|index| suite.assert_passed().flows[index].performance.clone().unwrap());
    let renders: Vec<_> = clicked.renders.iter().map(|renders| (&*renders.component, renders.count)).collect();
    assert_eq!(renders, [("Row", 6), ("List", 2)]);
    assert!(clicked.frameworks[0].starts_with("React 18.") && clicked.metrics.inp_ms.is_some(), "{clicked:?}");
    assert!(untouched.renders.is_empty() && untouched.metrics.inp_ms.is_none(), "{untouched:?}");
    assert!(untouched.metrics.lcp_ms.is_some() && untouched.notes[0].contains("Lighthouse"), "{untouched:?}");
}

#[tokio::test]
async fn lighthouse_gives_its_four_scores() {
    let project = react_project(&[("tests/a.flow", "Verify \"0 clicks\" appears")]);
    let options = Options { performance: true, ..Options::default() };
    let suite = project.run(project.engine(options).base_url(serve(project.path("")))).await;
    let audit = suite.assert_passed().flows[0].performance.clone().unwrap();
    let scores = audit.lighthouse.unwrap_or_else(|| panic!("{:?}", audit.notes));
    assert!(
        [scores.performance, scores.accessibility, scores.best_practices].iter().all(Option::is_some),
        "{scores:?}"
    );
    assert!(scores.seo.is_some_and(|seo| seo < 100), "the page has no description");
}
