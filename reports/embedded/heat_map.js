// The map of results by the white king's offset from the black one.

/** @typedef {{won: number, lost: number, longest: number}} Cell */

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

// What a square may show besides a colour of the ramp.
const SPECIAL_CELLS = {
  lost: { label: "lost", colour: "#d7191c" },
  clean: { label: "none lost", colour: "#cfe6dc" },
  unsearched: { label: "not searched", colour: "transparent" },
  touching: { label: "no legal start", colour: "#8a9096" },
};

/** @type {(ramp: number[][], fraction: number) => string} */
function colourAt(ramp, fraction) {
  const place = fraction * (ramp.length - 1);
  const [low, high] = [ramp[Math.floor(place)], ramp[Math.ceil(place)]];
  return `rgb(${low.map((value, i) => Math.round(value + (high[i] - value) * (place % 1)))})`;
}

/**
 * Rounded down, so that only all is 100%.
 * @param {number} share
 */
const percent = (share) =>
  share.toLocaleString("en-US", {
    style: "percent",
    maximumSignificantDigits: 2,
    roundingMode: "trunc",
  });

/** @param {Cell} cell */
const shareLost = ({ won, lost }) => lost / (won + lost);

/**
 * Returns a function that gives the cell at an offset, if any start there was searched.
 * @param {Heat} heat
 */
function cellFinder({ symmetric, rows }) {
  const cells = new Map(
    rows.map(([x, y, won, lost, longest]) => [`${x},${y}`, { won, lost, longest }]),
  );
  return (/** @type {Square} */ offset) =>
    cells.get(`${symmetric ? offset.map(Math.abs).sort((a, b) => b - a) : offset}`);
}

/**
 * The ramp over the cells that it colours. Shares span many powers of ten, so theirs is logarithmic.
 * @type {(heat: Heat) => {ramp: number[][], marks: string[], colourOf: (cell: Cell) => string}}
 */
function heatScale({ rows, countsLosses }) {
  const ramp = countsLosses ? LOSS_RAMP : MATE_RAMP;
  const valueOf = countsLosses ? shareLost : (/** @type {Cell} */ cell) => cell.longest;
  const place = countsLosses ? Math.log : Number;
  const values = rows
    .filter(([, , , lost]) => lost > 0 === countsLosses)
    .map(([, , won, lost, longest]) => valueOf({ won, lost, longest }));
  const [least, most] = [Math.min(...values), Math.max(...values)];
  const span = place(most) - place(least);
  return {
    ramp,
    marks: values.length ? [most, least].map(countsLosses ? percent : String) : [],
    colourOf: (cell) => colourAt(ramp, span ? (place(valueOf(cell)) - place(least)) / span : 0.5),
  };
}

/** @param {Heat} heat */
function drawHeatMap(heat) {
  const { countsLosses } = heat;
  const reach = Math.max(...heat.rows.map(([x, y]) => Math.max(Math.abs(x), Math.abs(y))));
  const side = 2 * reach + 1;
  const cellOf = cellFinder(heat);
  const { ramp, marks, colourOf } = heatScale(heat);

  /** @type {(offset: Square) => {label: string, colour: string}} */
  function appearance(offset) {
    const cell = cellOf(offset);
    if (offset.every((n) => Math.abs(n) <= 1)) return SPECIAL_CELLS.touching;
    if (!cell) return SPECIAL_CELLS.unsearched;
    if (cell.lost > 0 !== countsLosses) return SPECIAL_CELLS[countsLosses ? "clean" : "lost"];
    return { label: "", colour: colourOf(cell) };
  }

  /** @param {Square} offset */
  function reading(offset) {
    const cell = cellOf(offset);
    if (!cell || !countsLosses)
      return appearance(offset).label || counted(cell?.longest ?? 0, "move");
    const starts = counted(cell.won + cell.lost, "start");
    return `${withCommas(cell.lost)} of ${starts} lost (${percent(shareLost(cell))})`;
  }

  const canvas = /** @type {HTMLCanvasElement} */ (byId("heat-cells"));
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  canvas.width = canvas.height = side;
  const shown = new Set();
  for (let i = 0; i < side * side; i++) {
    const [column, row] = [i % side, Math.floor(i / side)];
    const look = appearance([column - reach, reach - row]);
    shown.add(look);
    pen.fillStyle = look.colour;
    pen.fillRect(column, row, 1, 1);
  }
  for (const look of Object.values(SPECIAL_CELLS).filter((special) => shown.has(special))) {
    const swatch = html("i", { class: "cell", style: `--colour: ${look.colour}` });
    byId("heat-legend").append(html("span", {}, swatch, look.label));
  }

  /** @type {(id: string, labels: (string | number)[]) => void} */
  const axis = (id, labels) => fill(id, ...labels.map((label) => html("span", {}, `${label}`)));
  axis("heat-ranks", [reach, 0, -reach]);
  axis("heat-files", [-reach, 0, reach]);
  axis("heat-scale", marks);
  const style = byId("heat").style;
  style.setProperty("--ramp", `linear-gradient(to top, ${ramp.map((rgb) => `rgb(${rgb})`)})`);
  style.setProperty("--king", `${Math.min(16, 270 / side)}%`);
  style.setProperty("--cell", `${100 / side}%`);

  const worst = `Worst mate${DATA.partial ? " found" : ""}, in moves`;
  fill("heat-title", countsLosses ? "Share of starts lost" : worst);
  if (countsLosses) fill("heat-note", "The scale is logarithmic.");
  addCursor(canvas, {
    columns: side,
    rows: side,
    first: [reach + 2, reach],
    cellAt({ clientX, clientY }) {
      const { left, top, width } = canvas.getBoundingClientRect();
      const index = (/** @type {number} */ pixels) => Math.floor((pixels * side) / width);
      return [index(clientX - left), index(clientY - top)];
    },
    choose(column, row) {
      const [x, y] = [column - reach, reach - row];
      style.setProperty("--column", `${column}`);
      style.setProperty("--row", `${row}`);
      reveal("heat-cursor");
      fill("heat-readout", `White king at (${x}, ${y}): ${reading([x, y])}`);
    },
  });
  reveal("charts", "heat");
}
