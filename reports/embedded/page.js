// Fills each section that the result has something for.

/** @type {(value: number, greatest: number) => HTMLElement} */
const meterCell = (value, greatest) =>
  html(
    "td",
    { class: "meter" },
    value ? html("i", { style: `width: ${(100 * value) / greatest}%` }) : "",
  );

function showOverview() {
  for (const { name, standing, detail } of DATA.properties) {
    byId("properties").append(html("li", { class: standing, title: detail || "Proved." }, name));
  }
  fill("notes", ...DATA.notes.map((note) => html("li", {}, note)));
  for (const { label, value, detail } of DATA.facts) {
    const parts = [html("dd", { class: "value" }, value), html("dd", { class: "aside" }, detail)];
    byId("facts").append(html("div", {}, html("dt", {}, label), ...parts));
  }
  for (const [label, value] of DATA.provenance) {
    byId("provenance").append(html("dt", {}, label), html("dd", {}, value));
  }
}

function showBaseline() {
  fill("baseline-heading", DATA.baseline.heading);
  for (const { subject, text, worse } of DATA.baseline.changes) {
    const change = worse ? html("dd", { class: "worse" }, `${text} (worse)`) : html("dd", {}, text);
    byId("changes").append(html("dt", {}, subject), change);
  }
  reveal("baseline");
}

function showFailureGroups() {
  const { rows, unlisted } = DATA.failures;
  for (const { kind, rule, starts, share, start, game } of rows) {
    const code = html("code", {}, start);
    const open = (/** @type {Game} */ example) => {
      openGame(example);
      markCurrent("groups", row);
      byId("game").scrollIntoView();
    };
    const row = html(
      "tr",
      {},
      html("td", {}, html("strong", {}, kind), " ", html("span", { class: "aside" }, rule)),
      meterCell(starts, rows[0].starts),
      html("td", { class: "number" }, withCommas(starts)),
      html("td", { class: "number" }, share),
      html("td", { class: "example" }, game ? button(code, () => open(game)) : code),
    );
    byId("groups").append(row);
  }
  if (unlisted) fill("unlisted", `result.json has ${counted(unlisted, "smaller group")} as well.`);
  reveal("failures");
}

/** @param {Coverage} coverage */
function showCoverage({ rules, method, silent }) {
  const greatest = Math.max(...rules.map((rule) => rule.fired));
  for (const { name, line, fired, example } of rules) {
    const open = (/** @type {Still} */ still) => {
      fill("example-board", drawBoard(still));
      fill("example-rule", `${name}:`);
      fill("example-caption", still.caption);
      markCurrent("rules", row);
      reveal("example");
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
  }
  byId("rules").querySelector("button")?.click();
  fill("coverage-method", method);
  reveal("coverage");
}

showOverview();
if (DATA.baseline.changes.length) showBaseline();
if (DATA.game) openGame(DATA.game);
if (DATA.failures.rows.length) showFailureGroups();
if (DATA.mateLengths.length) drawHistogram();
if (DATA.heat) drawHeatMap(DATA.heat);
if (DATA.coverage) showCoverage(DATA.coverage);
