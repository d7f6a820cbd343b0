// What the Playground's large panel shows: the boundary, or S-curves against one feature.

import * as settings from "../bridge/settings.js";
import { box, showIf } from "../dom.js";
import { checkbox, choice, list } from "./inputs.js";
import { menu } from "./menu.js";

export function pictureMenu() {
  /** @type {number[]} */
  let proposed = [];
  const curves = () => /** @type {number[]} */ (settings.get("curves"));
  const kind = choice("Picture", { boundary: "Boundary", curves: "S-curves" }, (value) =>
    settings.change("curves", value === "curves" ? proposed : []),
  );
  const across = list("Against", (value) =>
    settings.change("curves", [Number(value), ...curves().slice(1)]),
  );
  const group = list("A curve for each", (value) =>
    settings.change("curves", value ? [curves()[0], Number(value)] : curves().slice(0, 1)),
  );
  const test = checkbox("Show the test points", "test");
  const line = checkbox("Least-squares line", "line");
  const options = menu("View", kind.element, test.element);
  const lists = box("row tools", across.element, group.element);

  /** @param {PlaygroundView} view @param {number} classes */
  function show({ choices, cloud }, classes) {
    proposed = choices.proposed;
    const [input, by = ""] = curves().map(String);
    const several = !choices.single && settings.canRefit();
    const groups = Object.entries(choices.groups).filter(
      ([, name]) => name !== choices.inputs[input],
    );
    kind.show(input ? "curves" : "boundary");
    if (input) across.show(Object.entries(choices.inputs), input);
    group.show([["", "–"], ...groups], groups.some(([place]) => place === by) ? by : "");
    test.show();
    line.show();
    showIf(kind.element, several);
    showIf(test.element, cloud.test);
    showIf(options.element, several || cloud.test);
    showIf(lists, several && input);
    showIf(group.element, groups.length);
    showIf(line.element, choices.single && classes === 2);
  }
  return { heading: [options.element, line.element], lists, show };
}
