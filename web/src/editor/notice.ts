import { button, byId, element, fill } from "../page/dom.ts";

/** Shows a message until the next one. Each action is a button, by its label. Returns a way to take it back. */
export function showNotice(message: string | (Node | string)[], actions: Record<string, () => void> = {}): () => void {
  const buttons = Object.entries({ ...actions, Dismiss: () => undefined }).map(([label, action]) =>
    button(label, () => {
      hideNotice();
      action();
    }),
  );
  const text = element("p", {}, ...[message].flat());
  fill(byId("notice"), text, ...buttons);
  return () => {
    if (text.isConnected) hideNotice();
  };
}

export function hideNotice(): void {
  fill(byId("notice"));
}
