// The shapes of what Python sends. A row is its place in these lists: the labelled rows, and then the new ones.

/** @import { Model, Numbers, Table } from "../plane/payloads.js" */
/** @import { Look } from "../shared/controls/widgets.js" */

/**
 * @typedef {object} Bulk From judged.py. Its lists hold one entry a row, unless they say otherwise.
 * @property {Model} model Its classes are those that the model knows.
 * @property {Table} table The distinct masses.
 * @property {Numbers} mass The row's place in `table`.
 * @property {{spread: number, thresholds: Record<string, Record<number, number>>}[]} curves For each fitted model, the
 *   score past which C falls, by pair and flagged percent.
 * @property {Numbers} curve The place in `curves` of the model that judges the row.
 * @property {number[]} score Higher for stranger rows.
 * @property {number[]} mostC What the distance to the nearest training row allows.
 * @property {string[]} reasons
 * @property {Numbers} own The place in `reasons` of the row's reason at C = 1.
 * @property {Numbers} heard How many neighbours the row has.
 * @property {Numbers} neighbours The nearest `mostNeighbours` of them, padded with -1.
 * @property {number} mostNeighbours
 * @property {Look[]} looks All the dataset's classes, then the unknown one. Labels and true classes are places in it.
 * @property {number} hiddenClass Or -1.
 * @property {Numbers} isHidden By labelled row: 1 or 0, or -1 for a checked row, which scores nothing.
 * @property {number[][]} labelSets The most probable classes of some label.
 * @property {Numbers} label By labelled row, its place in `labelSets`.
 * @property {Numbers} chance By labelled row, the probability that its label gives those classes.
 * @property {Pick<Bulk, "labelSets" | "label" | "chance">} [given] The labels before any check.
 * @property {Answers | null} answers
 * @property {Numbers} truth By labelled row, its true class or -1. It is empty if there are none.
 * @property {Numbers} numbers What the address calls the row.
 * @property {string[]} ids
 * @property {string} idName
 * @property {string[]} columns The features' names.
 * @property {Numbers} features By row and column.
 * @property {{low: number, high: number, extent: number}[]} ranges By column. `extent` is in the model's scaling.
 * @property {{name: string, values: string[]}[]} texts
 * @property {string[] | null} pictures An address, or nothing.
 * @property {{side: number, darkest: number} | null} pixels If the features are a square of pixels.
 */

/**
 * @typedef {object} Answers A crowd's. Those about a row lie from `starts[row]` to `starts[row + 1]`.
 * @property {string[]} annotators
 * @property {number[][]} sets
 * @property {Numbers} count By row, with those that were not sent.
 * @property {Numbers} starts
 * @property {Numbers} annotator
 * @property {Numbers} answer A place in `sets`.
 * @property {Numbers} certainty
 */

/**
 * @typedef {object} Shown What the strip, the card and the panel for checking draw.
 * @property {Bulk} bulk
 * @property {number} row The chosen one.
 * @property {number[]} listed The rows to step through, in their order.
 * @property {Map<string, string>} checks The checked classes, by id.
 */

/** @typedef {{suspects: number[], suggested: number[]}} Review The suspect rows, worst first, and a class for each labelled row. */
/** @typedef {{x: number[], y: number[], steps: number, caption: string}} Places From 0 to `steps`, across and up. */
/** @typedef {{row: number, c: number | null, only: string, detail: string, flagged: number, pair: string}} State */
/** @typedef {{state: State, parts: string[] | null, flagged: number[], places: Places, digest: string, review: Review | null}} Content */

export {};
