// A fit applied to the points on screen, at one λ.

import { remembered } from "../arrays.js";
import * as settings from "../bridge/settings.js";
import { frameOf, pointsOf } from "../edits.js";
import { confusion, countedConfusion, rates, zOf } from "../maths.js";
import { pickedValues } from "./picking.js";

const drawn = remembered(pointsOf);

/**
 * With two features the browser works z out, so a new point has one at once. Otherwise Python
 * sends z for the plotted points, and counts for all rows.
 * @param {Cloud} cloud @param {Fit | null} fit @param {number} k
 */
export function scored(cloud, fit, k) {
  const points = drawn(cloud, settings.get("drawing"));
  const threshold = settings.get("threshold");
  /** @param {Scored | null | undefined} set @param {Points | null} shown */
  function score(set, shown) {
    if (!fit || !set || !shown) return { z: undefined, rates: undefined };
    const z = set.z?.[k] ?? zOf(fit.surface, k, shown);
    const counts = set.counts
      ? countedConfusion(set.counts, k, threshold)
      : confusion(z, shown.labels, threshold);
    return { z, rates: rates(counts), wrong: counts.fp + counts.fn };
  }
  const [train, test] = [score(fit?.train, points), score(fit?.test, cloud.test)];
  /** @type {import("./boundary.js").Scenery} */
  const scenery = {
    axes: cloud.axes,
    target: cloud.target,
    classes: cloud.classes,
    frame: frameOf(cloud, settings.get("drawing")),
    points,
    test: settings.get("test") ? cloud.test : null,
    surfaces: fit ? [fit.surface] : [],
    k,
    z: train.z,
    wrong: train.wrong,
    threshold,
    values: pickedValues(fit, points),
  };
  return { scenery, train, test };
}
