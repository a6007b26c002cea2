// The shapes of what Python sends. Classes are numbered as in `Model.classes`, with the unknown one last.

/** @import { Look } from "../shared/controls/widgets.js" */

/** @typedef {number[] | Float32Array | Int32Array} Numbers Lists are exact, and arrays in single precision. */
/** @typedef {number[]} Point Across and up, in the data's units. */
/** @typedef {{name: string, caption: string, source: string}} Description `source` names equations, or is empty. */
/** @typedef {{name: string, operator: string, rule: string}} Pair */

/**
 * @typedef {object} Revision
 * @property {string} world "closed" or "open".
 * @property {number[]} bel The beliefs at C = 0, whatever the mass. A closed world has none for the unknown class.
 * @property {number[]} pl The plausibilities, likewise.
 * @property {{classes: number[], value: number}[]} receivers The sets that get 1 − C, and the share of each.
 */

/**
 * @typedef {object} Model From `describe` in lookup.py.
 * @property {Look[]} classes
 * @property {Record<string, Pair>} pairs
 * @property {Record<string, Description & Revision>} operators
 * @property {Record<string, Description>} rules
 * @property {Description} unrevised What makes the mass that the operators revise.
 * @property {boolean} hard Whether each label is one class.
 * @property {number} [s] The imagined samples, if the model counts.
 * @property {string} [classifier] Its name, if the counts are its probabilities times K, and not of samples.
 */

/**
 * @typedef {object} Masses From masses.py. The mass of a single class is its belief.
 * @property {(number[] | null)[]} sets Those of several classes. Null stands for the small ones, lumped together.
 * @property {number} width How many sets a row has room for.
 * @property {Numbers} listed By row, its sets' places in `sets`.
 * @property {Numbers} values Their masses, padded with 0.
 */

/**
 * @typedef {object} Table From `answer_table` in lookup.py: one row a mass, and the rows end to end.
 * @property {Numbers} bel By row and class, unrevised.
 * @property {Numbers} pl
 * @property {Record<string, Numbers>} low For each pair, by row and class, the lowest C at which the class is kept.
 * @property {Record<string, Numbers>} high The highest such C, or -1 if there is none.
 * @property {Masses} masses
 * @property {Numbers} [counted] By row, the number of samples, if the model counts.
 * @property {Numbers} [support] By row and known class, its count, if the model counts.
 */

/**
 * @typedef {object} Samples
 * @property {Point[]} at
 * @property {Numbers} class The most probable one or, where several tie, the unknown class, for its grey.
 * @property {Numbers} vague 1 for an imprecise label.
 * @property {Numbers} [leaf] Sent where a leaf, not a distance, bounds the samples that count.
 */

/**
 * @typedef {object} Neighbours At the distance d, a reliability is alpha × exp(−(d / bandwidth)²).
 * @property {number} heard How many of the nearest samples have a say.
 * @property {number} alpha
 * @property {Numbers} bandwidth By sample, in standard deviations.
 */

/**
 * @typedef {object} Calibration From explanations.py, as are `Neighbours` and `Origin`.
 * @property {string} name The score's.
 * @property {Float32Array} ordinary Each sample's score when it is held out, sorted.
 * @property {number[]} histogram Of those, over the range of `scores`, as shares of the fullest bin.
 * @property {number} threshold The score above which C falls.
 * @property {number} spread How far above the threshold C is one half.
 * @property {number[]} scores Along the curve.
 * @property {number[]} c What the curve gives for each of those.
 */

/**
 * @typedef {object} Origin Where a place's C comes from.
 * @property {number} score Higher for stranger places.
 * @property {number} overruled The C on the curve, if the far-away fade gives less, or else -1.
 */

/**
 * @typedef {object} Grid The bulk data, from grid.py. Cells run across, and then up.
 * @property {Model} model
 * @property {Table} table
 * @property {{c: Float32Array} & Record<"mass" | "bound" | "score" | "overruled", Numbers>} cells Each one's C, row in
 *   the table, leaf or reach, and the two numbers of `Origin`.
 * @property {Calibration} calibration
 * @property {number[]} shape The number of cells, by axis.
 * @property {string[]} titles
 * @property {number[][]} domains What the cells cover, by axis.
 * @property {number[][]} limits How far out Python takes a probe.
 * @property {number[]} decimals
 * @property {number[]} units Each axis's standard deviation.
 * @property {Samples} points
 * @property {Neighbours | null} neighbours
 * @property {number} tolerance How far a cell's row in the table may be from its own masses.
 * @property {string} note
 */

/** @typedef {{c: number, pair: string, detail: string, class?: number}} Choice `detail` is what stands beneath the slider. */
/** @typedef {{c: number | null, pair: string, background: string}} Backdrop A null C is each place's own. */
/** @typedef {Backdrop & {probe: Point, probe_c: number | null, pins: Point[], detail: string, class?: number}} State */

/**
 * @typedef {object} Content The light data, from picture.py.
 * @property {State} state
 * @property {string[] | null} parts
 * @property {string} story
 * @property {number} mostPins
 * @property {(Origin & {at: Point, c: number, counted: number[]})[]} places The points that Python answered exactly.
 * @property {Table} table One row for each of the places.
 */

export {};
