//! The engine against what .NET answered.

use serde_json::{Value, json};

use crate::testing::cases;
use crate::text::{self, Buffer, Span, View};
use crate::{Detail, Flags, Pattern, Regex, Tuning};

use super::{TIERS, matches, scratch};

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
    let (spans, records) = matches(&regex, input, 20, &mut scratch(u64::MAX)).unwrap();
    let pair = |span: &Span| json!([span.start, span.len()]);
    let found = spans.iter().enumerate().map(|(index, span)| {
        let cells = columns.iter().zip(index * columns.len()..).map(|(&(_, detail), cell)| match detail {
            Detail::Last => json!(records.last(cell, detail).as_ref().map(pair)),
            Detail::Count => json!(records.count(cell)),
            Detail::Every => records.every(cell).iter().map(pair).collect(),
        });
        json!([pair(span), cells.collect::<Value>()])
    });
    let expected = case["matches"].as_array()?.iter().map(|groups| {
        let cells = columns.iter().map(|&(slot, detail)| match (groups[slot.unwrap()].as_array().unwrap(), detail) {
            (captures, Detail::Last) => json!(captures.last()),
            (captures, Detail::Count) => json!(captures.len()),
            (captures, Detail::Every) => json!(captures),
        });
        json!([groups[0][0], cells.collect::<Value>()])
    });
    let found: Value = found.collect();
    (found != expected.collect::<Value>()).then(|| format!("{tuning:?} with {columns:?} on {input:?} found {found}"))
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
