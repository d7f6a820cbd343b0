// Makes a panel into a picture for a slide or a paper, and hands it to the user as a file.

import { make, makeSvg } from "../dom.js";
import { SWATCH } from "./key.js";
import { FONT_SIZE, paintSvg } from "./marks.js";
import { Plotly } from "./plotly.js";
import { theme } from "./theme.js";

const [WIDTH, HEIGHT, ZOOM] = [800, 450, 2.4]; // 1920 × 1080 pixels
const [MARGIN, LINE, TOP] = [18, 18, 42];
const ROOM = WIDTH - 2 * MARGIN;
const ruler = make("canvas").getContext("2d");

/** @param {string} text */
function widthOf(text) {
  if (ruler) ruler.font = `${FONT_SIZE}px ${theme.font}`;
  return ruler?.measureText(text).width ?? 0;
}

/** Lay things out in lines. @param {number[]} widths @returns each one's x and line */
function flow(widths) {
  let [x, line] = [0, 0];
  return widths.map((width) => {
    if (x && x + width > ROOM) [x, line] = [0, line + 1];
    x += width;
    return { x: MARGIN + x - width, line };
  });
}

/** @param {Entry[]} entries */
function layOutKey(entries) {
  const leads = entries.map(({ before }) => (before ? widthOf(before) + 4 : 0));
  const places = flow(entries.map(({ label, width }, i) => leads[i] + width + widthOf(label) + 22));
  const groups = entries.map(({ before = "", label, width, shapes }, i) => {
    const y = SWATCH / 2;
    const words = [
      { text: before, x: -4, y, align: /** @type {const} */ ("end") },
      { text: label, x: width + 4, y },
    ];
    const transform = `translate(${places[i].x + leads[i]} ${TOP + LINE * places[i].line})`;
    return makeSvg("g", { transform }, paintSvg([...shapes, ...words.filter(({ text }) => text)]));
  });
  return { groups, lines: 1 + (places.at(-1)?.line ?? -1) };
}

/** @param {string} text */
function wrapped(text) {
  const words = text.split(/\s+/).filter(Boolean);
  /** @type {string[]} */
  const lines = [];
  flow(words.map((each) => widthOf(`${each} `))).forEach(({ line }, i) => {
    lines[line] = lines[line] ? `${lines[line]} ${words[i]}` : words[i];
  });
  return lines.slice(0, 4);
}

/**
 * All that depends on the theme is done before this first waits.
 * @param {{title: string, key: Entry[], caption: string}} words
 * @param {(width: number, height: number) => {axes: object, marks: Element}} paintAt
 */
export async function slide({ title, key, caption }, paintAt, height = HEIGHT) {
  const [{ groups, lines }, below] = [layOutKey(key), wrapped(caption)];
  const [top, bottom] = [TOP + LINE * lines + 2, height - LINE * below.length - 10];
  const { axes, marks } = paintAt(ROOM, bottom - top);
  const plot = makeSvg("g", { transform: `translate(${MARGIN} ${top})` }, marks);
  const heading = { x: MARGIN, y: 30, fill: theme.ink, "font-family": theme.font };
  const picture = makeSvg(
    "svg",
    { width: WIDTH * ZOOM, height: height * ZOOM, viewBox: `0 0 ${WIDTH} ${height}` },
    makeSvg("rect", { width: WIDTH, height, fill: theme.paper }),
    makeSvg("text", { ...heading, "font-size": 20, "font-weight": "bold" }, title),
    ...groups,
    plot,
    paintSvg(below.map((text, i) => ({ text, x: MARGIN, y: bottom + LINE * (i + 0.5) }))),
  );
  const address = await Plotly.toImage(axes, { format: "svg", width: ROOM, height: bottom - top });
  const source = decodeURIComponent(address.slice(address.indexOf(",") + 1));
  plot.prepend(
    ...new DOMParser().parseFromString(source, "image/svg+xml").documentElement.children,
  );
  return new XMLSerializer().serializeToString(picture);
}

/** @param {string} svg */
export const svgAddress = (svg) => `data:image/svg+xml;charset=utf-8,${encodeURIComponent(svg)}`;

/** @param {string} svg @param {string} name @param {string} kind "SVG" or "PNG" */
export async function savePicture(svg, name, kind) {
  let href = svgAddress(svg);
  if (kind === "PNG") {
    const image = make("img", { src: href });
    await image.decode();
    const canvas = make("canvas", { width: image.width, height: image.height });
    canvas.getContext("2d")?.drawImage(image, 0, 0);
    href = canvas.toDataURL();
  }
  make("a", { href, download: `${name}.${kind.toLowerCase()}` }).click();
}
