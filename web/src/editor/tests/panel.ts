// The cases as rows, and their run.

import { unlessCancelled } from "../../engine/engine.ts";
import type { Case, Run, Verdict } from "../../generated/editor.ts";
import { byId, fill, onClick } from "../../page/dom.ts";
import { counted } from "../../page/words.ts";
import type { Panel } from "../panels.ts";
import { newEngine } from "../protocol.ts";
import type { Session } from "../session.ts";
import { CaseFile } from "./file.ts";
import { CaseRow, type RowActions } from "./row.ts";

/** Each row has two editors, so those of a long file are drawn a part at a time. */
const ROWS_AT_ONCE = 50;

export class TestsPanel implements Panel {
  private readonly engine = newEngine();
  private readonly recorder = newEngine();
  private readonly file: CaseFile;
  private readonly actions: RowActions;
  private readonly rows: CaseRow[] = [];
  private cases: Case[] = [];
  private verdicts: Verdict[] = [];
  private mostRows = ROWS_AT_ONCE;
  private beforeRemoval = "";

  constructor(private readonly session: Session) {
    this.file = new CaseFile(session, (cases, problem) => this.showCases(cases, problem));
    this.actions = {
      edit: (row, field, text) => {
        const change = { index: this.rows.indexOf(row), text };
        void this.file.apply(field === "input" ? { input: change } : { output: change });
      },
      remove: (row) => void this.remove(row),
      goToLine: (line) => this.file.goToLine(line),
    };
    session.onOpen(() => {
      this.mostRows = ROWS_AT_ONCE;
      this.verdicts = [];
      this.showCases([]);
    });
    session.onChange(["cases"], () => (byId("undo-removal").hidden = true));
    onClick("undo-removal", () => this.file.replace(this.beforeRemoval));
    onClick("more-cases", () => {
      this.mostRows += ROWS_AT_ONCE;
      this.showCases(this.cases);
    });
    onClick("new-case", () => void this.add("", ""));
    onClick("add-case", () => {
      const { run } = this;
      let output = "";
      this.recorder
        .call("run", run, { onPrint: (text) => (output += text) })
        .then(async ({ error }) => {
          if (error) throw new Error(error);
          await this.add(run.input, output);
        })
        .catch(unlessCancelled((message) => this.conclude("No case was added", message)));
    });
  }

  /** As in `retina test`, random stages do the same each time. */
  private get run(): Run {
    return { ...this.session.run, seed: this.session.work.seed.trim() || "0" };
  }

  async start(): Promise<void> {
    const verdicts: Verdict[] = (this.verdicts = []);
    for (const row of this.rows) row.awaitVerdict();
    this.conclude("Running…");
    const onNotice = (verdict: Verdict): void => {
      this.rows[verdicts.length]?.showVerdict(verdict);
      verdicts.push(verdict);
    };
    const read = this.file.apply(null);
    const { cases } = this.session.work;
    try {
      if (cases.trim()) await this.engine.call("test", { run: this.run, cases }, { onNotice });
      const passed = verdicts.filter((verdict) => verdict.passed).length;
      this.end(verdicts.length ? `${passed} passed, ${verdicts.length - passed} failed` : "No cases yet");
    } catch (error) {
      unlessCancelled((message) => this.end("The cases cannot run", message))(error);
    }
    await read;
  }

  cancel(): void {
    this.engine.cancel();
    this.recorder.cancel();
  }

  showStopped(): void {
    this.end("Stopped");
  }

  private async add(input: string, output: string): Promise<void> {
    // A new case comes last, and has to be in sight.
    this.mostRows = Math.max(this.mostRows, this.cases.length + 1);
    await this.file.apply({ add: { input, output } });
    if (!input) this.rows.at(-1)?.focus();
  }

  private async remove(row: CaseRow): Promise<void> {
    const index = this.rows.indexOf(row);
    this.rows.splice(index, 1);
    this.verdicts.splice(index, 1);
    row.destroy();
    const earlier = this.file.apply(null).then(() => this.session.work.cases);
    await this.file.apply({ remove: { index } });
    this.beforeRemoval = await earlier;
    byId("undo-removal").hidden = false;
    byId("undo-removal").focus({ preventScroll: true });
  }

  private showCases(cases: Case[], problem?: string): void {
    this.cases = cases;
    const shown = cases.slice(0, this.mostRows);
    for (const row of this.rows.splice(shown.length)) row.destroy();
    shown.forEach((own, index) => (this.rows[index] ?? this.newRow(index)).show(own));
    byId("more-cases").hidden = shown.length === cases.length;
    fill(byId("more-cases"), `Show more (${counted(cases.length - shown.length, "case")} left)`);
    if (problem === undefined) return;
    byId("cases-section", HTMLDetailsElement).open = true;
    this.conclude("The cases cannot run", problem);
  }

  private newRow(index: number): CaseRow {
    const row = (this.rows[index] = new CaseRow(this.actions));
    row.showVerdict(this.verdicts[index]);
    byId("case-results").append(row.element);
    return row;
  }

  private end(status: string, error: string | null = null): void {
    for (const row of this.rows.slice(this.verdicts.length)) row.showVerdict(undefined);
    this.conclude(status, error);
  }

  private conclude(status: string, error: string | null = null): void {
    fill(byId("tests-status"), status);
    fill(byId("tests-error"), error);
  }
}
