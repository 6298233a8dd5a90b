//! The engine against what .NET answered.

use serde_json::{Value, json};

use crate::testing::cases;
use crate::testing::tiers::{Found, TIERS, matches};
use crate::text::{self, Buffer, Span, View};
use crate::{Detail, Flags, Pattern, Regex, Tuning};

use super::reference::{Captures, record};
use super::scratch;

/// Checks one way of running a case. `details` says what is recorded of each group, if anything.
fn fault_with(
    case: &Value,
    input: View<'_>,
    tuning: Tuning,
    mut details: impl FnMut() -> Option<Detail>,
) -> Option<String> {
    let flags = case["options"].as_str()?.chars().filter_map(Flags::from_letter).collect();
    let pattern = match (Pattern::parse(&text::units(case["pattern"].as_str()?), flags, None), case.get("error")) {
        (Ok(pattern), None) => pattern,
        (Err(_), Some(_)) => return None,
        (outcome, _) => return Some(format!("parsing gave {:?}", outcome.err())),
    };
    let name =
        |number: u32| pattern.groups.words().find(|word| word.1 == number).map(|word| String::from_utf16_lossy(word.0));
    let numbers = pattern.groups.numbers().iter();
    let groups: Value = numbers.map(|&number| json!([number, name(number).unwrap_or(number.to_string())])).collect();
    if groups != case["groups"] {
        return Some(format!("the groups are {groups}"));
    }

    let slots = 1..pattern.groups.numbers().len();
    let columns: Vec<_> = slots.filter_map(|slot| Some((Some(slot), details()?))).collect();
    let regex = Regex::new(pattern, columns.clone(), false, tuning);
    let mut expected = Found::default();
    for groups in case["matches"].as_array()? {
        let groups: Vec<Vec<(u32, i32)>> = serde_json::from_value(groups.clone()).unwrap();
        let span = |&(start, len): &(u32, i32)| Span { start, end: start.wrapping_add_signed(len) };
        let captures: Captures = groups.iter().map(|group| group.iter().map(span).collect()).collect();
        record(&(captures[0][0], captures), &columns, &mut expected);
    }
    let found = matches(&regex, input, 20, &mut scratch(u64::MAX)).unwrap();
    (found != expected).then(|| format!("{tuning:?} with {columns:?} on {input:?} found {found:?}"))
}

/// All captures in every tier and both widths, and then the cheaper storage that recording less allows.
fn fault(case: &Value) -> Option<String> {
    let wide = text::units(case["input"].as_str().unwrap());
    let compact = Buffer::from(View::Wide(&wide));
    let mut rng = fastrand::Rng::with_seed(wide.len() as u64);
    let details = [Some(Detail::Every), Some(Detail::Last), Some(Detail::Count), None];
    [compact.view(), View::Wide(&wide)].into_iter().find_map(|input| {
        (TIERS.into_iter().find_map(|tuning| fault_with(case, input, tuning, || details[0])))
            .or_else(|| {
                TIERS[2..].iter().find_map(|&tuning| fault_with(case, input, tuning, || rng.choice(details)?))
            })
            .or_else(|| details.iter().find_map(|&detail| fault_with(case, input, Tuning::TUNED, || detail)))
            .or_else(|| fault_with(case, input, Tuning::TUNED, || rng.choice(details)?))
    })
}

#[test]
fn corners() {
    cases::check_all(&cases::own("regex-corners.jsonl"), fault);
}

#[test]
fn generated() {
    cases::check_all(&cases::own("regex-generated.jsonl"), fault);
}

#[test]
#[ignore = "needs the external cases"]
fn external_corefx() {
    cases::check_all(&cases::external("regex-corefx.jsonl"), fault);
}
