// What the browser keeps, apart for each student who uses it. What it refuses lasts as long as the page.

const PREFIX = "belief-lab/";
const SEAT = "seat"; // the number of the present student, from 0

/** @type {Map<string, unknown>} What the browser refused to store. */
const unstored = new Map();

/** @param {string} key @returns {unknown} */
function read(key) {
  if (unstored.has(key)) return unstored.get(key);
  try {
    return JSON.parse(localStorage.getItem(PREFIX + key) ?? "null");
  } catch {
    return null;
  }
}

/** @param {string} key @param {unknown} value */
function write(key, value) {
  try {
    localStorage.setItem(PREFIX + key, JSON.stringify(value));
    unstored.delete(key);
  } catch {
    unstored.set(key, value);
  }
}

function allKeys() {
  try {
    const ours = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
    return new Set([...ours.map((key) => key.slice(PREFIX.length)), ...unstored.keys()]);
  } catch {
    return new Set(unstored.keys());
  }
}

export const presentSeat = () => Number(read(SEAT));

/** The first student's keys have no seat in them. @param {string} key */
const seated = (key, seat = presentSeat()) => (seat ? `seats/${seat}/${key}` : key);

export const recall = (/** @type {string} */ key) => read(seated(key));
export const keep = (/** @type {string} */ key, /** @type {unknown} */ value) => write(seated(key), value);
export const isKept = () => unstored.size === 0;

/** The rest of each of the present student's keys that start so. @param {string} start */
export function keysAfter(start) {
  const whole = seated(start);
  return [...allKeys()].filter((key) => key.startsWith(whole)).map((key) => key.slice(whole.length));
}

/** The name at each seat, which may be empty. */
export function students() {
  const length = Number(read("seats") ?? 1);
  return Array.from({ length }, (_, seat) => String(read(seated("student", seat)) ?? "").trim());
}

/** Goes on with the work at a seat. The seat after the last is a new one. @param {number} seat */
export function takeSeat(seat, name = "") {
  write("seats", Math.max(students().length, seat + 1));
  write(SEAT, seat);
  if (name) keep("student", name);
  dispatchEvent(new StorageEvent("storage", { key: PREFIX + SEAT })); // the browser tells only the other tabs
}

/** Acts when another student takes over, in any tab. @param {Element} root @param {() => void} act */
export function followStudent(root, act) {
  addEventListener("storage", ({ key }) => key === PREFIX + SEAT && root.isConnected && act());
}
