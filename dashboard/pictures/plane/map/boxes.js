// Rectangles in pixels, for keeping the things on the map clear of each other.

/** @import { Box } from "../../shared/dom.js" */

/** @param {number} cx @param {number} cy @param {number} width @param {number} height @returns {Box} */
export const boxAround = (cx, cy, width, height) => ({ x: cx - width / 2, y: cy - height / 2, width, height });

/** @param {Box} a @param {Box} b */
export const overlap = (a, b) =>
  a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;

/** @param {Box} outer @param {Box} inner */
export const holds = (outer, inner) =>
  outer.x <= inner.x &&
  outer.y <= inner.y &&
  inner.x + inner.width <= outer.x + outer.width &&
  inner.y + inner.height <= outer.y + outer.height;
