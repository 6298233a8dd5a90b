//! The tricks that hold only for some inputs, so that each of their edits has to be tested.

mod markers;
mod regex;
mod stages;

use super::edit::Trick;

pub const GUESSES: [Trick; 16] = [
    Trick { reason: "These inputs do not need the stage.", propose: stages::drop },
    Trick { reason: "Match what is to stay, and nothing has to be deleted first.", propose: stages::complement },
    Trick {
        reason: "One stage can do the work of several, with the right regex and options.",
        propose: stages::absorb,
    },
    Trick {
        reason: "A shorter stage does the same here, such as a Count on the last line for a length.",
        propose: stages::idiom,
    },
    Trick { reason: "Stages that replace alike can share one regex, with `|`.", propose: stages::merge },
    Trick {
        reason: "Stages that each replace one character make one transliteration.",
        propose: stages::transliterate,
    },
    Trick { reason: "An option or an operator in one stage saves another stage.", propose: stages::fold },
    Trick {
        reason: "Write the final characters from the start, and no stage has to translate them.",
        propose: markers::translate_early,
    },
    Trick {
        reason: "Any character will do as a marker: take the default unary digit, or one that is at hand.",
        propose: markers::rename,
    },
    Trick { reason: "On these inputs a shorter class, such as `.` or `\\w`, matches the same.", propose: regex::widen },
    Trick {
        reason: "On these inputs an anchor or a lookaround can go, or give way to a shorter test.",
        propose: regex::anchor,
    },
    Trick { reason: "On these inputs the group is not needed.", propose: regex::group },
    Trick { reason: "Branches can share what they begin or end with.", propose: regex::factor },
    Trick { reason: "On these inputs a shorter quantifier matches the same.", propose: regex::quantifier },
    Trick { reason: "On these inputs a common short regex finds the same.", propose: regex::common },
    Trick { reason: "These inputs do not need that part of the stage.", propose: stages::trim },
];
