// A puzzle's form, made from the table that gives `retina solve` its flags.

import type { Form, Parameter } from "../generated/puzzles.ts";
import { button, byId, element, fill, onClick } from "../page/dom.ts";
import { fieldsOf, load, store } from "../page/storage.ts";
import { capitalised, sentence } from "../page/words.ts";
import type { Values } from "./protocol.ts";

type Control = HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement;

const LIST = new Intl.ListFormat("en-GB");

export class PuzzleForm {
  private readonly form = byId("question", HTMLFormElement);
  private readonly parameters: Parameter[];
  private readonly controls = new Map<string, Control>([["check", byId("wants-check", HTMLInputElement)]]);
  private readonly labels = new Map<string, string>();
  private readonly storageKey: string;
  private listener?: () => void;

  constructor(puzzle: string, { parameters, sample }: Form) {
    this.parameters = parameters;
    const input = sample !== null && element("textarea", { rows: 11, spellcheck: "false", wrap: "off" }, sample);
    fill(
      byId("fields"),
      input && this.field("input", "Input", "Paste yours in place of the published sample", input),
      ...parameters.map((parameter) =>
        this.field(parameter.name, parameter.label, parameter.help, controlFor(parameter)),
      ),
    );
    this.storageKey = `puzzle.${puzzle}`;
    for (const [name, value] of Object.entries(fieldsOf(load("sessionStorage", this.storageKey)))) {
      if (typeof value === "string") this.write(name, value);
    }
    for (const control of this.controls.values()) control.addEventListener("input", () => this.changed());
    this.form.addEventListener("submit", (event) => event.preventDefault());
    onClick("defaults", () => {
      this.form.reset();
      this.changed();
    });
  }

  get values(): Values {
    return Object.fromEntries(this.parameters.map(({ name }) => [name, this.read(name).trim()]));
  }

  get input(): string {
    return this.read("input");
  }

  get wantsCheck(): boolean {
    return this.read("check") !== "";
  }

  onChange(listener: () => void): void {
    this.listener = listener;
  }

  clearErrors(): void {
    for (const name of this.labels.keys()) fill(byId(`${name}-error`));
    for (const control of this.controls.values()) control.ariaInvalid = "false";
  }

  /** Puts a message by a field. Returns a pointer to it, for where the answer would be. */
  showError(name: string, message: string, remedy?: Node): Node {
    const control = this.controls.get(name);
    control?.setAttribute("aria-invalid", "true");
    fill(byId(`${name}-error`), sentence(message), remedy && " ", remedy);
    const pointer = button(this.labels.get(name) ?? name, () => control?.focus(), { class: "link" });
    return element("span", {}, "There is no answer yet: see the message under ", pointer, ".");
  }

  /** Shows the first field that cannot go with the others as they are, if there is one, as `showError` does. */
  showConflict(): Node | undefined {
    const values = this.values;
    const named = (names: string[]): string => LIST.format(names.map((name) => `“${this.labels.get(name) ?? name}”`));
    for (const { name, excludes, requires } of this.parameters.filter(({ name }) => values[name])) {
      const rivals = excludes.filter((other) => values[other]);
      if (rivals.length > 0) {
        const clear = (): void => {
          for (const rival of rivals) this.write(rival, "");
          this.controls.get(name)?.focus();
          this.changed();
        };
        const remedy = button(`Clear ${named(rivals)}`, clear, { class: "link" });
        return this.showError(name, `this cannot be used together with ${named(rivals)}`, remedy);
      }
      if (requires && !values[requires]) return this.showError(requires, `fill this in too, or clear ${named([name])}`);
    }
    return undefined;
  }

  private changed(): void {
    const entered = [...this.controls.keys()].map((name) => [name, this.read(name)]);
    store("sessionStorage", this.storageKey, Object.fromEntries(entered));
    this.listener?.();
  }

  private read(name: string): string {
    const control = this.controls.get(name);
    if (isCheckbox(control)) return control.checked ? "true" : "";
    return control?.value ?? "";
  }

  private write(name: string, value: string): void {
    const control = this.controls.get(name);
    if (isCheckbox(control)) control.checked = value !== "";
    else if (control) control.value = value;
  }

  private field(name: string, label: string, help: string, control: Control): HTMLElement {
    this.controls.set(name, control);
    this.labels.set(name, label);
    control.name = name;
    control.setAttribute("aria-describedby", `${name}-error ${name}-help`);
    return element(
      "div",
      { class: control instanceof HTMLTextAreaElement ? "wide" : undefined },
      isCheckbox(control) ? element("label", { class: "check" }, control, label) : element("label", {}, label, control),
      element("small", { id: `${name}-error`, class: "problem" }),
      element(
        "small",
        { id: `${name}-help`, class: "muted" },
        sentence(help.replace(/ \[default: (.*)\]$/, ". If empty: $1")),
      ),
    );
  }
}

function isCheckbox(control: Control | undefined): control is HTMLInputElement & { type: "checkbox" } {
  return control?.type === "checkbox";
}

/** A default is never entered, because some parameters cannot be given together. */
function controlFor({ entry, default: preset }: Parameter): Control {
  if (entry === "switch") return element("input", { type: "checkbox" });
  if (entry === "text")
    return element("input", { placeholder: preset ?? undefined, autocomplete: "off", spellcheck: "false" });
  const options = entry.choice.map((choice) =>
    element(
      "option",
      { value: choice === preset ? "" : choice, selected: choice === preset },
      capitalised(choice.replace("-", " ")),
    ),
  );
  return element("select", {}, ...options);
}
