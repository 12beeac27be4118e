// Fills each section that the result has something for.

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
  if (DATA.baseline.changes.some(({ worse }) => worse)) byId("claim").before(byId("baseline"));
  reveal("baseline");
}

function showNextSteps() {
  fill("steps", ...DATA.nextSteps.map(({ purpose, command }) => copyBox(purpose, command)));
  reveal("next-steps");
}

function showFailureGroups() {
  const { rows, unlisted } = DATA.failures;
  for (const { kind, rule, starts, share, start, game } of rows) {
    const open = () => {
      openGame(game);
      markCurrent("groups", row);
      byId("game-board").focus({ preventScroll: true });
      byId("game").scrollIntoView();
    };
    const row = html(
      "tr",
      {},
      html("td", {}, html("strong", {}, kind), " ", html("span", { class: "aside" }, rule)),
      meterCell(starts, rows[0].starts),
      html("td", { class: "number" }, withCommas(starts)),
      html("td", { class: "number" }, share),
      html("td", { class: "example" }, button(html("code", {}, start), open)),
    );
    byId("groups").append(row);
  }
  if (unlisted) fill("unlisted", `result.json has ${counted(unlisted, "smaller group")} as well.`);
  reveal("failures");
}

showOverview();
if (DATA.baseline.changes.length) showBaseline();
if (DATA.nextSteps.length) showNextSteps();
if (DATA.game) openGame(DATA.game);
if (DATA.failures.rows.length) showFailureGroups();
if (DATA.mateLengths.length) drawHistogram();
if (DATA.heat) drawHeatMap(DATA.heat);
if (DATA.ruleCoverage) showRuleCoverage(DATA.ruleCoverage);
if (DATA.lineCoverage) showLineCoverage(DATA.lineCoverage);
