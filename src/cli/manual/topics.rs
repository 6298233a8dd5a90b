//! The pages of `docs/`, built into the binary.

pub struct Topic {
    /// The name of its file, without `.md`.
    pub name: &'static str,
    pub summary: &'static str,
    pub markdown: &'static str,
}

macro_rules! topics {
    ($($name:literal: $summary:literal,)*) => {
        &[$(Topic { name: $name, summary: $summary, markdown: include_str!(concat!("../../../docs/", $name, ".md")) }),*]
    };
}

/// In reading order.
pub static TOPICS: &[Topic] = topics! {
    "tutorial": "Start here: the language and its tools in ten minutes",
    "install": "The packages, the container, and which systems are tested",
    "cheat-sheet": "The whole language on one screen",
    "sed": "Recipes for the jobs of sed, grep, tr and sort",
    "command-line": "Options, files, encodings, limits and scripts",
    "debugging": "check, explain, --trace and --profile",
    "editors": "Writing programs in VS Code, Neovim and Helix",
    "golf": "Testing, comparing, shortening and posting your own programs",
    "playground": "The editor and the puzzles in a browser",
    "embedding": "The interpreter as a library for Rust, Python and JavaScript",
    "language": "Programs, configuration, flags, matching and limits",
    "stages": "The stage types: replace, list, sort, transliterate, ...",
    "compounds": "Groups, loops, conditions, eval and output",
    "substitutions": "Everything that $ and * do, and the history",
    "regex": "The .NET regex dialect, with balancing groups",
    "dialect-0.8.2": "The older dialect, and how to translate it",
    "compatibility": "What differs from the original, and how to host it",
    "puzzles": "The bundled puzzles: solve, compare and play",
    "performance": "How fast it is, and what makes a program fast",
    "architecture": "How the interpreter is built",
};
