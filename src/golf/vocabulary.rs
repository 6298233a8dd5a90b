//! What short programs are made of. The words are separated by spaces, and one that is listed twice is tried twice as
//! often.

use super::layout::Area;
use crate::Dialect;

/// In a list, `␣` is a space and `␊` ends a line.
pub fn words(list: &str) -> impl Iterator<Item = String> {
    list.split(' ').map(|word| word.replace('␣', " ").replace('␊', "\n"))
}

pub const CLASSES: &str = r". \d \w \W \D \S \s";

/// Whole regexes.
pub const REGEXES: &str =
    r" . .+ .* .. \d \d+ \w \w+ \S+ \W \W+ \D \D+ \s \s+ ␣ ¶ ^ $ \b \B ^. .$ ^$ \b\w \b. .\b ^.?$ (.)\1* (.)\1";

/// Whole stages.
pub fn stages(dialect: Dialect) -> &'static str {
    match dialect {
        Dialect::V0_8_2 => concat!(
            r".+␊$* \d+␊$* .␊$* \d␊$* .+␊$.& 1+␊$.& \W␊ \D␊ \d␊ ␣␊ ¶␊ ¶␊␣ . .+ ¶ \w \w+ \d \S+ ^$ ^. ^.$ ^.?$ \b\w M`. M`.+ ",
            r"!`. !`.+ !`\w+ !`\d+ O` O`. O^` O^`. O#` O#`\d+ O`\w+ O^$`␊ O^$`.␊ D` D`. D`\w+ G`. G1` A1` S`␣ S_` S`, T`L`l T`l`L T`lL`Ll",
        ),
        _ => concat!(
            r".+␊* \d+␊* .␊* \d␊* .+␊$.& _+␊$.& \W␊ \D␊ \d␊ ␣␊ ¶␊ ¶␊␣ . .+ ¶ \w \w+ \d \S+ ^$ ^. ^.$ ^.?$ \b\w C`. C`.+ %C`. ",
            r"L`. L`.+ L`\w+ L`\d+ L`\S+ O` O`. O^` O^`. O`\w+ N` N^` N`\d+ N$`␊$.& D` D`. D`\w+ V` V^` V`\w+ G`. G^` G0` G-1` A0` ",
            r"S`␣ S`, T`L`l T`l`L T`lL`Ll .+␊$T .+␊$^ .+␊$u",
        ),
    }
}

/// Options that are worth a try on any stage.
pub fn options(dialect: Dialect) -> &'static str {
    match dialect {
        Dialect::V0_8_2 => "+ % i m s r ^ 1 -1= ! & _ @ { }",
        _ => "+ % i m s r ^ 0 -1 1, v w a l q { }",
    }
}

/// The tokens of a part of a stage, and a few that often go together.
pub fn tokens(area: Area, dialect: Dialect) -> &'static str {
    match (area, dialect) {
        (Area::Configuration, Dialect::V0_8_2) => {
            r"+ + + % { } ( ) i m s r ^ # $ ! & _ @ - 1 2 -1 = > M S G A O D T \ * :"
        }
        (Area::Configuration, _) => {
            r"+ + + % { } ( ) i m s r ^ $ 0 1 -1 , 1, 2 v w a l q p = y C L S G A O N D V I T _ & \ * < |␣"
        }
        (Area::Regex, _) => {
            r". . . . + + + * * * ? ? ^ ^ $ $ | | \b \b \B \G \d \d \w \w \W \D \S \s .+ .+ .* .* (.) (.+) (.*) ¶ \1 \1 \2 \1* \1+ ()"
        }
        (Area::Sets, _) => "d l L w p o o R _ _ ` - E O H h V v",
        (Area::Substitution, Dialect::V0_8_2) => {
            "$& $& $1 $1 $2 $+ $* $* $.& $.1 $#1 $#2 $` $' $_ $.` $.' $%` $%' ¶ 0 1 2"
        }
        (Area::Substitution, _) => {
            "$& $& $1 $1 $2 * * * $.& $.1 $#1 $#2 $#& $` $' $= $\" $.` $.' $.= $%` $%' $.( $( ) $^ $L $U $u $T $:& $;& $< $>` $.>` $+ $- ¶ 0 1 2 2* 3*"
        }
        (Area::Text, _) => "¶",
    }
}
