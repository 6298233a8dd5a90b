//! When a search changes tier. Each threshold is about what the change costs, so a wrong guess at most doubles the work.

use std::sync::atomic::Ordering::Relaxed;

use crate::exec::native::Native;
use crate::limits::Result;
use crate::syntax::Direction;
use crate::text::Unit;
use crate::tuning::Tuning;

use super::compiled::{Compiled, Executable, Regex};
use super::lease::{MATCH_COST, UNIT_COST};
use super::scratch::{Progress, Scratch, Tiers};

/// What each costs to compile, in fuel: once, and for each instruction or node of the pattern.
const NATIVE_COST: (u64, u64) = (12_000, 50);
const SCAN_COST: (u64, u64) = (4_000, 20);
const PIVOT_COST: (u64, u64) = (24_000, 200);
const AUTOMATON_COST: (u64, u64) = (24_000, 30);
const MEMO_COST: (u64, u64) = (48_000, 100);
/// What it costs to begin again with a memoised program that is at hand.
const MEMO_RESTART_COST: u64 = 2_000;
/// The most work that a memoised program does for each bit of its table.
const MEMO_WORK_FOR_BIT: u64 = 3;
/// The interpreter's fuel is this much dearer than native code's.
const INTERPRETER_FACTOR: f64 = 2.0;

const LONG_TEXT: usize = 1 << 20;
/// Vectors do not fit into a shorter text.
const SHORTEST_SCANNED: usize = 96;

pub enum Verdict {
    GoOn,
    /// Begin the attempt again, since there is now a memoised program or a pivot.
    Restart,
    /// Let the automaton search from the attempt's start.
    HandOver,
}

fn cost((once, each): (u64, u64), size: usize) -> u64 {
    once + each * size as u64
}

/// Chooses the tiers that a new text begins with.
#[inline(always)]
pub fn begin<U: Unit>(regex: &Regex, compiled: &Compiled, text: &[U], scratch: &mut Scratch) -> Result<()> {
    if std::mem::take(&mut scratch.uses_memo) {
        scratch.vm.drop_memo();
    }
    scratch.uses_automaton = scratch.account(compiled).is_some_and(|account| account.is_running());
    // One scan of such a text can cost the interpreter more than translating does.
    if text.len() >= LONG_TEXT && compiled.plain.program.insns.len() < 256 {
        if wants_native(regex, &compiled.plain, scratch) {
            translate(regex, text, scratch)?;
        }
        if !wants_native(regex, &compiled.plain, scratch) {
            plan_scan(regex, text, scratch)?;
        }
        plan_pivot(regex, text, scratch)?;
    }
    if regex.tuning.intersects(Tuning::EAGER - Tuning::TUNED) { begin_eagerly(regex, text, scratch) } else { Ok(()) }
}

#[cold]
fn begin_eagerly<U: Unit>(regex: &Regex, text: &[U], scratch: &mut Scratch) -> Result<()> {
    if regex.tuning.contains(Tuning::MEMO | Tuning::EAGER_MEMO) {
        start_memo(regex, text, scratch)?;
    }
    if regex.tuning.contains(Tuning::NATIVE | Tuning::EAGER_NATIVE) {
        translate(regex, text, scratch)?;
    }
    if regex.tuning.contains(Tuning::EAGER_VECTORS) {
        plan_scan(regex, text, scratch)?;
    }
    if regex.tuning.contains(Tuning::EAGER_PIVOT) {
        plan_pivot(regex, text, scratch)?;
    }
    if regex.tuning.contains(Tuning::AUTOMATON | Tuning::EAGER_AUTOMATON) {
        start_automaton(regex, text, 1e9, scratch)?;
    }
    Ok(())
}

/// Refuels a search that has paused, and decides how it goes on. Whichever regex runs when the fuel is used up is
/// credited with the whole tank, so many short searches add up like one long one.
#[cold]
pub fn review<U: Unit>(regex: &Regex, text: &[U], may_hand_over: bool, scratch: &mut Scratch) -> Result<Verdict> {
    let tank = scratch.vm.refuel(&scratch.limits)?;
    let compiled = regex.compiled(U::WIDE);
    let executable = compiled.executable(scratch.uses_memo);
    let wants_native = wants_native(regex, executable, scratch);
    let heat = executable.heat.fetch_add(tank, Relaxed);
    let is_hot = |price| heat >= cost(price, executable.program.insns.len());
    // Code that is there already is asked for too, so that a run pays for what another has made.
    if wants_native && (executable.native.get().is_some() || is_hot(NATIVE_COST)) {
        translate(regex, text, scratch)?;
    } else if !wants_native && text.len() >= SHORTEST_SCANNED && is_hot(SCAN_COST) {
        plan_scan(regex, text, scratch)?;
    }
    if is_hot(PIVOT_COST) && !compiled.windows.has_planned_pivot() && plan_pivot(regex, text, scratch)? {
        return Ok(Verdict::Restart);
    }

    scratch.vm.batched_matches(&executable.program).for_each(|span| scratch.progress.count_match(span));
    let reached = match regex.pattern.direction {
        Direction::Forward => scratch.vm.span().end(),
        Direction::Backward => text.len().saturating_sub(scratch.vm.span().start()),
    };
    let now =
        Progress { work: scratch.vm.work(), reached: reached.max(scratch.progress.reached), ..Progress::default() };
    let before = std::mem::replace(&mut scratch.progress, now);
    let (work, units) = (scratch.progress.work - before.work, (scratch.progress.reached - before.reached) as u64);
    let (matches, matched) = (before.matches as u64, before.matched as u64);

    if may_hand_over && regex.tuning.contains(Tuning::AUTOMATON) && !compiled.automaton.is_impossible() {
        let automaton_work = UNIT_COST * (units + matched) as f64 + MATCH_COST * (matches + 1) as f64;
        let weight = if wants_native { 1.0 } else { INTERPRETER_FACTOR };
        // The searches in this text stand for all that used the tank.
        let (scale, work) = (tank as f64 / work.max(1) as f64, weight * work as f64);
        let losses = scratch.account(compiled).map_or(0, |account| account.losses);
        let threshold = (cost(AUTOMATON_COST, regex.pattern.nodes.len()) << (2 * losses).min(24)) as f64;
        // The sums start afresh once the backtracker is ahead, or the excess has reached the threshold.
        let load = compiled.pressure.try_lock().ok().and_then(|mut sum| {
            sum.work += scale * work;
            sum.units += scale * units as f64;
            sum.excess += scale * (work - automaton_work);
            (sum.excess < 0.0 || sum.excess >= threshold).then(|| std::mem::take(&mut *sum))
        });
        if let Some(load) = load.filter(|load| load.excess > 0.0)
            && start_automaton(regex, text, load.work / load.units.max(1.0), scratch)?
        {
            return Ok(Verdict::HandOver);
        }
    }

    if regex.tuning.contains(Tuning::MEMO) && !scratch.uses_memo && !compiled.memoised.is_impossible() {
        let (rows, threshold) = match compiled.memoised.get() {
            Some(memoised) => (memoised.program.memo_rows as u64, MEMO_RESTART_COST),
            None => (1, cost(MEMO_COST, executable.program.insns.len())),
        };
        let memoised_work = MEMO_WORK_FOR_BIT * rows * (units + matched);
        scratch.progress.excess = (before.excess + work).saturating_sub(memoised_work);
        if scratch.progress.excess >= threshold + rows * text.len() as u64 / 1024 {
            scratch.progress.excess = 0;
            // The first time, this only finds out how many rows there are.
            if compiled.memoised.get().is_none() {
                regex.memoised(U::WIDE, &scratch.limits)?;
            } else if start_memo(regex, text, scratch)? {
                return Ok(Verdict::Restart);
            }
        }
    }
    Ok(Verdict::GoOn)
}

#[inline]
fn wants_native(regex: &Regex, executable: &Executable, scratch: &Scratch) -> bool {
    regex.tuning.contains(Tuning::NATIVE) && scratch.allows_native && !executable.native.is_impossible()
}

#[cold]
fn plan_scan<U: Unit>(regex: &Regex, text: &[U], scratch: &mut Scratch) -> Result<()> {
    if regex.tuning.contains(Tuning::VECTORS) && regex.compiled(U::WIDE).plan_scan(text, &scratch.limits)?.is_some() {
        scratch.vm.taken.0 |= Tuning::VECTORS;
    }
    Ok(())
}

#[cold]
fn plan_pivot<U: Unit>(regex: &Regex, text: &[U], scratch: &mut Scratch) -> Result<bool> {
    let Compiled { ir, filter, windows, .. } = regex.compiled(U::WIDE);
    let Some(ir) = ir.as_ref().filter(|_| regex.tuning.contains(Tuning::PIVOT)) else { return Ok(false) };
    let Some(pivot) = windows.plan_pivot(ir, filter, text, &scratch.limits)? else { return Ok(false) };
    scratch.vm.taken.0 |= pivot.tuning();
    scratch.window = 0..0;
    Ok(true)
}

/// If that is refused, the program has to get hot again before the next try.
#[cold]
fn translate<U: Unit>(regex: &Regex, text: &[U], scratch: &Scratch) -> Result<()> {
    let (compiled, limits) = (regex.compiled(U::WIDE), &scratch.limits);
    let Executable { program, native, heat } = compiled.executable(scratch.uses_memo);
    let compile = || Native::compile(program, (&compiled.filter, compiled.ir.as_ref()), text, limits);
    if scratch.allows_native && native.obtain(limits, compile)?.is_none() {
        heat.store(0, Relaxed);
    }
    Ok(())
}

fn start_automaton<U: Unit>(regex: &Regex, text: &[U], rate: f64, scratch: &mut Scratch) -> Result<bool> {
    if let Some(automaton) = regex.automaton(U::WIDE, &scratch.limits)? {
        plan_scan(regex, text, scratch)?;
        plan_pivot(regex, text, scratch)?;
        let compile_cost = cost(AUTOMATON_COST, regex.pattern.nodes.len()) as f64;
        scratch.lease(regex.compiled(U::WIDE), automaton).renew(rate, compile_cost);
        scratch.uses_automaton = true;
    }
    Ok(scratch.uses_automaton)
}

fn start_memo<U: Unit>(regex: &Regex, text: &[U], scratch: &mut Scratch) -> Result<bool> {
    if let Some(Executable { program, .. }) = regex.memoised(U::WIDE, &scratch.limits)?
        && scratch.vm.start_memo(program, text.len(), &scratch.limits)
    {
        scratch.vm.load(program, &scratch.limits)?;
        scratch.uses_memo = true;
        scratch.tiers |= Tiers::MEMO;
    }
    Ok(scratch.uses_memo)
}
