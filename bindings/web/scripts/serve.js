// Serves dist/ on this machine. Any static file server does as well.
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { WEB } from "./tools.js";

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".json": "application/json", ".svg": "image/svg+xml" };

export async function serve(port, folder = join(WEB, "dist")) {
  const server = createServer((request, response) => {
    const name = new URL(request.url, "http://localhost").pathname.slice(1) || "index.html";
    readFile(join(folder, name)).then(
      (file) => response.setHeader("content-type", TYPES[extname(name)] ?? "application/wasm").end(file),
      () => response.writeHead(404).end(),
    );
  });
  await new Promise((resolve) => server.listen(port, "127.0.0.1", resolve));
  return { server, address: `http://127.0.0.1:${server.address().port}/` };
}

if (process.argv[1] === fileURLToPath(import.meta.url)) console.log((await serve(8024)).address);
