// Tests of the package as last built.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { test } from "node:test";

import { check, Program, RetinaError, run } from "retina-lang";

const PROJECT = join(import.meta.dirname, "../../..");
const LETTERS = "abcdefghijklmnopqrstuvwxyz";

const read = (path) => readFileSync(join(PROJECT, path), "utf8");

function failure(call) {
  let thrown;
  assert.throws(call, (error) => (thrown = error) instanceof RetinaError);
  return thrown;
}

test("a final newline is warned of once", ({ mock }) => {
  const warn = mock.method(console, "warn", () => {});
  assert.deepEqual([new Program("K`Hello\n").run(), run("K`Hi\n")], ["6", "3"]);
  assert.equal(warn.mock.callCount(), 1);
  assert.match(warn.mock.calls[0].arguments[0], /final newline/);
});

test("the examples run", () => {
  for (const [page, printed] of Object.entries({ "docs/embedding.md": "", "bindings/js/README.md": "42\n" })) {
    const example = /^```js\n(.*?)^```/ms.exec(read(page))[1];
    const input = example.replace('"retina-lang"', JSON.stringify(import.meta.resolve("retina-lang")));
    const options = { input, cwd: PROJECT, encoding: "utf8" };
    assert.equal(execFileSync(process.execPath, ["--input-type=module"], options), printed);
  }
});

test("it has the interpreter's version, can be required, and has nothing to do with a page", () => {
  assert.equal(JSON.parse(read("bindings/js/package.json")).version, /^version = "(.*)"/m.exec(read("Cargo.toml"))[1]);
  assert.equal(createRequire(import.meta.url)("retina-lang").Program, Program);
  assert.doesNotMatch(read("bindings/Cargo.lock"), /wasm-bindgen|web-sys/);
});

test("programs print what the original does", () => {
  for (const [name, dialect] of Object.entries({ "programs-corners": "1.2", "dialect-0.8.2-groups": "0.8.2" })) {
    const all = read(`tests/cases/${name}.jsonl`).trimEnd().split("\n").map(JSON.parse);
    const cases = all.filter((given) => ["program", "input", "output"].every((key) => key in given) && !given.error);
    assert.notEqual(cases.length, 0);
    for (const { id, program, input, output } of cases) assert.equal(run(program, input, { dialect }), output, id);
  }
});

test("a text comes through as it is", () => {
  const text = "\ufeff\0é世😀\r\n";
  assert.equal(run("x\n", text), text);
  assert.equal(run("V`", "😀"), "\ufffd\ufffd");
});

test("options win over those of a script", () => {
  const script = "#!/usr/bin/env -S retina -E --arg a=1 --arg b=2\r\n.+\r\n$o$&${a}${b}\r\n";
  assert.equal(new Program(script).run("A"), "6512");
  assert.equal(new Program(script, { extensions: false, args: { b: "$&*" } }).run("A"), "$oA1$&*");
  assert.match(failure(() => new Program("#!retina -n\na")).message, /has `-n`/);
});

test("an error has its kind and place and what was printed", () => {
  const source = ">K`early\nG`😀[b-a]";
  assert.equal(failure(() => new Program(source)).output, "");
  const { name, kind, line, column, output, message, report } = failure(() => run(source));
  assert.deepEqual([name, kind, line, column, output], ["RetinaError", "program", 2, 5, "early"]);
  assert.match(message, /^line 2, column 5: invalid regex/);
  assert.ok(report.includes("2 | G`😀[b-a]"));
  assert.equal(failure(() => run("~G`", "~G`")).kind, "nesting-limit");
});

test("each run has limits of its own", () => {
  const program = new Program(">G`\n/loop/+G`\n/grow/+`$\n$=");
  for (let round = 0; round < 2; round++) {
    assert.equal(program.run("ok", { timeout: Infinity, maxMemory: 2 ** 40 }), "okok");
    const late = failure(() => program.run("loop", { timeout: 1 }));
    assert.deepEqual([late.kind, late.line, late.output], ["timeout", 2, "loop"]);
    const large = failure(() => program.run("grow", { maxMemory: 1 << 20 }));
    assert.deepEqual([large.kind, large.report.includes("`maxMemory`")], ["memory-limit", true]);
  }
  const flood = failure(() => run(`/^/+>K\`${"x".repeat(1000)}`, "", { maxMemory: 100_500 }));
  assert.deepEqual([flood.kind, flood.output.length], ["memory-limit", 100_000]);
});

test("a program outlives the memory of a large run, and a full stack", () => {
  const program = new Program("a\n${x}", { args: { x: "b" } });
  assert.equal(run("K`ok", "x".repeat(70 << 20)), "ok");
  assert.equal(program.run("a"), "b");

  const deepest = () => {
    try {
      return deepest();
    } catch (error) {
      if (error instanceof RetinaError) return error;
      return failure(() => run("~G`", "~G`"));
    }
  };
  assert.equal(deepest().kind, "nesting-limit");
  assert.equal(program.run("a"), "b");
});

test("a seed chooses as in the command, and without one the choices differ", () => {
  const program = new Program("V?`");
  assert.equal(program.run(LETTERS, { seed: 2n ** 64n - 2n }), "ftxvgpcrhbdjyinqzeouklwsma");
  assert.equal(program.run(LETTERS, { seed: 7 }), program.run(LETTERS, { seed: 7n }));
  const script = `console.log(require("retina-lang").run("V?\`", "${LETTERS}"))`;
  const shuffle = () => execFileSync(process.execPath, ["-e", script], { cwd: import.meta.dirname, encoding: "utf8" });
  assert.notEqual(shuffle(), shuffle());
});

test("a lone surrogate is named", () => {
  const { kind, message } = failure(() => run("a", "😀\udc80"));
  assert.equal(kind, "input");
  assert.equal(message, "the text has a lone surrogate, U+DC80 at index 2, which is not a character");
  assert.equal(failure(() => check("\ud800")).kind, "program");
});

test("a wrong argument is named", () => {
  for (const [text, options, expected] of [
    [Buffer.from("a"), {}, /TypeError: the text must be a string, not Uint8Array/],
    ["", { max_memory: 1 }, /TypeError: "max_memory" is not an option here/],
    ["", { dialect: "1" }, /RangeError: .* the dialects are 1.2 and 0.8.2/],
    ["", { args: new Map() }, /TypeError: args must be a plain object, not Map/],
    ["", { args: { 1: "" } }, /RangeError: `args` cannot have the name "1"/],
    ["", { timeout: NaN }, /RangeError: timeout must be 0 or more/],
    ["", { maxMemory: "1" }, /TypeError: maxMemory must be a number/],
    ["", { seed: -1 }, /RangeError: seed must be a whole number/],
    ["", { seed: 2 ** 64 }, /RangeError: seed must be a whole number/],
  ]) {
    assert.throws(() => run("a", text, options), expected);
  }
  assert.throws(() => new Program("a", { timeout: 1 }), /"timeout" is not an option here/);
});

test("check gives every field of its type", () => {
  const [slip, mistake] = check("(a)\n$2\n[");
  const { severity, code, line, column, endLine, endColumn } = slip;
  assert.deepEqual([severity, code, line, column, endLine, endColumn], ["warning", "missing-group", 2, 1, 2, 3]);
  assert.equal(mistake.severity, "error");
  const declared = /interface Diagnostic \{(.*?)^\}/ms.exec(read("bindings/js/src/types.ts"))[1];
  assert.deepEqual(Object.keys(slip), declared.match(/(?<=^ {2})\w+/gm));
});
