// Builds elements. Strings always become text nodes, so nothing here parses HTML.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Record<string, string | number>} attributes @param {(Node | string)[]} children
 */
export function make(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

/** @template {Element} E @param {E} element @param {Record<string, string | number>} attributes @param {(Node | string)[]} children */
export function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/** Hands the user a file. @param {string} name @param {Blob} content */
export function saveFile(name, content) {
  const href = URL.createObjectURL(content);
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {string} name its class, without the prefix @param {(Node | string)[]} children */
export const box = (name, ...children) =>
  make("div", { class: name.replace(/\S+/g, "ll-$&") }, ...children);

/** Leaves the page alone if the text is the same. @param {Element} element @param {string} text */
export function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** @param {HTMLElement} element @param {unknown} shown */
export const showIf = (element, shown) => element.toggleAttribute("hidden", !shown);

/** A table with headers along the top and down the side. @param {string[]} columns @param {string[]} rows */
export function grid(columns, rows) {
  const cells = rows.map(() => columns.slice(1).map(() => make("td")));
  const heads = columns.map((name) => (name ? make("th", { scope: "col" }, name) : make("td")));
  const sides = rows.map((name) => make("th", { scope: "row" }, name));
  const body = sides.map((side, i) => make("tr", {}, side, ...cells[i]));
  const element = make("table", { class: "ll-table" }, make("tr", {}, ...heads), ...body);
  return { element, cells };
}

/** @param {string} tag @param {Record<string, string | number>} attributes @param {(Node | string)[]} children */
export function makeSvg(tag, attributes = {}, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}
