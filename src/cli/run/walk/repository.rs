//! What a walk has to know about version control.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

const STORES: [&str; 8] = [".git", ".hg", ".svn", ".jj", ".bzr", ".pijul", ".sl", "_darcs"];

/// Whether a version control system keeps its own data here. In a submodule or a linked work tree, `.git` is a file.
pub fn is_store(path: &Path, is_folder: bool) -> bool {
    let is_named = |name: &str| path.file_name().is_some_and(|own| own.eq_ignore_ascii_case(name));
    let holds = |names: &[&str]| is_folder && names.iter().all(|name| path.join(name).exists());
    // A bare repository of git may have any name.
    STORES.into_iter().any(is_named) || (is_named("CVS") && holds(&["Entries"])) || holds(&["HEAD", "objects", "refs"])
}

pub fn is_work_tree(folder: &Path) -> bool {
    folder.join(".git").exists()
}

/// Whether a canonical folder is a store or lies in one. A work tree that lies in one does not count.
pub fn is_in_store(folder: &Path) -> bool {
    folder.ancestors().find(|it| is_store(it, true) || is_work_tree(it)).is_some_and(|it| is_store(it, true))
}

/// The file that `core.excludesFile` names for a work tree. Only git itself follows all that its configuration includes.
pub fn excludes_file(work_tree: &Path) -> Option<PathBuf> {
    let mut git = Command::new("git");
    git.args(["config", "--null", "--path", "--get", "core.excludesFile"]).current_dir(work_tree);
    // In a hook these name the repository of the hook, which may be another.
    let answer = git.env_remove("GIT_DIR").env_remove("GIT_WORK_TREE").stdin(Stdio::null()).output().ok()?;
    Some(work_tree.join(str::from_utf8(&answer.stdout).ok()?.strip_suffix('\0')?))
}
