// The `console` blocks of the manual, in which a command that the editor can do as well is an example too.
// Only plain commands are read. Any other stays a transcript.

import type { Work } from "../../../src/work/work.ts";
import type { Example } from "./example.ts";

export interface Command {
  /** With its prompt. */
  typed: string;
  printed: string;
  example?: Example;
  /** Whether all that it does is make a file for a later command. */
  isSetup: boolean;
}

/** A prompt and its line, with the here-document or the continued lines that belong to it; then what it prints. */
const COMMAND = /^(\$ (?:.*<<'END'\n[^]*?\nEND$|(?:.*\\\n)*.*))\n((?:(?!\$ ).*\n)*)/gm;
/** A word in which a shell expands nothing. */
const WORD = String.raw`(?:'[^']*'|[\w.,=/+-])+`;
const TEXT = `(echo|printf) (${WORD})`;
const WRITES_TEXT = new RegExp(String.raw`^${TEXT} > (\S+)$`);
const WRITES_DOCUMENT = /^cat > (\S+) <<'END'\n([^]*)END$/;
const RUNS = new RegExp(String.raw`^(?:${TEXT} \| )?retina((?: +${WORD})+)(?: > /dev/null)?(?: +#.*)?$`);

/** One shell runs all the blocks of a page, so its files carry over. */
export class Session {
  private readonly files = new Map<string, string | undefined>();

  read(block: string): Command[] {
    return [...`${block}\n`.matchAll(COMMAND)].map(([, typed = "", printed = ""]) => {
      const line = typed.slice(2).replace(/\\\n +/g, "");
      const isSetup = this.write(line);
      const example = isSetup ? undefined : this.example(line, printed);
      // It may have changed any file that it names.
      if (!isSetup && !example && /(^| )(-i|>>?|mv) /.test(line))
        line.split(" ").forEach((word) => this.files.delete(word));
      return { typed, printed, example, isSetup };
    });
  }

  private write(line: string): boolean {
    const [, tool, word = "", file] = WRITES_TEXT.exec(line) ?? [];
    if (file) this.files.set(file, textOf(tool, word));
    const [, name, content] = WRITES_DOCUMENT.exec(line) ?? [];
    if (name) this.files.set(name, content);
    return Boolean(file ?? name);
  }

  private example(line: string, printed: string): Example | undefined {
    const [, tool, word = "", rest] = RUNS.exec(line) ?? [];
    const call = rest === undefined ? undefined : readArguments(rest.match(new RegExp(WORD, "g")) ?? []);
    if (!call) return undefined;
    const texts = call.files.map((file) => this.files.get(file));
    const program = call.lines.length > 0 ? call.lines.join("\n") : texts.shift();
    const [input] = texts.length > 0 ? texts : [tool ? textOf(tool, word) : ""];
    // The editor has its own way to warn, and an ellipsis at the start stands for a warning.
    const output = printed.replace(/^\.\.\.\n/, "").replace(/\n$/, "");
    if (program === undefined || input === undefined || texts.length > 1) return undefined;
    if (!call.tool && /^(\.\.\.$|warning:|error:)/m.test(output)) return undefined;

    const firstLine = /^#!.*/.exec(program)?.[0];
    const flags = [...call.flags, ...(firstLine?.split(" ") ?? [])];
    const isByLine = flags.includes("-n");
    if (isByLine && flags.includes("--skip-empty")) return undefined;
    const valuesLine = call.values.length > 0 ? `#!/usr/bin/env -S retina ${call.values.join(" ")}\n` : "";
    const work = {
      ...call.settings,
      header: isByLine ? "%(G`" : "",
      program: firstLine ? program.replace(/\n$/, "") : valuesLine + program,
      input: isByLine || flags.includes("-l") ? input.replace(/\n$/, "") : input,
    };
    const remarks = [work.dialect && `in Retina ${work.dialect}`, work.extensions && "with the extensions"];
    return { works: [work], outputs: [output], tool: call.tool, remark: remarks.filter(Boolean).join(", ") };
  }
}

interface Call {
  tool?: Example["tool"];
  lines: string[];
  files: string[];
  /** Those that say how the input is cut up. */
  flags: string[];
  /** Each `--arg`, as typed. */
  values: string[];
  settings: Partial<Work>;
}

function readArguments(words: string[]): Call | undefined {
  const call: Call = { lines: [], files: [], flags: [], values: [], settings: {} };
  const next = (): string => words.shift() ?? "";
  while (words.length > 0) {
    const word = next();
    if (word === "check") call.tool = "Findings";
    else if (word === "explain") call.tool = "Explanation";
    else if (word === "--trace") [call.tool, call.settings.view] = ["Steps", "steps"];
    else if (word === "-e") call.lines.push(unquoted(next()));
    else if (word === "-E") call.settings.extensions = true;
    else if (word === "--dialect") call.settings.dialect = next() === "0.8.2" ? "0.8.2" : "1.2";
    else if (word === "--arg") call.values.push(`--arg ${next()}`);
    else if (["-l", "-n", "--skip-empty"].includes(word)) call.flags.push(word);
    else if (word.startsWith("-")) return undefined;
    else call.files.push(unquoted(word));
  }
  return call;
}

function unquoted(word: string): string {
  return word.replaceAll("'", "");
}

/** What `echo` or `printf` prints, if that is plain. */
function textOf(tool: string | undefined, word: string): string | undefined {
  if (tool === "echo") return `${unquoted(word)}\n`;
  const text = unquoted(word).replaceAll("\\n", "\n");
  return /[\\%]/.test(text) ? undefined : text;
}
