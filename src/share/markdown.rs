//! Any text as Markdown that shows just that text.

/// HTML reads a reference to one of these as U+FFFD, or as a character of Windows-1252.
pub fn is_beyond_html(character: char) -> bool {
    matches!(character, '\0' | '\u{80}'..='\u{9f}')
}

pub fn name_of(character: char) -> String {
    format!("⟨U+{:04X}⟩", u32::from(character))
}

fn is_hidden(character: char) -> bool {
    character.is_control() && character != '\n'
}

/// Indented, unless Markdown would drop or change some of the text.
pub fn code_block(text: &str) -> String {
    let is_damaged = text.is_empty()
        || text.starts_with('\n')
        || text.ends_with('\n')
        || text.contains(is_hidden)
        || text.split('\n').any(|line| !line.is_empty() && line.trim().is_empty());
    match is_damaged {
        true => html_block(text),
        false => text.split('\n').map(|line| format!("    {line}")).collect::<Vec<_>>().join("\n"),
    }
}

/// This also serves after a list, which would take in an indented block.
pub fn html_block(text: &str) -> String {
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

/// For a text of one line.
pub fn code_span(text: &str) -> String {
    let fence = "`".repeat(1 + text.split(|character| character != '`').map(str::len).max().unwrap_or(0));
    let is_padded = (text.starts_with([' ', '`']) || text.ends_with('`')) && !text.trim_matches(' ').is_empty();
    let padding = if is_padded { " " } else { "" };
    format!("{fence}{padding}{text}{padding}{fence}")
}

/// A line of `explain`. What it quotes becomes code, and nothing else in it is markup.
pub fn prose(mut text: &str) -> String {
    let mut markdown = String::new();
    while let Some(first) = text.chars().next() {
        let (code, rest) = quotation(text).unwrap_or(("", &text[first.len_utf8()..]));
        match first {
            _ if !code.is_empty() => {
                // Two fences side by side would be one.
                markdown.extend(markdown.ends_with('`').then_some(' '));
                markdown += &code_span(code);
            }
            '\\' | '`' | '*' | '_' | '[' | '<' | '&' | '$' | '~' => markdown += &format!("&#{};", u32::from(first)),
            _ => markdown.push(first),
        }
        text = rest;
    }
    markdown
}

/// The string with its quotes or the code without its backticks that a text starts with, and what follows it.
fn quotation(text: &str) -> Option<(&str, &str)> {
    if let Some(code) = text.strip_prefix("`` ") {
        return code.split_once(" ``");
    }
    if let Some(code) = text.strip_prefix('`') {
        return code.split_once('`');
    }
    let mut is_escaped = false;
    let is_end = |character| {
        let is_end = character == '"' && !is_escaped;
        is_escaped = character == '\\' && !is_escaped;
        is_end
    };
    Some(text.split_at(text.strip_prefix('"')?.find(is_end)? + 2))
}
