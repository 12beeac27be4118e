// Draws a board. The unit is one square, the origin is the centre of the view, and y points down.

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
 * @type {(view: BoardView, square: Square) => Square}
 */
function spotOf({ centre }, [x, y]) {
  const confine = (/** @type {number} */ n) => (Math.abs(n) > REACH ? Math.sign(n) * MARGIN : n);
  return [confine(x - centre[0]), confine(centre[1] - y)];
}

/** @param {Square} spot */
const inView = (spot) => spot.every((n) => Math.abs(n) <= REACH);

/** @param {BoardView} view */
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

/** @param {BoardView} view */
function drawArrow(view) {
  if (!view.arrow) return [];
  const [from, step] = view.arrow;
  const [x, y] = spotOf(view, from);
  const [toX, toY] = spotOf(view, [from[0] + step[0], from[1] + step[1]]);
  const tip = Math.hypot(toX - x, toY - y) - (inView([toX, toY]) ? 0.36 : 0.56);
  if (tip <= 0) return [];
  const neck = tip - 0.3;
  const degrees = (Math.atan2(toY - y, toX - x) * 180) / Math.PI;
  const arrow = svg("path", {
    class: view.fails ? "arrow fails" : "arrow",
    transform: `translate(${x} ${y}) rotate(${degrees})`,
    d: `M0 -.06H${neck}V-.2L${tip} 0L${neck} .2V.06H0a.06 .06 0 0 1 0 -.12`,
  });
  return [arrow];
}

/** @type {(view: BoardView, option: Square) => SVGElement} */
function drawOption(view, option) {
  const [cx, cy] = spotOf(view, option);
  const takes = view.pieces.some((square) => `${square}` === `${option}`);
  return svg("circle", { cx, cy, r: takes ? 0.5 : 0.13, class: takes ? "capture" : "option" });
}

/** @type {(view: BoardView, index: number) => SVGElement} */
function drawPiece(view, index) {
  const { name, symbol, colour, numeral } = PIECES[index];
  const [black, square] = [view.pieces[0], view.pieces[index]];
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
  const spot = spotOf(view, square);
  let [x, y] = spot;
  if (inView(spot)) {
    return svg("g", { transform: `translate(${x} ${y})` }, figure);
  }

  // Pieces that share a place in the margin stand side by side, and stay clear of the corners.
  const sharers = view.pieces.filter((other) => `${spotOf(view, other)}` === `${spot}`);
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

/** @param {BoardView} view */
function drawBoard(view) {
  const half = MARGIN + 0.55;
  return svg(
    "svg",
    {
      class: "board",
      viewBox: `${-half} ${-half} ${2 * half} ${2 * half}`,
      role: "img",
      "aria-label": PIECES.map(({ name }, i) => `${name} on ${view.pieces[i]}`).join("; "),
    },
    ...drawSquares(view),
    ...drawArrow(view),
    ...PIECES.map((_, index) => drawPiece(view, index)),
    ...view.options.map((option) => drawOption(view, option)),
  );
}
