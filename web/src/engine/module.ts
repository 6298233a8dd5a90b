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
    const bytes = new TextEncoder().encode(JSON.stringify(request, withoutLoneSurrogates));
    try {
      this.bytes(exports.reserve(bytes.length), bytes.length).set(bytes);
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

/** Rust's strings cannot hold them. U+FFFD has the same length, so places stay right. */
function withoutLoneSurrogates(_key: string, value: unknown): unknown {
  return typeof value === "string" ? value.toWellFormed() : value;
}
