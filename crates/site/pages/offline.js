// Keeping the site in the browser, and moving on to a new version.

/** There are no service workers over plain HTTP, except on localhost. */
const workers = /** @type {ServiceWorkerContainer | undefined} */ (navigator.serviceWorker);
const WORKER = new URL("service-worker.js", location.href).href;
const VERSION = new URL(".", import.meta.url).pathname.split("/").at(-2) ?? "";

/** Once another version is in force, this one's files are gone. The address holds the state of the view. */
async function followVersion() {
  if (workers?.controller?.scriptURL !== WORKER) return;
  const inForce = await fetch("index.html").then((page) => page.text()).catch(() => VERSION);
  if (!inForce.includes(VERSION)) location.reload();
}

workers?.addEventListener("controllerchange", followVersion);
// That may have happened while this page was loading.
followVersion();

/** Where the browser refuses, the site still works online. */
export function keepOffline() {
  workers?.register(WORKER).then((it) => it.update()).catch(() => {});
}
