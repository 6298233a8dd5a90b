//! The `--glob` options.

use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use ignore::overrides::{Override, OverrideBuilder};

/// They are relative to the current folder.
#[derive(Clone)]
pub struct Globs {
    matcher: Override,
    current_folder: PathBuf,
}

impl Globs {
    pub fn new(patterns: &[String]) -> Result<Self, ignore::Error> {
        let current_folder = if patterns.is_empty() { PathBuf::new() } else { std::env::current_dir()? };
        let mut builder = OverrideBuilder::new(&current_folder);
        patterns.iter().flat_map(|pattern| rules(pattern)).try_for_each(|rule| builder.add(&rule).map(drop))?;
        Ok(Self { matcher: builder.build()?, current_folder })
    }

    /// Whether they leave out a path that was found in `folder`.
    pub fn leave_out(&self, folder: &Path, path: &Path, is_folder: bool) -> bool {
        // `-g src` is not about /usr/src, under which all of the walk may lie.
        let above = folder.parent().filter(|_| path.is_absolute() && !path.starts_with(&self.current_folder));
        let path = above.and_then(|above| path.strip_prefix(above).ok()).unwrap_or(path);
        self.matcher.matched(path, is_folder).is_ignore()
    }
}

/// The same in the syntax of `.gitignore`, where `./` means nothing and a folder does not bring its files.
fn rules(pattern: &str) -> Vec<String> {
    let pattern = pattern.replace(MAIN_SEPARATOR, "/");
    let (sign, glob) = pattern.split_at(pattern.starts_with('!').into());
    let glob = match glob.trim_start_matches("./") {
        "." => "**".to_owned(),
        inner if inner == glob => glob.to_owned(),
        "" => "**".to_owned(),
        inner => format!("/{inner}"),
    };
    let folder = glob.trim_end_matches('/');
    // `*.js` is not meant to bring all the files of a folder `chart.js`.
    let may_be_folder = !folder.is_empty() && !glob.rsplit('/').take(1).any(|name| name.contains(['*', '?', '[']));
    let anywhere = if folder.contains('/') { "" } else { "**/" };
    let files = may_be_folder.then(|| format!("{sign}{anywhere}{folder}/**"));
    [format!("{sign}{glob}")].into_iter().chain(files).collect()
}
