// Colours that colour-blind readers can tell apart (after Okabe and Ito), on light and on dark.
// The classes have theirs, and weights and curves use others.

const LIGHT = {
  classes: [
    "#c85200",
    "#0072b2",
    "#009468",
    "#b8559a",
    "#a08400",
    "#555b66",
    "#7a3fd1",
    "#c2183c",
    "#0f9bb0",
    "#7a4a1d",
  ],
  series: ["#00805e", "#6a48c4", "#b5306f", "#6f7500", "#3d4852", "#8a5a44", "#2f8f1f", "#a23bb5"],
  grid: "#00000018",
  faint: "#6b6f78",
};
const DARK = {
  classes: [
    "#f0a030",
    "#56b4e9",
    "#2fd0a0",
    "#ee9ad0",
    "#f0e442",
    "#c4c9d4",
    "#b695ff",
    "#ff6f86",
    "#7be6f2",
    "#c9a27a",
  ],
  series: ["#2fc79b", "#a99cff", "#f58bb8", "#cdd14a", "#d0d8e0", "#cfa18a", "#7fd66b", "#de8ff0"],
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
  document.documentElement.style.setProperty("--ll-paper", paper);
}

/** Paint as for paper, whatever the screen's theme is. @template T @param {() => T} paint */
export function onPaper(paint) {
  const screen = theme;
  theme = { ...LIGHT, ink: "#222222", paper: "#ffffff", font: "Arial, Helvetica, sans-serif" };
  try {
    return paint();
  } finally {
    theme = screen;
  }
}

/** @param {number} slot */
export const classColour = (slot) => theme.classes[slot % theme.classes.length];

/** For the levels of a category, apart from the first classes' and the first terms'. @param {number} level */
export const groupColour = (level) =>
  level ? theme.classes[[4, 8, 7, 6, 9, 3, 2][(level - 1) % 7]] : theme.ink;

/** A term keeps its colour on every page. @param {number} place */
export const seriesColour = (place) => theme.series[place % theme.series.length];
