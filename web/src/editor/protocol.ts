// The page's end of editor.wasm, whose operations are declared in wasm/protocol.

import { Engine, type OperationsOf } from "../engine/engine.ts";
import type { Request, Token } from "../generated/editor.ts";

export type Operations = OperationsOf<Request>;

/** Places count UTF-16 units, in Retina as in JavaScript. */
export type Range = Token["range"];

export function newEngine(): Engine<Operations> {
  return new Engine("editor.wasm");
}
