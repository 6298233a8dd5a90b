//! `--encoding`.

use crate::cli::support::{latin1, marked_forms, run, utf16, utf32, with_identity};

#[test]
fn the_input_is_decoded_and_the_output_encoded() {
    let cases: [(&str, Vec<u8>, Vec<u8>); 7] = [
        ("latin1", b"\xE9\x80".into(), b"\x80\xE9".into()),
        ("Latin-1", latin1("éa"), latin1("aé")),
        ("shift_jis", b"\x82\xA0a".into(), b"a\x82\xA0".into()),
        ("iso-2022-jp", b"\x1B$B$\"\x1B(Ba".into(), b"a\x1B$B$\"\x1B(B".into()),
        ("utf-16le", utf16("éa", u16::to_le_bytes), utf16("aé", u16::to_le_bytes)),
        ("utf_16_be", utf16("éa", u16::to_be_bytes), utf16("aé", u16::to_be_bytes)),
        ("utf-32be", utf32("éa", u32::to_be_bytes), utf32("aé", u32::to_be_bytes)),
    ];
    for (label, input, reversed) in cases {
        run(&["--encoding", label, "-e", "V`"], input).gives(reversed);
    }
}

#[test]
fn latin1_loses_no_byte() {
    let bytes: Vec<u8> = (0..=255).collect();
    run(&with_identity(&["--encoding", "latin1"]), &bytes).gives(&bytes);
}

#[test]
fn characters_that_span_reads_stay_whole() {
    let text = "a😀é\n".repeat(60_000);
    for input in marked_forms(&text) {
        run(&with_identity(&[]), input).gives(&text);
    }
    let wide = utf16(&text, u16::to_be_bytes);
    run(&with_identity(&["--encoding", "utf-16be"]), &wide).gives(&wide);
}

#[test]
fn a_mark_overrules_the_option_for_the_input() {
    run(&with_identity(&["--encoding", "latin1"]), "\u{FEFF}é").gives(latin1("é"));
}

#[test]
fn a_character_that_cannot_be_written_is_an_error() {
    run(&["--encoding", "latin1", "-e", "K`é→x"], "").exits(1).prints(latin1("é")).says(&["U+2192", "windows-1252"]);
}

#[test]
fn malformed_input_is_placed() {
    let outcome = run(&["--encoding", "shift_jis", "-e", "\u{FFFD}"], b"a\nb\x82");
    outcome.exits(0).prints("1").says(&["Shift_JIS", "line 2", "offset 3"]);
    run(&with_identity(&[]), b"\xFF\xFEa\0\n\0\0\xD8b\0").prints("a\n\u{FFFD}b").says(&["line 2", "offset 6"]);
    run(&with_identity(&[]), b"\0\0\xFE\xFF\0\0\0a\0").prints("a\u{FFFD}").says(&["UTF-32BE", "offset 8"]);
}

#[test]
fn a_character_that_would_read_back_as_another_is_an_error() {
    let cases =
        [("shift_jis", '¥'), ("euc-jp", '‾'), ("sjis", '−'), ("iso-2022-jp", 'ｱ'), ("ascii", 'é'), ("US-ASCII", '€')];
    for (label, character) in cases {
        let outcome = run(&["--encoding", label, "-e", &format!("K`a{character}b")], "");
        outcome.exits(1).prints("a").says(&[&format!("U+{:04X}", u32::from(character))]);
    }
    run(&["--encoding", "iso-2022-jp", "-e", "K`¥"], "").gives(b"\x1B(J\\\x1B(B");
}

#[test]
fn only_the_first_mark_is_one() {
    for options in [&[][..], &["--crlf"], &["-n"]] {
        for input in marked_forms("\u{FEFF}a") {
            run(&[options, &["-e", "."]].concat(), input).gives(if options == ["-n"] { "2\n" } else { "2" });
        }
    }
}

#[test]
fn malformed_bytes_are_replaced_as_the_standard_library_does() {
    let pieces: [&[u8]; 8] = [b"a", b"\xC3", b"\xA9", b"\xF0\x9F", b"\x98\x80", b"\xED\xA0", b"\n", b"\xE2\x82\xAC"];
    let mut random = fastrand::Rng::with_seed(1);
    let input: Vec<u8> = (0..150_000).flat_map(|_| pieces[random.usize(..8)]).copied().chain(*b"\n").collect();
    for option in ["-q", "-ql", "-qn"] {
        run(&with_identity(&[option]), &input).gives(&*String::from_utf8_lossy(&input));
    }
}
