// A drawing's points, and their text in a link. It mirrors settings/drawing.py; docs/drawing.md gives the format.

/** @typedef {{column: number, row: number}} Place */
/** @typedef {Place & {label: string}} Point `label` has the letters of its classes, and none for "don't know". */

export const CLASSES = [..."ABCDE"];
export const MOST_POINTS = 200;
export const COLUMNS = 241;
export const ROWS = 161;
export const STEPS_PER_UNIT = 20;

const VERSION = "1";
const BASE = 36;
const PRIME = 1291;

/** @param {number} number @param {number} width */
const digits = (number, width) => number.toString(BASE).padStart(width, "0");

/** @param {Point} point */
function written({ column, row, label }) {
  const labelNumber = [...label].reduce((total, name) => total + 2 ** CLASSES.indexOf(name), 0);
  return digits(row * COLUMNS + column, 3) + digits(labelNumber, 1);
}

/** @param {Point[]} points */
export function encode(points) {
  const body = points.map(written).join("");
  const check = [...(VERSION + body)].reduce((rest, digit) => (rest * BASE + parseInt(digit, BASE)) % PRIME, 0);
  return body && `${VERSION}-${body}-${digits(check, 2)}`;
}

/** @param {string} text One that Python has checked. @returns {Point[]} */
export function decode(text) {
  const body = text.split("-")[1] ?? "";
  return (body.match(/.{4}/g) ?? []).map((point) => {
    const place = parseInt(point.slice(0, 3), BASE);
    const labelNumber = parseInt(point[3], BASE);
    const label = CLASSES.filter((_, k) => labelNumber & (2 ** k)).join("");
    return { column: place % COLUMNS, row: Math.floor(place / COLUMNS), label };
  });
}

/** @param {Place} a @param {Place} b */
export const distance = (a, b) => Math.hypot(a.column - b.column, a.row - b.row);

/** The position of the nearest point within `reach`, or -1. @param {Point[]} points @param {Place} place @param {number} reach */
export function nearest(points, place, reach) {
  const distances = points.map((point) => distance(point, place));
  const least = Math.min(...distances);
  return least <= reach ? distances.lastIndexOf(least) : -1;
}

/** The table that `read_table` opens. @param {Point[]} points */
export const tableOf = (points) => [
  ["x", "y", "label"],
  ...points.map((at) => [at.column / STEPS_PER_UNIT, at.row / STEPS_PER_UNIT, [...at.label].join("|") || "?"]),
];
