// Degree and Standardise in a saved page, which has no sidebar.

import * as settings from "../bridge/settings.js";
import { checkbox, settingSlider } from "../controls/inputs.js";
import { box, showIf } from "../dom.js";

export function designControls() {
  const degree = settingSlider("Degree", "degree", [1, 1, 1], true);
  const standardize = checkbox("Standardise", "standardize");
  const element = box("view design", box("row tools", degree.element, standardize.element));
  function paint() {
    element.hidden = false;
    degree.input.max = String(settings.offered("degree")?.at(-1) ?? 1);
    degree.show();
    standardize.show();
    showIf(degree.element, settings.can("degree"));
    showIf(standardize.element, settings.can("standardize"));
  }
  element.hidden = true;
  return { element, paint };
}
