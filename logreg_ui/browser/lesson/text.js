// A lesson's text as elements. It comes as a tree, so nothing here parses it.

import { filled, make } from "../dom.js";

const MATHML = "http://www.w3.org/1998/Math/MathML";

/** @param {(string | Formula)[]} nodes @returns {(Node | string)[]} */
export const rich = (nodes) =>
  nodes.map((node) =>
    typeof node === "string"
      ? node
      : filled(document.createElementNS(MATHML, node.tag), node.attributes, rich(node.children)),
  );

/** @param {(string | Formula)[][]} parts */
export const paragraphs = (parts) => parts.map((part) => make("p", {}, ...rich(part)));
