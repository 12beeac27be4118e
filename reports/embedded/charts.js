// The histogram of mate lengths and the heat map of the white king's offset.

// Each ramp darkens steadily, so it reads without colour vision too.
const MATE_RAMP = [
  [240, 238, 190],
  [140, 205, 178],
  [58, 154, 184],
  [43, 84, 158],
];
const LOSS_RAMP = [
  [250, 234, 200],
  [243, 169, 104],
  [214, 88, 62],
  [142, 32, 58],
];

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

/**
 * Shows a detail below a chart while the pointer is on it.
 * @type {(area: HTMLElement, id: string, describe: (event: PointerEvent) => string) => void}
 */
function addReadout(area, id, describe) {
  const resting = byId(id).textContent ?? "";
  area.onpointermove = area.onpointerdown = (event) => fill(id, describe(event) || resting);
  area.onmouseleave = () => fill(id, resting);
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
    const title = `${counted(moves, "move")}: ${counted(count, "start")}`;
    const crowds = moves > limit - tick / 2;
    return html(
      "div",
      { title, class: moves === limit ? "limit" : "" },
      count ? html("i", { style: `height: ${(100 * count) / top}%` }) : "",
      moves === limit || (moves % tick === 0 && !crowds) ? html("span", {}, `${moves}`) : "",
    );
  }

  fill("bars", ...Array.from({ length: end }, (_, i) => column(i + 1)));
  if (end < limit)
    byId("bars").append(html("div", { class: "gap" }, html("span", {}, "⋯")), column(limit));
  fill(
    "lengths-about",
    `White's moves against the best defence${DATA.partial ? ", for the starts won" : ""}.`,
  );
  fill(
    "lengths-readout",
    `Longest, ${counted(longest, "move")}: ${counted(starts.get(longest) ?? 0, "start")}`,
  );
  addReadout(byId("bars"), "lengths-readout", ({ target }) =>
    target instanceof Element ? (target.closest("div")?.title ?? "") : "",
  );
  reveal("charts", "lengths");
}

/** @type {(ramp: number[][], fraction: number) => string} */
function colourAt(ramp, fraction) {
  const place = fraction * (ramp.length - 1);
  const [low, high] = [ramp[Math.floor(place)], ramp[Math.ceil(place)]];
  return `rgb(${low.map((value, i) => Math.round(value + (high[i] - value) * (place % 1)))})`;
}

/** @param {Heat} heat */
function drawHeatMap({ losses, reach, cells }) {
  const side = 2 * reach + 1;
  const values = cells.filter((cell) => cell !== null);
  const [least, most] = [Math.min(...values), Math.max(...values)];
  const ramp = losses ? LOSS_RAMP : MATE_RAMP;

  const canvas = /** @type {HTMLCanvasElement} */ (byId("heat-cells"));
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  canvas.width = canvas.height = side;
  cells.forEach((cell, i) => {
    if (cell === null) return;
    pen.fillStyle = colourAt(ramp, (cell - least) / (most - least || 1));
    pen.fillRect(i % side, Math.floor(i / side), 1, 1);
  });

  const label = (/** @type {number} */ value) => (losses ? `${value / 100}%` : `${value}`);
  /** @type {(id: string, marks: (string | number)[]) => void} */
  const axis = (id, marks) => fill(id, ...marks.map((mark) => html("span", {}, `${mark}`)));
  axis("heat-ranks", [reach, 0, -reach]);
  axis("heat-files", [-reach, 0, reach]);
  axis("heat-scale", [label(most), label(least)]);
  const style = byId("heat").style;
  style.setProperty("--ramp", `linear-gradient(to top, ${ramp.map((rgb) => `rgb(${rgb})`)})`);
  style.setProperty("--king", `${Math.min(16, 270 / side)}%`);

  fill(
    "heat-title",
    losses ? "Share of starts lost" : `Worst mate${DATA.partial ? " found" : ""}, in moves`,
  );
  fill("heat-readout", "Point at a square to read it.");
  addReadout(canvas, "heat-readout", ({ offsetX, offsetY }) => {
    const [column, row] = [offsetX, offsetY].map((n) =>
      Math.floor((n * side) / canvas.clientWidth),
    );
    const cell = cells[row * side + column] ?? null;
    if (cell === null) return "";
    const reading = losses ? `${label(cell)} lost` : counted(cell, "move");
    return `White king at (${column - reach}, ${reach - row}): ${reading}`;
  });
  reveal("charts", "heat");
}
