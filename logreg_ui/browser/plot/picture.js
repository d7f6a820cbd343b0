// Hands the user a plot as a file.

import { make } from "../dom.js";

const SHARPNESS = 3;

/** @param {string} svg @param {string} name @param {string} kind "SVG" or "PNG" */
export async function savePicture(svg, name, kind) {
  let href = `data:image/svg+xml;charset=utf-8,${encodeURIComponent(svg)}`;
  if (kind === "PNG") {
    const image = make("img", { src: href });
    await image.decode();
    const [width, height] = [SHARPNESS * image.width, SHARPNESS * image.height];
    const canvas = make("canvas", { width, height });
    canvas.getContext("2d")?.drawImage(image, 0, 0, width, height);
    href = canvas.toDataURL();
  }
  make("a", { href, download: `${name}.${kind.toLowerCase()}` }).click();
}
