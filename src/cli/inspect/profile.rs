//! `--profile`

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use retina::harness::Tiers;
use retina::inspect::{Event, RunningStage};

/// Evals can generate programs without end. Their stages beyond this many rows share one row for each eval.
const GENERATED_ROWS: usize = 200;

/// Orders the rows as the source does, with generated stages after their eval.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Key {
    line: usize,
    /// Of the stage in the program, or of the eval there that it stems from.
    index: std::cmp::Reverse<usize>,
    origin: Origin,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Origin {
    Written,
    /// All generated stages of one type on one line count as the same stage.
    Generated {
        line: usize,
        stage_type: &'static str,
    },
    OtherGenerated,
}

#[derive(Default)]
struct Row {
    label: String,
    runs: u64,
    /// `None` for a stage that only runs others.
    matches: Option<u64>,
    tiers: Tiers,
    own_time: Duration,
    /// With the stages inside.
    total_time: Duration,
}

struct Frame {
    key: Key,
    /// The clock's reading when the stage began.
    began: Duration,
    time_inside: Duration,
}

pub struct Profile {
    rows: BTreeMap<Key, Row>,
    generated_rows: usize,
    running: Vec<Frame>,
    /// The time that stages have taken. It stands still while an event is handled.
    clock: Duration,
    resumed: Instant,
}

impl Profile {
    pub fn new() -> Self {
        Self {
            rows: BTreeMap::new(),
            generated_rows: 0,
            running: Vec::new(),
            clock: Duration::ZERO,
            resumed: Instant::now(),
        }
    }

    /// `untimed` is other work on the event, which no stage is to be charged for.
    pub fn observe(&mut self, stage: RunningStage<'_>, event: &Event, untimed: impl FnOnce()) {
        self.clock += self.resumed.elapsed();
        match event {
            Event::Enter(_) => {
                let key = self.row_for(stage);
                self.running.push(Frame { key, began: self.clock, time_inside: Duration::ZERO });
            }
            Event::Leave { matches, tiers, .. } => self.leave(stage, *matches, *tiers),
            _ => {}
        }
        untimed();
        self.resumed = Instant::now();
    }

    fn row_for(&mut self, stage: RunningStage<'_>) -> Key {
        let (line, stage_type) = (stage.line(), stage.stage_type());
        let mut key = match self.running.last() {
            Some(outer) if stage.is_generated() => Key { origin: Origin::Generated { line, stage_type }, ..outer.key },
            _ => Key { line, index: std::cmp::Reverse(stage.index()), origin: Origin::Written },
        };
        if stage.is_generated() && !self.rows.contains_key(&key) {
            if self.generated_rows == GENERATED_ROWS {
                key.origin = Origin::OtherGenerated;
            } else {
                self.generated_rows += 1;
            }
        }
        self.rows.entry(key).or_insert_with(|| {
            let source = if stage.is_implicit() { "(implicit)".to_owned() } else { stage.source() };
            let label = match key.origin {
                Origin::Written => format!("{stage_type}  {source}"),
                Origin::Generated { .. } => format!("  generated line {line}: {stage_type}  {source}"),
                Origin::OtherGenerated => "  other generated stages".to_owned(),
            };
            Row { label, ..Row::default() }
        });
        key
    }

    fn leave(&mut self, stage: RunningStage<'_>, matches: u64, tiers: Tiers) {
        let Some(frame) = self.running.pop() else { return };
        let time = self.clock - frame.began;
        if let Some(outer) = self.running.last_mut() {
            outer.time_inside += time;
        }
        let row = self.rows.entry(frame.key).or_default();
        row.runs += 1;
        row.tiers |= tiers;
        row.own_time += time - frame.time_inside;
        row.total_time += time;
        if !stage.is_compound() {
            *row.matches.get_or_insert(0) += matches;
        }
    }

    pub fn table(&self, name: &str) -> String {
        let all: Duration = self.rows.values().map(|row| row.own_time).sum();
        let millis = |time: Duration| format!("{:.3}", time.as_secs_f64() * 1e3);
        let headings = ["line", "runs", "matches", "own ms", "share", "total ms"].map(str::to_owned);
        let mut cells = vec![(headings, "stage", "search".to_owned())];
        for (key, row) in &self.rows {
            let share = if all.is_zero() { 0.0 } else { 100.0 * row.own_time.div_duration_f64(all) };
            // A generated row can be inside itself, which would count its time twice.
            let total = if key.origin == Origin::Written { millis(row.total_time) } else { "-".to_owned() };
            let matches = row.matches.map_or("-".to_owned(), |matches| matches.to_string());
            let (line, runs) = (key.line.to_string(), row.runs.to_string());
            let numbers = [line, runs, matches, millis(row.own_time), format!("{share:.0}%"), total];
            cells.push((numbers, &row.label, row.tiers.to_string()));
        }
        let widths: [usize; 6] =
            std::array::from_fn(|column| cells.iter().map(|row| row.0[column].len()).max().unwrap_or(0));
        let mut lines = vec![format!("profile of {name}: {} ms", millis(all))];
        let label_width = cells.iter().map(|row| row.1.chars().count()).max().unwrap_or(0);
        for (numbers, label, tiers) in cells {
            let numbers = numbers.iter().zip(widths).map(|(number, width)| format!("{number:>width$}  "));
            let rest = if tiers.is_empty() { label.to_owned() } else { format!("{label:label_width$}  {tiers}") };
            lines.push(numbers.collect::<String>() + &rest);
        }
        let slowest = self.rows.iter().max_by_key(|(_, row)| row.own_time);
        lines.extend(slowest.map(|(key, row)| format!("slowest: line {}, {}", key.line, row.label.trim_start())));
        lines.join("\n")
    }
}
