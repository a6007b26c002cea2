// Where the panels and their rows stand, in pixels. Lengths in capitals are in type sizes.
import { clamp, sum } from "../../shared/numbers.js";
import { scale } from "../../shared/svg/scales.js";
import { knownClasses } from "../classes.js";
import { knownRows, unknownRows } from "./panels.js";

/** @import { Size } from "../../shared/dom.js" */
/** @import { Shown } from "./answer-panel.js" */
/** @typedef {ReturnType<typeof layOut>} Layout */
/** @typedef {Layout["panels"][number]} PlacedPanel */
/** @typedef {PlacedPanel["rows"][number]} PlacedRow */

export const HEADING = 1.85;
const BELOW_ROWS = 0.25;
const GAP = 0.4;
const FOOTER = 2.6; // the axis and the key
const BRIEF_FOOTER = 1.1; // the axis alone
const FOLD_NOTE = 1.2;
const PITCH = { least: 1.2, unfolded: 1.35, most: 4.6 };
const FEWEST_ROWS = 3; // of known classes, however little room there is
const NARROW = 36;

/** The 0 to 1 axis. intervals.css leaves the slider and the strips the same margins. @param {Size} size */
export function sharedAxis({ width, unit }) {
  const isNarrow = width < NARROW * unit;
  const [names, verdicts] = isNarrow ? [6.3, 1.7] : [8, 6.2];
  return { isNarrow, x: scale([0, 1], [unit * names, width - unit * verdicts]) };
}

/** The room beneath the panels. @param {boolean} isFolded @param {boolean} [isBrief] */
const footerOf = (isFolded, isBrief) => (isBrief ? BRIEF_FOOTER : FOOTER + (isFolded ? FOLD_NOTE : 0));

/** The heights between which the picture is useful, in type sizes. @param {Shown} shown */
export function heightRange({ answer: { model }, panels, isBrief }) {
  const known = knownClasses(model).length;
  const around = panels.length * (HEADING + BELOW_ROWS + GAP) + footerOf(known > FEWEST_ROWS, isBrief);
  const rows = (/** @type {number} */ each) => sum(panels.map((panel) => each + unknownRows(model, panel).length));
  return [around + PITCH.least * rows(Math.min(known, FEWEST_ROWS)), around + PITCH.most * rows(known)];
}

/** @param {Shown} shown @param {Size} size */
export function layOut({ answer, panels, isBrief }, size) {
  const { model } = answer;
  const { height, unit } = size;
  const unknowns = sum(panels.map((panel) => unknownRows(model, panel).length));
  const room = height / unit - panels.length * (HEADING + BELOW_ROWS + GAP);
  const fitting = (/** @type {number} */ space) => Math.floor((space / PITCH.unfolded - unknowns) / panels.length);
  const isFolded = knownClasses(model).length > Math.max(FEWEST_ROWS, fitting(room - footerOf(false, isBrief)));
  const forRows = room - footerOf(isFolded, isBrief);
  const known = knownRows(answer, Math.max(FEWEST_ROWS, fitting(forRows)));
  const pitch = unit * clamp(forRows / (known.length * panels.length + unknowns), PITCH.least, PITCH.most);

  let next = 1; // room for the first panel's edge
  const placed = panels.map((panel) => {
    const top = next;
    const first = top + unit * HEADING + pitch / 2;
    const own = [...known, ...unknownRows(model, panel)];
    const rows = own.map((row, n) => ({ ...row, panel, id: `${panel.pair} ${row.k}`, y: first + pitch * n }));
    const bottom = top + unit * (HEADING + BELOW_ROWS) + pitch * rows.length;
    next = bottom + unit * GAP;
    return { ...panel, top, bottom, rows };
  });
  const folded = known.find(({ among }) => among.length > 1)?.among ?? [];
  const bottom = next - unit * GAP;
  const needed = Math.floor(bottom + unit * footerOf(isFolded, isBrief)); // a saved figure may outgrow its room
  return { ...size, ...sharedAxis(size), height: needed, pitch, panels: placed, folded, bottom };
}
