//! Which files a walk takes: version control, ignore rules, `--hidden`, `--no-ignore` and folders in globs.

use crate::common::{Folder, Outcome};

fn folder_of(names: &str) -> Folder {
    names.split(' ').fold(Folder::new(), |folder, name| folder.with(name, "a"))
}

/// Prints the names of the files that are read.
fn walk(folder: &Folder, arguments: &str) -> Outcome {
    folder.shell(&format!("retina -r --check -e '^' -e x {arguments}"))
}

#[track_caller]
fn assert_takes(folder: &Folder, arguments: &str, names: &str) {
    let outcome = walk(folder, arguments);
    assert_eq!((outcome.stdout.trim_end().replace('\n', " "), &*outcome.stderr), (names.into(), ""), "{arguments}");
}

#[test]
fn no_walk_enters_version_control() {
    let stores = ".git/HEAD .hg/store .svn/entries .jj/repo .bzr/x _darcs/x CVS/Entries module/.git \
                  bare/HEAD bare/refs/x bare/objects/x";
    let folder = folder_of(&format!("{stores} f module/g shop/CVS/list")).with(".gitignore", "!.*\n");
    for flags in ["", "--hidden", "--hidden --no-ignore", "--hidden -g '*' -g .git"] {
        assert_takes(&folder, flags, ".gitignore f module/g shop/CVS/list");
    }
    folder.shell("ln -s .git link; mkdir .git/refs").gives("");
    for root in [".git", ".git/refs", "link", "link/", "module/../.hg", "bare/refs"] {
        walk(&folder, &format!("--hidden {root} f")).exits(1).prints("f\n").says(&["version control"]);
    }
    folder.shell("cd .git && retina -r -i -e a -e o").exits(1).says(&["version control"]);
    folder.holds(".git/HEAD", "a");
}

#[test]
fn a_named_file_and_a_work_tree_inside_a_store_are_taken() {
    let folder = folder_of(".git/config .git/trees/main/.git .git/trees/main/src/f");
    assert_takes(&folder, ".git/config .git/trees/main/src", ".git/config .git/trees/main/src/f");
}

#[test]
fn hidden_and_no_ignore_each_take_their_own() {
    let folder = folder_of(".git/HEAD .h .both a b c d e");
    let rules =
        [(".gitignore", "a\n.both\n.*ignore"), (".ignore", "b"), (".rgignore", "c"), (".git/info/exclude", "d")];
    let folder = rules.into_iter().fold(folder, |folder, (name, rules)| folder.with(name, rules));
    assert_takes(&folder, "", "e");
    assert_takes(&folder, "--hidden", ".h e");
    assert_takes(&folder, "--no-ignore", "a b c d e");
    assert_takes(&folder, "--hidden --no-ignore", ".both .gitignore .h .ignore .rgignore a b c d e");
}

#[test]
fn a_glob_may_start_at_the_current_folder_and_name_a_folder() {
    let folder = folder_of("chart.js/README lib/vendor/b src/deep/c.js src/d vendor/a");
    for (globs, names) in [
        ("-g '!./vendor'", "chart.js/README lib/vendor/b src/d src/deep/c.js"),
        ("-g '!./vendor/' ./vendor lib", "lib/vendor/b"),
        ("-g '!vendor'", "chart.js/README src/d src/deep/c.js"),
        ("-g src", "src/d src/deep/c.js"),
        ("-g ./src/ -g '!*.js'", "src/d"),
        ("-g vendor", "lib/vendor/b vendor/a"),
        ("-g ./vendor", "vendor/a"),
        ("-g '*/deep'", "src/deep/c.js"),
        ("-g './src/*'", "src/d"),
        ("-g '*.js'", "src/deep/c.js"),
        ("-g ./ src", "src/d src/deep/c.js"),
    ] {
        assert_takes(&folder, globs, names);
    }
    let elsewhere = format!("cd lib && retina -r -g src -e a {}", folder.path("src/deep").display());
    folder.shell(&elsewhere).exits(0).prints("").says(&["no file is read"]);
}

#[test]
fn a_walk_that_reads_no_file_says_why() {
    let folder = folder_of("hidden/.f text/f").with("binary/f", "\0");
    folder.shell("mkdir empty").gives("");
    for (arguments, reason) in
        [("-g '*.rs'", "globs"), ("hidden", "--hidden"), ("binary", "binary"), ("empty", "there is none")]
    {
        walk(&folder, arguments).exits(0).prints("").says(&["no file is read", reason]);
        walk(&folder, &format!("-q {arguments}")).gives("");
    }
    assert_takes(&folder, "empty binary text", "text/f");
}

#[test]
fn a_bad_ignore_rule_is_reported_and_the_others_hold() {
    let folder = folder_of(".git/HEAD sub/f sub/log").with(".gitignore", "[z-a]\nlog\n").with("sub/.ignore", "\n{\x1b");
    for root in [".", "sub"] {
        walk(&folder, root).exits(4).prints("sub/f\n").says(&[".gitignore: line 1", " sub/.ignore: line 2"]);
    }
}

#[test]
#[ignore = "needs git"]
fn the_excludes_file_of_each_repository_counts() {
    let folder = folder_of("r/a.log r/kept.log r/sub/b r/sub/c r/sub/inner/b r/sub/inner/d.log")
        .with("r/.gitignore", "!kept.log")
        .with(".outer rules", "*.log\n/sub/b\n")
        .with("r/sub/inner/.rules", "/b\n");
    let setup = r#"git init -q r && git init -q r/sub/inner &&
        git config -f .included core.excludesFile "$PWD/.outer rules" && git -C r config include.path "$PWD/.included" &&
        git -C r/sub/inner config core.excludesFile .rules"#;
    folder.shell(setup).exits(0);
    for root in ["", "r"] {
        assert_takes(&folder, root, "r/kept.log r/sub/c r/sub/inner/d.log");
    }
    folder.shell("cd r/sub && retina -r --check -e a -e o").exits(4).prints("c\ninner/d.log\n");
    walk(&folder, "--no-ignore").shows("r/a.log");
}
