import assert from "node:assert/strict";
import test from "node:test";
import { series } from "../../logreg_ui/browser/arrays.js";
import { contour } from "../../logreg_ui/browser/plot/contour.js";

const lines = (f, level) =>
  contour(
    series(21, (r) => series(21, (c) => f(c - 10, r - 10))),
    level,
    Number,
    Number,
  )
    .split("M")
    .slice(1);

test("a ring is one closed line, on its level", () => {
  const [ring, ...others] = lines(Math.hypot, 6.3);
  assert.deepEqual([others, ring.at(-1)], [[], "z"]);
  for (const corner of ring.slice(0, -1).split("L")) {
    const [x, y] = corner.split(" ").map(Number);
    assert.ok(Math.abs(Math.hypot(x - 10, y - 10) - 6.3) < 0.1);
  }
});

test("a band has two open lines from edge to edge", () => {
  const found = lines((x) => Math.abs(x), 3.5);
  assert.deepEqual(
    found.map((line) => [line.split("L").length, line.endsWith("z")]),
    [
      [21, false],
      [21, false],
    ],
  );
});
