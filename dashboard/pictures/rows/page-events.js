// What a picture hears from outside itself. The page's own listeners hold no picture, so one that has gone is freed.
import { onChecks } from "../checks/store.js";

/** @param {string} name @param {Event} [detail] */
function tellPictures(name, detail) {
  for (const root of document.querySelectorAll(".picture")) root.dispatchEvent(new CustomEvent(name, { detail }));
}

onChecks(() => tellPictures("belief-checks"));
document.addEventListener("keydown", (event) => tellPictures("belief-key", event));

/** Hears of edits to the checks, in this tab or another. @param {HTMLElement} root @param {() => void} listener */
export const onEdits = (root, listener) => root.addEventListener("belief-checks", listener);

/**
 * Hears of the keys that belong to a picture, also before anything in it has the focus.
 * @param {HTMLElement} root @param {(event: KeyboardEvent, target: Element) => unknown} listener
 */
export function onKeys(root, listener) {
  root.addEventListener("belief-key", (told) => {
    const event = /** @type {CustomEvent<KeyboardEvent>} */ (told).detail;
    const target = /** @type {Element} */ (event.target);
    const isOurs = root.contains(target) || (target.contains(root) && !root.matches(".in-lesson"));
    if (isOurs && !event.altKey && !event.metaKey && !event.ctrlKey) listener(event, target);
  });
}
