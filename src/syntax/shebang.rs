//! The `#!` line of a script.
//!
//! Its options are split as `env -S` splits them. What `env` refuses, such as `\ ` or `$HOME`, is read as a shell
//! would read it, but with nothing expanded.

use super::{Argument, Dialect};

/// The options of `env` that take the next word as their value.
const ENV_OPTIONS: [&str; 7] = ["-u", "--unset", "-C", "--chdir", "-P", "-a", "--argv0"];
/// The short options of ours that take the rest of their word as a value.
const SHORT_WITH_VALUE: [char; 2] = ['e', 'g'];

type Variables<'a> = &'a dyn Fn(&str) -> Option<String>;

#[derive(Clone, Debug)]
pub struct Shebang {
    /// What follows the word that names the interpreter.
    pub options: String,
    /// `None` if a quotation is never closed.
    words: Option<Vec<String>>,
}

impl Shebang {
    /// Reads what follows the `#!`. `None` if it does not name us.
    pub fn parse(line: &str, variable: Variables<'_>) -> Option<Self> {
        let options = after_interpreter(line)?.trim();
        Some(Self { options: options.to_owned(), words: split(options, variable) })
    }

    pub fn words(&self) -> Result<&[String], &'static str> {
        self.words.as_deref().ok_or("has an unclosed quotation")
    }

    pub fn dialect(&self) -> Option<Dialect> {
        self.values("--dialect").last()?.parse().ok()
    }

    pub fn arguments(&self) -> impl Iterator<Item = Argument> {
        self.values("--arg").filter_map(|assignment| assignment.parse().ok())
    }

    pub fn has_extensions(&self) -> bool {
        self.words.iter().flatten().any(|word| match word.strip_prefix('-') {
            Some(long) if long.starts_with('-') => long == "-extensions",
            Some(letters) => letters.chars().take_while(|letter| !SHORT_WITH_VALUE.contains(letter)).any(|c| c == 'E'),
            None => false,
        })
    }

    fn values(&self, option: &'static str) -> impl Iterator<Item = &str> {
        let words = self.words().unwrap_or_default();
        words.iter().enumerate().filter_map(move |(index, word)| match word.strip_prefix(option)? {
            "" => words.get(index + 1).map(String::as_str),
            rest => rest.strip_prefix('='),
        })
    }
}

/// The interpreter is the first word with `retina` in it, unless that is meant for `env` and another follows.
fn after_interpreter(mut rest: &str) -> Option<&str> {
    let (mut previous, mut fallback) = ("", None);
    while !rest.is_empty() {
        // The kernel knows no quotes, so only one that starts a word counts.
        let quote = rest.chars().next().filter(|first| matches!(first, '"' | '\''));
        let quoted = quote.and_then(|quote| rest[1..].find(quote)).unwrap_or(0);
        let is_end = |&(at, c): &(usize, char)| at >= quoted && (c.is_whitespace() || rest[at..].starts_with(r"\_"));
        let (word, after) = rest.split_at(rest.char_indices().find(is_end).map_or(rest.len(), |(at, _)| at));
        rest = after.strip_prefix(r"\_").unwrap_or(after).trim_start();
        if word.contains("retina") {
            let is_assignment = word.contains('=') && !word.starts_with(['/', '-']);
            if !is_assignment && !ENV_OPTIONS.contains(&previous) {
                return Some(rest);
            }
            fallback.get_or_insert(rest);
        }
        previous = word;
    }
    fallback
}

fn split(options: &str, variable: Variables<'_>) -> Option<Vec<String>> {
    let mut words = Vec::new();
    let mut word: Option<String> = None;
    let mut quote = None;
    let mut characters = options.chars();
    while let Some(character) = characters.next() {
        let rest = characters.as_str();
        match (character, quote) {
            (' ' | '\t' | '\r' | '\x0B' | '\x0C', None) => words.extend(word.take()),
            ('#', None) if word.is_none() => break,
            ('"' | '\'', None) => (quote, _) = (Some(character), word.get_or_insert_default()),
            _ if quote == Some(character) => quote = None,
            ('\\', _) if quote != Some('\'') || rest.starts_with(['\\', '\'']) => match (characters.next()?, quote) {
                ('_', None) => words.extend(word.take()),
                ('c', None) => break,
                (escaped, _) => word.get_or_insert_default().push(unescaped(escaped)),
            },
            ('$', None | Some('"')) if variable_name(rest).is_some() => {
                let name = variable_name(rest)?;
                variable(name).into_iter().for_each(|value| word.get_or_insert_default().push_str(&value));
                characters = rest[name.len() + 2..].chars();
            }
            _ => word.get_or_insert_default().push(character),
        }
    }
    words.extend(word);
    quote.is_none().then_some(words)
}

fn unescaped(letter: char) -> char {
    match letter {
        '_' => ' ',
        'f' => '\x0C',
        'n' => '\n',
        'r' => '\r',
        't' => '\t',
        'v' => '\x0B',
        _ => letter,
    }
}

/// The name in the `{NAME}` that a text starts with.
fn variable_name(text: &str) -> Option<&str> {
    let text = text.strip_prefix('{')?;
    let (name, rest) = text.split_at(text.find(|c: char| !c.is_ascii_alphanumeric() && c != '_')?);
    (rest.starts_with('}') && name.starts_with(|first: char| !first.is_ascii_digit())).then_some(name)
}

#[test]
fn a_line_is_split_as_env_splits_it() {
    let variable = |name: &str| (name == "X").then(|| "a 'b'".to_owned());
    let table: [(&str, &[&str]); 14] = [
        ("/opt/retina/bin/retina  -n\t-l ", &["-n", "-l"]),
        ("/home/o'brien/retina -n", &["-n"]),
        ("/usr/bin/env -Sretina -n", &["-n"]),
        ("/usr/bin/env -S '/my retina/bin/retina' -n", &["-n"]),
        ("/usr/bin/env -S -C /opt/retina PATH=/opt/retina:${PATH} retina -n", &["-n"]),
        (r"/usr/bin/env -S retina\_--dialect\_0.8.2", &["--dialect", "0.8.2"]),
        (r#"retina "a\_b" 'a\_b' '' a"b c"'d'"#, &["a b", r"a\_b", "", "ab cd"]),
        (r#"retina \t "\n\"\$" '\'\\\n' \#"#, &["\t", "\n\"$", r"'\\n", "#"]),
        (r#"retina x=${X} "${X}" '${X}'"#, &["x=a 'b'", "a 'b'", "${X}"]),
        (r#"retina ${UNSET} "${UNSET}" -n"#, &["", "-n"]),
        ("retina $X ${1} ${X", &["$X", "${1}", "${X"]),
        (r"retina a\ b", &["a b"]),
        ("retina a#b # it's a comment", &["a#b"]),
        (r"retina -n\c -l", &["-n"]),
    ];
    for (line, words) in table {
        assert_eq!(Shebang::parse(line, &variable).unwrap().words().unwrap(), words, "{line}");
    }
    assert!(Shebang::parse("retina 'a", &variable).unwrap().words().is_err());
    assert!(Shebang::parse("/bin/sh", &variable).is_none());
}
