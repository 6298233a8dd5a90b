//! The substitutions of Retina 0.8.2.

use pest::Parser;
use pest::iterators::Pair;

use crate::diagnostic::{Problem, Result};
use crate::limits::MAX_NESTING;
use crate::regex::GroupName;
use crate::syntax::pest_text::PestText;
use crate::syntax::reference::{group_part, number};
use crate::syntax::{Aspect, Context, Expr, Part, Reference, Substitution, Unary};
use crate::text::{Span, View, as_char};

#[derive(pest_derive::Parser)]
#[grammar = "../grammar/substitution-0.8.2.pest"]
struct Grammar;

const ONE: &[u16] = &[b'1' as u16];

pub fn parse(line: &[u16], extensions: bool) -> Result<Substitution> {
    let text = PestText::new(line);
    let mut tree = Substitution::default();
    // Each with the place where it starts.
    let mut operators: Vec<(Unary, usize)> = Vec::new();
    let rule = if extensions { Rule::extended_substitution } else { Rule::substitution };
    // The grammar takes any text.
    for pair in Grammar::parse(rule, &text.string).into_iter().flatten() {
        let (written, span) = (text.text(&pair), text.span(&pair));
        let mut item = match pair.as_rule() {
            Rule::unary if operators.len() == MAX_NESTING => {
                return Err(Problem::TooDeep("the parts of this substitution").at(span));
            }
            Rule::unary => {
                operators.push((Unary::from_letter(as_char(written[1])), span.start()));
                continue;
            }
            Rule::repeat => {
                let before = if operators.is_empty() { tree.top.pop() } else { None };
                let count = before.unwrap_or_else(|| tree.add_implied_match(span.start()));
                let body = match pair.into_inner().next() {
                    Some(filler) => tree.add(Expr::literal(text.text(&filler)), text.span(&filler)),
                    None => tree.add(Expr::literal(ONE), Span::new(span.end(), span.end())),
                };
                tree.add(Expr::Repeat { counts: vec![count], body }, Span { start: tree.spans[count].start, ..span })
            }
            Rule::escape => tree.add(Expr::escape(written[1]), span),
            Rule::reference => tree.add(reference(pair, &text), span),
            Rule::EOI if operators.is_empty() => break,
            Rule::EOI => tree.add_implied_match(span.start()),
            _ => tree.add(Expr::literal(written), span),
        };
        while let Some((operator, start)) = operators.pop() {
            item = tree.add(Expr::Unary(operator, item), Span::new(start, span.end()));
        }
        tree.top.push(item);
    }
    Ok(tree)
}

fn reference(pair: Pair<'_, Rule>, text: &PestText<'_>) -> Expr {
    let spelling = View::Wide(text.text(&pair));
    let mut reference = Reference::to(Part::Match);
    let (mut aspect, mut within_line) = (Aspect::Text, false);
    let mut pieces = pair.into_inner();
    while let Some(piece) = pieces.next() {
        match piece.as_rule() {
            Rule::length => reference.length = true,
            Rule::count => aspect = Aspect::Count,
            Rule::aspect => {
                let name = pieces.next().map_or(&[][..], |name| text.text(&name));
                reference.part = group_part(piece.as_str().chars().next(), name, true).unwrap_or(Part::Match);
                return Expr::Reference { reference, fallback: Some(spelling.into()) };
            }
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
