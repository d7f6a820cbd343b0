// Colours that colour-blind readers can tell apart (after Okabe and Ito), on light and on dark.

const LIGHT = {
  classes: ["#c85200", "#0072b2"],
  series: ["#0072b2", "#c85200", "#00805e", "#b0538a", "#946b00", "#5b4bc4", "#2b8aa6", "#6b6b6b"],
  grid: "#00000018",
  faint: "#6b6f78",
};
const DARK = {
  classes: ["#f0a030", "#56b4e9"],
  series: ["#56b4e9", "#f0a030", "#2fc79b", "#e492c0", "#e6d84a", "#a99cff", "#8adbe6", "#b0b0b0"],
  grid: "#ffffff1c",
  faint: "#a3a8b4",
};

/** Replaced, not changed, so that remembered results notice. */
export let theme = { ...LIGHT, ink: "", paper: "", font: "" };

/** @param {HTMLElement} element */
export function readTheme(element) {
  const { color: ink, backgroundColor: paper, fontFamily: font } = getComputedStyle(element);
  if (!ink || (ink === theme.ink && paper === theme.paper)) return;
  const dark = Number(ink.match(/\d+/g)?.[1]) > 128;
  theme = { ...(dark ? DARK : LIGHT), ink, paper, font };
  document.documentElement.style.setProperty("--ll-scheme", dark ? "dark" : "light");
  for (const [label, colour] of theme.classes.entries()) {
    document.documentElement.style.setProperty(`--ll-class-${label}`, colour);
  }
}

/** A term keeps its colour on every page. @param {number} place */
export const seriesColour = (place) => theme.series[place % theme.series.length];
