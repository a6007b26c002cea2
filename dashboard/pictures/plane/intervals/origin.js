// Where C comes from: the probe's score among those of the samples, and the curve that turns a score into C.

import { fill, h, measure, morph, s } from "../../shared/dom.js";
import { clamp, equals, measured } from "../../shared/numbers.js";
import { resize, text } from "../../shared/svg/axes.js";
import { boldWidth } from "../../shared/svg/legend.js";
import { scale } from "../../shared/svg/scales.js";

/** @import { Size } from "../../shared/dom.js" */
/** @import { Calibration } from "../payloads.js" */
/** @import { Place } from "../places.js" */
/** @typedef {ReturnType<typeof layOut>} Layout */

const BINS = 48;
const END = { "text-anchor": "end", class: "quiet" };

/** @param {Calibration} calibration @param {Size} size */
function layOut(calibration, { width, height, unit }) {
  const { scores } = calibration;
  const x = scale([scores[0], scores[scores.length - 1]], [unit * 2.8, width - unit * 0.5]);
  const y = scale([0, 1], [height - unit * 1.1, unit * 1.3]);
  return { calibration, x, y, unit };
}

/** The threshold, and the spread as the way from there to where C is one half. @param {Layout} layout */
function landmarks({ calibration: { threshold, spread }, x, y, unit }) {
  const [from, to] = [x(threshold), x(threshold + spread)];
  return [
    s("path", { d: `M${from} ${y.start}V${y.end}M${from} ${y(0.5)}H${to}`, class: "ring" }),
    text(from, y.end - unit * 0.35, `threshold ${measured(threshold)}`, { "text-anchor": "middle", class: "halo" }),
    text(to + unit * 0.4, y(0.5), `spread ${measured(spread)}`, { class: "halo" }),
  ];
}

/** The histogram of the samples' scores, the curve and the axes. @param {Layout} layout */
function backdrop({ calibration, x, y, unit }) {
  const { name, ordinary, scores, c } = calibration;
  const step = (x.end - x.start) / BINS;
  const counts = new Array(BINS).fill(0);
  for (const score of ordinary) counts[clamp(Math.floor((x(score) - x.start) / step), 0, BINS - 1)] += 1;
  const fullest = Math.max(...counts);
  const bins = counts.map((count, n) => {
    const height = Math.max(2, (y.start - y(0.8)) * (count / fullest));
    return (
      count > 0 && s("rect", { x: x.start + step * n, y: y.start - height, width: step - 1, height, class: "bin" })
    );
  });
  return [
    bins,
    landmarks({ calibration, x, y, unit }),
    s("path", { d: `M${x.start} ${y.end}V${y.start}H${x.end}`, class: "rule" }),
    s("path", { d: `M${scores.map((score, n) => `${x(score)} ${y(c[n])}`).join("L")}`, class: "fade" }),
    text(x.start - 5, y(1) + unit * 0.3, "C = 1", END),
    text(x.start - 5, y(0) + unit * 0.2, "0", END),
    text(x.start, y.start + unit * 0.9, "grey bars: the samples' own scores", { class: "quiet" }),
    text(x.end, y.start + unit * 0.9, `${name} →`, END),
  ];
}

/** @param {Layout} layout @param {Place} probe */
function probeMarks({ calibration, x, y, unit }, { score, overruled, c }) {
  const cx = clamp(x(score), x.start, x.end);
  const cy = y(c);
  const onRight = cx > x.end - boldWidth(`the ring: score ${measured(score)}`, unit) - unit;
  const label = `the ring: score ${measured(score)}${x(score) > x.end ? " →" : ""}`;
  const leftEnd = cx - boldWidth(label, unit);
  const atLeftEnd = calibration.scores.findIndex((each) => x(each) >= leftEnd);
  const beneath = onRight ? Math.max(c, calibration.c[atLeftEnd]) : c; // the falling curve's top, under the label
  const labelY = c > 0.85 ? cy + unit * 1.1 : y(beneath) - unit * 0.45;
  const style = { "text-anchor": onRight ? "end" : "start", class: "halo strong" };
  return [
    s("path", { d: `M${cx} ${y.start}V${y(Math.max(c, overruled))}M${cx} ${cy}H${x.start}`, class: "threshold" }),
    overruled >= 0 && s("circle", { cx, cy: y(overruled), r: unit * 0.2, class: "ring" }),
    s("circle", { cx, cy, r: unit * 0.3, class: "pin" }),
    text(cx + unit * (onRight ? -0.45 : 0.45), labelY, label, style),
  ];
}

/** @param {Calibration} calibration @param {Place} probe */
function inWords({ ordinary }, { score, overruled, c }) {
  const result = h("b", {}, `C ${equals(c)}`);
  if (overruled >= 0)
    return [`The curve gives ${equals(overruled).replace("= ", "")}, but great distance cuts it to `, result];
  const below = ordinary.filter((each) => each < Math.fround(score)).length;
  return [`The ring's place is stranger than ${below} of ${ordinary.length} samples, so the curve gives `, result];
}

/** @param {() => {calibration: Calibration, probe: Place}} current */
export function originOfC(current) {
  const [still, moving] = [s("g"), s("g")];
  const svg = s("svg", { "aria-hidden": "true" }, still, moving);
  const chart = h("div", { class: "canvas" }, svg);
  const caption = h("div", { class: "caption" });
  const element = h("div", { class: "origin", "data-testid": "origin-of-c" }, caption, chart);
  /** @type {Layout | null} */
  let layout = null;
  /** @type {Place | null} */
  let drawn = null;

  function draw() {
    const { calibration, probe } = current();
    if (layout && drawn === probe) return;
    drawn = probe;
    morph(caption, inWords(calibration, probe));
    if (!layout) {
      const size = measure(chart);
      layout = layOut(calibration, size);
      resize(svg, size.width, size.height);
      fill(still, size.width > 0 && backdrop(layout));
    }
    morph(moving, probeMarks(layout, probe));
  }

  function arrange() {
    layout = null;
  }

  return { label: "Why this C", element, arrange, draw };
}
