// The dialog of examples.

import { messageOf } from "../engine/engine.ts";
import { button, byId, element, fill, onClick } from "../page/dom.ts";
import { capitalised } from "../page/words.ts";
import { BLANK } from "../work/work.ts";
import { prose } from "./code/prose.ts";
import { showNotice } from "./notice.ts";
import type { Opener } from "./opener.ts";
import { newEngine } from "./protocol.ts";
import type { Session } from "./session.ts";

export interface Example {
  name: string;
  summary: string;
  /** What it gets wrong, in whole sentences. */
  flaw?: string;
  program: string;
  /** Without one, it takes that of its first case. */
  input?: string;
  cases: string;
}

export function connectExamples(session: Session, opener: Opener): void {
  const engine = newEngine();
  const report = (error: unknown): void => fill(byId("examples-error"), capitalised(messageOf(error)));

  const choose = async ({ name, flaw, program, input, cases }: Example): Promise<void> => {
    input ??= (await engine.call("cases", { text: cases, edit: null })).cases[0]?.input ?? "";
    const isOpen = await opener.open({ work: { ...BLANK, program, input, cases, view: session.work.view } });
    if (isOpen && flaw) showNotice([`The example ${name} has a flaw. `, ...prose(flaw)]);
  };
  const item = (example: Example): HTMLElement =>
    element(
      "li",
      {},
      button(example.name, () => void choose(example).catch(report), { class: "link" }),
      element(
        "div",
        {},
        element("p", { class: "muted" }, ...prose(example.summary)),
        example.flaw && element("p", { class: "flaw" }, ...prose(example.flaw)),
      ),
    );
  const load = (): void => {
    fetch(new URL("examples.json", import.meta.url))
      .then(async (response) => fill(byId("example-list"), ...((await response.json()) as Example[]).map(item)))
      .catch(() => report("the examples did not load; open this list again to retry"));
  };

  load();
  onClick("examples", () => {
    if (byId("examples-error").hasChildNodes() && !byId("example-list").hasChildNodes()) load();
    fill(byId("examples-error"));
    byId("examples-dialog", HTMLDialogElement).showModal();
  });
}
