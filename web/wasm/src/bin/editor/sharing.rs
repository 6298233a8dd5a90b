//! Work that comes from other sites or from files, and goes to them.

use retina::Source;
use retina::share::Submission;
use retina_playground::Reply;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::source::Parts;

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Format {
    Post,
    ExplainedPost,
    Tio,
    Ato,
}

pub fn share(parts: &Parts, input: String, format: Format) -> Reply {
    if parts.extensions {
        return Err("other sites run the original interpreter, which lacks the extensions".into());
    }
    let submission = Submission { input, ..parts.submission() };
    let text = match format {
        Format::Post => submission.post(None),
        Format::ExplainedPost => submission.post(Some(&submission.explanation().map_err(|error| error.to_string())?)),
        Format::Tio => submission.tio_link(),
        Format::Ato => submission.ato_link().ok_or("Attempt This Online does not have Retina 0.8.2")?,
    };
    Ok(text.into())
}

pub fn open_link(url: &str) -> Reply {
    Submission::from_link(url).map(work).map_err(|error| error.to_string())
}

pub fn open_program(bytes: &[u8]) -> Value {
    let source = Source::new(bytes);
    let mut submission = Submission::of_source(&source);
    if let (Some(_), Ok(script)) = (source.script_options(), str::from_utf8(bytes)) {
        // The editor can run a script as it is, with its comments.
        submission.code = script.trim_start_matches('\u{feff}').replace("\r\n", "\n");
    }
    work(submission)
}

fn work(Submission { dialect, header, code, footer, input }: Submission) -> Value {
    json!({ "dialect": dialect.to_string(), "header": header, "program": code, "footer": footer, "input": input })
}
