// Serves the playground, which is static files, to this machine alone.
import type { IncomingMessage, Server, ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { fs } from "../builtins.ts";
import type { Flags } from "../flags.ts";
import { flush, print } from "../output/streams.ts";
import { Refusal } from "../refusal.ts";
import { type Command, Exit } from "./command.ts";

const HOST = "127.0.0.1";
/** Fixed, so that links made today open tomorrow. It is the Flip Game's number at the Peking judge. */
const DEFAULT_PORT = 1753;

const FILE_TYPES: Record<string, string> = {
  "index.html": "text/html",
  "app.css": "text/css",
  "app.js": "text/javascript",
  "library.js": "text/javascript",
  "tasks.js": "text/javascript",
  "icon.svg": "image/svg+xml",
  "NOTICES.txt": "text/plain",
};

const HEADERS = {
  "content-security-policy":
    "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; img-src 'self'; " +
    "worker-src 'self' blob:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
  "x-content-type-options": "nosniff",
  // After an upgrade the same address has new files.
  "cache-control": "no-cache",
};

export const play: Command = {
  name: "play",
  usage: "",
  about: `serve the playground on ${HOST}:${DEFAULT_PORT}, to play and solve in a browser`,
  flags: ["port", "colors"],
  operands: 0,
  examples: ["flipsolve play", "flipsolve play --port 0"],
  async run({ port = DEFAULT_PORT, colors }: Flags): Promise<number> {
    const server = playgroundServer();
    await new Promise<void>((resolve, reject) => {
      server.once("error", (error) => reject(cannotListen(port, error))).listen(port, HOST, resolve);
    });
    const link = colors === undefined ? "" : `#v=1&size=5x5&colors=${colors}&rule=cross&goal=off&board=r25x1`;
    print(
      `The playground is at http://${HOST}:${(server.address() as AddressInfo).port}/${link} (Ctrl-C stops it)`,
    );
    flush();
    return Exit.solved;
  },
};

/** The files are read up front, so no part of a request ever comes near a path. */
function playgroundServer(): Server {
  const files = new Map(
    Object.entries(FILE_TYPES).map(([name, type]) => [
      `/${name}`,
      { type, body: fs.readFileSync(new URL(`playground/${name}`, import.meta.url)) },
    ]),
  );
  return process
    .getBuiltinModule("node:http")
    .createServer((request: IncomingMessage, response: ServerResponse) => {
      const [path] = (request.url ?? "").split("?");
      const file = files.get(path === "/" ? "/index.html" : path);
      const send = (status: number, type: string, body: Buffer | string): void => {
        response.writeHead(status, {
          ...HEADERS,
          allow: "GET, HEAD",
          "content-type": `${type}; charset=utf-8`,
        });
        response.end(body);
      };
      if (request.method !== "GET" && request.method !== "HEAD")
        send(405, "text/plain", "Only GET and HEAD\n");
      else if (file === undefined) send(404, "text/plain", "Not found\n");
      else send(200, file.type, file.body);
    });
}

function cannotListen(port: number, { code, message }: NodeJS.ErrnoException): Refusal {
  const trouble = {
    EADDRINUSE: "is in use, perhaps by another flipsolve play",
    EACCES: "needs privileges that this user lacks",
  }[code ?? ""];
  return new Refusal(
    `port ${port} ${trouble ?? `cannot be used (${message})`}; choose another with --port N, or any free one with --port 0`,
  );
}
