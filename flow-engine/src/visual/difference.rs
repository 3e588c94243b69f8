//! Which pixels of a capture an eye could tell from those of its baseline.

use std::collections::HashSet;
use std::fmt;

use super::raster::{MASKED, Pixel, Raster, is_masked};

/// The distance in CIELAB at which two colours can just be told apart. Rounding in a renderer stays well below it.
const JUST_NOTICEABLE: f32 = 2.3;
const RED: Pixel = [230, 0, 40, 255];
/// Squares of this side turn yellow around a difference, so that a small one shows in a picture that is scaled down.
const TILE: usize = 24;

pub(crate) struct Difference {
    /// The column and row of each pixel that differs, from the top down.
    points: Vec<(usize, usize)>,
    /// The pixels that are not masked.
    compared: usize,
    /// The widths and heights of the baseline and of the capture.
    sizes: [(usize, usize); 2],
}

impl Difference {
    pub fn between(baseline: &Raster, actual: &Raster) -> Self {
        let mut points = Vec::new();
        for row in (0..actual.height).filter(|&row| baseline.row(row) != actual.row(row)) {
            points.extend(differing_columns(baseline.row(row), actual.row(row)).map(|column| (column, row)));
        }
        let compared =
            if points.is_empty() { 0 } else { actual.pixels.iter().filter(|pixel| !is_masked(pixel)).count() };
        Self { points, compared, sizes: [baseline, actual].map(|picture| (picture.width, picture.height)) }
    }

    /// No tolerance excuses another size.
    pub fn is_within(&self, percent: f64) -> bool {
        self.sizes[0] == self.sizes[1] && self.percent() <= percent
    }

    /// The capture faded, with the pixels that differ in red.
    pub fn picture(&self, actual: &Raster) -> Raster {
        let fade = |pixel: &Pixel| {
            let grey = 195 + ((u32::from(pixel[0]) * 2 + u32::from(pixel[1]) * 5 + u32::from(pixel[2])) / 34) as u8;
            if is_masked(pixel) { MASKED } else { [grey, grey, grey, 255] }
        };
        let mut pixels: Vec<_> = actual.pixels.iter().map(fade).collect();
        let tiles: HashSet<_> = self.points.iter().map(|(column, row)| (column / TILE, row / TILE)).collect();
        for (across, down) in tiles {
            for row in pixels.chunks_mut(actual.width).skip(down * TILE).take(TILE) {
                row.iter_mut().skip(across * TILE).take(TILE).for_each(|pixel| pixel[2] /= 3);
            }
        }
        for (column, row) in &self.points {
            pixels[row * actual.width + column] = RED;
        }
        Raster { pixels, ..*actual }
    }

    fn percent(&self) -> f64 {
        100.0 * self.points.len() as f64 / self.compared.max(1) as f64
    }
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [stored, seen] = self.sizes;
        if stored != seen {
            return write!(f, "it is {}x{} pixels, and the baseline is {}x{}", seen.0, seen.1, stored.0, stored.1);
        }
        let columns = || self.points.iter().map(|point| point.0);
        let (left, right) = (columns().min().unwrap_or_default(), columns().max().unwrap_or_default());
        let [top, bottom] = [self.points.first(), self.points.last()].map(|point| point.map_or(0, |point| point.1));
        let (count, percent) = (self.points.len(), self.percent());
        write!(f, "{count} pixels differ ({percent:.3}%), between ({left}, {top}) and ({right}, {bottom})")
    }
}

/// What is masked now is ignored. So is the rest of a mask that was wider in the baseline, as masked text often is;
/// but a mask that the step no longer has hides nothing.
fn differing_columns<'a>(baseline: &'a [Pixel], actual: &'a [Pixel]) -> impl Iterator<Item = usize> + 'a {
    let shared = baseline.len().min(actual.len());
    let mut next = 0;
    let stretches =
        baseline[..shared].chunk_by(|left, right| is_masked(left) == is_masked(right)).map(move |stretch| {
            next += stretch.len();
            next - stretch.len()..next
        });
    let within = stretches
        .filter(|columns| !(is_masked(&baseline[columns.start]) && actual[columns.clone()].iter().any(is_masked)))
        .flatten()
        .filter(|&column| !is_masked(&actual[column]) && is_noticeable(baseline[column], actual[column]));
    within.chain(shared..actual.len())
}

fn is_noticeable(stored: Pixel, seen: Pixel) -> bool {
    let squared = || lab(stored).into_iter().zip(lab(seen)).map(|(a, b)| (a - b).powi(2)).sum::<f32>();
    stored != seen && (is_masked(&stored) || squared() > JUST_NOTICEABLE.powi(2))
}

/// From sRGB, with the white of D65.
fn lab([red, green, blue, _]: Pixel) -> [f32; 3] {
    let [r, g, b] = [red, green, blue].map(|channel| match f32::from(channel) / 255.0 {
        dark @ ..=0.04045 => dark / 12.92,
        light => ((light + 0.055) / 1.055).powf(2.4),
    });
    let xyz = [
        (0.4124 * r + 0.3576 * g + 0.1805 * b) / 0.9505,
        0.2126 * r + 0.7152 * g + 0.0722 * b,
        (0.0193 * r + 0.1192 * g + 0.9505 * b) / 1.089,
    ];
    let [x, y, z] = xyz.map(|part| if part > 0.008_856 { part.cbrt() } else { 7.787 * part + 16.0 / 116.0 });
    [116.0 * y - 16.0, 500.0 * (x - y), 200.0 * (y - z)]
}

#[cfg(test)]
mod tests {
    use super::*;

    /// One row: `.` is white, `#` black, and a space is masked.
    fn row(drawing: &str) -> Raster {
        let pixel = |c| match c {
            '.' => [255; 4],
            '#' => [0, 0, 0, 255],
            _ => MASKED,
        };
        Raster { width: drawing.len(), height: 1, pixels: drawing.chars().map(pixel).collect() }
    }

    fn differing(baseline: &str, actual: &str) -> Vec<usize> {
        Difference::between(&row(baseline), &row(actual)).points.iter().map(|point| point.0).collect()
    }

    #[test]
    fn rounding_goes_unnoticed_and_a_pale_shade_does_not() {
        assert!(!is_noticeable([255, 255, 255, 255], [254, 253, 254, 255]));
        assert!(!is_noticeable([0, 0, 0, 255], [3, 3, 3, 255]));
        assert!(is_noticeable([255, 255, 255, 255], [245, 245, 245, 255]));
        assert!(is_noticeable([200, 60, 60, 255], [60, 130, 60, 255]), "red and green of one lightness");
    }

    #[test]
    fn a_mask_may_change_its_width_but_hides_nothing_once_it_is_gone() {
        assert_eq!(differing(".   .#", ". ...#"), [0; 0]);
        assert_eq!(differing(". #..#", ".   .."), [5]);
        assert_eq!(differing(".  . .", ".... ."), [1, 2]);
    }

    #[test]
    fn a_tolerance_is_a_share_of_what_is_not_masked() {
        let difference = Difference::between(&row("....      "), &row("...#      "));
        assert!(difference.is_within(25.0) && !difference.is_within(24.0));
    }

    #[test]
    fn no_tolerance_excuses_another_size() {
        for (baseline, actual) in [("...", ".."), ("..", "...")] {
            assert!(!Difference::between(&row(baseline), &row(actual)).is_within(100.0));
        }
    }

    #[test]
    fn a_picture_comes_back_from_its_file_with_its_masks() {
        let picture = row(".# #.");
        assert!(picture.encode().and_then(|file| Raster::decode(&file)).is_ok_and(|read| read == picture));
    }
}
