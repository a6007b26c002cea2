// What Python sends to Students, and what the browser makes of it. Classes and students count from 0.

/** @import { Look } from "../shared/controls/widgets.js" */

/** @typedef {number[]} Label The masses on class 1, on class 2 and on either class. */

/**
 * @typedef {object} Student
 * @property {number} row Its number in the table, from 1.
 * @property {string} name
 * @property {number} class The true one.
 * @property {Label} label
 * @property {number[]} place Its grades, flattened to a plane.
 */

/**
 * @typedef {object} Content From picture.py.
 * @property {Student[]} students
 * @property {number[][]} distances Between the students' grades, unflattened.
 * @property {number[][]} overlaps Jousselme's matrix for the three sets of a label.
 * @property {Look[]} classes
 * @property {(number | null)[]} truths The mean distance between each class's true members.
 * @property {number} target The class that is measured.
 * @property {number} chosen The student whose label is in hand.
 * @property {number} faultyRow The chosen student's row while it has a fault, so that no label can be moved. Else 0.
 * @property {number[][]} labels Those that the address lays over the table: a row's number, then its masses.
 * @property {boolean} readouts False hides the numbers that would answer a question.
 * @property {string[] | null} parts Those that a lesson asks for.
 * @property {string[]} notes On the rows that are left out.
 */

/** @typedef {{first: number, second: number, distance: number, weight: number, inside: boolean}} Pair */

/**
 * @typedef {object} Weighing The terms of MDRL.
 * @property {number[]} weights Of the students.
 * @property {Pair[]} pairs
 * @property {number} total The weight of all pairs.
 * @property {number} reaching The share of it in pairs that reach out of the class.
 * @property {number} mdrl NaN if no pair has any weight.
 */

/** @typedef {Weighing & {labels: Label[], target: number, chosen: number}} Scene What is on screen. */

export {};
