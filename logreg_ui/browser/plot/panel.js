// One plot: Plotly draws the axes and what holds still, and canvas layers draw what moves.

import { repaint } from "../bridge/settings.js";
import { button } from "../controls/inputs.js";
import { box, make, showIf, write } from "../dom.js";
import { arrange, plotlyFigure } from "./figure.js";
import { paintCanvas, paintSvg, polyline } from "./marks.js";
import { savePicture } from "./picture.js";
import { Plotly, requestPlotly } from "./plotly.js";
import { theme } from "./theme.js";

export class Panel {
  #plot = box("plot");
  #caption = make("figcaption");
  #message = box("message");
  #tip = box("tip");
  #title = make("strong");
  /** @type {{canvas: HTMLCanvasElement, marks: Mark[]}[]} */
  #layers = [];
  /** @type {unknown[]} */
  #shown = [];
  #size = { width: 0, height: 0 };
  area = { left: 0, top: 0, width: 1, height: 1 };
  xRange = [0, 1];
  yRange = [0, 1];
  /** Another object whenever pixels have moved, or the theme has changed. */
  scale = {};

  /** @param {string} id @param {string} title @param {Node[]} extras for its heading */
  constructor(id, title, ...extras) {
    this.stage = box("stage", this.#plot, this.#message, this.#tip);
    this.stage.dataset.testid = id;
    this.stage.setAttribute("role", "img");
    this.title = title;
    this.#message.hidden = this.#tip.hidden = true;
    const saves = ["PNG", "SVG"].map((kind) => {
      const save = button(kind, () => this.#save(id, kind));
      save.setAttribute("aria-label", `Save ${id} as ${kind}`);
      return save;
    });
    const heading = box("heading", this.#title, ...extras, box("saves", ...saves));
    this.element = make(
      "figure",
      { class: `ll-panel ll-${id}` },
      heading,
      this.stage,
      this.#caption,
    );
    new ResizeObserver(([{ contentRect }]) => {
      this.#size = { width: Math.floor(contentRect.width), height: Math.floor(contentRect.height) };
      repaint();
    }).observe(this.stage);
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
    const { width, height } = this.#size;
    if (width < 60 || height < 60) return false;
    const now = [width, height, theme, devicePixelRatio, Plotly, ...dependsOn];
    if (now.length === this.#shown.length && now.every((x, i) => x === this.#shown[i])) return true;
    this.#shown = now;
    const figure = build();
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
    this.say("", why);
    this.tip("", null);
  }

  /** Each layer is left alone while its marks are the same list. @param {Mark[]} marks */
  draw(marks, level = 0) {
    while (this.#layers.length <= level) {
      const canvas = make("canvas");
      this.#layers.push({ canvas, marks: [] });
      this.#message.before(canvas);
    }
    const layer = this.#layers[level];
    const pen = layer.canvas.getContext("2d");
    if (!pen || marks === layer.marks || !(marks.length + layer.marks.length)) return;
    layer.marks = marks;
    const { width, height } = this.#size;
    const pixels = [width, height].map((side) => Math.round(side * devicePixelRatio));
    if (layer.canvas.width !== pixels[0] || layer.canvas.height !== pixels[1]) {
      [layer.canvas.width, layer.canvas.height] = pixels;
      layer.canvas.style.cssText = `width: ${width}px; height: ${height}px`;
    }
    pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    pen.clearRect(0, 0, width, height);
    paintCanvas(pen, marks, this.area);
  }

  /** The caption, which is also the plot's text alternative. @param {string} caption */
  say(caption, message = "") {
    write(this.#caption, caption);
    write(this.#message, message);
    showIf(this.#message, message);
    this.stage.setAttribute("aria-label", `${this.#title.textContent}. ${message} ${caption}`);
  }

  /** @param {string} text @param {Place | null} at */
  tip(text, at) {
    showIf(this.#tip, text && at);
    if (!at) return;
    write(this.#tip, text);
    const low = at.py < this.#size.height / 2; // keep to the side away from the pointer
    this.#tip.style.cssText = low ? "bottom: 44px" : "top: 10px";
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

  /** A path through corners in data units. @param {Numbers[]} corners */
  path(corners) {
    return polyline(corners.map((corner) => [this.px(corner[0]), this.py(corner[1])]));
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
    const address = await Plotly.toImage(this.#plot, { format: "svg", ...this.#size });
    const axes = decodeURIComponent(address.slice(address.indexOf(",") + 1));
    const marks = this.#layers.flatMap((layer) => layer.marks);
    const svg = axes.replace(/<\/svg>$/, () => `${paintSvg(marks, this.area)}</svg>`);
    await savePicture(svg, name, kind);
  }
}
