// The names on the map: each class's beside its samples, and each other decision's inside its region.
import { range, shorten } from "../../shared/numbers.js";
import { middle, text } from "../../shared/svg/axes.js";
import { boldWidth, legible } from "../../shared/svg/legend.js";
import { knownClasses, namesOf, unknownClass } from "../classes.js";
import { boxAround, holds, overlap } from "./boxes.js";
import { cellAt } from "./cells.js";

/** @import { CellValues } from "./cell-values.js" */
/** @import { Layout } from "./map.js" */
/** @import { Model } from "../payloads.js" */
/** @import { Box } from "../../shared/dom.js" */

/**
 * @typedef {object} Spot Where a name could be centred.
 * @property {number} x
 * @property {number} y
 * @property {number} cell
 * @property {number} room The pixels on either side that are free of samples.
 * @property {number} nearest The class of the nearest sample.
 */

const MOST_LETTERS = 18;
const FEW_CLASSES = 5; // up to so many, a name may stand beside another class rather than be left out
const MOST_REGIONS = 3;
const INK_SHARE = 0.4; // of a name's colour: the classes' own colours are too pale for text
const ELBOW_ROOM = 1.4; // type sizes that a name likes to keep from the samples, to stand beside their region
const LINE = 1.3; // a name's height, in type sizes

/** @param {Layout} layout @returns {Spot[]} */
function spotsOf({ grid, frame, samples, type, x, y }) {
  const step = Math.max(frame.width, frame.height) / 44;
  return range(Math.floor(frame.height / step)).flatMap((row) =>
    range(Math.floor(frame.width / step)).map((column) => {
      const [cx, cy] = [frame.x + (column + 0.5) * step, frame.y + (row + 0.5) * step];
      const spot = { x: cx, y: cy, cell: cellAt(grid, [x.invert(cx), y.invert(cy)]), room: Infinity, nearest: -1 };
      let least = Infinity;
      for (let sample = 0; sample < samples.length; sample++) {
        const across = Math.abs(samples[sample][0] - cx);
        const down = Math.abs(samples[sample][1] - cy);
        if (down < type * 1.2) spot.room = Math.min(spot.room, across - type * 0.5);
        if (across * across + down * down >= least) continue;
        least = across * across + down * down;
        spot.nearest = grid.points.class[sample];
      }
      return spot;
    }),
  );
}

/** @param {number[]} values */
const median = (values) => values.sort((a, b) => a - b)[Math.floor(values.length / 2)];

/** @param {Spot[]} spots @param {(spot: Spot) => number} cost */
const cheapestFirst = (spots, cost) =>
  spots
    .map((spot) => ({ spot, cost: cost(spot) }))
    .sort((a, b) => a.cost - b.cost)
    .map(({ spot }) => spot);

/** What to call a decision. @param {Model} model @param {number[]} kept */
export function decisionName(model, kept) {
  if (kept.length <= 2) return namesOf(model, kept).join(" or ");
  if (kept.length === model.classes.length) return "any class or unknown";
  const known = kept.filter((k) => k !== unknownClass(model));
  if (known.length === unknownClass(model)) return "any known class";
  return known.length < kept.length ? `${known.length} classes or unknown` : `${known.length} classes`;
}

/** Returns how to draw the names, clear of the samples and of any other boxes. @param {Layout} layout */
export function namer(layout) {
  const { grid, frame, samples, ink, x, y } = layout;
  const { model } = grid;
  const areFew = unknownClass(model) <= FEW_CLASSES;
  const type = layout.type * (areFew ? 1 : 0.85);
  const height = type * LINE;
  const spots = spotsOf(layout);
  const [cornerX, cornerY] = [frame.x + frame.width * 0.8, frame.y + frame.height * 0.87];
  const fromCorner = cheapestFirst(spots, (spot) => Math.hypot(spot.x - cornerX, spot.y - cornerY));

  /** @param {string} colour @param {number} size */
  const styleOf = (colour, size) => ({
    ...middle,
    class: "halo name",
    style: `font-size:${size}px;fill:${legible(colour, ink, INK_SHARE)}`,
  });

  /** @param {Spot} spot @param {number} width */
  const fits = (spot, width) => spot.room > width / 2 && holds(frame, boxAround(spot.x, spot.y, width + 6, height));

  /** A class's name, and the spots for it from best to worst. @param {number} k */
  function classLabel(k) {
    const look = model.classes[k];
    const name = shorten(look.name, MOST_LETTERS, model.classes);
    const width = boldWidth(name, type);
    const own = samples.filter((_, sample) => grid.points.class[sample] === k);
    const [cx, cy] = [0, 1].map((axis) => median(own.map((at) => at[axis])));
    /** @param {Spot} spot */
    const gap = (spot) => Math.hypot(Math.max(0, Math.abs(spot.x - cx) - width / 2), spot.y - cy);
    const free = own.length ? spots.filter((spot) => fits(spot, width) && (areFew || spot.nearest === k)) : [];
    const cost = (/** @type {Spot} */ spot) => {
      const crowding = Math.max(0, type * ELBOW_ROOM - (spot.room - width / 2));
      return gap(spot) + 2 * crowding + (spot.nearest === k ? 0 : type * 6);
    };
    return { look, name, width, size: own.length, spots: cheapestFirst(free, cost) };
  }
  const classLabels = knownClasses(model).map(classLabel);
  classLabels.sort((a, b) => b.size - a.size);

  /** @param {Spot[]} choices @param {number} width @param {Box[]} taken Gains the box of the spot that is chosen. */
  function takeSpot(choices, width, taken, suits = (/** @type {Spot} */ _spot) => true) {
    const boxAt = (/** @type {Spot} */ spot) => boxAround(spot.x, spot.y, width, height);
    const chosen = choices.find((spot) => suits(spot) && !taken.some((box) => overlap(box, boxAt(spot))));
    if (chosen) taken.push(boxAt(chosen));
    return chosen;
  }

  /** @param {ReturnType<typeof classLabel>} label @param {Box[]} taken */
  function className({ look, name, width, spots }, taken) {
    const spot = takeSpot(spots, width, taken);
    return spot && text(spot.x, spot.y + type * 0.32, name, styleOf(look.colour, type));
  }

  /** @param {Required<CellValues>} shown @param {number} set @param {Box[]} taken */
  function regionName({ values, sets }, set, taken) {
    const name = decisionName(model, sets[set]);
    const size = sets[set].length > 1 ? type * 0.85 : type;
    const width = boldWidth(name, size);
    /** @param {number} across @param {number} down */
    const isInside = (across, down) => values[cellAt(grid, [x.invert(across), y.invert(down)])] === set;
    /** @param {Spot} spot */
    const suits = (spot) =>
      values[spot.cell] === set &&
      fits(spot, width) &&
      [-0.5, 0.5, 0].every((dx) => [-0.5, 0.5].every((dy) => isInside(spot.x + dx * width, spot.y + dy * height)));
    const spot = takeSpot(fromCorner, width, taken, suits);
    const { colour } = model.classes[unknownClass(model)];
    return spot && text(spot.x, spot.y + size * 0.32, name, styleOf(colour, size));
  }

  /** The largest regions that no known class's name stands for. @param {Required<CellValues>} shown */
  function unnamedSets({ values, sets }) {
    const sizes = sets.map(() => 0);
    for (const { cell } of spots) sizes[values[cell]] += 1;
    const unnamed = range(sets.length).filter((set) => sets[set].length > 1 || sets[set][0] === unknownClass(model));
    return unnamed.sort((a, b) => sizes[b] - sizes[a]).slice(0, MOST_REGIONS);
  }

  /** @param {CellValues | undefined} shown @param {Box[]} obstacles */
  return (shown, obstacles) => {
    const taken = [...obstacles];
    const ofClasses = classLabels.map((label) => className(label, taken));
    if (!shown?.sets) return ofClasses;
    const regions = { values: shown.values, sets: shown.sets };
    return [ofClasses, unnamedSets(regions).map((set) => regionName(regions, set, taken))];
  };
}
