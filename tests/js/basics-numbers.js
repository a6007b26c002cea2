// Reads a list of the Basics picture's contents, and writes the numbers that the browser makes of each.
import { json } from "node:stream/consumers";
import { facts, fuse } from "../../dashboard/pictures/basics/arithmetic.js";
import { subsetNames } from "../../dashboard/pictures/basics/suspects.js";

const found = (await json(process.stdin)).map(
  ({ tables, rules, rule, m1, discount1, m2, discount2, suspects, sets }) => {
    const fusion = fuse(tables, rules[rule], [m1.concat(discount1), m2.concat(discount2)]);
    return {
      facts: facts(fusion, subsetNames(suspects, sets), tables),
      corners: fusion.summaries.map(({ corners }) => corners),
    };
  },
);
console.log(JSON.stringify(found));
