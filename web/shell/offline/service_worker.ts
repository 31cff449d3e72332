// Keeps the site for use without a network. Each version of the site has a cache of its own, which is whole
// before it is used. A page comes from the network if that answers soon, so that an upgrade shows at once.
// Any other file never changes under its name, and comes from the cache.

declare const self: ServiceWorkerGlobalScope;
/** From build.mjs: the files to keep `always`, and those of each large part. */
declare const KEPT: Record<string, string[]>;
declare const VERSION: string;

const PATIENCE_MS = 2500;
const PREFIX = `flip7 ${self.registration.scope} `;
const CACHE = PREFIX + VERSION;
const addressOf = (file: string): string => new URL(file, self.registration.scope).href;
const OURS = new Set(Object.values(KEPT).flat().map(addressOf));

async function keep(files: string[]): Promise<void> {
  const cache = await caches.open(CACHE);
  const fetchMissing = async (file: string): Promise<void> => {
    if (await cache.match(file)) return;
    const response = await fetch(file, { cache: "no-cache" });
    if (!response.ok) throw new Error(`${file}: ${response.status}`);
    // Some hosts redirect NAME.html to NAME, and a browser will not show a page that was kept as redirected.
    await cache.put(file, new Response(response.body, { headers: response.headers }));
  };
  // A part's page is its first file, and goes in last: it is the sign that the part is whole.
  await Promise.all(files.slice(1).map(fetchMissing));
  await fetchMissing(files[0]);
}

async function install(): Promise<void> {
  for (const [part, files] of Object.entries(KEPT)) {
    if (part === "always" || (await caches.match(files[0]))) await keep(files);
  }
  await self.skipWaiting();
}

async function activate(): Promise<void> {
  for (const name of await caches.keys()) {
    if (name.startsWith(PREFIX) && name !== CACHE) await caches.delete(name);
  }
  await self.clients.claim();
}

async function answer(request: Request, address: string): Promise<Response> {
  const kept = await caches.match(address, { cacheName: CACHE }).catch(() => undefined);
  if (!kept) return fetch(request);
  if (request.mode !== "navigate") return kept;
  const fresh = fetch(request).then((response) => (response.status < 400 ? response : kept));
  const late = new Promise<Response>((resolve) => setTimeout(resolve, PATIENCE_MS, kept));
  return Promise.race([fresh.catch(() => kept), late]);
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(activate()));

// A page names its part, and is told when that will work offline.
self.addEventListener("message", (event) => {
  const files = KEPT[String(event.data)] ?? KEPT.always;
  event.waitUntil(keep(files).then(() => event.source?.postMessage("kept")));
});

self.addEventListener("fetch", (event) => {
  const asked = event.request.url.split(/[?#]/)[0];
  const address = [asked, `${asked}index.html`, `${asked}.html`].find((each) => OURS.has(each));
  if (address && event.request.method === "GET") event.respondWith(answer(event.request, address));
});

export {};
