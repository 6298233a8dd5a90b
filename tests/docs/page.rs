//! A Markdown page, cut into its fenced blocks and its prose.

use std::fs;
use std::path::{Path, PathBuf};

pub struct Page {
    pub path: PathBuf,
    pub fences: Vec<Fence>,
    /// The lines outside the fences, with their numbers.
    prose: Vec<(usize, String)>,
}

pub struct Fence {
    /// What follows the opening backticks.
    pub tag: String,
    /// The number of `lines[0]` in the page.
    pub first_line: usize,
    pub lines: Vec<String>,
}

pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

impl Page {
    pub fn all() -> Vec<Page> {
        let files =
            [root().to_owned(), root().join("docs")].into_iter().flat_map(|folder| fs::read_dir(folder).unwrap());
        let paths = files.map(|file| file.unwrap().path());
        paths.filter(|path| path.extension().is_some_and(|extension| extension == "md")).map(Page::read).collect()
    }

    pub fn topic(name: &str) -> Page {
        Page::read(root().join(format!("docs/{name}.md")))
    }

    pub fn read(path: PathBuf) -> Page {
        let text = fs::read_to_string(&path).unwrap_or_else(|error| panic!("{}: {error}", path.display()));
        let mut page = Page { path, fences: Vec::new(), prose: Vec::new() };
        let mut lines = (1..).zip(text.lines());
        while let Some((number, line)) = lines.next() {
            let Some((indent, tag)) = line.split_once("```").filter(|(indent, _)| indent.trim().is_empty()) else {
                page.prose.push((number, line.to_owned()));
                continue;
            };
            let inside = lines.by_ref().map(|(_, line)| line.strip_prefix(indent).unwrap_or(line).to_owned());
            let lines = inside.take_while(|line| line != "```").collect();
            page.fences.push(Fence { tag: tag.to_owned(), first_line: number + 1, lines });
        }
        page
    }

    /// `file:line`, for messages.
    pub fn place(&self, line: usize) -> String {
        format!("{}:{line}", self.path.strip_prefix(root()).unwrap().display())
    }

    /// The line and target of each link and picture.
    pub fn links(&self) -> Vec<(usize, String)> {
        let mut links = Vec::new();
        for (number, line) in &self.prose {
            let line = without_code(line);
            let targets = line.split("](").skip(1).filter_map(|rest| rest.split_once(')'));
            links.extend(targets.map(|(target, _)| (*number, target.to_owned())));
        }
        links
    }

    /// The names that GitHub gives to the headings.
    pub fn anchors(&self) -> Vec<String> {
        let titles = self.prose.iter().filter_map(|(_, line)| line.strip_prefix('#'));
        let names = titles.map(|title| title.trim_start_matches('#').trim().to_lowercase().replace(' ', "-"));
        names.map(|name| name.replace(|c: char| !c.is_alphanumeric() && c != '-' && c != '_', "")).collect()
    }
}

fn without_code(mut line: &str) -> String {
    let mut prose = String::new();
    while let Some(start) = line.find('`') {
        prose += &line[..start];
        let inside = line[start..].trim_start_matches('`');
        let ticks = &line[start..line.len() - inside.len()];
        line = inside.split_once(ticks).map_or(inside, |(_, after)| after);
    }
    prose + line
}
