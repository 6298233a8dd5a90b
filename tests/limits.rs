//! The memory budget, the caller's clock and cancelling, and what a runner tells about its runs.

use std::io::{Read, sink};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use retina::{Error, ErrorKind, Options, Program, Source};

const MI: usize = 1 << 20;

fn run(program: &str, input: &str, options: &Options) -> Result<String, Error> {
    let mut output = Vec::new();
    Program::compile(program)?.runner(options).run_reader(&mut input.as_bytes(), &mut output)?;
    Ok(String::from_utf8(output).unwrap())
}

/// Each holds far more than 16 MiB, in another way.
fn greedy_programs() -> Vec<String> {
    let after_a_text = |len: usize, stages: &str| format!("^\n{len}*a\n{stages}");
    let lists = ["O`.", "N`.", "O?`.", "D`.", "D?`.", "L^`.", "S`", "Lq`.", "Lw^`.?", "/./_`b", "r`(((a)))\n$1$2$3"];
    let tables = ["V?, ,2,`", "Y`a`b", "T, ,2,`a`b", "^(a|b|ab)*?(?<-1>)$"];
    let others = [
        "+`^\n$=$=x".to_owned(),
        "~`^\n1000000*¶".to_owned(),
        "~`^\n400000*$(a?)".to_owned(),
        "^\n400000*$(a?)\n:C`a".to_owned(),
        "~`^\nT`200*$(\0-\u{FFFF})`a".to_owned(),
        "^\n4000000*¶\n^%`b".to_owned(),
        "^\n4000000*¶\nG^`".to_owned(),
        "-200000+`$\n$-999999".to_owned(),
        after_a_text(1 << 20, &format!("{}K`", "*(`a$\nb$&\n".repeat(120))),
        after_a_text(1 << 20, "-99+`$\nb$.-98"),
        after_a_text(1 << 20, "~K`-99+>G`"),
        after_a_text(7 << 20, "$\nж"),
        after_a_text(7 << 20, "$\nÿ\n.+\n$U$&"),
        "^\n9000*a99*$(¶b)\n-5+`$\n$=\nP`.+".to_owned(),
    ];
    let stages = lists.map(|stage| after_a_text(2 << 20, stage)).into_iter();
    stages.chain(tables.map(|stage| after_a_text(6 << 20, stage))).chain(others).collect()
}

#[test]
fn all_that_a_run_holds_counts_against_the_budget() {
    let is_stopped = |program: &String| {
        run(program, "", &Options::new().max_memory(16 * MI)).is_err_and(|error| error.kind() == ErrorKind::MemoryLimit)
    };
    let others: Vec<_> = greedy_programs().into_iter().filter(|program| !is_stopped(program)).collect();
    assert!(others.is_empty(), "{others:?}");
}

#[test]
fn the_stack_of_deep_evals_counts_too() {
    let program = format!("{}~`^\n", "(".repeat(200));
    assert_eq!(
        run(&program, &program, &Options::new().max_memory(16 * MI)).unwrap_err().kind(),
        ErrorKind::MemoryLimit
    );
}

#[test]
fn memory_that_was_given_back_can_be_used_again() {
    let program = Program::compile("-5+(`^.*\n1000000*a\n~K`G`\nC`a").unwrap();
    let mut runner = program.runner(&Options::new().max_memory(4 * MI));
    for _ in 0..5 {
        runner.run("", &mut sink()).unwrap();
    }
}

#[test]
fn an_input_larger_than_the_budget_streams_through() {
    let input = "some words, and then x\n".repeat(MI / 2);
    for threads in [1, 2, 64] {
        let options = Options::new().max_memory(8 * MI).threads(threads);
        assert_eq!(run("x\ny\nC`y", &input, &options).unwrap(), (MI / 2).to_string());
        assert_eq!(run("s`x.\n", &input, &options).unwrap_err().kind(), ErrorKind::MemoryLimit);
    }
}

#[test]
fn an_endless_line_meets_the_budget() {
    let program = Program::compile("x\ny").unwrap();
    let outcome =
        program.runner(&Options::new().max_memory(4 * MI)).run_reader(&mut std::io::repeat(b'a'), &mut sink());
    assert_eq!(outcome.unwrap_err().kind(), ErrorKind::MemoryLimit);
}

#[test]
fn a_source_can_be_refused_before_it_is_compiled() {
    let options = Options::new().max_memory(16 * MI);
    assert_eq!(options.check_source(&Source::new("\n".repeat(MI))).unwrap_err().kind(), ErrorKind::MemoryLimit);
    assert!(options.check_source(&Source::new(format!("K`{}", "a".repeat(MI / 2)))).is_ok());
}

#[cfg(all(feature = "cli", target_os = "linux"))]
#[test]
fn running_out_of_address_space_is_an_error() {
    use std::process::{Command, Stdio};

    let held = format!("^\n16000000*a\n{}K`", "*(`^\nb\n".repeat(120));
    for program in ["+`^\n$=$=x", "~`^\n1000000*¶", "^\n200000000*a\nO`.", "^\n9000000*¶\nG^`\nL^`", &held] {
        let mut command = Command::new("sh");
        command.args(["-c", r#"ulimit -v 200000 && exec "$0" -e "$1""#, crate::common::RETINA, program]);
        let output = command.stdin(Stdio::null()).output().unwrap();
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.code() == Some(1) && message.contains("out of memory"), "{program:.40}: {message}");
    }
}

/// A clock on which each look takes a second.
fn ticking(options: Options) -> (Options, Arc<AtomicU64>) {
    let looks = Arc::new(AtomicU64::new(0));
    let counter = looks.clone();
    (options.clock(move || Duration::from_secs(counter.fetch_add(1, Relaxed))), looks)
}

#[test]
fn a_timeout_goes_by_the_callers_clock() {
    let (options, looks) = ticking(Options::new().timeout(Duration::from_secs(100_000)));
    assert_eq!(run("{`a\nb\nb\naa\naa\na\n$\nx\nxx\n", "a", &options).unwrap_err().kind(), ErrorKind::Timeout);
    assert_eq!(looks.load(Relaxed), 100_002);
}

/// A stage that only looked at the clock when it began and ended would get through on a few looks.
#[test]
fn long_work_keeps_looking_at_the_clock() {
    let long = "ab".repeat(16 * MI);
    let stages = [
        ("V?`", &long[..MI]),
        ("V`", &long),
        ("V, ,2,`", &long[..MI]),
        ("T`a`b", &long),
        ("Y`a`b", &long[..MI]),
        ("^\n$=", &long),
        ("^\n32000000*", ""),
        (".+\n$U$&", &long),
        (".+\n$\\$&", &long),
        ("P`.+|$", &long),
    ];
    for (stage, input) in stages {
        let program = Program::compile(&format!(".G`\n{stage}")).unwrap();
        // Taking the input in takes a look for each million characters.
        let (options, _) = ticking(Options::new().timeout(Duration::from_secs(12 + 2 * (input.len() / MI) as u64)));
        let error = program.runner(&options).run(input, &mut sink()).unwrap_err();
        assert_eq!((error.kind(), error.position().map(|place| place.0)), (ErrorKind::Timeout, Some(2)), "{stage}");
    }
}

#[test]
fn another_thread_can_cancel_a_run() {
    /// Lets the other thread know that the run is under way.
    struct Signal(std::sync::mpsc::Sender<()>);
    impl Read for Signal {
        fn read(&mut self, _: &mut [u8]) -> std::io::Result<usize> {
            self.0.send(()).map(|()| 0).or(Ok(0))
        }
    }

    let search = format!("K`{}b\n^(?:(a)|(?<2>a))+\\1\\2$", "a".repeat(40));
    for program in ["/^/+G`", &search] {
        let (flag, (sender, started)) = (Arc::new(AtomicBool::new(false)), std::sync::mpsc::channel());
        let options = Options::new().cancel_flag(flag.clone());
        let canceller = std::thread::spawn(move || started.recv().map(|()| flag.store(true, Relaxed)));
        let outcome = Program::compile(program).unwrap().runner(&options).run_reader(&mut Signal(sender), &mut sink());
        assert_eq!(outcome.unwrap_err().kind(), ErrorKind::Cancelled);
        canceller.join().unwrap().unwrap();
    }
}

#[test]
fn a_runner_knows_whether_a_regex_matched_and_a_character_was_split() {
    let long = "abc\n".repeat(MI / 4) + "😀";
    for (program, has_matched, is_split) in
        [("x\ny", false, false), ("😀\n$&", true, false), ("\\uD83D\n", true, true), ("/😀/&K`", true, false)]
    {
        for input in ["😀", &long] {
            let program = Program::compile(program).unwrap();
            let mut runner = program.runner(&Options::new().threads(2));
            runner.run_reader(&mut input.as_bytes(), &mut sink()).unwrap();
            assert_eq!((runner.has_matched(), runner.printed_lone_surrogate()), (has_matched, is_split));
        }
    }
}

#[test]
fn a_runner_knows_whether_a_count_held_no_digit() {
    let (long, options) = ("7,\n".repeat(MI / 4), Options::new().threads(2));
    for (program, dialect, is_digitless) in [
        ("x\n*", "1.2", true),
        ("(y?)x\n$1*", "1.2", true),
        ("(y)?x\n$.(2*$1*)", "1.2", true),
        ("x\na*b", "1.2", true),
        ("x\n$($&y)*\n_", "1.2", true),
        ("+`x\n$&*", "1.2", true),
        ("/x/&~K`x¶*", "1.2", true),
        ("x\n$*", "0.8.2", true),
        ("(x)\n0*$.&*$#1*", "1.2", false),
        ("y\n*", "1.2", false),
        ("x5\n*", "1.2", false),
    ] {
        let compiled = Program::new(&retina::Source::exact(program).with_dialect(dialect.parse().unwrap())).unwrap();
        for input in ["x5", &format!("{long}x5\n{long}")] {
            let mut runner = compiled.runner(&options);
            runner.run_reader(&mut input.as_bytes(), &mut sink()).unwrap();
            assert_eq!(runner.had_digitless_count(), is_digitless, "{program:?}");
        }
    }
}

#[test]
fn input_that_is_known_to_be_utf8_keeps_its_first_character() {
    let (program, mut output) = (Program::compile("C`.").unwrap(), Vec::new());
    let mut runner = program.runner(&Options::new());
    runner.run_utf8_reader(&mut "\u{FEFF}a".as_bytes(), &mut output).unwrap();
    runner.run_reader(&mut "\u{FEFF}a".as_bytes(), &mut output).unwrap();
    assert_eq!(output, b"21");
}
