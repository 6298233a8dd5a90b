// Every way of putting other work on the page: links, files, examples and saved drafts.

import { EditorView } from "@codemirror/view";

import { messageOf } from "../engine/engine.ts";
import { button, byId, element, fill, onClick } from "../page/dom.ts";
import { capitalised } from "../page/words.ts";
import { allDrafts, deleteDraft, type Draft, openDraft, type OpenWork } from "../work/drafts.ts";
import { fromFragment, holdsWork } from "../work/link.ts";
import { BLANK, type Work } from "../work/work.ts";
import { type } from "./code/text.ts";
import { hideNotice, showNotice } from "./notice.ts";
import { newEngine } from "./protocol.ts";
import { forgetLink, type Session } from "./session.ts";

export interface Example {
  name: string;
  summary: string;
  /** What a published program gets wrong, in whole sentences. */
  flaw?: string;
  program: string;
  /** Without one, it takes that of its first case. */
  input?: string;
  cases: string;
}

const LARGEST_FILE = 16 << 20;

/** What is opened on being pasted. Any other address is text, as it may well be a program's input. */
const SHARED_LINK =
  /^(?:(?:https?:\/\/)?(?:[\w-]+\.)*(?:tio\.run|tryitonline\.net|ato\.pxeger\.com)\/\S*[#=]\S+|https?:\/\/\S*#v\d+=\S+)$/;

export class Opener {
  private readonly engine = newEngine();
  private readonly dialog = byId("open-dialog", HTMLDialogElement);

  constructor(private readonly session: Session) {
    addEventListener("hashchange", () => void this.openFragment());
    addEventListener("paste", (event) => this.paste(event), { capture: true });
    onClick("open", () => {
      session.save();
      this.listDrafts();
      fill(byId("open-error"));
      this.dialog.showModal();
    });
    onClick("new", () => this.open({ work: BLANK }));
    byId("open-form").addEventListener("submit", (event) => {
      event.preventDefault();
      this.openFromDialog(this.read(byId("open-url", HTMLInputElement).value.trim()));
    });
    this.offerFile("program-file", async (bytes) => {
      const { program, dialect } = await this.engine.call("openProgram", { bytes });
      // Only a script says which dialect it is in.
      return {
        ...BLANK,
        program,
        input: session.work.input,
        dialect: dialect === "1.2" ? session.work.dialect : dialect,
      };
    });
    this.offerFile("input-file", async (bytes) => ({
      ...session.work,
      input: await this.engine.call("openInput", { bytes }),
    }));
    this.offerExamples().catch((error: unknown) => showNotice(`The examples did not load: ${messageOf(error)}.`));
  }

  /** Opens the link that the page was reached by, if it was. */
  async openFragment(): Promise<void> {
    if (!holdsWork(location.hash)) return;
    try {
      this.offerReturn(this.session.open({ work: await fromFragment(location.hash) }));
    } catch (error) {
      showNotice(`${capitalised(messageOf(error))}.`);
    }
  }

  private open(opened: OpenWork): OpenWork {
    this.dialog.close();
    hideNotice();
    forgetLink();
    return this.session.open(opened);
  }

  private openFromDialog(reading: Promise<Work>): void {
    reading.then(
      (work) => this.open({ work }),
      (error: unknown) => fill(byId("open-error"), capitalised(messageOf(error))),
    );
  }

  private offerFile(id: string, toWork: (bytes: number[]) => Promise<Work>): void {
    const chooser = byId(id, HTMLInputElement);
    const read = async (file: File): Promise<Work> => {
      if (file.size > LARGEST_FILE) throw new Error("this file is larger than the limit of 16 MiB");
      return toWork([...new Uint8Array(await file.arrayBuffer())]);
    };
    chooser.addEventListener("change", () => {
      const file = chooser.files?.[0];
      if (file) this.openFromDialog(read(file));
      chooser.value = "";
    });
  }

  private offerReturn(previous: OpenWork): void {
    if (!previous.origin && !previous.isUnsaved) return;
    const fate = previous.isUnsaved ? "could not be saved" : "is kept under Open";
    showNotice(`The link is open. Your earlier work ${fate}.`, { "Back to it": () => this.open(previous) });
  }

  private async read(url: string): Promise<Work> {
    const fragment = url.slice(url.lastIndexOf("#"));
    if (holdsWork(fragment)) return fromFragment(fragment);
    return { ...BLANK, ...(await this.engine.call("openLink", { url })) };
  }

  private paste(event: ClipboardEvent): void {
    const text = event.clipboardData?.getData("text/plain") ?? "";
    if (!SHARED_LINK.test(text.trim()) || !(event.target instanceof Element) || event.target.closest("dialog")) return;
    event.preventDefault();
    event.stopPropagation();
    const holder = event.target.closest<HTMLElement>(".cm-editor");
    const editor = holder && EditorView.findFromDOM(holder);
    const selection = editor?.state.selection;
    const asText = (previous?: OpenWork): Record<string, () => void> => {
      if (!editor || editor.state.readOnly) return {};
      const paste = (): void => {
        if (previous) {
          this.open(previous);
          editor.dispatch({ selection });
        }
        type(editor, text);
      };
      return { "Paste it as text": paste };
    };
    this.read(text.trim()).then(
      (work) => {
        const previous = this.open({ work });
        showNotice("The pasted link is open.", { "Back to my work": () => this.open(previous), ...asText(previous) });
      },
      (error: unknown) => showNotice(`${capitalised(messageOf(error))}.`, asText()),
    );
  }

  private async offerExamples(): Promise<void> {
    const examples = (await (await fetch(new URL("examples.json", import.meta.url))).json()) as Example[];
    const choose = async ({ program, input, cases }: Example): Promise<void> => {
      input ??= (await this.engine.call("firstInput", { cases })) ?? "";
      this.open({ work: { ...BLANK, program, input, cases, view: this.session.work.view } });
    };
    const items = examples.map((example) => {
      const onChoice = (): void => void choose(example).catch((error: unknown) => showNotice(messageOf(error)));
      return element(
        "li",
        {},
        button(example.name, onChoice, { class: "link" }),
        element("span", { class: "muted" }, example.summary),
      );
    });
    fill(byId("example-list"), ...items);
    onClick("examples", () => byId("examples-dialog", HTMLDialogElement).showModal());
    this.session.onOpen(() => byId("examples-dialog", HTMLDialogElement).close());
  }

  private listDrafts(): void {
    const items = allDrafts().map((draft) => this.draftItem(draft));
    fill(byId("drafts"), ...(items.length ? items : [element("li", { class: "muted" }, "Nothing yet.")]));
  }

  private draftItem(draft: Draft): HTMLElement {
    const when = new Date(draft.saved).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
    const start = draft.work.program.slice(0, 80).replaceAll("\n", "↵") || "(no program)";
    const remove = (): void => {
      if (!confirm(`Delete the draft of ${when}?`)) return;
      deleteDraft(draft);
      this.listDrafts();
      byId("open-url").focus();
    };
    return element(
      "li",
      {},
      button(start, () => this.open(openDraft(draft)), { class: "link draft" }),
      element("span", { class: "muted" }, when),
      button("Delete", remove, { "aria-label": `Delete the draft of ${when}` }),
    );
  }
}
