//! Made-up values. The same seed gives the same ones, and none can reach a real person.

use std::hash::{BuildHasher, Hash};

use fastrand::Rng;
use rustc_hash::FxBuildHasher;

/// What can be made up.
pub(crate) const KINDS: [&str; 11] =
    ["email", "phone", "name", "first_name", "last_name", "username", "password", "number", "word", "text", "uuid"];

const FIRST_NAMES: [&str; 12] =
    ["Amara", "Bruno", "Chiara", "Dmitri", "Elif", "Farid", "Greta", "Hiro", "Ines", "Jonas", "Keiko", "Luis"];
const LAST_NAMES: [&str; 12] =
    ["Abara", "Berg", "Costa", "Dunn", "Eriksen", "Fontaine", "Gupta", "Horvat", "Ito", "Jansen", "Kowal", "Lindgren"];

/// A number that depends on all of its parts.
pub(crate) fn mix(parts: impl Hash) -> u64 {
    FxBuildHasher.hash_one(parts)
}

/// The value of `random.NAME`. A name is a kind, and may go on after a dot to give another of that kind.
pub(crate) fn make_up(seed: u64, name: &str) -> Option<String> {
    let rng = &mut Rng::with_seed(mix((seed, name)));
    Some(match name.split('.').next()? {
        "email" => format!("{}.{}@example.com", word(rng), word(rng)),
        // 555-0100 to 555-0199 are kept for fiction.
        "phone" => format!("{}55501{:02}", ["202", "212", "312", "415", "503", "617"][rng.usize(..6)], rng.u8(..100)),
        "name" => format!("{} {}", rng.choice(FIRST_NAMES)?, rng.choice(LAST_NAMES)?),
        "first_name" => rng.choice(FIRST_NAMES)?.to_owned(),
        "last_name" => rng.choice(LAST_NAMES)?.to_owned(),
        "username" => format!("{}{}", word(rng), rng.u16(1000..10000)),
        "password" => format!("{}-{}{}!", word(rng), word(rng).to_uppercase(), rng.u8(10..100)),
        "number" => rng.u32(1..100_000).to_string(),
        "word" => word(rng),
        "text" => [word(rng), word(rng), word(rng), word(rng)].join(" "),
        "uuid" => {
            let (first, second, third, fourth) =
                (rng.u32(..), rng.u16(..), rng.u16(0x4000..0x5000), rng.u16(0x8000..0xc000));
            format!("{first:08x}-{second:04x}-{third:04x}-{fourth:04x}-{:012x}", rng.u64(..1 << 48))
        }
        _ => return None,
    })
}

/// Four syllables: easy to read in a report, and unlikely to be on the page already.
fn word(rng: &mut Rng) -> String {
    let mut letter = |letters: &[u8]| char::from(letters[rng.usize(..letters.len())]);
    (0..4).flat_map(|_| [letter(b"bdfgklmnprstvz"), letter(b"aeiou")]).collect()
}
