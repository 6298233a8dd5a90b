//! Character classes, shorthands and escapes that stand for one unit.

use crate::syntax::Flags;
use crate::syntax::class::{self, Class, Folding, Layer, UnitRange};
use crate::text::{as_char, category};

use super::cursor::Cursor;
use super::{Result, SyntaxError, SyntaxErrorKind, blocks};

const HYPHEN: u16 = b'-' as u16;

/// How a pair of brackets stopped.
#[derive(PartialEq)]
enum LayerEnd {
    Closed,
    Subtraction,
}

impl Cursor<'_> {
    /// Reads a class whose `[` has just been passed.
    pub fn class(&mut self) -> Result<Class> {
        let start = self.at - 1;
        let mut layers = Vec::new();
        loop {
            let mut layer = Layer { negated: self.eat("^"), ..Layer::default() };
            let end = self.members(&mut layer, start).map_err(|error| SyntaxError { is_in_class: true, ..error })?;
            layers.push(layer);
            if end == LayerEnd::Closed {
                break;
            }
        }
        for _ in 1..layers.len() {
            match self.next_char() {
                Some(']') => {}
                Some(_) => return self.fail(self.at - 1, SyntaxErrorKind::SubtractionNotLast),
                None => return self.fail(start, SyntaxErrorKind::UnclosedClass),
            }
        }
        Ok(Class { layers, folding: Folding::of(self.flags) })
    }

    fn members(&mut self, layer: &mut Layer, class_start: usize) -> Result<LayerEnd> {
        let first_member = self.at;
        // The lower end of a range whose hyphen has been read, and where it was written.
        let mut pending: Option<(u16, usize)> = None;
        loop {
            let start = self.at;
            let Some(mut unit) = self.next_unit() else {
                return self.fail(class_start, SyntaxErrorKind::UnclosedClass);
            };
            let written = as_char(unit);
            match written {
                ']' if start > first_member => return Ok(LayerEnd::Closed),
                '\\' if self.eat("-") => {
                    layer.ranges.push((HYPHEN, HYPHEN));
                    continue;
                }
                '\\' if self.shorthand(layer)? => match pending {
                    Some((_, range_start)) => return self.fail(range_start, SyntaxErrorKind::ClassEndsRange),
                    None => continue,
                },
                '\\' if self.peek().is_some() => unit = self.escaped_unit()?,
                '[' if pending.is_none() => self.skip_posix_name(),
                _ => {}
            }
            match pending.take() {
                Some((low, _)) if written == '[' => {
                    layer.ranges.push((low, low));
                    return Ok(LayerEnd::Subtraction);
                }
                Some((low, range_start)) if low > unit => {
                    return self.fail(range_start, SyntaxErrorKind::ReversedRange);
                }
                Some((low, _)) => layer.ranges.push((low, unit)),
                None if self.peek_at(1).is_some_and(|end| end != ']') && self.eat("-") => pending = Some((unit, start)),
                None if written == '-' && start > first_member && self.eat("[") => return Ok(LayerEnd::Subtraction),
                None => layer.ranges.push((unit, unit)),
            }
        }
    }

    /// Passes over the `:alpha:]` of `[:alpha:]`, which .NET reads and ignores.
    fn skip_posix_name(&mut self) {
        let mut ahead = *self;
        if ahead.eat(":") {
            ahead.take_while(category::is_name);
            if ahead.eat(":]") {
                *self = ahead;
            }
        }
    }

    /// After a backslash: adds `\d`, `\p{..}` and the like to the layer, if that is what follows.
    pub fn shorthand(&mut self, layer: &mut Layer) -> Result<bool> {
        let Some(letter @ ('d' | 'D' | 'w' | 'W' | 's' | 'S' | 'p' | 'P')) = self.peek() else { return Ok(false) };
        self.at += 1;
        let negated = letter.is_ascii_uppercase();
        let ranges = |ranges: &[UnitRange]| if negated { class::complement(ranges) } else { ranges.to_vec() };
        let categories = |mask: u32| if negated { !mask } else { mask };
        match (letter.to_ascii_lowercase(), self.has(Flags::ECMASCRIPT)) {
            ('d', false) => layer.categories |= categories(category::DIGIT),
            ('w', false) => layer.categories |= categories(category::WORD),
            ('s', false) => layer.shorthand_ranges.extend(ranges(class::SPACE)),
            ('d', true) => layer.shorthand_ranges.extend(ranges(class::ECMASCRIPT_DIGIT)),
            ('w', true) => layer.shorthand_ranges.extend(ranges(class::ECMASCRIPT_WORD)),
            ('s', true) => layer.shorthand_ranges.extend(ranges(class::ECMASCRIPT_SPACE)),
            _ => {
                let start = self.at - 2;
                let name = self.property_name(start)?;
                if let Some(mask) = category::named(&name) {
                    let any_case = self.has(Flags::IGNORE_CASE) && mask & category::CASED != 0;
                    layer.categories |= categories(if any_case { mask | category::CASED } else { mask });
                } else if let Some(block) = name.strip_prefix("Is").and_then(blocks::named) {
                    layer.ranges.extend(ranges(&[block]));
                } else {
                    return self.fail(start, SyntaxErrorKind::UnknownProperty);
                }
            }
        }
        Ok(true)
    }

    fn property_name(&mut self, start: usize) -> Result<String> {
        if self.eat("{") {
            let name = self.take_while(|unit| unit == HYPHEN || category::is_name(unit));
            if self.eat("}") {
                return Ok(String::from_utf16_lossy(name));
            }
        }
        self.fail(start, SyntaxErrorKind::IncompleteEscape)
    }

    /// After a backslash: the unit that the escape stands for.
    pub fn escaped_unit(&mut self) -> Result<u16> {
        let start = self.at - 1;
        if let Some('0'..='7') = self.peek() {
            return Ok(self.octal());
        }
        let Some(unit) = self.next_unit() else { return self.fail(start, SyntaxErrorKind::TrailingBackslash) };
        let value = match as_char(unit) {
            'a' => Some(0x07),
            'b' => Some(0x08),
            't' => Some(0x09),
            'n' => Some(0x0A),
            'v' => Some(0x0B),
            'f' => Some(0x0C),
            'r' => Some(0x0D),
            'e' => Some(0x1B),
            'x' => self.hexadecimal(2),
            'u' => self.hexadecimal(4),
            'c' => self.next_char().filter(|c| matches!(c, '@'..='_' | 'a'..='z')).map(|letter| letter as u16 % 32),
            _ if category::is_name(unit) && !self.has(Flags::ECMASCRIPT) => {
                return self.fail(start, SyntaxErrorKind::UnknownEscape);
            }
            _ => Some(unit),
        };
        value.map_or_else(|| self.fail(start, SyntaxErrorKind::IncompleteEscape), Ok)
    }

    fn hexadecimal(&mut self, digits: usize) -> Option<u16> {
        (0..digits).try_fold(0, |value, _| Some(value * 16 + self.next_char()?.to_digit(16)? as u16))
    }

    fn octal(&mut self) -> u16 {
        let mut value = 0;
        for _ in 0..3 {
            let Some(digit) = self.peek().and_then(|next| next.to_digit(8)) else { break };
            self.at += 1;
            value = value * 8 + digit as u16;
            if value >= 32 && self.has(Flags::ECMASCRIPT) {
                break;
            }
        }
        value & 0xFF
    }
}
