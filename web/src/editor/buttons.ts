import { button } from "../page/dom.ts";

/** A button that goes away when it acts, so that the second half of a double click would hit the next one. */
export function singleClickButton(...[label, action, attributes]: Parameters<typeof button>): HTMLButtonElement {
  const made = button(label, () => undefined, attributes);
  made.addEventListener("click", ({ detail }) => {
    if (detail < 2) action();
  });
  return made;
}
