// Reads a list of the Basics picture's contents, and writes the numbers that the browser makes of each.
import { json } from "node:stream/consumers";
import { facts, hear } from "../../dashboard/pictures/basics/arithmetic.js";
import { claimNames } from "../../dashboard/pictures/basics/suspects.js";

const found = (await json(process.stdin)).map(({ tables, rules, rule, witnesses, suspects, sets }) => {
  const chosen = rules.find(({ key }) => key === rule);
  const hearing = hear(tables, chosen, witnesses);
  return {
    facts: Object.fromEntries(facts(hearing, claimNames(suspects, sets), tables)),
    corners: hearing.readings.map(({ corners }) => corners),
  };
});
console.log(JSON.stringify(found));
