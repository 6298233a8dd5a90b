// A puzzle's form, made from the table that gives `retina solve` its flags.

import { byId, element, fill, onClick } from "../page/dom.ts";
import { fieldsOf, load, store } from "../page/storage.ts";
import { capitalised } from "../page/words.ts";
import type { Parameter, Question } from "./protocol.ts";

type Control = HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement;

export class PuzzleForm {
  private readonly form = byId("question", HTMLFormElement);
  private readonly controls = new Map<string, Control>();

  constructor(
    private readonly puzzle: string,
    private readonly parameters: Parameter[],
    sample: string | null,
    onChange: () => void,
  ) {
    const input = sample !== null && element("textarea", { rows: 11, spellcheck: "false", wrap: "off" }, sample);
    fill(
      byId("fields"),
      input && this.field("input", input, "Paste yours in place of the published sample"),
      ...parameters.map((parameter) =>
        this.field(parameter.name, controlFor(parameter), parameter.help, parameter.unit),
      ),
      this.field("check", element("input", { type: "checkbox" }), "Solve it again by an independent method"),
    );
    const storageKey = `puzzle.${puzzle}`;
    for (const [name, value] of Object.entries(fieldsOf(load("sessionStorage", storageKey)))) {
      if (typeof value === "string") this.write(name, value);
    }
    const changed = (): void => {
      store(
        "sessionStorage",
        storageKey,
        Object.fromEntries([...this.controls.keys()].map((name) => [name, this.read(name)])),
      );
      onChange();
    };
    this.form.addEventListener("input", changed);
    this.form.addEventListener("submit", (event) => event.preventDefault());
    onClick("defaults", () => {
      this.form.reset();
      changed();
    });
  }

  get question(): Question {
    const values = Object.fromEntries(this.parameters.map(({ name }) => [name, this.read(name)]));
    return { puzzle: this.puzzle, values, input: this.read("input"), check: this.read("check") !== "" };
  }

  markInvalid(name: string | null): void {
    for (const [own, control] of this.controls) control.ariaInvalid = String(own === name);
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

  private field(name: string, control: Control, help: string, unit = ""): HTMLElement {
    this.controls.set(name, control);
    control.name = name;
    control.setAttribute("aria-describedby", `${name}-help`);
    // Only these stand for a unit. The others, such as N, stand for the value.
    const shownUnit = /^M(\/|$)|^DEGREES$/.test(unit) ? ` (${unit.toLowerCase().replace("^2", "²")})` : "";
    const title = capitalised(name) + shownUnit;
    return element(
      "div",
      { class: control instanceof HTMLTextAreaElement ? "wide" : undefined },
      isCheckbox(control) ? element("label", { class: "check" }, control, title) : element("label", {}, title, control),
      element("small", { id: `${name}-help`, class: "muted" }, help.replace(/ \[default: (.*)\]$/, ". By default $1")),
    );
  }
}

function isCheckbox(control: Control | undefined): control is HTMLInputElement & { type: "checkbox" } {
  return control?.type === "checkbox";
}

/** A default is never entered, because some parameters cannot be given together. */
function controlFor({ kind, default: preset }: Parameter): Control {
  if (kind === "switch") return element("input", { type: "checkbox" });
  if (typeof kind === "string")
    return element("input", { placeholder: preset ?? undefined, autocomplete: "off", spellcheck: "false" });
  const options = kind.choice.map((choice) =>
    element("option", { value: choice === preset ? "" : choice, selected: choice === preset }, choice),
  );
  return element("select", {}, ...options);
}
