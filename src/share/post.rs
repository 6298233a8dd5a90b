//! An answer for Code Golf Stack Exchange, in Markdown.

use super::Submission;
use crate::{Dialect, Error, Program, Source, inspect};

const LANGUAGE_PAGE: &str = "https://github.com/m-ender/retina/wiki/The-Language";

/// The score of some code. Retina reads ISO 8859-1, so a character is one byte if all of them fit in that.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ByteCount {
    pub bytes: usize,
    /// The first character that does not fit, because of which the count is of UTF-8.
    pub beyond_latin1: Option<char>,
}

impl ByteCount {
    pub fn of(code: &str) -> Self {
        let beyond_latin1 = code.chars().find(|&character| u8::try_from(character).is_err());
        Self { bytes: if beyond_latin1.is_some() { code.len() } else { code.chars().count() }, beyond_latin1 }
    }

    /// Why the count is not that of the characters, if it is not.
    pub fn reason(&self) -> Option<String> {
        let code_point = u32::from(self.beyond_latin1?);
        Some(format!("bytes are counted in UTF-8, since U+{code_point:04X} is not in ISO 8859-1"))
    }
}

impl Submission {
    /// Of the code alone, so that the line numbers are those of the post.
    pub fn explanation(&self) -> Result<String, Error> {
        let program = Program::new(&Source::exact(&self.code).with_dialect(self.dialect))?;
        Ok(inspect::explanation_text(&inspect::explain(&program)))
    }

    /// The post, with no final newline. An explanation is plain text, and keeps its layout.
    pub fn post(&self, explanation: Option<&str>) -> String {
        let language = if self.dialect == Dialect::V0_8_2 { "Retina 0.8.2" } else { "Retina" };
        let count = ByteCount::of(&self.code);
        let unit = if count.bytes == 1 { "byte" } else { "bytes" };
        let mut paragraphs = vec![format!("# [{language}], {} {unit}", count.bytes), code_block(&self.code)];
        paragraphs.push(format!("[Try it online!]({})", self.tio_link()));
        paragraphs.extend(count.reason().map(|reason| format!("The {reason}.")));
        if let Some(explanation) = explanation {
            paragraphs.extend(["## Explanation".into(), code_block(explanation.trim_end())]);
        }
        paragraphs.push(format!("[{language}]: {LANGUAGE_PAGE}"));
        paragraphs.join("\n\n")
    }
}

/// Indented, unless Markdown would drop or change some of the text.
fn code_block(text: &str) -> String {
    let is_hidden = |character: char| character.is_control() && character != '\n';
    let is_damaged = text.is_empty()
        || text.starts_with('\n')
        || text.ends_with('\n')
        || text.contains(is_hidden)
        || text.split('\n').any(|line| !line.is_empty() && line.trim().is_empty());
    if !is_damaged {
        return text.split('\n').map(|line| format!("    {line}")).collect::<Vec<_>>().join("\n");
    }
    let mut html = String::new();
    for character in text.chars() {
        match character {
            '&' => html += "&amp;",
            '<' => html += "&lt;",
            '>' => html += "&gt;",
            _ if is_hidden(character) => html += &format!("&#{};", u32::from(character)),
            _ => html.push(character),
        }
    }
    // A browser shows no line after the last LF of a block, so an empty last line needs one more.
    format!("<pre><code>{html}{}</code></pre>", if text.ends_with('\n') { "\n" } else { "" })
}
