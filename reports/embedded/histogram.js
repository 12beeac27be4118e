// The chart of starts by mate length.

/**
 * The least of 1, 2, 5, 10, 20 and so on that covers `span` in `most` steps.
 * @type {(span: number, most: number) => number}
 */
function roundStep(span, most) {
  for (let scale = 1; ; scale *= 10) {
    const factor = [1, 2, 5].find((f) => f * scale * most >= span);
    if (factor) return factor * scale;
  }
}

/** @param {number} tallest Returns the top of the scale. */
function drawLevels(tallest) {
  const step = roundStep(tallest, 5);
  const top = Math.ceil(tallest / step) * step;
  for (let level = 0; level <= top; level += step) {
    const label = html("span", {}, level.toLocaleString("en-US", { notation: "compact" }));
    byId("levels").append(html("div", { style: `bottom: ${(100 * level) / top}%` }, label));
  }
  return top;
}

function drawHistogram() {
  const starts = new Map(DATA.mateLengths);
  const [longest, limit] = [Math.max(...starts.keys()), DATA.maxMoves];
  const top = drawLevels(Math.max(...starts.values()));
  // A distant limit stands after a break in the axis, so that the bars keep their room.
  const end = limit > 1.4 * longest + 2 ? longest : limit;
  const tick = roundStep(end, 10);

  /** @param {number} moves */
  function column(moves) {
    const count = starts.get(moves) ?? 0;
    const crowds = moves > limit - tick / 2;
    return html(
      "div",
      { class: moves === limit ? "limit" : "" },
      count ? html("i", { style: `height: ${(100 * count) / top}%` }) : "",
      moves === limit || (moves % tick === 0 && !crowds) ? html("span", {}, `${moves}`) : "",
    );
  }

  /** @param {number} moves */
  const reading = (moves) =>
    `${counted(moves, "move")}: ${counted(starts.get(moves) ?? 0, "start")}`;

  const columns = Array.from({ length: end }, (_, i) => column(i + 1));
  fill("bars", ...columns);
  if (end < limit)
    byId("bars").append(html("div", { class: "gap" }, html("span", {}, "⋯")), column(limit));
  fill(
    "lengths-about",
    `White's moves against the best defence${DATA.partial ? ", only for the starts won" : ""}.`,
  );
  fill("lengths-readout", `Longest, ${reading(longest)}`);
  addCursor(byId("bars"), {
    columns: end,
    rows: 1,
    first: [longest - 1, 0],
    cellAt({ clientX }) {
      const { left, width } = columns[0].getBoundingClientRect();
      return [Math.floor((clientX - left) / width), 0];
    },
    choose(index) {
      markCurrent("bars", columns[index]);
      fill("lengths-readout", reading(index + 1));
    },
  });
  reveal("charts", "lengths");
}
