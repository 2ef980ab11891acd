// Keeping the site in the browser, and moving on to a new version.

/** There are no service workers over plain HTTP, except on localhost. */
const workers = /** @type {ServiceWorkerContainer | undefined} */ (navigator.serviceWorker);

let isKept = Boolean(workers?.controller);
workers?.addEventListener("controllerchange", () => {
  // This version's files are gone. The address holds the state of the view.
  if (isKept) location.reload();
  isKept = true;
});

/** Where the browser refuses, the site still works online. */
export function keepOffline() {
  workers?.register("service-worker.js").then((it) => it.update()).catch(() => {});
}
