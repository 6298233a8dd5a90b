//! The first pass, which finds the groups. What `\10` or `(?(name)` means depends on all of them.

use foldhash::{HashMap, HashMapExt};

use crate::limits::MAX_NESTING;
use crate::syntax::{Flags, Groups};
use crate::text::category;

use super::cursor::Cursor;
use super::{Result, SyntaxErrorKind};

pub struct Declarations {
    pub groups: Groups,
    /// Where each number was first declared. Only ECMAScript asks, so only then is it filled.
    pub opened_at: HashMap<u32, usize>,
}

/// `extra_group` is declared without being written: before the other named groups, or after them right to left.
pub fn scan<'a>(mut cursor: Cursor<'a>, extra_group: Option<&'a [u16]>) -> Result<Declarations> {
    let mut numbers: Vec<(u32, usize)> = vec![(0, 0)];
    let mut words: Vec<(&[u16], usize)> = Vec::new();
    let mut outer_flags = Vec::new();
    let mut unnamed = 0;
    let mut is_condition = false;
    loop {
        cursor.skip_blanks()?;
        let start = cursor.at;
        match cursor.next_char() {
            None => break,
            Some('\\') => {
                cursor.eat("c");
                cursor.next_unit();
            }
            Some('[') => _ = cursor.class()?,
            Some(')') => cursor.flags = outer_flags.pop().unwrap_or(cursor.flags),
            Some('(') => {
                outer_flags.push(cursor.flags);
                let was_condition = std::mem::take(&mut is_condition);
                if cursor.eat("?<") || cursor.eat("?'") {
                    match cursor.peek() {
                        Some('0') => {}
                        Some('1'..='9') => numbers.push((cursor.number()?, start)),
                        _ => words.push((cursor.take_while(category::is_name), start)),
                    }
                } else if cursor.eat("?") {
                    cursor.inline_flags();
                    if cursor.eat(")") {
                        outer_flags.pop();
                    } else {
                        is_condition = cursor.sees("(");
                    }
                } else if !was_condition && !cursor.has(Flags::EXPLICIT_CAPTURE) {
                    unnamed += 1;
                    numbers.push((unnamed, start));
                }
                if outer_flags.len() > MAX_NESTING {
                    return cursor.fail(start, SyntaxErrorKind::TooDeep);
                }
            }
            Some(_) => {}
        }
    }
    words.retain(|(word, _)| !word.is_empty());
    if let Some(extra) = extra_group {
        words.insert(if cursor.has(Flags::RIGHT_TO_LEFT) { words.len() } else { 0 }, (extra, 0));
    }

    let groups =
        Groups::new(numbers.iter().map(|group| group.0).collect(), words.iter().map(|group| group.0).collect());
    let mut opened_at = HashMap::new();
    if cursor.has(Flags::ECMASCRIPT) {
        let number_of: HashMap<&[u16], u32> = groups.words().collect();
        for (number, start) in numbers.into_iter().chain(words.iter().map(|(word, start)| (number_of[word], *start))) {
            opened_at.entry(number).or_insert(start);
        }
    }
    Ok(Declarations { groups, opened_at })
}
