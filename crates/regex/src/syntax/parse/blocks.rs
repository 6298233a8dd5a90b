//! The Unicode blocks that `\p{Is...}` can name.

use unicode_blocks::find_unicode_block;

use crate::syntax::class::UnitRange;

/// .NET knows the blocks of Unicode 4.0 only, by their names without spaces.
const NAMES: &str = "\
    AlphabeticPresentationForms Arabic ArabicPresentationForms-A ArabicPresentationForms-B Armenian Arrows \
    BasicLatin Bengali BlockElements Bopomofo BopomofoExtended BoxDrawing BraillePatterns Buhid CJKCompatibility \
    CJKCompatibilityForms CJKCompatibilityIdeographs CJKRadicalsSupplement CJKSymbolsandPunctuation \
    CJKUnifiedIdeographs CJKUnifiedIdeographsExtensionA Cherokee CombiningDiacriticalMarks \
    CombiningDiacriticalMarksforSymbols CombiningHalfMarks ControlPictures CurrencySymbols Cyrillic \
    CyrillicSupplement Devanagari Dingbats EnclosedAlphanumerics EnclosedCJKLettersandMonths Ethiopic \
    GeneralPunctuation GeometricShapes Georgian GreekandCoptic GreekExtended Gujarati Gurmukhi \
    HalfwidthandFullwidthForms HangulCompatibilityJamo HangulJamo HangulSyllables Hanunoo Hebrew \
    Hiragana IPAExtensions IdeographicDescriptionCharacters Kanbun \
    KangxiRadicals Kannada Katakana KatakanaPhoneticExtensions Khmer KhmerSymbols Lao Latin-1Supplement \
    LatinExtended-A LatinExtended-B LatinExtendedAdditional LetterlikeSymbols Limbu Malayalam \
    MathematicalOperators MiscellaneousMathematicalSymbols-A MiscellaneousMathematicalSymbols-B MiscellaneousSymbols \
    MiscellaneousSymbolsandArrows MiscellaneousTechnical Mongolian Myanmar NumberForms Ogham \
    OpticalCharacterRecognition Oriya PhoneticExtensions PrivateUseArea Runic Sinhala SmallFormVariants \
    SpacingModifierLetters Specials SuperscriptsandSubscripts SupplementalArrows-A SupplementalArrows-B \
    SupplementalMathematicalOperators Syriac Tagalog Tagbanwa TaiLe Tamil Telugu Thaana Thai Tibetan \
    UnifiedCanadianAboriginalSyllabics VariationSelectors YiRadicals YiSyllables YijingHexagramSymbols";

pub fn named(name: &str) -> Option<UnitRange> {
    let name = match name {
        // These have no `char` to look them up by.
        "HighSurrogates" => return Some((0xD800, 0xDB7F)),
        "HighPrivateUseSurrogates" => return Some((0xDB80, 0xDBFF)),
        "LowSurrogates" => return Some((0xDC00, 0xDFFF)),
        "CombiningMarksforSymbols" => "CombiningDiacriticalMarksforSymbols",
        "Greek" => "GreekandCoptic",
        "PrivateUse" => "PrivateUseArea",
        _ => NAMES.split(' ').find(|&known| known == name)?,
    };
    // Every block starts at a multiple of 16.
    let mut blocks = ('\0'..='\u{FFFF}').step_by(16).filter_map(find_unicode_block);
    let block = blocks.find(|block| block.name().bytes().filter(|&byte| byte != b' ').eq(name.bytes()))?;
    Some((block.start() as u16, block.end() as u16))
}

#[test]
fn every_listed_block_has_a_range() {
    assert_eq!(NAMES.split(' ').find(|name| named(name).is_none()), None);
    assert_eq!(named("Greek"), Some((0x370, 0x3FF)));
}
