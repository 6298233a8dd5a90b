//! Random inputs. All are valid, and many are awkward.

use fastrand::Rng;

use crate::Puzzle;

/// The first inputs have plain characters, so that a fault of logic is found before a fault of reading.
const PLAIN_INPUTS: u64 = 30;

/// An endless series that depends only on the seed.
pub fn inputs(puzzle: Puzzle, seed: u64) -> impl Iterator<Item = String> {
    let mut random = Rng::with_seed(seed);
    (0..).map(move |done| input(puzzle, done, &mut random))
}

/// The input that follows `done` others.
fn input(puzzle: Puzzle, done: u64, random: &mut Rng) -> String {
    let is_plain = done < PLAIN_INPUTS || random.bool();
    let lines = match puzzle {
        Puzzle::Passwords => passwords(is_plain, random),
        Puzzle::Octopus => octopus(random),
        Puzzle::Northcott => vec![northcott(random)],
        Puzzle::Digits => vec![digits(random)],
        Puzzle::Submarine => vec![submarine(random)],
        Puzzle::Resistors => vec![resistors(random)],
        Puzzle::Raptors => vec![raptors(random)],
    };
    let line_end = if is_plain || random.bool() { "\n" } else { "\r\n" };
    lines.join(line_end) + if random.bool() { line_end } else { "" }
}

fn pick<T: Copy>(choices: &[T], random: &mut Rng) -> T {
    choices[random.usize(..choices.len())]
}

fn passwords(is_plain: bool, random: &mut Rng) -> Vec<String> {
    let alphabet: Vec<_> =
        if is_plain { pick(&["ab", "abc", "moqxz"], random) } else { pick(&["ab", "aA1", ".*$a", "é\\(:-"], random) }
            .chars()
            .collect();
    let mut lines = Vec::new();
    for _ in 0..random.usize(1..=8) {
        let (longest, overshoot) = (pick(&[4, 20], random), pick(&[0, 0, 6], random));
        let length = random.usize(1..=longest);
        let high = random.usize(1..=length + overshoot);
        let (low, letter) = (random.usize(1..=high), pick(&alphabet, random));
        let password: String = (0..length).map(|_| pick(&alphabet, random)).collect();
        lines.push(format!("{low}-{high} {letter}: {password}"));
        if random.u8(..12) == 0 {
            lines.push(String::new());
        }
    }
    lines
}

fn octopus(random: &mut Rng) -> Vec<String> {
    let (width, height) = if random.u8(..10) == 0 { (10, 10) } else { (random.u8(1..=5), random.u8(1..=5)) };
    let energies = pick(&[b"0123456789".as_slice(), b"0123456789", b"789", b"09"], random);
    (0..height).map(|_| (0..width).map(|_| char::from(pick(energies, random))).collect()).collect()
}

fn northcott(random: &mut Rng) -> String {
    // Few enough boards for the check to be quick.
    let (planks, last_space) = pick(&[(1, 40), (2, 17), (3, 8), (4, 5)], random);
    let pair = |_| {
        let right = random.u8(1..=last_space);
        format!("{}:{right}", random.u8(..right))
    };
    (0..planks).map(pair).collect::<Vec<_>>().join(",")
}

fn digits(random: &mut Rng) -> String {
    // Small enough for a program that works in unary. Round limits and limits that are terms test the boundary.
    let (small, large) = (random.u32(..130), random.u32(..2000));
    pick(&[small, large, large / 100 * 100, large / 100 * 100 + 25], random).to_string()
}

fn real(low: f64, high: f64, random: &mut Rng) -> String {
    format!("{:.3}", low + (high - low) * random.f64())
}

fn submarine(random: &mut Rng) -> String {
    let (x0, velocity, epsilon) = (real(-9.0, 9.0, random), real(-1.5, 1.5, random), real(0.3, 3.0, random));
    match pick(&["sweep", "sweep", "prime-lanes", "prime-lanes", "plane"], random) {
        "plane" => format!("epsilon={epsilon} plane={}", random.u32(..5000)),
        strategy => format!("x0={x0} velocity={velocity} epsilon={epsilon} strategy={strategy} limit=50000"),
    }
}

fn resistors(random: &mut Rng) -> String {
    let (lattice, sites) = pick(&[("hex", ["A,", "B,"]), ("square", ["", ""])], random);
    let reach = pick(&[2, 3, 1000, 1_000_000], random);
    let mut node = || format!("{}{},{}", pick(&sites, random), random.i32(-reach..=reach), random.i32(-reach..=reach));
    format!("lattice={lattice} from={} to={}", node(), node())
}

fn raptors(random: &mut Rng) -> String {
    let ranges = [
        ("side", 5.0, 50.0),
        ("speed", 1.0, 12.0),
        ("wounded", 1.0, 30.0),
        ("healthy", 3.0, 30.0),
        ("acceleration", 0.5, 10.0),
        ("radius", 0.0, 2.0),
        ("heading", 0.0, 180.0),
    ];
    let setting = |(name, low, high)| random.bool().then(|| format!("{name}={}", real(low, high, random)));
    ranges.into_iter().filter_map(setting).collect::<Vec<_>>().join(" ")
}
