//! Compares pictures as an eye would, for baselines.

mod difference;
mod raster;

pub(crate) use difference::Difference;
pub(crate) use raster::Raster;

use crate::screen::{NodeId, Screen};

/// A PNG of a screen, with some of its nodes masked.
pub(crate) fn blank(png: &[u8], screen: &Screen, nodes: &[NodeId]) -> std::io::Result<Vec<u8>> {
    let mut picture = Raster::decode(png)?;
    for element in nodes.iter().filter_map(|&node| screen.tree.get(node)) {
        picture.mask(&picture.area_of(element.bounds, screen.viewport));
    }
    picture.encode()
}
