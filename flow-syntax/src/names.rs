//! The names of platforms and viewports, as headers, flags and steps give them.

use std::fmt;
use std::str::FromStr;

use crate::limits::VIEWPORT_SIDE;
use crate::{Platform, Reset, UnknownName, Viewport};

const PRESETS: [(&str, u32, u32); 3] = [("desktop", 1440, 900), ("macbookpro", 3024, 1964), ("iphone16pro", 393, 852)];

impl FromStr for Platform {
    type Err = UnknownName;

    fn from_str(name: &str) -> Result<Self, UnknownName> {
        match name.trim().to_lowercase().as_str() {
            "web" | "browser" => Ok(Self::Web),
            "android" => Ok(Self::Android),
            "ios" => Ok(Self::Ios),
            "terminal" => Ok(Self::Terminal),
            _ => Err(UnknownName { found: name.into(), expected: "a platform: web, android, ios or terminal" }),
        }
    }
}

impl fmt::Display for Platform {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Web => "web",
            Self::Android => "android",
            Self::Ios => "ios",
            Self::Terminal => "terminal",
        })
    }
}

impl FromStr for Reset {
    type Err = UnknownName;

    fn from_str(name: &str) -> Result<Self, UnknownName> {
        match name.to_lowercase().replace(['-', ' '], "_").as_str() {
            "relaunch" => Ok(Self::Relaunch),
            "clear_data" => Ok(Self::ClearData),
            "reinstall" => Ok(Self::Reinstall),
            _ => Err(UnknownName { found: name.into(), expected: "a reset: relaunch, clear_data or reinstall" }),
        }
    }
}

impl FromStr for Viewport {
    type Err = UnknownName;

    fn from_str(name: &str) -> Result<Self, UnknownName> {
        let compact = name.to_lowercase().replace(|c: char| c.is_whitespace() || matches!(c, '-' | '_' | '"'), "");
        let preset = PRESETS.iter().find(|preset| preset.0 == compact).map(|&(_, width, height)| (width, height));
        let size = || {
            let (width, height) = compact.split_once(['x', '×'])?;
            Some((width.parse().ok()?, height.parse().ok()?))
        };
        match preset.or_else(size) {
            Some((width @ 1..=VIEWPORT_SIDE, height @ 1..=VIEWPORT_SIDE)) => Ok(Self { width, height }),
            _ => Err(UnknownName {
                found: name.into(),
                expected: "a viewport: a size such as 1280x720 (up to 8192 a side), desktop, macbook pro or iphone 16 pro",
            }),
        }
    }
}

impl fmt::Display for Viewport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}
