// The JavaScript side of wasm/src/lib.rs: one JSON request in, one JSON reply out.

/** What a call can do before it replies. */
export interface Host {
  print: (bytes: Uint8Array) => void;
  notify: (notice: unknown) => void;
  /** Called whenever the module reads the clock, which a run does every few milliseconds. */
  tick: () => void;
}

interface Exports {
  memory: WebAssembly.Memory;
  reserve: (length: number) => number;
  call: () => void;
}

/** WebAssembly's memory never shrinks, so an instance that has grown past this is dropped. */
const LARGEST_KEPT_MEMORY = 64 << 20;

export class Module {
  private exports?: Exports;
  private reply = "";

  constructor(
    private readonly compiled: WebAssembly.Module,
    private readonly host: Host,
  ) {}

  call(request: unknown): unknown {
    const exports = (this.exports ??= this.instantiate());
    const { json, attachment } = encode(request);
    try {
      // The room is zeroed, so a NUL is left between the two.
      const length = json.length + 1 + attachment.length;
      const room = this.bytes(exports.reserve(length), length);
      room.set(json);
      room.set(attachment, json.length + 1);
      exports.call();
      if (exports.memory.buffer.byteLength > LARGEST_KEPT_MEMORY) this.exports = undefined;
    } catch (error) {
      // The call was cut short, so the instance's heap and stack are in no state to be used again.
      this.exports = undefined;
      throw error;
    }
    return JSON.parse(this.reply);
  }

  private instantiate(): Exports {
    const host = {
      now: () => {
        this.host.tick();
        return performance.now();
      },
      print: (start: number, length: number) => this.host.print(this.bytes(start, length)),
      notify: (start: number, length: number) => this.host.notify(JSON.parse(this.text(start, length))),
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
