//! The substitutions of Retina 0.8.2.

use pest::Parser;
use pest::iterators::Pair;

use crate::regex::GroupName;
use crate::syntax::pest_text::PestText;
use crate::syntax::reference::number;
use crate::syntax::{Aspect, Context, Expr, Part, Reference, Substitution};
use crate::text::{LF, Span, View};

mod grammar {
    #[derive(pest_derive::Parser)]
    #[grammar = "../grammar/substitution-0.8.2.pest"]
    pub struct Grammar;
}
use grammar::{Grammar, Rule};

const ONE: &[u16] = &[b'1' as u16];

pub fn parse(line: &[u16]) -> Substitution {
    let text = PestText::new(line);
    let mut tree = Substitution::default();
    // The grammar takes any text.
    for pair in Grammar::parse(Rule::substitution, &text.string).into_iter().flatten() {
        let (written, mut span) = (text.text(&pair), text.span(&pair));
        let expr = match pair.as_rule() {
            Rule::repeat => {
                let count = tree.top.pop().unwrap_or_else(|| tree.add_implied_match(span.start()));
                let body = match pair.into_inner().next() {
                    Some(filler) => tree.add(Expr::literal(text.text(&filler)), text.span(&filler)),
                    None => tree.add(Expr::literal(ONE), Span::new(span.end(), span.end())),
                };
                span.start = tree.spans[count].start;
                Expr::Repeat { counts: vec![count], body }
            }
            Rule::escape if pair.as_str() == "$n" => Expr::literal(&[LF]),
            Rule::escape => Expr::literal(&written[1..]),
            Rule::reference => reference(pair, &text),
            Rule::EOI => break,
            _ => Expr::literal(written),
        };
        let id = tree.add(expr, span);
        tree.top.push(id);
    }
    tree
}

fn reference(pair: Pair<'_, Rule>, text: &PestText<'_>) -> Expr {
    let spelling = View::Wide(text.text(&pair));
    let mut reference = Reference::to(Part::Match);
    let (mut aspect, mut within_line) = (Aspect::Text, false);
    for piece in pair.into_inner() {
        match piece.as_rule() {
            Rule::length => reference.length = true,
            Rule::count => aspect = Aspect::Count,
            Rule::line => within_line = true,
            Rule::context => {
                let context = match piece.as_str() {
                    "`" => Context::Before,
                    "'" => Context::After,
                    _ if within_line => Context::WholeAfterLf,
                    _ => Context::Whole,
                };
                reference.part = Part::Context { context, within_line };
            }
            Rule::last_group => reference.part = Part::LastGroup(aspect),
            Rule::number | Rule::name => {
                let name = match number(text.text(&piece)).flatten() {
                    Some(0) if aspect == Aspect::Count => return Expr::literal(ONE),
                    Some(0) => break,
                    Some(number) => GroupName::Number(number),
                    None => GroupName::Word(text.text(&piece).to_vec()),
                };
                reference.part = Part::Group(name, aspect);
                return Expr::Reference { reference, fallback: Some(spelling.into()) };
            }
            _ => {}
        }
    }
    Expr::reference(reference)
}
