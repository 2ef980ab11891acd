// A static host on loopback. It serves a site below a path, and knows only the file types that any host does.

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";

const PATH = "/games/phk/";
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml", ".png": "image/png" };

export class Host {
  /** `change` gets each file's name and bytes, and gives what to send. If it throws, the file is missing. */
  constructor(folder, change = (name, bytes) => bytes) {
    Object.assign(this, { folder, change, port: 0 });
  }

  /** After `kill`, it comes back on the same port. */
  async start() {
    this.server = createServer((request, response) => this.answer(request, response)).listen(this.port, "127.0.0.1");
    await once(this.server, "listening");
    this.port = this.server.address().port;
    this.origin = `http://127.0.0.1:${this.port}`;
    this.url = this.origin + PATH;
    return this;
  }

  kill() {
    this.server.close().closeAllConnections();
  }

  async answer(request, response) {
    const { pathname } = new URL(request.url, this.url);
    const name = pathname.slice(PATH.length) || "index.html";
    try {
      if (!pathname.startsWith(PATH)) throw new Error("outside the site");
      const body = await this.change(name, await readFile(join(this.folder, name)));
      response.writeHead(200, { "content-type": TYPES[extname(name)] ?? "application/octet-stream" }).end(body);
    } catch {
      response.writeHead(404).end();
    }
  }
}
