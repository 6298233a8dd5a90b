//! What each character of a configuration means in general.

use crate::regex::Flags;
use crate::syntax::v1_2::configuration::Token;

use super::flags::MEANINGS;

const UNKNOWN: &str = "an unknown flag, which is ignored";

fn regex_flag(letter: char) -> &'static str {
    Flags::LETTERS.find(letter).map_or(UNKNOWN, |index| MEANINGS[index])
}

pub fn v1_2(token: &Token) -> &'static str {
    match *token {
        Token::Limit(_) => "a limit, which counts from 0",
        Token::ListPart('[', _) => "the text before a list",
        Token::ListPart('|', _) => "the text between the items of a list",
        Token::ListPart(..) => "the text after a list",
        Token::PatternCount(..0) => "the number of patterns, which compete for each match",
        Token::PatternCount(_) => "the number of patterns, which take turns",
        Token::String(_) => "a string option",
        Token::Regex(..) => "a regex option",
        Token::HistoryLimit(_) => "how many results the history keeps for `$-`",
        Token::Bang('.') => "toggles whether stages go into the history, from this line on",
        Token::Bang(',') => "toggles whether this stage goes into the history",
        Token::Bang('_') => "drops empty pieces",
        Token::Bang('-') => "leaves out the groups",
        Token::Bang('|') => "maps each character at most once",
        Token::Flag('a') => "a match must be the whole text",
        Token::Flag('l') => "a match must be whole lines",
        Token::Flag('v') => "matches may overlap, one for each start",
        Token::Flag('w') => "matches may overlap, one for each substring",
        Token::Flag('q') => "of equal matches, keeps the first",
        Token::Flag('p') => "of equal matches, keeps the last",
        Token::Flag('y') => "`$[` and `$]` wrap around",
        Token::Flag('=') => "works on the text between the matches instead",
        Token::Flag(':') => "the working text is the regex, and the pattern is the text to search",
        Token::Flag('^') => "reverses an order, or negates a condition",
        Token::Flag('?') => "makes the stage random",
        Token::Flag('@') => "keeps one match, at random",
        Token::Flag('$') => "the next line is a substitution, which gives each match its value",
        Token::Flag('.') => "turns off the output of the program's result",
        Token::Flag(letter) => regex_flag(letter),
        Token::Bang(_) | Token::Bracket(_) | Token::Compound(_) | Token::End => UNKNOWN,
    }
}

pub fn v0_8(flag: char) -> &'static str {
    match flag {
        '+' => "repeats the stage until a round changes nothing",
        '%' => "runs the stage on each line",
        ':' => "prints the result and a newline",
        ';' => "does not print the result",
        '\\' => "prints the result without a newline",
        '*' => "prints the result, and then restores the text",
        '!' => "lists the matches instead of counting them",
        '&' => "matches may overlap, one for each start",
        '@' => "of equal matches, keeps the first",
        '_' => "drops empty pieces",
        '-' => "leaves out the groups",
        '#' => "sorts by number",
        '^' => "sorts in reverse order",
        '$' => "the next line is a substitution, which gives each match its value",
        '<' => "the limit means \"up to\"",
        '=' => "the limit means \"only\"",
        '>' => "the limit means \"after\"",
        '~' => "the limit means \"all but\"",
        _ => regex_flag(flag),
    }
}
