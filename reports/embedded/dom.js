// Builds the page from nodes, never from markup, so that users' text stays text.
"use strict";

/** @typedef {Record<string, string | number>} Attributes */

/** @param {string} id */
function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  element.append(...children);
  return element;
}

/** @type {(tag: string, attributes: Attributes, ...children: (Node | string)[]) => HTMLElement} */
const html = (tag, attributes, ...children) =>
  build(document.createElement(tag), attributes, children);

/** @type {(tag: string, attributes: Attributes, ...children: (Node | string)[]) => SVGElement} */
const svg = (tag, attributes, ...children) =>
  build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** @type {(id: string, ...children: (Node | string)[]) => void} */
const fill = (id, ...children) => byId(id).replaceChildren(...children);

/** @type {(...ids: string[]) => void} */
const reveal = (...ids) => ids.forEach((id) => (byId(id).hidden = false));

/** @type {(label: Node | string, action: () => void) => HTMLElement} */
function button(label, action) {
  const element = html("button", {}, label);
  element.onclick = action;
  return element;
}

/** @type {(parentId: string, current: Element | undefined) => void} */
function markCurrent(parentId, current) {
  byId(parentId).querySelector("[aria-current]")?.removeAttribute("aria-current");
  current?.setAttribute("aria-current", "true");
}

/** @param {number} number */
const withCommas = (number) => number.toLocaleString("en-US");

/** @type {(number: number, noun: string) => string} */
const counted = (number, noun) => `${withCommas(number)} ${noun}${number === 1 ? "" : "s"}`;

/** @type {PageData} */
const DATA = JSON.parse(byId("data").textContent ?? "");
