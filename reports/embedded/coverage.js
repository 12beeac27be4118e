// Which rules of a strategy fired, and which lines of a program were reached.

// As in page.css.
const NARROW = matchMedia("(max-width: 760px)");

/** On a narrow screen the example stands under its rule, and otherwise beside the table. */
function placeExample() {
  const [example, current] = [byId("example"), byId("rules").querySelector("[aria-current]")];
  const holder = example.closest("tr");
  if (NARROW.matches && current) {
    current.after(html("tr", {}, html("td", { colspan: 3 }, example)));
  } else {
    byId("coverage").append(example);
  }
  holder?.remove();
}

/** @type {(row: HTMLElement, name: string, view: BoardView) => void} */
function showExample(row, name, view) {
  fill("example-board", drawBoard(view));
  fill("example-rule", name);
  fill("example-caption", view.caption);
  fill("example-position", copyBox("This position, as a start", view.pieces.flat().join(" ")));
  markCurrent("rules", row);
  placeExample();
  reveal("example");
}

/** @param {RuleCoverage} coverage */
function showRuleCoverage({ rules, method, silent }) {
  const greatest = Math.max(...rules.map((rule) => rule.fired));
  for (const { name, line, fired, example } of rules) {
    const open = (/** @type {BoardView} */ view) => {
      showExample(row, name, view);
      byId("example-board").scrollIntoView({ block: "nearest" });
    };
    const row = html(
      "tr",
      {},
      html("td", {}, example ? button(name, () => open(example)) : name),
      html("td", { class: "number aside" }, `${line}`),
      meterCell(fired, greatest),
      html("td", { class: fired ? "number" : "number silent" }, fired ? withCommas(fired) : silent),
    );
    byId("rules").append(row);
    if (example && byId("example").hidden) showExample(row, name, example);
  }
  NARROW.onchange = placeExample;
  fill("coverage-method", method);
  reveal("coverage");
}

/** @param {LineCoverage} coverage */
function showLineCoverage({ lines, unreached, ranges, label, method, losing }) {
  const items = lines.map((text) => html("li", {}, text));
  for (const line of unreached) items[line - 1].className = "unreached";
  items[losing - 1]?.classList.add("losing");
  for (const item of items) byId("source").append(item);

  /** @type {(text: string, line: number) => HTMLElement} */
  const link = (text, line) =>
    button(text, () => items[line - 1].scrollIntoView({ block: "center" }));
  const links = ranges.map(([first, last]) =>
    link(first === last ? `${first}` : `${first}-${last}`, first),
  );
  fill("source-method", links.length ? method : "Every line with code was reached.");
  if (links.length) fill("source-links", html("mark", { class: "unreached" }, label), ...links);
  if (items[losing - 1]) {
    const mark = html("mark", { class: "losing" }, "printed the losing move");
    byId("source-links").append(mark, link(`${losing}`, losing));
  }
  reveal("lines");
}
