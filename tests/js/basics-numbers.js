// Reads a list of the Basics picture's contents, and writes the numbers that the browser makes of each.
import { json } from "node:stream/consumers";
import { facts, fuse } from "../../dashboard/pictures/basics/arithmetic.js";
import { subsetNames } from "../../dashboard/pictures/basics/suspects.js";

const found = (await json(process.stdin)).map(({ tables, rules, rule, sources, suspects, sets }) => {
  const chosen = rules.find(({ key }) => key === rule);
  const fusion = fuse(tables, chosen, sources);
  return {
    facts: Object.fromEntries(facts(fusion, subsetNames(suspects, sets), tables)),
    corners: fusion.summaries.map(({ corners }) => corners),
  };
});
console.log(JSON.stringify(found));
