//! Firefox and remote browsers.

mod ends;

pub use ends::chosen;
use ends::{Chromedriver, firefox, remote, without_bidi};
use flow_engine::action::Action;
use flow_engine::conformance::{self, Fixture};

use crate::site::Site;

fn assert_conforms(web: &driver_web::Web) {
    let site = Site::new(&[("/", conformance::WEB_PAGE)]);
    conformance::check(web, &Fixture::new([Action::Navigate(site.url("/"))])).expect("no breach");
}

#[test]
fn firefox_conforms() {
    assert_conforms(&firefox());
}

#[test]
fn a_remote_end_conforms() {
    let end = Chromedriver::start();
    assert_conforms(&remote(&end.url));
}

#[test]
fn a_remote_end_without_bidi_conforms() {
    let end = Chromedriver::start();
    assert_conforms(&without_bidi(remote(&end.url)));
}
