//! The substitutions of Retina 1.2.

use pest::Parser;

use crate::diagnostic::{Problem, Result};
use crate::limits::MAX_NESTING;
use crate::syntax::pest_text::PestText;
use crate::syntax::{Expr, ExprId, Reference, Substitution, Unary};
use crate::text::{Span, as_char};

#[derive(pest_derive::Parser)]
#[grammar = "../grammar/substitution.pest"]
struct Grammar;

/// An operator that waits for its right operand.
enum Pending {
    Unary(Unary),
    Repeat(Vec<ExprId>),
}

/// The top level, or the inside of a bracket.
#[derive(Default)]
struct Level {
    /// The opener's place, and the character after its `$`.
    opener: Option<(Span, char)>,
    items: Vec<ExprId>,
    /// Each with the place where it starts.
    pending: Vec<(Pending, usize)>,
    /// The latest element, which a `*` may still take as its count.
    element: Option<ExprId>,
}

#[derive(Default)]
struct Builder {
    tree: Substitution,
    level: Level,
    outer: Vec<Level>,
    /// Open brackets and waiting unary operators.
    depth: usize,
    extensions: bool,
}

pub fn parse(line: &[u16], extensions: bool) -> Result<Substitution> {
    let text = PestText::new(line);
    let mut builder = Builder { extensions, ..Builder::default() };
    let rule = if extensions { Rule::extended_substitution } else { Rule::substitution };
    // The grammar takes any text.
    for pair in Grammar::parse(rule, &text.string).into_iter().flatten() {
        let (written, span) = (text.text(&pair), text.span(&pair));
        let second = || as_char(written[1]);
        match pair.as_rule() {
            Rule::unary => builder.unary(second(), span),
            Rule::star => builder.star(span),
            Rule::opener => builder.open(second(), span),
            Rule::closer => builder.close(written[0], span),
            Rule::escape => builder.element(Expr::escape(written[1]), span),
            Rule::reference => builder.element(static_reference(&written[1..], extensions), span),
            Rule::captures => builder.element(Expr::reference(Reference::to_captures(&written[1..])), span),
            Rule::EOI => {}
            _ => builder.element(Expr::literal(written), span),
        }
        if builder.depth > MAX_NESTING {
            return Err(Problem::TooDeep("the parts of this substitution").at(span));
        }
    }
    while !builder.outer.is_empty() {
        builder.close_bracket(line.len(), line.len());
    }
    builder.finish_item(line.len());
    Ok(Substitution { top: builder.level.items, ..builder.tree })
}

fn static_reference(text: &[u16], extensions: bool) -> Expr {
    Reference::parse(text, extensions).map_or_else(|| Expr::literal(&[]), Expr::reference)
}

impl Builder {
    fn element(&mut self, expr: Expr, span: Span) {
        self.finish_element(span.start());
        self.level.element = Some(self.tree.add(expr, span));
    }

    fn unary(&mut self, letter: char, span: Span) {
        self.finish_element(span.start());
        self.level.pending.push((Pending::Unary(Unary::from_letter(letter)), span.start()));
        self.depth += 1;
    }

    fn star(&mut self, span: Span) {
        let count = self.level.element.take().unwrap_or_else(|| self.tree.add_implied_match(span.start()));
        match self.level.pending.last_mut() {
            Some((Pending::Repeat(counts), _)) => counts.push(count),
            _ => self.level.pending.push((Pending::Repeat(vec![count]), self.tree.spans[count].start())),
        }
    }

    fn open(&mut self, kind: char, span: Span) {
        self.finish_element(span.start());
        self.outer.push(std::mem::replace(&mut self.level, Level { opener: Some((span, kind)), ..Level::default() }));
        self.depth += 1;
    }

    /// A closer of the wrong kind ends the bracket too, and then goes on to the level outside.
    fn close(&mut self, closer: u16, span: Span) {
        while let Some((_, kind)) = self.level.opener {
            if (kind == '{') == (as_char(closer) == '}') {
                return self.close_bracket(span.start(), span.end());
            }
            self.close_bracket(span.start(), span.start());
        }
        self.finish_item(span.start());
        let stray = self.tree.add(Expr::literal(&[closer]), span);
        self.level.items.push(stray);
    }

    fn close_bracket(&mut self, content_end: usize, end: usize) {
        self.finish_item(content_end);
        let Level { opener, items, .. } = std::mem::replace(&mut self.level, self.outer.pop().unwrap_or_default());
        let Some((start, kind)) = opener else { return };
        self.depth -= 1;
        let expr = match kind {
            '(' => Expr::Concatenation(items),
            '.' => Expr::Length(items),
            _ => self
                .constant(&items)
                .map_or(Expr::Dynamic(items), |content| static_reference(&content, self.extensions)),
        };
        self.level.element = Some(self.tree.add(expr, Span::new(start.start(), end)));
    }

    fn constant(&self, items: &[ExprId]) -> Option<Vec<u16>> {
        items.iter().try_fold(Vec::new(), |mut content, &item| {
            let Expr::Literal(text) = &self.tree.exprs[item] else { return None };
            content.extend(text.view().iter());
            Some(content)
        })
    }

    /// Ends the current item if it has its element, since something other than `*` follows.
    fn finish_element(&mut self, end: usize) {
        if self.level.element.is_some() {
            self.finish_item(end);
        }
    }

    fn finish_item(&mut self, end: usize) {
        let mut operand = match (self.level.element.take(), self.level.pending.last()) {
            (Some(element), _) => element,
            (None, Some((Pending::Unary(_), _))) => self.tree.add_implied_match(end),
            (None, Some((Pending::Repeat(_), _))) => self.tree.add(Expr::literal(&[b'_'.into()]), Span::new(end, end)),
            (None, None) => return,
        };
        while let Some((operator, start)) = self.level.pending.pop() {
            let expr = match operator {
                Pending::Unary(unary) => {
                    self.depth -= 1;
                    Expr::Unary(unary, operand)
                }
                Pending::Repeat(counts) => Expr::Repeat { counts, body: operand },
            };
            operand = self.tree.add(expr, Span::new(start, end));
        }
        self.level.items.push(operand);
    }
}
