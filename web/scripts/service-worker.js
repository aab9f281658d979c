// Keeps the site's own files, so that it works offline. It takes no messages, and so never sees a text.
// It is JavaScript because a browser must hear its listeners before any WebAssembly could load.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
/** @type {{version: string, integrities: Record<string, string>}} */
const release = JSON.parse(`_release_`);
// Other sites may share this origin, and its caches.
const prefix = `inkprint ${worker.registration.scope} `;
const current = prefix + release.version;

// A release is kept whole or not at all, and each file only if it has its hash.
worker.addEventListener("install", (event) => event.waitUntil(install()));

// A new release waits until no page of the old one is open, for that may still need its own files.
worker.addEventListener("activate", (event) => event.waitUntil(activate()));

worker.addEventListener("fetch", (event) => {
  event.respondWith(event.request.mode === "navigate" ? page(event.request) : file(event.request));
});

/** @returns {Promise<void>} */
async function install() {
  const cache = await caches.open(current);
  for (const [address, integrity] of Object.entries(release.integrities)) {
    const kept = /^(app|model)-/.test(address) ? await caches.match(address) : undefined;
    const response = kept ?? (await fetch(address, { integrity, cache: "no-cache" }));
    // A copy, because a browser refuses to show a page that a host redirected to.
    await cache.put(address, new Response(response.body, response));
  }
}

/** @returns {Promise<void>} */
async function activate() {
  const older = (await caches.keys()).filter((name) => name.startsWith(prefix) && name !== current);
  await Promise.all([...older.map((name) => caches.delete(name)), worker.clients.claim()]);
}

/**
 * The host's page if it has one. A page names its files by their hashes, so two releases never mix.
 * @param {Request} request
 * @returns {Promise<Response>}
 */
async function page(request) {
  const fresh = await fetch(request).catch(() => Response.error());
  const address = new URL(request.url).pathname.replace(/index\.html$/, "");
  const isServed = fresh.ok || fresh.type === "opaqueredirect";
  return isServed ? fresh : ((await caches.match(address, { cacheName: current, ignoreVary: true })) ?? fresh);
}

/**
 * @param {Request} request
 * @returns {Promise<Response>}
 */
async function file(request) {
  return (await caches.match(request, { ignoreVary: true })) ?? fetch(request);
}
