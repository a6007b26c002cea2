// What the browser keeps, apart for each student who uses it. What it refuses lasts as long as the page.

const PREFIX = "belief-lab/";
const SEAT = `${PREFIX}seat`; // the number of the present student, from 0
const SEATS = `${PREFIX}seats`;

/** @type {Map<string, unknown>} What the browser refused to store. */
const unstored = new Map();

export const isKept = () => unstored.size === 0;

/** @param {string} key @returns {any} */
export function read(key) {
  try {
    return unstored.has(key) ? unstored.get(key) : JSON.parse(localStorage.getItem(key) ?? "null");
  } catch {
    return null;
  }
}

/** @param {string} key @param {unknown} value */
export function write(key, value) {
  try {
    localStorage.setItem(key, JSON.stringify(value));
    unstored.delete(key);
  } catch {
    unstored.set(key, value);
  }
}

function allKeys() {
  try {
    return new Set([...Object.keys(localStorage), ...unstored.keys()]);
  } catch {
    return unstored.keys();
  }
}

export const presentSeat = () => Number(read(SEAT));

/** The first student's keys have no seat in them. @param {string} key */
const seated = (key, seat = presentSeat()) => PREFIX + (seat ? `seats/${seat}/${key}` : key);

export const recall = (/** @type {string} */ key) => read(seated(key));
export const keep = (/** @type {string} */ key, /** @type {unknown} */ value) => write(seated(key), value);

/** The rest of each of the present student's keys that start so. @param {string} start */
export function keysAfter(start) {
  const whole = seated(start);
  return [...allKeys()].filter((key) => key.startsWith(whole)).map((key) => key.slice(whole.length));
}

/** The name at each seat, which may be empty. */
export const students = () =>
  Array.from({ length: read(SEATS) ?? 1 }, (_, seat) => String(read(seated("student", seat)) ?? "").trim());

/** Goes on with the work at a seat. The seat after the last is a new one. @param {number} seat */
export function takeSeat(seat, name = "") {
  write(SEATS, Math.max(students().length, seat + 1));
  write(SEAT, seat);
  if (name) keep("student", name);
  dispatchEvent(new StorageEvent("storage", { key: SEAT })); // the browser tells only the other tabs
}

/** Acts when another student takes over, in any tab. @param {Element} root @param {() => void} act */
export function followStudent(root, act) {
  addEventListener("storage", ({ key }) => key === SEAT && root.isConnected && act());
}
