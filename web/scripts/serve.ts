import { startServer } from "./server.ts";

const PORT = 8000;

const { address } = await startServer(PORT).catch(() => startServer(0));
console.log(`The playground is at ${address}. Ctrl+C stops it.`);
