//! The two systems, and the names that their Appium drivers give the same things.

use std::fmt;

use flow_engine::Platform;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Os {
    Android,
    Ios,
}

impl Os {
    pub fn pick<T>(self, android: T, ios: T) -> T {
        match self {
            Self::Android => android,
            Self::Ios => ios,
        }
    }

    pub fn platform(self) -> Platform {
        self.pick(Platform::Android, Platform::Ios)
    }

    pub fn id_capability(self) -> &'static str {
        self.pick("appium:appPackage", "appium:bundleId")
    }

    /// What commands on an app call its id.
    pub fn id_argument(self) -> &'static str {
        self.pick("appId", "bundleId")
    }
}

impl fmt::Display for Os {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.pick("Android", "iOS"))
    }
}
