// Draws a still. The unit is one square, the origin is the centre of the view, and y points down.

const REACH = DATA.viewReach;
const MARGIN = REACH + 1.05;
const PIECES = [
  { name: "Black king", symbol: "king", colour: "black", numeral: "" },
  { name: "R1", symbol: "rook", colour: "white", numeral: "1" },
  { name: "R2", symbol: "rook", colour: "white", numeral: "2" },
  { name: "White king", symbol: "king", colour: "white", numeral: "" },
];

/**
 * Where a square is drawn. One that is out of view is drawn in the margin.
 * @type {(still: Still, square: Square) => Square}
 */
function spotOf({ centre }, [x, y]) {
  const clamp = (/** @type {number} */ n) => (Math.abs(n) > REACH ? Math.sign(n) * MARGIN : n);
  return [clamp(x - centre[0]), clamp(centre[1] - y)];
}

/** @param {Square} spot */
const inView = (spot) => spot.every((n) => Math.abs(n) <= REACH);

/** @param {Still} still */
function drawSquares({ centre, attacked }) {
  const side = 2 * REACH + 1;
  const squares = svg("g", { "shape-rendering": "crispEdges" });
  const labels = svg("g", {});
  for (let i = 0; i < side * side; i++) {
    const [x, y] = [(i % side) - REACH, Math.floor(i / side) - REACH];
    const [file, rank] = [centre[0] + x, centre[1] - y];
    const box = { x: x - 0.5, y: y - 0.5, width: 1, height: 1 };
    squares.append(svg("rect", { ...box, class: (file + rank) % 2 ? "light" : "dark" }));
    if (attacked[i] === "1") squares.append(svg("rect", { ...box, class: "attacked" }));
    if (x === -REACH) {
      labels.append(svg("text", { x: x - 0.44, y: y - 0.24, class: "coordinate rank" }, `${rank}`));
    }
    if (y === REACH) {
      labels.append(svg("text", { x: x + 0.44, y: y + 0.43, class: "coordinate file" }, `${file}`));
    }
  }
  return [squares, labels];
}

/** @param {Still} still */
function drawArrow(still) {
  if (!still.arrow) return [];
  const [from, step] = still.arrow;
  const [x, y] = spotOf(still, from);
  const [toX, toY] = spotOf(still, [from[0] + step[0], from[1] + step[1]]);
  const tip = Math.hypot(toX - x, toY - y) - (inView([toX, toY]) ? 0.36 : 0.56);
  if (tip <= 0) return [];
  const neck = tip - 0.3;
  const degrees = (Math.atan2(toY - y, toX - x) * 180) / Math.PI;
  const arrow = svg("path", {
    class: still.fails ? "arrow fails" : "arrow",
    transform: `translate(${x} ${y}) rotate(${degrees})`,
    d: `M0 -.06H${neck}V-.2L${tip} 0L${neck} .2V.06H0a.06 .06 0 0 1 0 -.12`,
  });
  return [arrow];
}

/** @type {(still: Still, option: Square) => SVGElement} */
function drawOption(still, option) {
  const [cx, cy] = spotOf(still, option);
  const takes = still.pieces.some((square) => `${square}` === `${option}`);
  return svg("circle", { cx, cy, r: takes ? 0.5 : 0.13, class: takes ? "capture" : "option" });
}

/** @type {(still: Still, index: number) => SVGElement} */
function drawPiece(still, index) {
  const { name, symbol, colour, numeral } = PIECES[index];
  const [black, square] = [still.pieces[0], still.pieces[index]];
  const figure = svg(
    "g",
    {},
    svg("title", {}, `${name} on (${square.join(", ")})`),
    svg("use", {
      href: `#${symbol}`,
      class: `piece ${colour}`,
      x: -0.5,
      y: -0.5,
      width: 1,
      height: 1,
    }),
    svg("text", { y: 0.19, class: "numeral" }, numeral),
  );
  const spot = spotOf(still, square);
  let [x, y] = spot;
  if (inView(spot)) {
    return svg("g", { transform: `translate(${x} ${y})` }, figure);
  }

  // Pieces that share a place in the margin stand side by side, and stay clear of the corners.
  const sharers = still.pieces.filter((other) => `${spotOf(still, other)}` === `${spot}`);
  const along = Math.abs(y) > REACH ? x : y;
  const middle =
    Math.abs(along) > REACH ? (along > 0 ? sharers.length - 1 : 0) : (sharers.length - 1) / 2;
  const shift = sharers.indexOf(square) - middle;
  if (Math.abs(y) > REACH) x += 0.7 * shift;
  else y += 0.95 * shift;

  const distance = Math.max(Math.abs(square[0] - black[0]), Math.abs(square[1] - black[1]));
  figure.setAttribute("transform", "translate(0 -.14) scale(.7)");
  const label = svg("text", { y: 0.43, class: "distance" }, `${distance}`);
  return svg("g", { transform: `translate(${x} ${y})` }, figure, label);
}

/** @param {Still} still */
function drawBoard(still) {
  const half = MARGIN + 0.55;
  return svg(
    "svg",
    {
      class: "board",
      viewBox: `${-half} ${-half} ${2 * half} ${2 * half}`,
      role: "img",
      "aria-label": PIECES.map(({ name }, i) => `${name} on ${still.pieces[i]}`).join("; "),
    },
    ...drawSquares(still),
    ...drawArrow(still),
    ...PIECES.map((_, index) => drawPiece(still, index)),
    ...still.options.map((option) => drawOption(still, option)),
  );
}
