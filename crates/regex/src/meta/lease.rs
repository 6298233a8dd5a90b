//! An automaton at work, and the account that shows whether it beats the backtracker.
//!
//! It is lent a stretch of text, after which the backtracker gets another chance. Each time that it is called back, the
//! stretch is twice as long. Each time that it loses, it has to wait longer to be called.

use crate::limits::{Charge, Limits, Result, Store};
use crate::prefilter::automaton::{Automaton, Cache, Report, Skip, Stopped};
use crate::text::{Span, Unit};

/// What an automaton costs, in the fuel of native code: for each unit that it reads, for each match, and for each
/// byte of the states that it builds.
pub const UNIT_COST: f64 = 0.7;
pub const MATCH_COST: f64 = 16.0;
const BYTE_COST: f64 = 0.5;

const FIRST_STRETCH: f64 = (256 << 10) as f64;
/// How much it may lose before it gives way, as a multiple of what it cost to compile. Its first states are the dearest.
const FIRST_ALLOWANCE: f64 = 3.0;
/// In `(?:a|bc)*d|a` it may read on far after each match. The backtracker's memo would read that only once.
const MOST_READINGS: f64 = 32.0;

#[derive(Debug)]
pub struct Lease {
    /// The `id` of the plain program that the automaton stands in for.
    pub program: u64,
    cache: Cache,
    charge: Charge,
    pub account: Account,
}

pub struct Search<'a, U> {
    pub text: &'a [U],
    pub from: usize,
    /// Otherwise the backtracker has to go over what is found, so only the text before that is saved.
    pub is_final: bool,
    pub skip: Skip<'a>,
}

#[derive(Debug, Default)]
pub struct Account {
    pub losses: u32,
    calls: u32,
    /// Units that are left of the stretch.
    stretch: f64,
    /// What each unit cost the backtracker.
    rate: f64,
    /// What has been saved, starting from the allowance.
    balance: f64,
    most_balance: f64,
    built: usize,
    /// What it has read beyond [`MOST_READINGS`] of the text that it has passed.
    reread: f64,
}

fn doubled(times: u32) -> f64 {
    f64::from(1 << times.min(16))
}

impl Account {
    /// Lends it a stretch, over which it has to do better than this much work for each unit.
    pub fn renew(&mut self, rate: f64, compile_cost: f64) {
        let allowance = FIRST_ALLOWANCE * compile_cost * doubled(self.losses);
        let stretch = FIRST_STRETCH * doubled(self.calls);
        *self = Self { stretch, rate, balance: allowance, most_balance: 4.0 * allowance, reread: 0.0, ..*self };
        self.calls += 1;
    }

    pub fn is_running(&self) -> bool {
        self.stretch > 0.0
    }

    /// Books the backtracker's work on the units that the automaton left to it. A filter that rules out only starts
    /// which were cheap anyway loses by this. None gains, since that work is done with or without it.
    pub fn book_backtracking(&mut self, units: usize, work: u64) {
        self.balance += (self.rate * units as f64 - work as f64).min(0.0);
    }
}

impl Lease {
    pub fn new(program: u64, automaton: &Automaton) -> Self {
        Self { program, cache: automaton.new_cache(), charge: Charge::default(), account: Account::default() }
    }

    /// The first match that `take` does not keep. For one that it keeps, it says where to go on.
    ///
    /// If the automaton stops, it has given way.
    #[inline(always)]
    pub fn find<U: Unit>(
        &mut self,
        automaton: &Automaton,
        Search { text, from, is_final, skip }: Search<'_, U>,
        mut take: impl FnMut(Span) -> Option<usize>,
        limits: &Limits,
    ) -> Result<Result<Option<Span>, Stopped>> {
        let Self { cache, charge, account, .. } = self;
        let (mut clock, mut has_memory) = (Ok(()), true);
        let mut audit = |report: Report| {
            let built = report.built.saturating_sub(std::mem::replace(&mut account.built, report.built));
            account.balance -= UNIT_COST * report.read as f64 + BYTE_COST * built as f64;
            account.reread += report.read as f64;
            let passed = report.reached.saturating_sub(from) as f64;
            let is_linear = account.reread <= MOST_READINGS * passed + FIRST_STRETCH * doubled(account.losses);
            clock = limits.check_clock();
            // Its vectors may have as much again to spare.
            has_memory = charge.set(Store::Code, 2 * report.bytes, limits).is_ok();
            let goes_on = clock.is_ok() && has_memory && is_linear && account.balance + account.rate * passed >= 0.0;
            if goes_on { Ok(()) } else { Err(Stopped) }
        };
        let (mut next, mut searches) = (from, 1);
        let found = loop {
            let found = automaton.find(text, next, cache, skip, &mut audit);
            let Some(after) = found.as_ref().ok().and_then(|&place| take(place?)) else { break found };
            (next, searches) = (after, searches + 1);
        };
        clock?;
        if let Ok(place) = found {
            let end = place.map_or(text.len(), Span::end);
            let saved = place.filter(|_| !is_final).map_or(end, Span::start) - from;
            let gain = account.rate * saved as f64 - MATCH_COST * f64::from(searches);
            // Savings are not banked without limit, or a text that changes would not be noticed.
            account.balance = (account.balance + gain).min(account.most_balance);
            account.stretch -= (end - from) as f64;
            account.reread = (account.reread - MOST_READINGS * (end - from) as f64).max(0.0);
        } else {
            (account.stretch, account.calls, account.losses) = (0.0, 0, account.losses + 1);
            if !has_memory {
                (*cache, *charge) = (automaton.new_cache(), Charge::default());
            }
        }
        Ok(found)
    }
}
