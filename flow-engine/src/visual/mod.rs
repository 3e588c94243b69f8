//! Compares pictures as an eye would, for baselines.

mod difference;
mod raster;

pub(crate) use difference::Difference;
pub(crate) use raster::Raster;
