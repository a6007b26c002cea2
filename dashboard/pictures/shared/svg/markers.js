// The shapes that tell classes apart.
import { range } from "../numbers.js";

/** @param {number} corners @param {number} turn @param {(corner: number) => number} radius */
function polygon(corners, turn, radius) {
  return range(corners).map((k) => {
    const angle = (k / corners + turn) * 2 * Math.PI;
    return [Math.sin(angle) * radius(k), -Math.cos(angle) * radius(k)];
  });
}

/** @type {Record<string, number[][]>} */
const OUTLINES = {
  square: polygon(4, 1 / 8, () => 1.25),
  "triangle-up": polygon(3, 0, () => 1.4),
  diamond: polygon(4, 0, () => 1.3),
  "triangle-down": polygon(3, 1 / 2, () => 1.4),
  cross: polygon(12, 1 / 24, (k) => (k % 3 === 1 ? 0.5 : 1.25)),
  star: polygon(10, 0, (k) => (k % 2 ? 0.6 : 1.45)),
};

/** @param {number} value */
const round = (value) => Math.round(value * 10) / 10;

/** The path of one marker. @param {string} shape @param {number} x @param {number} y @param {number} r */
export function marker(shape, x, y, r) {
  const outline = OUTLINES[shape];
  if (!outline) return `M${round(x - r)} ${round(y)}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;
  return `M${outline.map(([dx, dy]) => `${round(x + dx * r)} ${round(y + dy * r)}`).join("L")}Z`;
}
