//! Holds the direction of imports: each module of a row may use only those before it.

use std::fs;
use std::path::{Path, PathBuf};

/// A crate, a folder of its `src`, and that folder's modules in order.
const LAYERS: [(&str, &str, &str); 7] = [
    ("", "", "dialect diagnostic syntax analysis compile run program runner inspect share harness golf"),
    (
        "",
        "golf",
        "layout edit spelling vocabulary groups meaning hazards rules guesses moves step outcome always bench inputs record \
         audit search golfer",
    ),
    ("", "cli", "interrupts message wildcards failure source usage inspect run manual puzzles harness golf lsp"),
    ("", "cli/lsp", "text client findings golf cases document views lookup requests server"),
    (
        "",
        "cli/run",
        "accents encoding program_text notice failure status watchdog stdio output input content flags invocation \
         walk load filter edit targets job report script workers",
    ),
    (
        "crates/regex",
        "",
        "limits text tuning syntax captures locality sample ir utf8 literals program prefilter exec meta",
    ),
    ("crates/regex", "ir", "first_set ranges char_set step summary storage blocks passes lower"),
];

fn source(package: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(package).join("src")
}

fn rust_files(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| rust_files(&entry.unwrap().path())).collect(),
        Err(_) => Some(path.with_extension("rs")).into_iter().filter(|file| file.exists()).collect(),
    }
}

/// The module path of a file, such as `ir::step`.
fn module_of(package: &str, file: &Path) -> Vec<String> {
    let relative = file.strip_prefix(source(package)).unwrap().with_extension("");
    relative.iter().map(|part| part.to_str().unwrap().to_owned()).filter(|part| part != "mod").collect()
}

/// Every path in a file that starts with `crate` or `super`, from the root of the crate on. Tests and comments do not count.
fn paths_in(package: &str, file: &Path) -> Vec<Vec<String>> {
    let text = fs::read_to_string(file).unwrap();
    let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap().split("\n#[test]").next().unwrap();
    let code: String = code.lines().filter(|line| !line.trim_start().starts_with("//")).collect::<Vec<_>>().join(" ");
    let path =
        fancy_regex::Regex::new(r"(?<![[:word:]:])(crate::|(?:super::)+)((?:[[:word:]]+::)*)([[:word:]]+|\{[^;]*\})")
            .unwrap();
    let name = fancy_regex::Regex::new(r"(?<![[:word:]:])[[:word:]]+").unwrap();
    let mut paths = Vec::new();
    for found in path.captures_iter(code.as_str()).map(Result::unwrap) {
        let mut prefix = if &found[1] == "crate::" { Vec::new() } else { module_of(package, file) };
        prefix.truncate(prefix.len() - found[1].matches("super").count());
        prefix.extend(found[2].split_terminator("::").map(str::to_owned));
        let lasts = name.find_iter(&found[3]).map(|last| last.unwrap().as_str().to_owned());
        paths.extend(lasts.map(|last| [prefix.clone(), vec![last]].concat()));
    }
    paths
}

/// The module that a name in a folder stands for: itself, or the one that the folder exports it from.
fn origin<'a>(package: &str, folder: &str, name: &str, modules: &[&'a str]) -> Option<&'a str> {
    let root =
        fs::read_to_string(source(package).join(folder).join(if folder.is_empty() { "lib.rs" } else { "mod.rs" }))
            .unwrap();
    let exports = |module: &&str| {
        let lines = root.split(';').filter_map(|item| item.split_once(&format!("use {module}::")));
        lines
            .into_iter()
            .any(|(_, names)| names.split(|c: char| !c.is_alphanumeric() && c != '_').any(|other| other == name))
    };
    modules.iter().copied().find(|module| *module == name).or_else(|| modules.iter().copied().find(exports))
}

#[test]
fn modules_use_only_those_before_them() {
    let (mut faults, mut imports) = (Vec::new(), 0);
    for (package, folder, modules) in LAYERS {
        let modules: &[&str] = &modules.split(' ').collect::<Vec<_>>();
        let depth = folder.split_terminator('/').count();
        for (rank, module) in modules.iter().enumerate() {
            for file in rust_files(&source(package).join(folder).join(module)) {
                let own = module_of(package, &file);
                let paths = paths_in(package, &file).into_iter().filter(|_| !own.iter().any(|part| part == "tests"));
                for path in paths.filter(|path| path.len() > depth && path[..depth] == own[..depth]) {
                    imports += 1;
                    if origin(package, folder, &path[depth], modules)
                        .is_some_and(|used| !modules[..=rank].contains(&used))
                    {
                        faults.push(format!("{} uses {}", own.join("::"), path.join("::")));
                    }
                }
            }
        }
    }
    assert!(faults.is_empty() && imports > 500, "of {imports} imports:\n{}", faults.join("\n"));
}

#[test]
fn every_module_has_its_place() {
    for (package, folder, modules) in LAYERS {
        let modules: &[&str] = &modules.split(' ').collect::<Vec<_>>();
        for entry in fs::read_dir(source(package).join(folder)).unwrap() {
            let path = entry.unwrap().path();
            let name = path.file_stem().unwrap().to_str().unwrap();
            let is_outside = ["lib", "mod", "main", "cli", "testing", "tests"].contains(&name);
            assert!(is_outside || modules.contains(&name), "{}", path.display());
        }
    }
}
