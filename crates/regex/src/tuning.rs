//! Which optimisations a regex may use.

bitflags::bitflags! {
    /// Each can be switched off on its own, so that a test can find the one that is wrong. None changes a result.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    pub struct Tuning: u32 {
        /// A group keeps only as much as is read of it.
        const GROUP_STORAGE = 1;
        /// Neighbouring steps merge, and an alternation of units becomes a set.
        const MERGE = 1 << 1;
        /// A loop over a set or a backreference becomes one instruction.
        const RUNS = 1 << 2;
        /// Lookarounds at one unit, and half of a `\b`, need no backtracking.
        const PEEKS = 1 << 3;
        /// A group leaves room for the copies of it that must follow.
        const COPIES = 1 << 4;
        /// Branches share their common beginnings.
        const TRIE = 1 << 5;
        /// Choices that the next unit rules out are not made.
        const FIRST_SETS = 1 << 6;
        /// A table picks among many branches.
        const SWITCH = 1 << 7;
        /// A table drives a loop that only counts.
        const TABLE_LOOPS = 1 << 8;
        /// Copies of a run of one unit are counted by division.
        const UNARY = 1 << 9;
        /// Starts are ruled out without an attempt.
        const PREFILTER = 1 << 10;
        const AUTOMATON = 1 << 11;
        const MEMO = 1 << 12;
        const NATIVE = 1 << 13;
        /// The automaton does not wait until it pays, and never gives way.
        const EAGER_AUTOMATON = 1 << 14;
        const EAGER_MEMO = 1 << 15;
        const EAGER_NATIVE = 1 << 16;
        /// Where a long run ends is remembered, and where it has been ended in vain.
        const LONG_RUNS = 1 << 17;
        /// The interpreter looks for starts with vectors.
        const VECTORS = 1 << 18;
        /// Even a run of two units counts as long.
        const EAGER_LONG_RUNS = 1 << 19;
        const EAGER_VECTORS = 1 << 20;
        /// Vectors look for the place in the pattern that is rarest in the text.
        const PIVOT = 1 << 21;
        /// The best such place after the start is used even where it gains nothing.
        const EAGER_PIVOT = 1 << 22;
        /// A pattern with too many branches for vectors has the rarest literal of each as its pivot.
        const KEYWORDS = 1 << 23;
    }
}

impl Tuning {
    /// The bare backtracker.
    pub const PLAIN: Self = Self::empty();
    /// Everything, with every tier in use from the first search.
    pub const EAGER: Self = Self::all();
    /// Everything, with each tier waiting until it pays.
    pub const TUNED: Self = Self::EAGER
        .difference(Self::EAGER_AUTOMATON.union(Self::EAGER_MEMO).union(Self::EAGER_NATIVE))
        .difference(Self::EAGER_LONG_RUNS.union(Self::EAGER_VECTORS).union(Self::EAGER_PIVOT));
}

impl Default for Tuning {
    fn default() -> Self {
        Self::TUNED
    }
}
