// The package as last built, in Chromium and without a bundler.

import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { createRequire } from "node:module";
import { join } from "node:path";
import { test } from "node:test";

import { launchOptions } from "../../../web/scripts/browser.ts";

const requireTool = createRequire(new URL("../../../web/", import.meta.url));

test("it runs in a page and in a worker", async (context) => {
  const files = requireTool("sirv")(join(import.meta.dirname, "../dist"));
  const server = createServer((request, response) => files(request, response, () => response.end("<!doctype html>")));
  await once(server.listen(0, "127.0.0.1"), "listening");
  context.after(() => server.close());
  const options = launchOptions();
  // A page may start a module of up to 8 MB at once, and only an unoptimised build is larger.
  options.args.push("--enable-features=WebAssemblyUnlimitedSyncCompilation");
  const browser = await requireTool("@playwright/test").chromium.launch(options);
  context.after(() => browser.close());
  const page = await browser.newPage();
  await page.goto(`http://127.0.0.1:${server.address().port}/`);

  const use = `import(location.origin + "/browser.js").then(({ run }) => {
    run("V\`\\nG\`", "é世"); // The browser compiles on first use, which is not to eat into the timeout.
    try {
      run("V\`\\n>G\`\\n/^/+G\`", "é世", { timeout: 1 });
    } catch ({ name, kind, output }) {
      return [name, kind, output];
    }
  })`;
  const expected = ["RetinaError", "timeout", "世é"];
  assert.deepEqual(await page.evaluate(use), expected);
  const inWorker = page.evaluate((script) => {
    const worker = new Worker(URL.createObjectURL(new Blob([script], { type: "text/javascript" })), { type: "module" });
    return new Promise((resolve) => (worker.onmessage = ({ data }) => resolve(data)));
  }, `${use}.catch(String).then((result) => postMessage(result))`);
  assert.deepEqual(await inWorker, expected);
});
