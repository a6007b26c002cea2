// The keys that belong to a picture, also before anything in it has the focus.

/** @param {HTMLElement} root @param {(event: KeyboardEvent, target: Element) => unknown} listener */
export function onKeys(root, listener) {
  document.addEventListener("keydown", function onKey(event) {
    if (!root.isConnected) return document.removeEventListener("keydown", onKey);
    const target = /** @type {Element} */ (event.target);
    const isOurs = root.contains(target) || (target.contains(root) && !root.matches(".in-lesson"));
    if (isOurs && !event.altKey && !event.metaKey && !event.ctrlKey) listener(event, target);
  });
}
