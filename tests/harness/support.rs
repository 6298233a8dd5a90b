pub const IDENTITY: &str = "^\n";
pub const SUM: &str = "\\d+\n*\n_";

/// Texts of the characters that formats trip over.
pub fn awkward_texts(count: usize) -> impl Iterator<Item = String> {
    let alphabet: Vec<char> =
        "ab \n\n\r\t\0\x1b\x7f\u{85}\"\"''\\#=[]<&`¶ÿ\u{2028}\u{feff}\u{fffd}😀".chars().collect();
    let mut random = fastrand::Rng::with_seed(1);
    (0..count).map(move |_| {
        let few = [0; 3].map(|_| *random.choice(&alphabet).unwrap());
        (0..random.usize(..9)).map(|_| random.choice(few).unwrap()).collect()
    })
}
