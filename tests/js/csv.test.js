import assert from "node:assert/strict";
import { test } from "node:test";
import { csv } from "../../dashboard/pictures/shared/controls/downloads.js";

const written = (value) => csv([[value]], "").replace(',"made_with"\n', "");

test("every row names what made it", () => {
  assert.equal(csv([["x"], [1], [2]], "Lab"), '"x","made_with"\n1,"Lab"\n2,"Lab"\n');
});

test("numbers keep their digits, and a missing one is empty", () => {
  assert.deepEqual([1 / 3, -1e-170, 0, null, NaN].map(written), ["0.3333333333333333", "-1e-170", "0", "", ""]);
});

test("quotes, commas and line breaks stay in their cell", () => {
  assert.equal(written('a "b",\nc'), '"a ""b"",\nc"');
});

test("text cannot start a formula", () => {
  for (const text of ["=1+1", "+A1", "-A1", "@A1", "'=A1"]) assert.equal(written(text), `"'${text}"`);
  assert.equal(csv([["-1.5", "-1.5"]], ""), '" -1.5","-1.5","made_with"\n');
});

test("nor can it where a spreadsheet splits at semicolons or tabs", () => {
  for (const split of ";\t\r\n") assert.equal(written(`x${split}=1+1${split} @A1`), `"x${split}'=1+1${split}' @A1"`);
  assert.equal(csv([["x"], [1]], "Lab; data=x;=1+1;"), `"x","made_with"\n1,"Lab; data=x;'=1+1;"\n`);
});
