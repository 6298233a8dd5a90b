//! When a search changes tier. Each threshold is about what the change costs, so a wrong guess at most doubles the work.

use std::sync::atomic::Ordering::Relaxed;

use crate::exec::native::Native;
use crate::limits::Exceeded;
use crate::syntax::Direction;
use crate::text::Unit;
use crate::tuning::Tuning;

use super::compiled::{Compiled, Executable, Load, Regex};
use super::lease::{MATCH_COST, UNIT_COST};
use super::scratch::{Progress, Scratch, Tiers};

/// What each costs to compile, in fuel: once, and for each instruction or node of the pattern.
const NATIVE_COST: (u64, u64) = (12_000, 50);
const AUTOMATON_COST: (u64, u64) = (24_000, 30);
const MEMO_COST: (u64, u64) = (48_000, 100);
/// What it costs to begin again with a memoised program that is at hand.
const MEMO_RESTART_COST: u64 = 2_000;
/// The most work that a memoised program does for each bit of its table.
const MEMO_WORK_FOR_BIT: u64 = 3;
/// The interpreter's fuel is this much dearer than native code's.
const INTERPRETER_FACTOR: f64 = 2.0;

const LONG_TEXT: usize = 1 << 20;

pub enum Verdict {
    GoOn,
    /// Begin the attempt again, with the memoised program.
    Memoise,
    /// Let the automaton search from the attempt's start.
    HandOver,
}

fn cost((once, each): (u64, u64), size: usize) -> u64 {
    once + each * size as u64
}

/// Chooses the tiers that a new text begins with.
#[inline(always)]
pub fn begin<U: Unit>(regex: &Regex, compiled: &Compiled, text: &[U], scratch: &mut Scratch) -> Result<(), Exceeded> {
    if std::mem::take(&mut scratch.uses_memo) {
        scratch.vm.drop_memo(&scratch.limits);
    }
    scratch.uses_automaton = match compiled.automaton.get() {
        Some(Some(made)) => scratch.find_lease(&made.0).is_some_and(|lease| lease.is_running()),
        _ => false,
    };
    // One scan of such a text can cost the interpreter more than translating does.
    if text.len() >= LONG_TEXT && regex.tuning.contains(Tuning::NATIVE) && compiled.plain.program.insns.len() < 256 {
        translate(&compiled.plain, compiled, text, scratch);
    }
    if regex.tuning.intersects(Tuning::EAGER - Tuning::TUNED) { begin_eagerly(regex, text, scratch) } else { Ok(()) }
}

#[cold]
fn begin_eagerly<U: Unit>(regex: &Regex, text: &[U], scratch: &mut Scratch) -> Result<(), Exceeded> {
    let compiled = regex.compiled(U::WIDE);
    if regex.tuning.contains(Tuning::MEMO | Tuning::EAGER_MEMO) {
        start_memo(regex, text, scratch)?;
    }
    if regex.tuning.contains(Tuning::NATIVE | Tuning::EAGER_NATIVE) {
        translate(compiled.executable(scratch.uses_memo), compiled, text, scratch);
    }
    if regex.tuning.contains(Tuning::AUTOMATON | Tuning::EAGER_AUTOMATON) {
        start_automaton::<U>(regex, 1e9, scratch);
    }
    Ok(())
}

/// Refuels a search that has paused, and decides how it goes on. Whichever regex runs when the fuel is used up is
/// credited with the whole tank, so many short searches add up like one long one.
#[cold]
pub fn review<U: Unit>(
    regex: &Regex,
    text: &[U],
    may_hand_over: bool,
    scratch: &mut Scratch,
) -> Result<Verdict, Exceeded> {
    let tank = scratch.vm.refuel(&scratch.limits)?;
    let compiled = regex.compiled(U::WIDE);
    let executable = compiled.executable(scratch.uses_memo);
    let awaits_native =
        regex.tuning.contains(Tuning::NATIVE) && scratch.allows_native && executable.native.get().is_none();
    if awaits_native && executable.heat.fetch_add(tank, Relaxed) >= cost(NATIVE_COST, executable.program.insns.len()) {
        translate(executable, compiled, text, scratch);
    }

    scratch.vm.batched_matches(&executable.program).for_each(|span| scratch.progress.count_match(span));
    let thread = &scratch.vm.thread;
    let reached = match regex.pattern.direction {
        Direction::Forward => thread.start.max(thread.position),
        Direction::Backward => text.len().saturating_sub(thread.start.min(thread.position)),
    };
    let now =
        Progress { work: scratch.vm.work(), reached: reached.max(scratch.progress.reached), ..Progress::default() };
    let before = std::mem::replace(&mut scratch.progress, now);
    let (work, units) = (scratch.progress.work - before.work, (scratch.progress.reached - before.reached) as u64);

    let (matches, matched) = (before.matches as u64, before.matched as u64);

    if may_hand_over && regex.tuning.contains(Tuning::AUTOMATON) && !matches!(compiled.automaton.get(), Some(None)) {
        let automaton_work = UNIT_COST * (units + matched) as f64 + MATCH_COST * (matches + 1) as f64;
        let weight =
            if awaits_native || executable.native(scratch.allows_native).is_some() { 1.0 } else { INTERPRETER_FACTOR };
        // The searches in this text stand for all that used the tank.
        let (scale, work) = (tank as f64 / work.max(1) as f64, weight * work as f64);
        let load = Load { work: scale * work, units: scale * units as f64, excess: scale * (work - automaton_work) };
        let losses = match compiled.automaton.get() {
            Some(Some(made)) => scratch.find_lease(&made.0).map_or(0, |lease| lease.losses),
            _ => 0,
        };
        let threshold = (cost(AUTOMATON_COST, regex.pattern.nodes.len()) << (2 * losses).min(24)) as f64;
        if let Some(load) = compiled.pressure.add(load, threshold)
            && start_automaton::<U>(regex, load.work / load.units.max(1.0), scratch)
        {
            return Ok(Verdict::HandOver);
        }
    }

    if regex.tuning.contains(Tuning::MEMO) && !scratch.uses_memo {
        let (rows, threshold) = match compiled.memoised.get() {
            Some(None) => return Ok(Verdict::GoOn),
            Some(Some(made)) => (made.0.program.memo_rows as u64, MEMO_RESTART_COST),
            None => (1, cost(MEMO_COST, executable.program.insns.len())),
        };
        let memoised_work = MEMO_WORK_FOR_BIT * rows * (units + matched);
        scratch.progress.excess = (before.excess + work).saturating_sub(memoised_work);
        if scratch.progress.excess >= threshold + rows * text.len() as u64 / 1024 {
            scratch.progress.excess = 0;
            // The first time, this only finds out how many rows there are.
            if compiled.memoised.get().is_none() {
                regex.memoised(U::WIDE, &scratch.limits);
            } else if start_memo(regex, text, scratch)? {
                return Ok(Verdict::Memoise);
            }
        }
    }
    Ok(Verdict::GoOn)
}

#[cold]
fn translate<U: Unit>(executable: &Executable, compiled: &Compiled, text: &[U], scratch: &Scratch) {
    if scratch.allows_native {
        let compile = || Native::compile(&executable.program, &compiled.filter, text, &scratch.limits).map(Box::new);
        executable.native.get_or_init(compile);
    }
}

fn start_automaton<U: Unit>(regex: &Regex, rate: f64, scratch: &mut Scratch) -> bool {
    if let Some(automaton) = regex.automaton(U::WIDE, &scratch.limits) {
        scratch.lease(automaton).renew(rate, cost(AUTOMATON_COST, regex.pattern.nodes.len()) as f64);
        scratch.uses_automaton = true;
    }
    scratch.uses_automaton
}

fn start_memo<U: Unit>(regex: &Regex, text: &[U], scratch: &mut Scratch) -> Result<bool, Exceeded> {
    if let Some(Executable { program, .. }) = regex.memoised(U::WIDE, &scratch.limits)
        && scratch.vm.start_memo(program, text.len(), &scratch.limits)
    {
        scratch.vm.load(program, &scratch.limits)?;
        scratch.uses_memo = true;
        scratch.tiers |= Tiers::MEMO;
    }
    Ok(scratch.uses_memo)
}
