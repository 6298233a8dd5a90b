//! An answer for Code Golf Stack Exchange, in Markdown.

use super::markdown::{code_block, is_beyond_html, name_of};
use super::{ByteCount, Submission};
use crate::Dialect;

const LANGUAGE_PAGE: &str = "https://github.com/m-ender/retina/wiki/The-Language";
/// The last revision of that page that describes 0.8.2.
const OLD_REVISION: &str = "/a950ad7d925ec9316e3e2fb2cf5d49fd15d23e3d";

impl Submission {
    /// The post, with no final newline. An explanation is Markdown.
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
            paragraphs.extend(["## Explanation".into(), explanation.into()]);
        }
        paragraphs.push(format!("[{language}]: {LANGUAGE_PAGE}{revision}"));
        paragraphs.join("\n\n")
    }
}
