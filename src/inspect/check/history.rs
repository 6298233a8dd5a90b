//! References to records that the history cannot hold.

use crate::analysis::history::{Absence, Record};
use crate::inspect::diagnostic::Finding;
use crate::inspect::outline::Outline;
use crate::inspect::words::counted;
use crate::inspect::written::Written;
use crate::syntax::Part;

const NUMBERING: &str = "`retina explain` shows each stage's history number";

pub fn check(outline: &Outline<'_>, written: &Written<'_>, found: &mut Vec<Finding>) {
    for (expr, reference) in written.references() {
        let Part::History(lookback) = reference.part else { continue };
        let Record::Missing(absence) = outline.history.record(written.stage, lookback) else { continue };
        let (fault, help) = match absence {
            Absence::NoSuchStage => (
                "a stage that does not exist".to_owned(),
                format!("the history numbers {}; {NUMBERING}", counted(outline.history.recorded.len(), "stage")),
            ),
            Absence::NotYetRun(id) => (
                format!("{}, which has no result yet", outline.name(id)),
                format!("only a stage that has finished has a result; {NUMBERING}"),
            ),
            Absence::TooFewRecords(most) => {
                let records = counted(most, "record");
                let help = format!("the history holds {records} by then, the input included; `$-0` is the latest");
                ("a result from before the program started".to_owned(), help)
            }
            Absence::Forgotten(kept) => (
                "a result that is no longer kept".to_owned(),
                format!("`!#` keeps {}; raise its number", counted(kept, "record")),
            ),
        };
        let message = format!("{} refers to {fault}", written.code(expr));
        let finding = Finding::warning("missing-stage", written.place_of(expr), message);
        found.push(finding.effect("it is always empty").help(help));
    }
}
