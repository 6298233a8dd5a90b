import { button, byId, element, fill } from "../page/dom.ts";

/** Shows a message until the next one. Each action is a button, by its label. */
export function showNotice(message: string, actions: Record<string, () => void> = {}): void {
  const buttons = Object.entries({ ...actions, Dismiss: () => undefined }).map(([label, action]) =>
    button(label, () => {
      hideNotice();
      action();
    }),
  );
  fill(byId("notice"), element("p", {}, message), ...buttons);
}

export function hideNotice(): void {
  fill(byId("notice"));
}
