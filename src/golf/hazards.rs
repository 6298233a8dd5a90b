//! What would make a program run differently in the original interpreter, as `docs/compatibility.md` lists it, or from
//! one run to the next. Each test errs on the side of finding one. A golf may have only those that the given program
//! has.

use crate::analysis::options::StageOption;
use crate::analysis::regex::{patterns, places};
use crate::compile::Compiled;
use crate::regex::Folding;
use crate::regex::{Direction, Flags};
use crate::regex::{Node, Pattern};
use crate::syntax::{Action, Aspect, Context, Expr, Kind, Part, Stage, Substitution};
use crate::text::LF;

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Hazards: u32 {
        const RANDOM = 1 << 0;
        /// A CR, a `#!` line, a byte order mark or U+FFFD.
        const FILE = 1 << 1;
        const HUGE_NUMBER = 1 << 2;
        /// A regex or substitution that cannot be read, which is an error only if its stage runs.
        const MALFORMED = 1 << 3;
        const UNUSED_SUBSTITUTION = 1 << 4;
        const LENGTH_OF_NOTHING = 1 << 5;
        /// The `$%_` of 0.8.2.
        const WHOLE_LINE = 1 << 6;
        const REGEX_OPTION = 1 << 7;
        const ECMASCRIPT = 1 << 8;
        const WRAPPED_COMMENT = 1 << 9;
        const ODD_CLASS = 1 << 10;
        const MIXED_CASE_FOLDING = 1 << 11;
        const FOLDED_BEYOND_ASCII = 1 << 12;
        const CONDITION_WITHOUT_ELSE = 1 << 13;
        const EMPTY_LAZY_ROUND = 1 << 14;
        const REPEATED_ATOMIC_GROUP = 1 << 15;
        const ODD_BALANCING = 1 << 16;
        /// These two are found only as a program runs.
        const NOTHING_TO_PAD = 1 << 17;
        const NOTHING_TO_CYCLE = 1 << 18;
        /// `(?:()|){3}`
        const REPEATED_EMPTY_BRANCH = 1 << 19;
        /// A U+0130 meets a regex that ignores case.
        const DOTTED_I = 1 << 20;
    }
}

impl Hazards {
    pub fn of(program: &Compiled) -> Self {
        let code = String::from_utf16_lossy(&program.lines.written);
        let mut found = Self::on_text(program, &code);
        found.set(Self::FILE, code.contains(['\r', '\u{feff}', '\u{fffd}']) || code.starts_with("#!"));
        found.set(
            Self::HUGE_NUMBER,
            code.split(|character: char| !character.is_numeric()).any(|digits| digits.len() > 9),
        );
        found.set(Self::ODD_CLASS, ["[:", r"-\-", "[^]"].iter().any(|odd| code.contains(odd)));
        for (stage, plan) in program.tree.stages.iter().zip(&program.plans) {
            found |= Self::of_options(stage, plan.flags);
            found |= plan.matcher.as_ref().map_or(Self::empty(), |regex| Self::of_pattern(&regex.pattern));
            found |= plan.argument.as_ref().map_or(Self::empty(), |template| Self::of_substitution(&template.syntax));
            for ((rule, _), pattern) in places(&program.lines, stage).zip(patterns(&program.lines, stage, plan.flags)) {
                found |=
                    pattern.map_or(Self::MALFORMED, |pattern| pattern.as_ref().map_or(Self::empty(), Self::of_pattern));
                if let Some(span) = rule.substitution {
                    let syntax = Substitution::parse(program.lines.text(span), &program.lines);
                    found |= syntax.as_ref().map_or(Self::MALFORMED, Self::of_substitution);
                    found |= Self::UNUSED_SUBSTITUTION.when(!StageOption::Substitution.is_used_by(&stage.kind));
                }
            }
        }
        found
    }

    /// Those that come of a text which the program may meet: its input, or a part of its own code.
    pub fn on_text(program: &Compiled, text: &str) -> Self {
        // Wherever case is ignored, there is an `i` in a configuration or in a group's options.
        let may_fold = || {
            let code = String::from_utf16_lossy(&program.lines.written);
            code.lines().any(|line| line.rsplit_once('`').is_some_and(|(before, _)| before.contains('i')))
                || (code.contains("(?") && code.contains(['i', 'I']))
        };
        Self::DOTTED_I.when(text.contains('\u{130}') && may_fold())
    }

    fn when(self, holds: bool) -> Self {
        if holds { self } else { Self::empty() }
    }

    fn of_options(Stage { kind, options, .. }: &Stage, flags: Flags) -> Self {
        let has_odd_option =
            options.regex.as_ref().is_some_and(|(_, flags)| flags.intersects(Flags::RIGHT_TO_LEFT | Flags::ECMASCRIPT));
        let is_wrapped = options.anchoring.is_some() || options.overlap.is_some();
        let pads_with_nothing = options.string.as_ref().is_some_and(|filler| filler.text.is_empty());
        Self::RANDOM.when(options.random || options.random_match)
            | Self::REGEX_OPTION.when(has_odd_option)
            | Self::ECMASCRIPT.when(flags.contains(Flags::ECMASCRIPT))
            | Self::WRAPPED_COMMENT.when(is_wrapped && flags.contains(Flags::FREE_SPACING))
            | Self::NOTHING_TO_PAD.when(pads_with_nothing && matches!(kind, Kind::Atomic(Action::Pad, _)))
    }

    fn of_substitution(syntax: &Substitution) -> Self {
        let has_length = syntax.exprs.iter().any(|expr| matches!(expr, Expr::Length(_)));
        let hazard = |expr: &Expr| match expr {
            Expr::Length(items) | Expr::Concatenation(items) => {
                Self::LENGTH_OF_NOTHING.when(has_length && items.is_empty())
            }
            Expr::Reference { reference, .. } => match reference.part {
                Part::RandomGroup | Part::Group(_, Aspect::RandomCapture) => Self::RANDOM,
                Part::Context { context: Context::WholeAfterLf, .. } => Self::WHOLE_LINE,
                _ => Self::empty(),
            },
            _ => Self::empty(),
        };
        syntax.exprs.iter().map(hazard).collect()
    }

    fn of_pattern(pattern: &Pattern) -> Self {
        let (nodes, mut found) = (&pattern.nodes, Self::empty());
        // For each node, whether it can match nothing, whether it can match something, and whether it captures.
        let mut facts: Vec<[bool; 3]> = Vec::with_capacity(nodes.len());
        let (mut folds, mut keeps_case) = (false, false);
        let looks_back = |node: &Node| matches!(node, Node::Look { direction: Direction::Backward, .. });
        let goes_backward = pattern.direction == Direction::Backward || nodes.iter().any(looks_back);
        let is_nothing = |id: usize| matches!(&nodes[id], Node::Sequence(items) if items.is_empty());
        for node in nodes {
            let any = |ids: &[usize], fact: usize| ids.iter().any(|&id| facts[id][fact]);
            let either = |ids: &[usize]| [0, 1, 2].map(|fact| any(ids, fact));
            let own = match *node {
                Node::Unit(_) => [false, true, false],
                Node::Class(ref class) => {
                    let highest = class.layers.iter().flat_map(|layer| &layer.ranges).map(|range| range.1).max();
                    let is_folded = class.folding != Folding::None;
                    let is_dot = highest.is_none_or(|unit| unit == LF) && class.layers[0].categories == 0;
                    (folds, keeps_case) = (folds || is_folded, keeps_case || !is_folded && !is_dot);
                    found |= Self::FOLDED_BEYOND_ASCII.when(is_folded && highest > Some(0x7F));
                    [false, true, false]
                }
                Node::Assertion(_) => [true, false, false],
                Node::Backreference(_) => [true, true, false],
                Node::Sequence(ref items) => [items.iter().all(|&id| facts[id][0]), any(items, 1), any(items, 2)],
                Node::Choice(ref branches) => either(branches),
                Node::Repeat(body, quantifier) => {
                    found |= Self::EMPTY_LAZY_ROUND.when(quantifier.lazy && quantifier.max > 1 && facts[body][0]);
                    if let Node::Choice(branches) = &nodes[body] {
                        let captures_nothing = |&branch: &usize| facts[branch][0] && facts[branch][2];
                        let is_odd = branches.iter().any(|&it| is_nothing(it)) && branches.iter().any(captures_nothing);
                        found |= Self::REPEATED_EMPTY_BRANCH.when(is_odd);
                    }
                    found |= Self::REPEATED_ATOMIC_GROUP.when(matches!(nodes[body], Node::Atomic(_)));
                    [facts[body][0] || quantifier.min == 0, facts[body][1], facts[body][2]]
                }
                Node::Capture { body, push, pop } => {
                    found |=
                        Self::ODD_BALANCING.when(pop.is_some() && (facts[body][2] || push.is_some() && goes_backward));
                    [facts[body][0], facts[body][1], facts[body][2] || push.is_some()]
                }
                Node::Atomic(body) => facts[body],
                Node::Look { body, .. } => [true, false, facts[body][2]],
                Node::IfGroup { yes, no, .. } | Node::IfMatch { yes, no, .. } => {
                    found |= Self::CONDITION_WITHOUT_ELSE.when(is_nothing(no) && facts[yes][1]);
                    either(&[yes, no])
                }
            };
            facts.push(own);
        }
        found | Self::MIXED_CASE_FOLDING.when(folds && keeps_case)
    }
}

#[test]
fn an_empty_branch_and_a_dotted_i_are_hazards_only_where_they_differ() {
    let compiled = |code: &str| crate::Program::compile(code).unwrap().compiled;
    assert_eq!(Hazards::of(&compiled(r"\w(?:(?'G')|){3}")), Hazards::REPEATED_EMPTY_BRANCH);
    assert_eq!(Hazards::of(&compiled("(?:(a)|){3}(?:()|a){3}")), Hazards::empty());
    assert_eq!(Hazards::of(&compiled("a\nİ\ni`i")), Hazards::DOTTED_I);
    for (code, input, is_hazard) in
        [("i`i", "İ", true), ("(?i)[a-z]", "İ", true), ("i`i", "I", false), ("C`i", "İ", false)]
    {
        assert_eq!(Hazards::on_text(&compiled(code), input) == Hazards::DOTTED_I, is_hazard, "{code}");
    }
}
