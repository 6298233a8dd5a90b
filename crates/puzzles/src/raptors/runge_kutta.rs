//! The classical fourth-order step, for a system of two equations.

pub type State = [f64; 2];

pub fn step(slope: impl Fn(f64, State) -> State, time: f64, state: State, duration: f64) -> State {
    let after = |span: f64, rate: State| slope(time + span, [0, 1].map(|i| state[i] + span * rate[i]));
    let first = slope(time, state);
    let second = after(duration / 2.0, first);
    let third = after(duration / 2.0, second);
    let fourth = after(duration, third);
    [0, 1].map(|i| state[i] + duration / 6.0 * (first[i] + 2.0 * (second[i] + third[i]) + fourth[i]))
}
