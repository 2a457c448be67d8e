// Keeps one whole version of the page, and serves it with or without a network.

/** The build fills these in, so a change in any file changes this one too. */
declare const VERSION: string;
declare const FILES: string[];

// TypeScript's library for workers cannot stand beside the one for the page.
interface WorkerEvent {
  request: Request;
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}
const scope = self as unknown as {
  registration: { scope: string };
  clients: { claim(): Promise<void> };
  skipWaiting(): Promise<void>;
  addEventListener(name: string, listener: (event: WorkerEvent) => void): void;
};

const PREFIX = `make24 ${scope.registration.scope} `;
const cacheName = PREFIX + VERSION;

async function install(): Promise<void> {
  const cache = await caches.open(cacheName);
  await cache.addAll(FILES.map((file) => new Request(file, { cache: "no-cache" })));
  await scope.skipWaiting();
}

async function activate(): Promise<void> {
  const old = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== cacheName);
  await Promise.all(old.map((name) => caches.delete(name)));
  await scope.clients.claim();
}

async function respond(request: Request): Promise<Response> {
  const address = request.url.split(/[?#]/)[0]?.replace(/index\.html$/, "") ?? "";
  return (await caches.match(address, { cacheName })) ?? fetch(request);
}

scope.addEventListener("install", (event) => event.waitUntil(install()));
scope.addEventListener("activate", (event) => event.waitUntil(activate()));
scope.addEventListener("fetch", (event) => event.respondWith(respond(event.request)));

export {};
