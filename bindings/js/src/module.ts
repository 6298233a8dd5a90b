// The JavaScript side of rust/lib.rs, for the package and the playground: one JSON request in, one JSON reply out.

/** What a call can do before it replies. */
export interface Host {
  print: (bytes: Uint8Array) => void;
  notify?: (notice: unknown) => void;
  /** Called whenever the module reads the clock, which a run does every few milliseconds. */
  tick?: () => void;
}

/** An error is a message for the user. */
export type Answer<Reply = unknown> = { ok: Reply } | { error: string };

/** A call was cut short, by one of the host's own limits. */
export class Crash extends Error {
  readonly isOfStack: boolean;

  constructor(cause: unknown) {
    // No class tells a full stack: Firefox has one of its own, and a RangeError can also mean a lack of memory.
    const isOfStack = cause instanceof Error && /stack size|much recursion/.test(cause.message);
    const message = isOfStack
      ? "the program is nested too deeply for the stack of this JavaScript engine"
      : `the interpreter stopped, probably for lack of memory (${String(cause)})`;
    super(message, { cause });
    this.isOfStack = isOfStack;
  }
}

interface Exports {
  memory: WebAssembly.Memory;
  reserve: (length: number) => number;
  call: () => void;
}

/** WebAssembly's memory never shrinks, so an instance that has grown past this is dropped. */
const LARGEST_KEPT_MEMORY = 64 << 20;

export class Module {
  /** Goes up when the instance is dropped, with all that it had kept from one call to the next. */
  generation = 0;
  private exports?: Exports;
  private reply = "";

  constructor(
    private readonly compiled: WebAssembly.Module,
    private readonly host: Host,
  ) {}

  call<Reply>(request: unknown): Answer<Reply> {
    const { json, attachment } = encode(request);
    try {
      const exports = (this.exports ??= this.instantiate());
      // The room is zeroed, so a NUL is left between the two.
      const length = json.length + 1 + attachment.length;
      const room = this.bytes(exports.reserve(length), length);
      room.set(json);
      room.set(attachment, json.length + 1);
      exports.call();
      if (exports.memory.buffer.byteLength > LARGEST_KEPT_MEMORY) this.drop();
    } catch (error) {
      // The call was cut short, so the instance's heap and stack are in no state to be used again.
      this.drop();
      throw new Crash(error);
    }
    return JSON.parse(this.reply) as Answer<Reply>;
  }

  private drop(): void {
    this.exports = undefined;
    this.generation += 1;
  }

  private instantiate(): Exports {
    const host = {
      now: () => {
        this.host.tick?.();
        return performance.now();
      },
      print: (start: number, length: number) => this.host.print(this.bytes(start, length)),
      notify: (start: number, length: number) => this.host.notify?.(JSON.parse(this.text(start, length))),
      reply: (start: number, length: number) => {
        this.reply = this.text(start, length);
      },
    };
    return new WebAssembly.Instance(this.compiled, { host }).exports as unknown as Exports;
  }

  private bytes(start: number, length: number): Uint8Array {
    if (!this.exports) throw new Error("no call is running");
    // Addresses arrive as signed integers.
    return new Uint8Array(this.exports.memory.buffer, start >>> 0, length);
  }

  private text(start: number, length: number): string {
    return new TextDecoder().decode(this.bytes(start, length));
  }
}

/** A request may hold one array of bytes, which stays out of its JSON. */
function encode(request: unknown): { json: Uint8Array; attachment: Uint8Array } {
  let attachment: Uint8Array = new Uint8Array();
  const json = JSON.stringify(request, (_, value: unknown) => {
    // Rust's strings cannot hold a lone surrogate. U+FFFD has the same length, so places stay right.
    if (typeof value === "string") return value.toWellFormed();
    if (!(value instanceof Uint8Array)) return value;
    attachment = value;
    return null;
  });
  return { json: new TextEncoder().encode(json), attachment };
}
