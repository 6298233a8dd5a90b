//! The data here was packed by Python's zlib, and so shares no code with the reader.

use std::io::Read;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use flate2::{Compression, read::DeflateEncoder};
use retina::share::{LinkError, Submission};
use retina::{Dialect, Program};

use crate::harness::support::awkward_texts;

const TIO: &str = "K0otycxLNPyvquGe8D8mRZtL69A2rvj/KlyK/w0VjLiMFQ6vtLcDAA";
/// With no language, and with arguments and settings.
const TIO_UNNAMED: &str = "U9VwT/gfk6LNpXVoG1f8fxUuxf@GCkZcxgqHV9rb/U8sSv@XlpOYXvxft@JrfkFJZn5eMQA";
const TIO_FIELDS: &str = "header=JShHYA&code=XGQrCirCtgpf&footer=JAoh&input=MSAyCjMgw6k_Pg";
const ATO_1: &str = "m72sKLUkMy9xwRJVDfeEpaUlaboWK2NStLm0Dm3jil9SnJRcvFiFSxEisWCVoYIRl7HC4ZX2dhARAA";
/// For Python, with the code in ISO 8859-1 and the input in UTF-8, both as base64.
const ATO_0: &str = "m7msoLIkIz9viaqGe8LS0pI0XYs1Ee6BRc6ZhUbOORa2y5ISi1PNTBarcClCZDf4BjtWOmf5ppebZesHpNvCVAAA";
const ATO_CUSTOM: &str = "m7OsKLUkMy9xSWpyRv4SVQ33hKWlJWm6FitjUrS5tA5t44pfUpyUXLxYhUsRIrFglaGCEZexwuGV9nYQEQgJAA";

fn sample(dialect: Dialect) -> Submission {
    let [header, code, footer, input] = ["%(G`", "\\d+\n*¶\n_", "$\n!", "1 2\n3 é?>"].map(String::from);
    Submission { dialect, header, code, footer, input }
}

fn pack(bytes: impl Read) -> String {
    let mut packed = Vec::new();
    DeflateEncoder::new(bytes, Compression::fast()).read_to_end(&mut packed).unwrap();
    URL_SAFE_NO_PAD.encode(packed)
}

#[test]
fn every_form_is_read() {
    let (new, old) = (Dialect::V1_2, Dialect::V0_8_2);
    for (link, dialect) in [
        (format!("https://tio.run/##{TIO}"), new),
        (format!("tio.run/##{}", TIO.replace('@', "-").replace('/', "_")), new),
        (format!("HTTP://www.TIO.run#%23{}", TIO.replace('@', "%40").replace('/', "%2F")), new),
        (format!(" <https://tio.run/##{}\r\n{}>\n", &TIO[..9], &TIO[9..]), new),
        (format!("https://tio.run/#retina1#{TIO_UNNAMED}"), new),
        (format!("https://tio.run/#retina#{TIO_UNNAMED}"), old),
        (format!("https://tio.run/nexus/retina#{TIO_UNNAMED}"), old),
        (format!("https://tio.run/nexus/retina#{TIO_FIELDS}"), old),
        (format!("https://tio.run/#retina1#{TIO_FIELDS}"), new),
        (format!("http://retina.tryitonline.net/#{TIO_FIELDS}&args=YQ+Yg&debug=on"), old),
        (format!("https://ato.pxeger.com/run?1={ATO_1}"), new),
        (format!("https://ato.pxeger.com/run?L=retina&0={ATO_0}"), new),
        (format!("https://ato.pxeger.com/run?0={ATO_0}&l=retina#top"), new),
    ] {
        assert_eq!(Submission::from_link(&link), Ok(sample(dialect)), "{link}");
    }
}

#[test]
fn what_is_written_is_read_back() {
    let texts: Vec<String> = awkward_texts(400).collect();
    for (fields, dialect) in texts.chunks(4).zip([Dialect::V1_2, Dialect::V0_8_2].into_iter().cycle()) {
        let [header, code, footer, input] = [0, 1, 2, 3].map(|index| fields[index].clone());
        let submission = Submission { dialect, header, code, footer, input };
        assert_eq!(submission.ato_link().is_some(), dialect == Dialect::V1_2);
        assert!(!submission.tio_link().contains(['+', '=']));
        for link in submission.ato_link().into_iter().chain([submission.tio_link()]) {
            assert_eq!(Submission::from_link(&link).as_ref(), Ok(&submission));
        }
    }
}

#[test]
fn an_empty_header_or_footer_takes_its_line_feed_with_it() {
    assert_eq!(sample(Dialect::V1_2).program(), "%(G`\n\\d+\n*¶\n_\n$\n!");
    assert_eq!(Submission { code: "a\n".into(), ..Submission::default() }.program(), "a\n");
    assert_eq!(Submission { footer: "b".into(), ..Submission::default() }.program(), "\nb");
}

#[test]
fn a_link_that_is_cut_anywhere_is_refused() {
    for link in [format!("https://tio.run/##{TIO}"), format!("https://ato.pxeger.com/run?1={ATO_1}")] {
        for length in 0..link.len() {
            assert!(Submission::from_link(&link[..length]).is_err(), "{}", &link[..length]);
        }
        assert_eq!(Submission::from_link(&link[..link.len() - 8]), Err(LinkError::Damaged));
    }
}

#[test]
fn a_foreign_link_is_named_as_that() {
    let python = || LinkError::OtherLanguage("python".into());
    for (link, error) in [
        (format!("https://example.com/##{TIO}"), LinkError::OtherSite),
        (format!("https://tio.run.example.com/##{TIO}"), LinkError::OtherSite),
        (format!("https://tio.run/#python#{TIO_UNNAMED}"), python()),
        (format!("https://tio.run/##{}", pack(&b"python\xff\xffprint(1)"[..])), python()),
        (format!("https://ato.pxeger.com/run?0={ATO_0}"), python()),
        (format!("https://ato.pxeger.com/run?1={ATO_1}&L=python"), python()),
        (format!("https://ato.pxeger.com/run?1={ATO_CUSTOM}"), LinkError::CustomRunner),
        (format!("https://ato.pxeger.com/run?1={}", pack(&b"\xdd\xff\xff\xff\xff"[..])), LinkError::Damaged),
        ("https://tio.run/#retina1".into(), LinkError::Empty),
        ("https://ato.pxeger.com/run?L=retina".into(), LinkError::Empty),
    ] {
        assert_eq!(Submission::from_link(&link), Err(error), "{link}");
    }
}

#[test]
fn unpacking_stops_at_the_limit() {
    let link = format!("https://tio.run/#retina1#{}", pack(std::io::repeat(b'a').take((64 << 20) + 1)));
    assert_eq!(Submission::from_link(&link), Err(LinkError::TooLarge));
}

#[test]
#[ignore = "needs the external cases"]
fn external_links_give_their_fields_and_outputs() {
    let links = crate::harness::cases::external("links.jsonl");
    assert!(links.len() >= 10);
    for case in links {
        let field = |key: &str| case[key].as_str().unwrap().to_owned();
        let submission = Submission::from_link(&field("url")).unwrap();
        let [header, code, footer, input] = ["header", "code", "footer", "input"].map(field);
        assert_eq!(submission, Submission { dialect: field("dialect").parse().unwrap(), header, code, footer, input });
        assert_eq!(Program::new(&submission.source()).unwrap().run(&submission.input).unwrap(), field("output"));
    }
}

#[test]
fn an_encoding_that_is_nil_is_utf8() {
    let items = b"\x9b\xa6retina\xa0\xa0\xc0\xa2\xc2\xb6\xc0\xa0\xc0\xa0\xa1x\xc0";
    let submission = Submission::from_link(&format!("https://ato.pxeger.com/run?1={}", pack(&items[..])));
    assert_eq!(submission, Ok(Submission { code: "¶".into(), input: "x".into(), ..Submission::default() }));
}
