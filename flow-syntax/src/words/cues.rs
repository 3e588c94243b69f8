//! Tells at a glance that a wording can't match, because the sentence lacks a word that it needs.

use std::ops::BitOr;

use super::Words;

const BLOCKS: usize = 8;

/// Some words, one bit for each. Two words may share a bit, which only costs a try.
#[derive(Clone, Copy, Default)]
pub(crate) struct Cues([u64; BLOCKS]);

impl Cues {
    pub fn of(words: Words<'_>) -> Self {
        words.iter().map(|token| Self::word(&token.key)).fold(Self::default(), BitOr::bitor)
    }

    pub(super) fn word(word: &str) -> Self {
        let bit = word.bytes().fold(0_usize, |hash, byte| hash.wrapping_mul(31).wrapping_add(byte.into()));
        let mut cues = Self::default();
        cues.0[bit / 64 % BLOCKS] = 1 << (bit % 64);
        cues
    }

    pub(super) fn count(self) -> u32 {
        self.0.iter().map(|block| block.count_ones()).sum()
    }

    pub(super) fn meets(self, other: Self) -> bool {
        self.0.iter().zip(other.0).any(|(ours, theirs)| ours & theirs != 0)
    }
}

impl BitOr for Cues {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(std::array::from_fn(|block| self.0[block] | other.0[block]))
    }
}
