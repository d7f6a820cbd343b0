// One plot: Plotly draws the axes and what holds still, and canvas layers draw what moves.

import * as settings from "../bridge/settings.js";
import { button, signButton } from "../controls/inputs.js";
import { menu } from "../controls/menu.js";
import { chosenPenalty } from "../controls/penalty-bar.js";
import { explain, word } from "../controls/terms.js";
import { box, make, showIf, write } from "../dom.js";
import { enlarge, isEnlarged } from "../hall.js";
import { arrange, plotlyFigure } from "./figure.js";
import { keyRow, traceEntries } from "./key.js";
import { paintCanvas, paintSvg, polyline } from "./marks.js";
import { savePicture, slide } from "./picture.js";
import { Plotly, requestPlotly } from "./plotly.js";
import { onPaper, theme } from "./theme.js";

const TEXT_SIZE = 15; // of the page. Where the text is larger, a panel zooms to match.

/** The data and the model in words. @param {string} penalty */
export function aboutFit(penalty = chosenPenalty(), degree = settings.get("fitting").degree) {
  const notes = {
    edited: settings.get("drawing"),
    "two of its classes": settings.get("paired"),
    "with added terms": settings.get("fitting").terms.length,
    balanced: settings.get("fitting").balanced,
  };
  const edited = Object.entries(notes)
    .map(([note, holds]) => (holds ? `, ${note}` : ""))
    .join("");
  return `${settings.get("data")}${edited}. Logistic regression${degree > 1 ? ` of degree ${degree}` : ""}: ${penalty}.`;
}

export class Panel {
  #plot = box("plot");
  #sheet = box("sheet", this.#plot);
  #caption = make("span", { class: "ll-words" });
  #key = keyRow();
  #message = box("message");
  #tip = box("tip");
  #title = make("strong");
  #enlarge = signButton("Enlarge", "enlarge", () =>
    enlarge(isEnlarged(this.element) ? null : this.element),
  );
  /** @type {{canvas: HTMLCanvasElement, marks: Mark[]}[]} */
  #layers = [];
  /** @type {unknown[]} */
  #shown = [];
  /** @type {Figure} */
  #figure = { x: { title: "" }, y: { title: "" } };
  /** @type {Entry[]} */
  #entries = [];
  /** This and all other pixels are before `zoom`. */
  size = { width: 0, height: 0 };
  zoom = 1;
  area = { left: 0, top: 0, width: 1, height: 1 };
  xRange = [0, 1];
  yRange = [0, 1];
  /** Another object whenever pixels have moved, or the theme has changed. */
  scale = {};
  /** Opens a saved picture's caption. */
  about = () => aboutFit();

  /** @param {string} id @param {string} title @param {Node[]} extras for its heading */
  constructor(id, title, ...extras) {
    this.stage = box("stage", this.#sheet, this.#message, this.#tip);
    this.stage.setAttribute("role", "img");
    this.title = title;
    this.#message.hidden = this.#tip.hidden = true;
    const kinds = ["PNG", "SVG"].map((kind) => button(kind, () => this.#save(id, kind)));
    const saves = menu("Save", box("list", ...kinds));
    for (const each of kinds) each.addEventListener("click", saves.close);
    this.controls = box("own", ...extras);
    this.element = make(
      "figure",
      { class: `ll-panel ll-${id}`, "data-testid": id },
      box(
        "heading",
        this.#title,
        this.controls,
        box("saves", this.#enlarge.element, saves.element),
      ),
      this.stage,
      make("figcaption", {}, make("div", {}, this.#key.element, this.#caption)),
    );
    this.stage.addEventListener("click", (event) => this.#explainAxis(event));
    new ResizeObserver(([{ contentRect }]) => {
      this.zoom = Number.parseFloat(getComputedStyle(this.stage).fontSize) / TEXT_SIZE || 1;
      const [width, height] = [contentRect.width, contentRect.height].map((side) =>
        Math.floor(side / this.zoom),
      );
      this.size = { width, height };
      this.#sheet.style.scale = String(this.zoom);
      settings.repaint();
    }).observe(this.stage);
  }

  /** @param {MouseEvent} event */
  #explainAxis({ clientX, clientY }) {
    for (const title of this.#plot.querySelectorAll(".xtitle, .ytitle")) {
      const { left, right, top, bottom } = title.getBoundingClientRect();
      const near =
        clientX > left - 6 && clientX < right + 6 && clientY > top - 6 && clientY < bottom + 6;
      if (near) explain(title.textContent ?? "", title);
    }
  }

  /** @param {string} text */
  set title(text) {
    write(this.#title, text);
  }

  /**
   * Draw the still part, but only if something that it depends on is new.
   * @param {unknown[]} dependsOn @param {() => Figure} build @returns whether there is room to paint
   */
  still(dependsOn, build) {
    const { width, height } = this.size;
    if (isEnlarged(this.element)) this.#enlarge.show("Shrink", "shrink");
    else this.#enlarge.show("Enlarge", "enlarge");
    if (width < 60 || height < 60) return false;
    const now = [width, height, this.zoom, theme, devicePixelRatio, Plotly, ...dependsOn];
    if (now.length === this.#shown.length && now.every((x, i) => x === this.#shown[i])) return true;
    this.#shown = now;
    const figure = build();
    this.#figure = figure;
    if (figure.legend) this.key(traceEntries(figure));
    const [xRange, yRange] = [figure.x, figure.y].map((axis) => [...(axis.range ?? [0, 1])]);
    Object.assign(this, { area: arrange(figure, width, height), xRange, yRange, scale: {} });
    if (Plotly) Plotly.react(this.#plot, plotlyFigure(figure, width, height));
    else requestPlotly();
    return true;
  }

  /** Say why there is nothing to show, on empty axes. @param {string} why @param {string} x @param {string} y */
  empty(why, x, y) {
    this.still([x, y], () => ({ x: { title: x, ticks: [] }, y: { title: y, ticks: [] } }));
    for (const level of this.#layers.keys()) this.draw([], level);
    this.key([]);
    this.say("", why);
    this.tip("", null);
  }

  /** Each layer is left alone while its marks are the same list. @param {Mark[]} marks */
  draw(marks, level = 0) {
    while (this.#layers.length <= level) {
      const canvas = make("canvas");
      this.#layers.push({ canvas, marks: [] });
      this.#sheet.append(canvas);
    }
    const layer = this.#layers[level];
    const pen = layer.canvas.getContext("2d");
    if (!pen || marks === layer.marks || !(marks.length + layer.marks.length)) return;
    layer.marks = marks;
    const [{ width, height }, density] = [this.size, devicePixelRatio * this.zoom];
    const pixels = [width, height].map((side) => Math.round(side * density));
    if (layer.canvas.width !== pixels[0] || layer.canvas.height !== pixels[1])
      [layer.canvas.width, layer.canvas.height] = pixels;
    Object.assign(layer.canvas.style, { width: `${width}px`, height: `${height}px` });
    pen.setTransform(density, 0, 0, density, 0, 0);
    pen.clearRect(0, 0, width, height);
    paintCanvas(pen, marks, this.area);
  }

  /** @param {Entry[]} entries @param {Entry[]} onlySaved what the rest of the screen makes plain */
  key(entries, onlySaved = []) {
    this.#entries = [...onlySaved, ...entries];
    this.#key.show(entries);
  }

  /** The caption, which is also the plot's text alternative. @param {string} caption */
  say(caption, message = "") {
    word(this.#caption, caption.trim());
    write(this.#message, message);
    showIf(this.#message, message);
    const key = this.#entries
      .map(({ before = "", label }) => `${before} ${label}`.trim())
      .join(", ");
    this.stage.ariaLabel = `${this.#title.textContent}. ${message} ${caption} ${key}`;
  }

  /** @param {string} text @param {Place | null} at */
  tip(text, at) {
    showIf(this.#tip, text && at);
    if (!at) return;
    write(this.#tip, text);
    const low = at.py < this.size.height / 2; // keep to the side away from the pointer
    this.#tip.style.cssText = low ? "bottom: 3em" : "top: 0.7em";
  }

  /** @param {number} x */
  px = (x) =>
    this.area.left + ((x - this.xRange[0]) / (this.xRange[1] - this.xRange[0])) * this.area.width;

  /** @param {number} y */
  py = (y) =>
    this.area.top + ((this.yRange[1] - y) / (this.yRange[1] - this.yRange[0])) * this.area.height;

  /** @param {number} px @param {number} py @returns {Place} */
  place(px, py, reach = 8) {
    const [[left, right], [bottom, top], area] = [this.xRange, this.yRange, this.area];
    const x = left + ((px - area.left) / area.width) * (right - left);
    return { x, y: top - ((py - area.top) / area.height) * (top - bottom), px, py, reach };
  }

  /** A path through corners in data units, but for undefined ones. @param {Numbers[]} corners */
  path(corners) {
    const defined = corners.filter((corner) => !Number.isNaN(corner[0] + corner[1]));
    return polyline(defined.map((corner) => [this.px(corner[0]), this.py(corner[1])]));
  }

  /** @param {number} x @param {Partial<Shape>} style @returns {Shape} */
  vertical(x, style = {}) {
    return { path: this.path(this.yRange.map((y) => [x, y])), stroke: theme.ink, ...style };
  }

  /** @param {number} y @param {Partial<Shape>} style @returns {Shape} */
  horizontal(y, style = {}) {
    return { path: this.path(this.xRange.map((x) => [x, y])), stroke: theme.ink, ...style };
  }

  /** @param {string} name @param {string} kind */
  async #save(name, kind) {
    const size = this.size;
    // The view paints this panel at the picture's size, and is back before the screen can show it.
    const svg = onPaper(() => {
      settings.paintNow();
      const caption = `${this.about()} ${this.#message.textContent} ${this.#caption.textContent}`;
      const words = { title: this.#title.textContent ?? "", key: this.#entries, caption };
      return slide(words, (width, height) => {
        this.size = { width, height };
        settings.paintNow();
        const marks = paintSvg(
          this.#layers.flatMap((layer) => layer.marks),
          this.area,
        );
        return { axes: plotlyFigure(this.#figure, width, height), marks };
      });
    });
    this.size = size;
    settings.paintNow();
    await savePicture(await svg, name, kind);
  }
}
