mod agreement;
mod conformance;
mod generate;
mod growth;
#[cfg(all(feature = "jit", target_arch = "x86_64", any(target_os = "linux", windows)))]
mod native;
mod reference;
mod sets;

use crate::limits::Limits;
use crate::text::{self, Buffer, View};

use super::{Detail, Flags, Pattern, Regex, Scratch, Tuning};

fn parse(pattern: &str, flags: Flags) -> Option<Pattern> {
    Pattern::parse(&text::units(pattern), flags, None).ok()
}

/// It records the last capture of each group.
fn regex(pattern: &str, tuning: Tuning) -> Regex {
    let pattern = parse(pattern, Flags::empty()).unwrap();
    let columns = (1..pattern.groups.numbers().len()).map(|slot| (Some(slot), Detail::Last)).collect();
    Regex::new(pattern, columns, false, tuning)
}

/// The text in the width that a run would give it.
fn compact(text: &str) -> Buffer {
    View::Wide(&text::units(text)).into()
}

/// Memory that lets searches look at the clock this often.
fn scratch(looks: u64) -> Scratch {
    Scratch::new(Limits::with_fuel(looks, 1 << 24))
}
