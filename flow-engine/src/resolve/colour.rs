//! What colours are called.

use flow_syntax::Colour;

use crate::screen::Rgb;

/// Whether a reader would call this colour by that name. Near the edge of two names, both hold.
pub(crate) fn is_colour(rgb: Rgb, name: Colour) -> bool {
    let (hue, chroma, lightness) = hue_chroma_lightness(rgb);
    // A pale tint has a hue with little chroma; a dark slate has as much chroma and is still grey.
    let tinted = chroma >= 0.18 || (chroma >= 0.06 && lightness > 0.8);
    let within = |from: f32, to: f32| tinted && (from..=to).contains(&hue);
    match name {
        Colour::Exact(exact) => rgb == exact,
        Colour::Black => chroma < 0.18 && lightness < 0.25,
        Colour::White => chroma < 0.06 && lightness > 0.92,
        Colour::Grey => !tinted && (0.18..=0.95).contains(&lightness),
        Colour::Red => within(342.0, 360.0) || within(0.0, 16.0),
        Colour::Orange => within(14.0, 44.0) && lightness >= 0.33,
        Colour::Brown => within(12.0, 48.0) && lightness < 0.42,
        Colour::Yellow => within(40.0, 68.0),
        Colour::Green => within(68.0, 172.0),
        Colour::Cyan => within(165.0, 198.0),
        Colour::Blue => within(190.0, 255.0),
        Colour::Purple => within(250.0, 310.0),
        Colour::Pink => within(295.0, 348.0) || (within(345.0, 360.0) && lightness > 0.72),
    }
}

/// The colour as an error message gives it: `green (#008000)`.
pub(crate) fn colour_words(rgb: Rgb) -> String {
    use Colour::*;
    let names = [Black, White, Grey, Red, Yellow, Brown, Orange, Green, Blue, Cyan, Purple, Pink];
    let name = names.into_iter().find(|&name| is_colour(rgb, name)).unwrap_or(Grey);
    format!("{name} (#{:02x}{:02x}{:02x})", rgb[0], rgb[1], rgb[2])
}

fn hue_chroma_lightness(rgb: Rgb) -> (f32, f32, f32) {
    let [red, green, blue] = rgb.map(|channel| f32::from(channel) / 255.0);
    let (most, least) = (red.max(green).max(blue), red.min(green).min(blue));
    let chroma = most - least;
    let sixths = match most {
        _ if chroma == 0.0 => 0.0,
        _ if most == red => ((green - blue) / chroma).rem_euclid(6.0),
        _ if most == green => (blue - red) / chroma + 2.0,
        _ => (red - green) / chroma + 4.0,
    };
    (sixths * 60.0, chroma, (most + least) / 2.0)
}
