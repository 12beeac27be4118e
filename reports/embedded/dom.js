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

/**
 * Text with a button that copies it. Where the browser refuses, the text is left selected.
 * @type {(label: string, text: string) => HTMLElement}
 */
function copyBox(label, text) {
  const code = html("pre", { tabindex: 0 }, text);
  const copy = button("Copy", async () => {
    getSelection()?.selectAllChildren(code);
    try {
      await navigator.clipboard.writeText(text);
      copy.textContent = "Copied";
    } catch {
      copy.textContent = "Selected: now copy it";
    }
  });
  copy.ariaLive = "polite";
  copy.onblur = () => (copy.textContent = "Copy");
  const attributes = { class: "copy", role: "group", "aria-label": label };
  return html("div", attributes, html("span", { class: "aside" }, label), copy, code);
}

/**
 * Runs the action for a plain key press, unless an element further in has taken the key.
 * @type {(target: GlobalEventHandlers, actions: () => Record<string, () => void>) => void}
 */
function onKeys(target, actions) {
  target.onkeydown = (event) => {
    if (event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
    const action = event.defaultPrevented ? undefined : actions()[event.key];
    if (!action) return;
    event.preventDefault();
    action();
  };
}

/** @type {(parentId: string, current: Element | undefined) => void} */
function markCurrent(parentId, current) {
  byId(parentId).querySelector("[aria-current]")?.removeAttribute("aria-current");
  current?.setAttribute("aria-current", "true");
}

/** @type {(value: number, greatest: number) => HTMLElement} */
const meterCell = (value, greatest) =>
  html(
    "td",
    { class: "meter" },
    value ? html("i", { style: `width: ${(100 * value) / greatest}%` }) : "",
  );

/** @type {(number: number, least: number, most: number) => number} */
const clamp = (number, least, most) => Math.max(least, Math.min(most, number));

/** @param {number} number */
const withCommas = (number) => number.toLocaleString("en-US");

/** @type {(number: number, noun: string) => string} */
const counted = (number, noun) => `${withCommas(number)} ${noun}${number === 1 ? "" : "s"}`;

/** @type {PageData} */
const DATA = JSON.parse(byId("data").textContent ?? "");
