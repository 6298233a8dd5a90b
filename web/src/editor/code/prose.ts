import type { Description } from "../../generated/editor.ts";
import { element } from "../../page/dom.ts";

/** A message of the interpreter, with what it has in backticks set as code. */
export function prose(text: string): (Node | string)[] {
  return text.split(/(`+)(.+?)\1(?!`)/).flatMap((piece, index): (Node | string)[] => {
    if (index % 3 === 0) return [piece];
    return index % 3 === 1 ? [] : [element("code", {}, piece.replace(/^ (.+) $/, "$1"))];
  });
}

export function descriptionElement({ title, details }: Description): HTMLElement {
  return element(
    "div",
    { class: "description" },
    element("strong", {}, ...prose(title)),
    ...details.map((detail) => element("div", {}, ...prose(detail))),
  );
}
