// The checked classes of each dataset, by row id. The browser's storage owns them, under the dataset's digest.

const PREFIX = "belief-lab-checks:";

/** Checks that the storage refused, because it is full or switched off. They last until the tab closes. */
const unsaved = /** @type {Map<string, string>} */ (new Map());

/** @param {string} digest @returns {Map<string, string>} */
export function checksOf(digest) {
  try {
    return new Map(JSON.parse(unsaved.get(digest) ?? localStorage.getItem(PREFIX + digest) ?? "[]"));
  } catch {
    return new Map();
  }
}

/** Null takes the check back. @param {string} digest @param {string} id @param {string | null} className */
export function setCheck(digest, id, className) {
  const checks = checksOf(digest);
  if (className === null) checks.delete(id);
  else checks.set(id, className);
  setChecks(digest, checks);
}

/** @param {string} digest @param {Map<string, string>} checks */
export function setChecks(digest, checks) {
  const text = JSON.stringify([...checks]);
  try {
    if (checks.size) localStorage.setItem(PREFIX + digest, text);
    else localStorage.removeItem(PREFIX + digest);
    unsaved.delete(digest);
  } catch {
    unsaved.set(digest, text);
  }
  dispatchEvent(new StorageEvent("storage", { key: PREFIX + digest })); // the browser tells only the other tabs
}

/** @param {string} digest */
export const isSaved = (digest) => !unsaved.has(digest);

/** Listens for edits, in this tab or another. Returns how to stop. @param {() => void} listener */
export function onChecks(listener) {
  const onStorage = (/** @type {StorageEvent} */ { key }) => (key ?? PREFIX).startsWith(PREFIX) && listener();
  addEventListener("storage", onStorage);
  return () => removeEventListener("storage", onStorage);
}
