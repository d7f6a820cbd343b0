import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";
import {
  added,
  editable,
  erased,
  flipped,
  frameOf,
  pointsOf,
} from "../../logreg_ui/browser/edits.js";

const cases = JSON.parse(readFileSync(new URL("../both_languages.json", import.meta.url)));

function cloudOf(rows, frame = [0, 10, 0, 10], most = 2000) {
  const [x, y, labels] = [0, 1, 2].map((j) => rows.map((row) => row[j]));
  return {
    axes: ["x", "y"],
    slots: [0, 1],
    points: { x, y, labels },
    test: null,
    frame,
    editing: { lattice: 4096, most },
  };
}
function rowsOf(cloud, drawing, places = 9) {
  const { x, y, labels } = pointsOf(cloud, drawing);
  return x.map((_, i) => [x[i], y[i], labels[i]].map((value) => Number(value.toFixed(places))));
}
const cloud = cloudOf([
  [1, 2, 0],
  [3, 4, 1],
]);
const drawn = added(cloud, editable(cloud, null), { x: 5, y: 6 }, 1);

test("a drawing is replayed as in Python", () => {
  for (const { rows, drawing, points } of cases.drawing)
    assert.deepEqual(rowsOf(cloudOf(rows), drawing), points);
});

test("erasing and flipping count the rows that are left, then the added points", () => {
  const fewer = erased(cloud, drawn, [0]);
  assert.deepEqual(rowsOf(cloud, flipped(cloud, fewer, 0), 1), [
    [3, 4, 0],
    [5, 6, 1],
  ]);
  assert.deepEqual(rowsOf(cloud, flipped(cloud, fewer, 1), 1), [
    [3, 4, 1],
    [5, 6, 0],
  ]);
  assert.deepEqual(rowsOf(cloud, erased(cloud, fewer, [1])), [[3, 4, 1]]);
});

test("a full drawing takes no more points", () => {
  assert.equal(
    added(
      cloudOf(
        [
          [1, 2, 0],
          [3, 4, 1],
        ],
        cloud.frame,
        3,
      ),
      drawn,
      { x: 1, y: 1 },
      0,
    ),
    drawn,
  );
});

test("the frame grows with the noise, and drawn points stay where they were", () => {
  const noisy = cloudOf(
    [
      [-8, 2, 0],
      [3, 18, 1],
    ],
    [-10, 5, 1, 20],
  );
  assert.equal(frameOf(cloud, drawn), drawn.frame);
  assert.deepEqual(frameOf(noisy, drawn), [-10, 10, 0, 20]);
  const more = added(noisy, editable(noisy, drawn), { x: -9, y: 19 }, 0);
  assert.deepEqual(rowsOf(noisy, more, 1).slice(2), [
    [5, 6, 1],
    [-9, 19, 0],
  ]);
  assert.equal(frameOf(noisy, erased(noisy, drawn, [0, 1])), drawn.frame);
});

test("with one feature a point's height is its class", () => {
  assert.deepEqual(pointsOf({ ...cloud, axes: ["x"] }, flipped(cloud, drawn, 0)).y, [1, 1, 1]);
});

test("among three classes a flip goes to the next, and round again", () => {
  const three = added(cloud, drawn, { x: 7, y: 7 }, 2);
  assert.deepEqual(rowsOf(cloud, flipped(cloud, three, 1), 2).at(-1), [3, 4, 2]);
  assert.deepEqual(rowsOf(cloud, flipped(cloud, three, 3), 2).at(-1), [7, 7, 0]);
});
