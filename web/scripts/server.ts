import { once } from "node:events";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";

import sirv from "sirv";

import { DIST } from "./paths.ts";

/** Serves dist/ to this machine alone. Port 0 is any free one. */
export async function startServer(port: number): Promise<{ server: Server; address: string }> {
  const server = createServer(sirv(DIST, { dev: true })).listen(port, "127.0.0.1");
  await once(server, "listening");
  return { server, address: `http://127.0.0.1:${(server.address() as AddressInfo).port}/` };
}
