//! The tricks that can hold for every input. An edit of theirs is an `always` step if it keeps the program's meaning.

mod regex;
mod sets;
mod stages;
mod substitution;

use super::edit::Trick;

pub const RULES: [Trick; 18] = [
    Trick { reason: "The stage does the same without its regex.", propose: stages::default_regex },
    Trick {
        reason: "Numbered groups are shorter than named ones, and `(` than `(?:`.",
        propose: regex::numbered_group,
    },
    Trick { reason: "The match itself is `$&`, so it needs no group.", propose: regex::whole_match },
    Trick { reason: "A group that nothing reads or repeats needs no brackets.", propose: regex::idle_group },
    Trick { reason: "A flag of the stage is shorter than the same written into the regex.", propose: regex::flag },
    Trick {
        reason: "A repetition has a shorter spelling: `{0,}` is `*`, `a{2}` is `aa`, `a{2,}` is `aa+`.",
        propose: regex::repetition,
    },
    Trick {
        reason: "The same characters make a shorter class: `[ ]` is a space, `a|b|c` is `[a-c]`.",
        propose: regex::class,
    },
    Trick { reason: "The escape is not needed: `\\n` is `¶`, `\\]` is `]`, `\\A` is `^`.", propose: regex::escape },
    Trick {
        reason: "Comments, spacing and other parts of a regex that change nothing can go.",
        propose: regex::idle_token,
    },
    Trick {
        reason: "A reference has a short form: `${1}` is `$1`, `${.0}` is `$.&`.",
        propose: substitution::reference,
    },
    Trick {
        reason: "An operator that lacks an operand takes the match, and a repetition repeats the unary digit.",
        propose: substitution::operand,
    },
    Trick {
        reason: "A bracket closes by itself at the end of a substitution, and one element needs none.",
        propose: substitution::bracket,
    },
    Trick {
        reason: "A substitution can count copies, or write them out, whichever is shorter.",
        propose: substitution::repetition,
    },
    Trick { reason: "A reference to a group that the regex lacks is empty.", propose: substitution::absent_group },
    Trick {
        reason: "Sets have letters for classes (`L`, `l`, `d`), `o` is the other set, and the second may run on or stop early.",
        propose: sets::respell,
    },
    Trick { reason: "A stage replaces by default, and on the last line it counts.", propose: stages::default_type },
    Trick {
        reason: "A group or loop needs no bracket at the start or the end of the program.",
        propose: stages::bracket,
    },
    Trick { reason: "The option changes nothing here.", propose: stages::idle_option },
];
