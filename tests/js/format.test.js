import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";
import { escaped, fixed, number, percent, typedNumber } from "../../logreg_ui/browser/format.js";

const cases = JSON.parse(readFileSync(new URL("../both_languages.json", import.meta.url)));

test("numbers are written as in Python", () => {
  for (const [value, digits, text] of cases.number)
    assert.equal(number(Number(value), digits), text);
  for (const [value, text] of cases.percent) assert.equal(percent(Number(value)), text);
});

test("a rounded zero has no sign", () => assert.equal(fixed(-1e-9), "0.0000"));

test("a typed comma is a decimal mark, unless it could separate thousands", () => {
  assert.deepEqual(["0,5", " −2 ", "1e-3", "1,000", "", "1e999", "a"].map(typedNumber), [
    0.5,
    -2,
    0.001,
    NaN,
    NaN,
    NaN,
    NaN,
  ]);
});

test("tags stay text", () => assert.equal(escaped("<b>&"), "&lt;b&gt;&amp;"));
