// Lets a reader choose one cell of a chart by mouse, by touch or by keyboard.

/**
 * @typedef {object} Grid
 * @property {number} columns
 * @property {number} rows
 * @property {Square} first The column and row at which the keyboard begins.
 * @property {(event: MouseEvent) => Square} cellAt
 * @property {(column: number, row: number) => void} choose Marks the cell and describes it.
 */

/** @type {(area: HTMLElement, grid: Grid) => void} */
function addCursor(area, { columns, rows, first, cellAt, choose }) {
  let [column, row] = first;

  /** @param {Square} cell */
  function moveTo(cell) {
    [column, row] = [clamp(cell[0], 0, columns - 1), clamp(cell[1], 0, rows - 1)];
    choose(column, row);
  }

  area.onpointermove = area.onpointerdown = (event) => moveTo(cellAt(event));
  area.onfocus = () => choose(column, row);
  onKeys(area, () => ({
    ArrowLeft: () => moveTo([column - 1, row]),
    ArrowRight: () => moveTo([column + 1, row]),
    ...(rows > 1 && {
      ArrowUp: () => moveTo([column, row - 1]),
      ArrowDown: () => moveTo([column, row + 1]),
    }),
    Home: () => moveTo([0, row]),
    End: () => moveTo([columns - 1, row]),
  }));
}
