import { byId, onClick } from "../page/dom.ts";
import { readWork } from "../work/work.ts";
import type { Session } from "./session.ts";

export function connectSettings(session: Session): void {
  onClick("settings", () => byId("settings-dialog", HTMLDialogElement).showModal());

  const bind = (
    key: "dialect" | "seed" | "timeout" | "memory",
    control: HTMLInputElement | HTMLSelectElement,
  ): void => {
    session.onChange([key], () => (control.value = String(session.work[key])));
    control.addEventListener("change", () => {
      const value = control.type === "number" ? parseFloat(control.value) : control.value;
      session.edit({ [key]: readWork({ [key]: value })[key] });
    });
  };
  bind("dialect", byId("dialect", HTMLSelectElement));
  for (const key of ["seed", "timeout", "memory"] as const) bind(key, byId(key, HTMLInputElement));

  const extensions = byId("extensions", HTMLInputElement);
  session.onOpen(() => (extensions.checked = session.work.extensions));
  extensions.addEventListener("change", () => session.edit({ extensions: extensions.checked }));
}
