//! Holds each recipe of `docs/sed.md` to the command that its comment names.

#![cfg(all(feature = "cli", target_os = "linux"))]

use std::process::Command;

use crate::common::{Folder, Outcome, search_path};

const PAGE: &str = include_str!("../docs/sed.md");

const TEXTS: &[&str] = &[
    "pear 12\napple 7\nfig 100\n",
    "one line\n",
    "kiwi\nx\n\n\napple\n\n  indented p\n\ttab\tP\t\n\n\n",
    "apple fig\nbetween\nfig apple\nout\napple\nfig\nout\napple again\nnever closed\n",
    "a 1\na 1\na 10\na\n\n\nab 1\na 1\nB 2\nb 2\nb 2\n",
    "$1 * ¶ `x` \\n & $& (a|b) [1.5]\n-r 1 .* $5\napple$*\n",
    "café crème\nрека 12\napple 😀 ٣٤٥٦\n",
    "1234567890123456789012345678901234567890\n-1234 1000.2500 x1234y 0012\n",
];

const COUNTS: &[&str] = &[
    "mp3 12\nogg 7\nh264 100\n",
    "only 5\n",
    "z9 3\na1    3\nm5 003\nb 0\nq 10\né 2\n",
    "a 99999999999999999999999999\nb 1\nc 4294967296\nd 18446744073709551616\n",
];

const SIGNED: &str = "a 3\nb -20\nc-1 0\nd -3\n";

const TABLES: &[&str] = &[
    "id,name\n1,Pear\n",
    "\"a,b\",\"c,d\",e\n,,\nx,\"\",z\n\"\"\"\",\"\"\"q\"\"\"\n",
    "\"two\nlines,here\",b\nx,\"y\n\nz\",\"last\nfield,too\"\né, spaced ,😀\n",
];

/// The values of `$word` and `$note`.
const VARIABLES: &[(&str, &str)] = &[("r 1", "$5 *each*"), ("* ¶ `", "a\nb\\1 ¶ ${x} )"), ("-r 1 .*", ""), ("$", "😀")];

struct Recipe {
    ours: String,
    tool: String,
    /// The name of the file that ours reads. The tool gets it on stdin.
    file: &'static str,
}

fn recipes() -> Vec<Recipe> {
    let page = PAGE.replace("\\\n", "");
    let commands = page.lines().filter(|line| line.starts_with("$ retina "));
    let recipe = |(ours, tool): (&str, &str)| {
        let file = ["stock", "orders", "total", "sizes", "fruit.csv"].into_iter().find(|file| ours.contains(file));
        Recipe { ours: ours[2..].to_owned(), tool: tool.to_owned(), file: file.expect(ours) }
    };
    commands.filter_map(|line| line.split_once("  # ")).map(recipe).collect()
}

impl Recipe {
    fn inputs(&self) -> Vec<&'static str> {
        match self.file {
            "sizes" if self.tool.ends_with("bc") => COUNTS.to_vec(),
            "sizes" => [COUNTS, &[SIGNED]].concat(),
            "fruit.csv" => TABLES.to_vec(),
            _ => TEXTS.to_vec(),
        }
    }

    /// What ours prints, and what the tool does.
    fn outputs(&self, input: &[u8], (word, note): (&str, &str)) -> [String; 2] {
        let (folder, path) = (Folder::new().with(self.file, input), search_path());
        [self.ours.clone(), format!("{{ {}\n}} < {}", self.tool, self.file)].map(|script| {
            let mut shell = Command::new("sh");
            shell.args(["-c", &script]).current_dir(folder.path(""));
            shell.envs([("PATH", &*path), ("LC_ALL", "C.UTF-8"), ("word", word), ("note", note)]);
            let Outcome { stdout_bytes, stderr, .. } = Outcome::of(&mut shell, "");
            assert!(stderr.is_empty() || stderr.starts_with("warning"), "{script}\n{stderr}");
            String::from_utf8(stdout_bytes).unwrap_or_else(|error| error.as_bytes().escape_ascii().to_string())
        })
    }
}

#[test]
#[ignore = "needs GNU sed and grep, awk, bc, column, perl and python3"]
fn each_recipe_prints_what_its_tool_prints() {
    let recipes = recipes();
    assert_eq!(recipes.len(), PAGE.matches("  # ").count());
    let mut faults = Vec::new();
    for recipe in &recipes {
        let variables = if recipe.ours.contains("\"$") { VARIABLES } else { &VARIABLES[..1] };
        for (input, &variables) in recipe.inputs().into_iter().flat_map(|it| variables.iter().map(move |v| (it, v))) {
            let [ours, theirs] = recipe.outputs(input.as_bytes(), variables);
            if ours != theirs {
                faults.push(format!("{}\n  on {input:?}\n  ours   {ours:?}\n  theirs {theirs:?}", recipe.tool));
            }
        }
    }
    assert!(recipes.len() > 25 && faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
#[ignore = "needs GNU sed, awk, bc and column"]
fn they_part_where_the_page_says() {
    let cases: [(&str, &[u8], [&str; 2]); 8] = [
        ("sed s/p/P/", b"pp", ["Pp\n", "Pp"]),
        ("tac", b"", ["\n", ""]),
        ("sed -n 2p", b"a\n\nb\n", ["", "\n"]),
        ("sed s/p/P/g", b"p\xE9", ["P\u{FFFD}", r"P\xe9"]),
        ("sort -s -n -k2", b"a 1.5\nb 1.25\n", ["a 1.5\nb 1.25\n", "b 1.25\na 1.5\n"]),
        ("| bc", b"a 1\nb 2\nc 1.5\n", ["3\n1.5\n", "4.5\n"]),
        ("| bc", b"a 1\nb 2\nc -1\n", ["3\n-1\n", "2\n"]),
        ("column -t", "中文 1\nab 2\n".as_bytes(), ["中文  1\nab  2\n", "中文  1\nab    2\n"]),
    ];
    let recipes = recipes();
    for (tool, input, expected) in cases {
        let recipe = recipes.iter().find(|recipe| recipe.tool.ends_with(tool)).unwrap();
        assert_eq!(recipe.outputs(input, VARIABLES[0]), expected, "{tool}");
    }
    let counting = |regex: &str| Recipe {
        ours: format!("retina -l -e '{regex}' stock"),
        tool: format!("grep -o '{}' | wc -l", regex.replace(r"\d", "[0-9]")),
        file: "stock",
    };
    assert_eq!(counting(".").outputs("😀\n".as_bytes(), VARIABLES[0]), ["2\n", "1\n"]);
    assert_eq!(counting(r"\d").outputs("٣\n".as_bytes(), VARIABLES[0]), ["1\n", "0\n"]);
}
