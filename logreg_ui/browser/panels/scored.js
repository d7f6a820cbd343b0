// A fit applied to the points on screen, at one λ.

import { remembered, series } from "../arrays.js";
import * as settings from "../bridge/settings.js";
import { focusIn } from "../controls/classes.js";
import { frameOf, pointsOf, raised, slotsOf } from "../edits.js";
import { accuracyOf, confusionOf, logOdds, predictedBy, weightedSum, zOf } from "../maths.js";
import { pickedValues } from "./picking.js";

const drawn = remembered(pointsOf);
const tested = remembered((/** @type {Cloud} */ cloud) => cloud.test && raised(cloud, cloud.test));

/**
 * @param {Numbers[]} scores each at every point @param {Numbers} labels @param {number[]} slots
 * @returns each point's log-odds of the shown class, and the places of those that are misclassified
 */
export function judged(scores, labels, slots, threshold = 0.5, focus = focusIn(slots)) {
  const rows = series(labels.length, (i) => scores.map((score) => score[i]));
  const errors = [...rows.keys()].filter(
    (i) => slots[predictedBy(rows[i], threshold)] !== labels[i],
  );
  return { scores: rows, z: rows.map((row) => logOdds(row, focus)), errors };
}

/**
 * With two features the browser works the scores out, so a new point has them at once. Otherwise
 * Python sends the plotted points' terms or scores, and counts for all rows.
 * @param {Cloud} cloud @param {Fit | null} fit @param {number} k
 */
export function scored(cloud, fit, k) {
  const points = drawn(cloud, settings.get("drawing"));
  const threshold = settings.get("threshold");
  const slots = fit?.slots ?? slotsOf(cloud, points.labels);
  /** @param {Scored | null | undefined} set @param {Points | null} shown */
  function score(set, shown) {
    if (!fit || !set || !shown) return undefined;
    const { z, values } = set;
    const scores =
      z?.[k] ??
      (values
        ? fit.weights.map(({ own, intercept }) => weightedSum(values, own[k], intercept[k]))
        : fit.surfaces.map((surface) => zOf(surface, k, shown)));
    const found = judged(scores, shown.labels, slots, threshold);
    const wrong = found.errors.length;
    const all = set.counts
      ? accuracyOf(confusionOf(set.counts, k, threshold))
      : { wrong, accuracy: 1 - wrong / shown.labels.length };
    return { ...found, ...all };
  }
  const [train, test] = [score(fit?.train, points), score(fit?.test, cloud.test)];
  /** @type {import("./boundary.js").Scenery} */
  const scenery = {
    ...train,
    axes: cloud.axes,
    target: cloud.target,
    classes: cloud.classes,
    slots,
    frame: frameOf(cloud, settings.get("drawing")),
    points,
    test: settings.get("test") ? tested(cloud) : null,
    layers: fit ? [fit.surfaces] : [],
    k,
    threshold,
    values: pickedValues(fit, points),
  };
  return { scenery, train, test };
}
