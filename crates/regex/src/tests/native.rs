//! What keeps native code within its memory and its time.

use crate::limits::{Exceeded, Limits};
use crate::testing::fence::SIDE;
use crate::testing::tiers::{MEMO, NATIVE, SHORTCUTS, matches};
use crate::{Direction, Scratch, Searcher, Tiers, Tuning};

use super::agreement::{Case, Tally};
use super::{compact, generate, regex, scratch};

#[test]
fn texts_and_stacks_can_lie_against_unreadable_pages() {
    let (mut tally, tunings) =
        (Tally::default(), [NATIVE, NATIVE | MEMO | SHORTCUTS, (NATIVE - Tuning::TUNED) | Tuning::NATIVE]);
    for (case, mut rng) in Case::random(500, generate::pattern).chain(Case::random(150, generate::far_reaching_pattern))
    {
        for side in [Direction::Forward, Direction::Backward] {
            SIDE.set(Some(side));
            let texts = [(); 2].map(|()| generate::text(&mut rng));
            tally.compare_with(&case, &tunings, &texts, scratch(u64::MAX).starved(rng.bool()));
        }
    }
    assert!(tally.with_matches > 500, "{tally:?}");
    assert_eq!(tally.tiers.contains(Tiers::NATIVE), is_x86_feature_detected!("avx2"));
}

#[test]
#[should_panic = "another searcher's match"]
fn a_searcher_cannot_go_on_with_the_match_of_another() {
    let (regex, [mut own, mut other]) = (regex("a+", NATIVE), [100, 100].map(scratch));
    let [short, long] = [(&b"a"[..], &mut own), (&[b'a'; 99], &mut other)].map(|it| Searcher::new(&regex, it.0, it.1));
    long.find_at(0, &mut other).unwrap();
    _ = short.find_another(&mut other);
}

#[test]
fn translating_looks_at_the_clock_and_makes_one_table_for_ignoring_case() {
    let (regex, text) = (regex(&format!("(?i)(.){}", r"\1".repeat(2000)), NATIVE), compact(&"жЖ".repeat(1001)));
    let run = |limits| matches(&regex, text.view(), 1, &mut Scratch::new(limits)).map(|found| found.0.len());
    assert_eq!(matches!(run(Limits::with_fuel(20, 1 << 24)), Err(Exceeded::Time(_))), is_x86_feature_detected!("avx2"));
    let limits = Limits::new(1 << 24).with_max_memory(4 << 20);
    assert_eq!(run(limits.clone()), Ok(1));
    assert_eq!((3 << 20..4 << 20).contains(&limits.memory_left()), is_x86_feature_detected!("avx2"));
}
