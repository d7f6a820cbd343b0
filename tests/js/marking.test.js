import assert from "node:assert/strict";
import test from "node:test";
import { figuresFor, isRight, tally, typedAnswer } from "../../logreg_ui/browser/lesson/marking.js";

const choice = { kind: "choice", answer: 0, goal: [], tolerance: 5 };
const number = { kind: "number", answer: 0.3, goal: [], tolerance: 0.1 };
const accuracy = { measure: "test_accuracy", least: true, value: 85, places: 1, percent: true };
const weights = { measure: "weights", least: false, value: 5, places: 0, percent: false };
const goal = { kind: "goal", answer: null, goal: [accuracy, weights] };

test("a choice is right only at its own place", () => {
  assert.deepEqual(
    [0, 1].map((given) => isRight(choice, given)),
    [true, false],
  );
});

test("a tolerance includes both of its ends", () => {
  const marks = [0.1999, 0.2, 0.4, 0.4001].map((given) => isRight(number, given));
  assert.deepEqual(marks, [false, true, true, false]);
});

test("a goal goes by all of its figures, as they are shown", () => {
  const reached = (figures) => isRight(goal, figuresFor(goal.goal, figures));
  assert.equal(reached({ test_accuracy: 0.84996, weights: 5 }), true);
  assert.equal(reached({ test_accuracy: 0.8494, weights: 5 }), false);
  assert.equal(reached({ test_accuracy: 0.9, weights: 6 }), false);
  assert.equal(reached({ test_accuracy: 0.9 }), false);
});

test("only questions count, and one that is left open is not right", () => {
  const entries = [{ given: 0 }, {}, { given: 9 }, {}];
  const found = tally([choice, { kind: "" }, number, goal], entries);
  assert.deepEqual(found, { asked: 3, answered: 2, right: 1 });
});

test("an answer may be typed as a fraction or in per cent", () => {
  const typed = [
    ["5%", 0.05],
    ["39 %", 39],
    ["0.5%", 39],
    ["1/4", 0.3],
    ["0,5", 1],
    ["1/0", 1],
    ["1/2/3", 1],
  ];
  const read = typed.map(([text, answer]) => typedAnswer(text, answer));
  assert.deepEqual(read, [0.05, 39, 0.5, 0.25, 0.5, Number.NaN, Number.NaN]);
});
