//! The regex options.

bitflags::bitflags! {
    /// The options that Retina calls `ceimnrsx`, in that order.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Flags: u8 {
        const INVARIANT = 1;
        const ECMASCRIPT = 1 << 1;
        const IGNORE_CASE = 1 << 2;
        const MULTILINE = 1 << 3;
        const EXPLICIT_CAPTURE = 1 << 4;
        const RIGHT_TO_LEFT = 1 << 5;
        const SINGLE_LINE = 1 << 6;
        const FREE_SPACING = 1 << 7;
    }
}

impl Flags {
    pub const LETTERS: &str = "ceimnrsx";

    pub fn from_letter(letter: char) -> Option<Self> {
        Self::LETTERS.find(letter).map(|index| Self::from_bits_retain(1 << index))
    }
}
