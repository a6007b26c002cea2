// Where C comes from: the probe's score among those of the samples, and the curve that turns a score into C.
import { h, morph, s } from "../../shared/dom.js";
import { clamp, equals, measured } from "../../shared/numbers.js";
import { drawing, middle, text, through } from "../../shared/svg/axes.js";
import { boldWidth } from "../../shared/svg/legend.js";
import { scale } from "../../shared/svg/scales.js";

/** @import { Scale } from "../../shared/svg/scales.js" */
/** @import { Calibration } from "../payloads.js" */
/** @import { Place } from "../places.js" */
/** @typedef {{calibration: Calibration, x: Scale, y: Scale, unit: number}} Chart */

const END = { "text-anchor": "end", class: "quiet" };

/** The spread is drawn as the way from the threshold to where C is one half. @param {Chart} chart */
function backdrop({ calibration, x, y, unit }) {
  const { name, histogram, threshold, spread, scores, c } = calibration;
  const step = (x.end - x.start) / histogram.length;
  const bins = histogram.map((share, n) => {
    const height = share && Math.max(2, (y.start - y(0.8)) * share);
    return s("rect", { x: x.start + step * n, y: y.start - height, width: step - 1, height, class: "bin" });
  });
  const [from, to] = [x(threshold), x(threshold + spread)];
  const title = `threshold ${measured(threshold)}, spread ${measured(spread)}`;
  const half = boldWidth(title, unit) / 2;
  return [
    bins,
    s("path", { d: `M${from} ${y.start}V${y.end}M${from} ${y(0.5)}H${to}`, class: "ring" }),
    text(clamp(from, half, x.end - half), y.end - unit * 0.35, title, { ...middle, class: "halo" }),
    s("path", { d: `M${x.start} ${y.end}V${y.start}H${x.end}`, class: "rule" }),
    s("path", { d: through(scores.map((score, n) => [x(score), y(c[n])])), class: "fade" }),
    text(x.start - 5, y(1) + unit * 0.3, "C = 1", END),
    text(x.start - 5, y(0) + unit * 0.2, "0", END),
    text(x.start, y.start + unit * 0.9, "grey bars: the samples' own scores", { class: "quiet" }),
    text(x.end, y.start + unit * 0.9, `${name} →`, END),
  ];
}

/** @param {Chart} chart @param {Place} probe */
function probeMarks({ calibration, x, y, unit }, { score, overruled, c }) {
  const cx = clamp(x(score), x.start, x.end);
  const cy = y(c);
  const label = `the ring: score ${measured(score)}${x(score) > x.end ? " →" : ""}`;
  const width = boldWidth(label, unit);
  const onRight = cx > x.end - width - unit;
  const atLeftEnd = calibration.scores.findIndex((each) => x(each) >= cx - width);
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
function inWords({ ordinary }, { score, overruled }) {
  if (overruled >= 0) return `The curve gives ${equals(overruled).replace("= ", "")}, but great distance cuts it to `;
  const below = ordinary.filter((each) => each < Math.fround(score)).length;
  return `The ring's place is stranger than ${below} of ${ordinary.length} samples, so the curve gives `;
}

/** @param {() => {calibration: Calibration, probe: Place}} current */
export function originOfC(current) {
  const picture = drawing({ "aria-hidden": "true" });
  const caption = h("div", { class: "caption" });
  const element = h("div", { class: "origin", "data-testid": "origin-of-c" }, caption, picture.element);

  function draw() {
    const { calibration, probe } = current();
    const { scores } = calibration;
    morph(caption, inWords(calibration, probe), h("b", {}, `C ${equals(probe.c)}`));
    const { width, height, unit } = picture.fit();
    if (width === 0) return;
    const x = scale([scores[0], scores[scores.length - 1]], [unit * 2.8, width - unit * 0.5]);
    const y = scale([0, 1], [height - unit * 1.1, unit * 1.3]);
    const chart = { calibration, x, y, unit };
    morph(picture.svg, backdrop(chart), probeMarks(chart, probe));
  }

  return { label: "Why this C", element, draw };
}
