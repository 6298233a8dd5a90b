// Browser storage, which may be full, turned off, or hold anything.

type Area = "localStorage" | "sessionStorage";

const PREFIX = "retina.";

export function load(area: Area, key: string): unknown {
  try {
    return JSON.parse(window[area].getItem(PREFIX + key) ?? "null");
  } catch {
    return null;
  }
}

/** Returns whether the value was stored. */
export function store(area: Area, key: string, value: unknown): boolean {
  try {
    window[area].setItem(PREFIX + key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

export function remove(area: Area, key: string): void {
  window[area].removeItem(PREFIX + key);
}

export function keys(area: Area): string[] {
  try {
    return Object.keys(window[area]).flatMap((key) => (key.startsWith(PREFIX) ? [key.slice(PREFIX.length)] : []));
  } catch {
    return [];
  }
}

export function fieldsOf(value: unknown): Record<string, unknown> {
  return typeof value === "object" && value !== null ? (value as Record<string, unknown>) : {};
}
