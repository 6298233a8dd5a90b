//! Work that comes from other sites or from files, and goes to them.

use retina::Source;
use retina::share::Submission;
use retina_playground::source::{join, page_dialect};
use retina_protocol::editor::{self, ShareFormat, Sharing};

use crate::messages::link_problem;

pub fn share(Sharing { source, input, format }: Sharing) -> Result<String, String> {
    let joined = join(&source);
    if joined.source.has_extensions() {
        return Err("other sites run the original interpreter, which lacks the extensions".into());
    }
    let submission = Submission { input, ..joined.submission };
    Ok(match format {
        ShareFormat::Post => submission.post(None),
        ShareFormat::ExplainedPost => {
            submission.post(Some(&submission.explanation().map_err(|error| error.to_string())?))
        }
        ShareFormat::Tio => submission.tio_link(),
        ShareFormat::Ato => submission.ato_link().ok_or("Attempt This Online does not have Retina 0.8.2")?,
    })
}

pub fn open_link(url: &str) -> Result<editor::Submission, String> {
    Submission::from_link(url).map(for_page).map_err(link_problem)
}

pub fn open_program(bytes: &[u8]) -> editor::Submission {
    let source = Source::new(bytes);
    let mut submission = Submission::of_source(&source);
    if let (Some(_), Ok(script)) = (source.script_options(), str::from_utf8(bytes)) {
        // The editor can run a script as it is, with its comments.
        submission.code = script.trim_start_matches('\u{feff}').replace("\r\n", "\n");
    }
    for_page(submission)
}

fn for_page(Submission { dialect, header, code, footer, input }: Submission) -> editor::Submission {
    editor::Submission { dialect: page_dialect(dialect), header, program: code, footer, input }
}
