// Lets the page open without a network. `service-worker.ts` is the other side.

export async function keepOffline(): Promise<void> {
  // Only a secure address has service workers.
  if (!("serviceWorker" in navigator)) return;
  // The files of two versions must not mix. The link and the stored game bring back what was shown.
  let hasVersion = navigator.serviceWorker.controller !== null;
  navigator.serviceWorker.addEventListener("controllerchange", () => {
    if (hasVersion) location.reload();
    hasVersion = true;
  });
  await navigator.serviceWorker.register("service-worker.js").catch(() => undefined);
}
