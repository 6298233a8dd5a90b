type Child = Node | string | false | null | undefined;
type Attributes = Record<string, string | number | boolean | undefined>;

/** Makes an element. Strings become text nodes, and nothing on the site ever becomes markup. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined && value !== false) made.setAttribute(name, value === true ? "" : String(value));
  }
  fill(made, ...children);
  return made;
}

export function fill(parent: Element, ...children: Child[]): void {
  parent.replaceChildren(...children.filter((child) => typeof child === "string" || child instanceof Node));
}

export function button(label: string | Child[], onClick: () => void, attributes: Attributes = {}): HTMLButtonElement {
  const made = element("button", { type: "button", ...attributes }, ...[label].flat());
  made.addEventListener("click", onClick);
  return made;
}

export function table(headings: string[], rows: Child[][]): HTMLTableElement {
  const head = element("tr", {}, ...headings.map((heading) => element("th", { scope: "col" }, heading)));
  const body = rows.map((cells) => element("tr", {}, ...cells.map((cell) => element("td", {}, cell))));
  return element("table", {}, element("thead", {}, head), element("tbody", {}, ...body));
}

/** A verdict that is good, bad or neither. */
export function badge(isGood: boolean | null, text: string): HTMLElement {
  return element("span", { class: `badge ${isGood === null ? "" : isGood ? "good" : "bad"}` }, text);
}

/** An element that the page's HTML is known to have. */
export function byId<Type extends HTMLElement>(id: string, type: new () => Type): Type;
export function byId(id: string): HTMLElement;
export function byId(id: string, type = HTMLElement): HTMLElement {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page has no ${type.name} #${id}`);
  return found;
}

/** A control that `setAvailable` has greyed out does nothing. */
export function onClick(id: string, action: () => void): void {
  const control = byId(id);
  control.addEventListener("click", () => {
    if (control.getAttribute("aria-disabled") !== "true") action();
  });
}

/** Unlike `disabled`, this leaves the keyboard's focus where it is. */
export function setAvailable(control: HTMLElement, isAvailable: boolean): void {
  control.setAttribute("aria-disabled", String(!isAvailable));
}

export function debounce(delayMs: number, action: () => void): () => void {
  let timer: number | undefined;
  return () => {
    clearTimeout(timer);
    timer = window.setTimeout(action, delayMs);
  };
}
