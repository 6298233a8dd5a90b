//! The Rust side of `benches/python_calls.py`: runs PROGRAM on TEXT, COUNT times, and prints the last result.

use retina::{Options, Program};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [source, text, count] = &arguments[..] else { return Err("give PROGRAM TEXT COUNT".into()) };
    let (mut runner, mut output) = (source.parse::<Program>()?.runner(&Options::new()), Vec::new());
    for _ in 0..count.parse()? {
        output.clear();
        runner.run(text, &mut output)?;
    }
    print!("{}", String::from_utf8(output)?);
    Ok(())
}
