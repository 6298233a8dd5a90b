//! An answer for Code Golf Stack Exchange, in Markdown.

use super::{ByteCount, Submission};
use crate::{Dialect, Error, Program, Source, inspect};

const LANGUAGE_PAGE: &str = "https://github.com/m-ender/retina/wiki/The-Language";
/// The last revision of that page that describes 0.8.2.
const OLD_REVISION: &str = "/a950ad7d925ec9316e3e2fb2cf5d49fd15d23e3d";

impl Submission {
    /// Of the code alone, so that the line numbers are those of the post.
    pub fn explanation(&self) -> Result<String, Error> {
        let program = Program::new(&Source::exact(&self.code).with_dialect(self.dialect))?;
        Ok(inspect::explanation_text(&inspect::explain(&program)))
    }

    /// The post, with no final newline. An explanation is plain text, and keeps its layout.
    pub fn post(&self, explanation: Option<&str>) -> String {
        let (language, revision) =
            if self.dialect == Dialect::V0_8_2 { ("Retina 0.8.2", OLD_REVISION) } else { ("Retina", "") };
        let count = ByteCount::of(&self.code);
        let unit = if count.bytes == 1 { "byte" } else { "bytes" };
        let mut paragraphs = vec![format!("# [{language}], {} {unit}", count.bytes), code_block(&self.code)];
        paragraphs.push(format!("[Try it online!]({})", self.tio_link()));
        paragraphs.extend(count.reason().map(|reason| format!("The {reason}.")));
        paragraphs.extend(self.code.chars().find(|&character| is_beyond_html(character)).map(|character| {
            format!(
                "A name such as {} stands for one character that a page cannot show. The link has the real code.",
                name_of(character)
            )
        }));
        if let Some(explanation) = explanation {
            paragraphs.extend(["## Explanation".into(), code_block(explanation.trim_end())]);
        }
        paragraphs.push(format!("[{language}]: {LANGUAGE_PAGE}{revision}"));
        paragraphs.join("\n\n")
    }
}

/// HTML reads a reference to one of these as U+FFFD, or as a character of Windows-1252.
fn is_beyond_html(character: char) -> bool {
    matches!(character, '\0' | '\u{80}'..='\u{9f}')
}

fn name_of(character: char) -> String {
    format!("⟨U+{:04X}⟩", u32::from(character))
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
            _ if is_beyond_html(character) => html += &name_of(character),
            _ if is_hidden(character) => html += &format!("&#{};", u32::from(character)),
            _ => html.push(character),
        }
    }
    // A browser shows no line after the last LF of a block, so an empty last line needs one more.
    format!("<pre><code>{html}{}</code></pre>", if text.ends_with('\n') { "\n" } else { "" })
}
