import type { Analysis } from "../generated/editor.ts";
import { byId, onClick } from "../page/dom.ts";
import { readWork } from "../work/work.ts";
import type { Session } from "./session.ts";

export class Settings {
  private readonly dialect = byId("dialect", HTMLSelectElement);
  private readonly extensions = byId("extensions", HTMLInputElement);

  constructor(private readonly session: Session) {
    onClick("settings", () => byId("settings-dialog", HTMLDialogElement).showModal());
    this.bind("dialect", this.dialect);
    for (const key of ["seed", "timeout", "memory"] as const) this.bind(key, byId(key, HTMLInputElement));
    session.onOpen(() => this.followScript({ scriptDialect: null, scriptHasExtensions: false }));
    this.extensions.addEventListener("change", () => session.edit({ extensions: this.extensions.checked }));
  }

  /** What a `#!` line chooses is shown, and can be changed only there. */
  followScript({ scriptDialect, scriptHasExtensions }: Pick<Analysis, "scriptDialect" | "scriptHasExtensions">): void {
    this.dialect.value = scriptDialect ?? this.session.work.dialect;
    this.dialect.disabled = scriptDialect !== null;
    this.extensions.checked = scriptHasExtensions || this.session.work.extensions;
    this.extensions.disabled = scriptHasExtensions;
    for (const control of [this.dialect, this.extensions]) {
      control.title = control.disabled ? "The program's #! line sets this" : "";
    }
  }

  private bind(key: "dialect" | "seed" | "timeout" | "memory", control: HTMLInputElement | HTMLSelectElement): void {
    this.session.onChange([key], () => (control.value = String(this.session.work[key])));
    control.addEventListener("change", () => {
      const value = control.type === "number" ? parseFloat(control.value) : control.value;
      this.session.edit({ [key]: readWork({ [key]: value })[key] });
    });
  }
}
