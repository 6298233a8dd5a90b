//! The symbols, words and options that no heading names, and the sections that explain them.

/// A page, a heading's anchor, and terms separated by spaces. In a term, `1` stands for any number.
/// A term with several meanings has the likeliest first.
#[rustfmt::skip]
pub const INDEX: &[(&str, &str, &str)] = &[
    ("stages", "replace", "R"),
    ("stages", "count", "C"),
    ("stages", "list", "L"),
    ("stages", "positions", "I"),
    ("stages", "split", "S !_ !-"),
    ("stages", "grep-and-anti-grep", "G A"),
    ("stages", "constant", "K"),
    ("stages", "sort", "O N"),
    ("stages", "deduplicate", "D"),
    ("stages", "reverse", "V"),
    ("stages", "pad", "P"),
    ("stages", "transliterate", "T !| tr"),
    ("stages", "cyclic-transliteration", "Y"),
    ("stages", "character-sets", "d E H h o"),
    ("compounds", "groups", "( ) () else"),
    ("compounds", "loops", "+ { } {} while"),
    ("compounds", "per-line", "%"),
    ("compounds", "per-match", "_"),
    ("compounds", "if", "&"),
    ("compounds", "dry-run", "*"),
    ("compounds", "eval", "~"),
    ("compounds", "output", r"> < ; \ . print"),
    ("language", "programs", "` ¶ backtick pilcrow"),
    ("language", "configuration", "^ ?"),
    ("language", "regex-flags", "i m s x n r e c"),
    ("language", "values", "$"),
    ("language", "anchoring", "a l"),
    ("language", "overlapping-matches", "v w"),
    ("language", "unique-and-random-matches", "q p @"),
    ("language", "swapping", "= :"),
    ("language", "several-patterns", "# #1 #-1 #n"),
    ("language", "limits", "1 -1 ^1 , ,1 1, 1,1"),
    ("language", "list-format", "[ | ]"),
    ("language", "string-and-regex-options", "\" ' /"),
    ("language", "configuration", "!"),
    ("substitutions", "escapes", "$$ $* $) $} $n $¶"),
    ("substitutions", "groups", "$& $1 ${ $# $?"),
    ("substitutions", "context", "$` $' $= $\" $% $: $;"),
    ("substitutions", "lengths", "$. ${."),
    ("substitutions", "arithmetic", "$.( unary"),
    ("substitutions", "neighbours", "$< $> $[ $] y"),
    ("substitutions", "repetition", "* $("),
    ("substitutions", "operators", r"$^ $\ $U $L $u $l $T uppercase lowercase"),
    ("substitutions", "computed-references", "${ ${$"),
    ("substitutions", "history", "$+ $- !, !. !#"),
    ("substitutions", "arguments", "--arg"),
    ("substitutions", "extensions", "-E --extensions $a $o $c $:1 $;1 $t $r"),
    ("regex", "syntax", r"\d \w \s \D \W \S \p \P \t \n \r \f \v \a \e \x \u \c \A \z \Z \b \B \G \k \1 \K \Q"),
    ("regex", "syntax", "(? (?: (?> (?# (?i *? +? ?? {1"),
    ("regex", "classes", "[] [^"),
    ("regex", "groups", "(?< (?'"),
    ("regex", "lookaround", "(?= (?! (?<= (?<! lookahead lookbehind"),
    ("regex", "balancing-groups", "(?<-"),
    ("regex", "conditionals", "(?("),
    ("command-line", "the-command-line", "run manual completions -e"),
    ("command-line", "options", "-h -V --help --version"),
    ("command-line", "changing-code", "-S --substitute"),
    ("command-line", "naming-the-file", "-H --with-filename"),
    ("command-line", "checking", "--check"),
    ("command-line", "confirming", "--confirm"),
    ("command-line", "plain-texts", "-F --fixed-strings --arg"),
    ("command-line", "lines", "-l --chomp -n --each-line -z --null"),
    ("command-line", "editing-files", "-i --in-place --diff"),
    ("command-line", "backups", "--backup"),
    ("command-line", "folders", "-r --recursive -g --glob --hidden --no-ignore"),
    ("command-line", "limits", "--timeout --max-steps --max-size --max-memory"),
    ("command-line", "scripts", "#! ## shebang comment comments"),
    ("golf", "testing", "test --update"),
    ("golf", "case-files", "cases toml"),
    ("golf", "comparing-with-a-reference", "compare --program --against --input --random --generate"),
    ("golf", "searching-for-a-shorter-program", "--time --write"),
    ("golf", "posting", "share --header --footer --format"),
    ("golf", "tio-and-attempt-this-online-links", "tio TIO ato ATO link --link"),
    ("dialect-0.8.2", "the-082-dialect", "0.8.2 M"),
    ("puzzles", "puzzles", "solve --svg"),
    ("puzzles", "northcotts-game", "play"),
    ("puzzles", "comparing", "compare"),
];

/// The pages and anchors for a term. Failing that, those for the longest symbol that it starts with: `$.` for `$.1`.
pub fn places(term: &str) -> Vec<(&'static str, &'static str)> {
    let exact = listed(term);
    if !exact.is_empty() {
        return exact;
    }
    let mut symbol: Vec<char> = term.chars().map(|c| if c.is_ascii_digit() { '1' } else { c }).collect();
    symbol.dedup_by(|next, previous| (*next, *previous) == ('1', '1'));
    let shortest = match symbol[..] {
        // A configuration as it is typed, with its backtick.
        [first, '`'] if first != '$' => 1,
        ['"' | '\'' | '/', ..] => 1,
        ['1', ..] | [_, '1', ..] if symbol.iter().all(|c| "1,-^".contains(*c)) => 1,
        [first, ..] if first.is_ascii_punctuation() && first != '-' => 2,
        _ => return Vec::new(),
    };
    let starts = (shortest..=symbol.len()).rev().map(|length| listed(&String::from_iter(&symbol[..length])));
    starts.into_iter().find(|places| !places.is_empty()).unwrap_or_default()
}

fn listed(term: &str) -> Vec<(&'static str, &'static str)> {
    let entries = INDEX.iter().filter(|(_, _, terms)| terms.split(' ').any(|listed| listed == term));
    entries.map(|&(page, anchor, _)| (page, anchor)).collect()
}
