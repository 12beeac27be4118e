// Steps through one game, by button, by key or from the list of moves.

/** @param {Element} element */
function isOnScreen(element) {
  const { top, bottom } = element.getBoundingClientRect();
  return bottom > 0 && top < innerHeight;
}

/** @param {Game} game */
function openGame(game) {
  const last = game.views.length - 1;
  /** @type {HTMLElement[]} The move or reply that leads to each view. */
  const plies = [];
  let shown = 0;

  /** @param {number} ply */
  function show(ply) {
    shown = clamp(ply, 0, last);
    const view = game.views[shown];
    fill("game-board", drawBoard(view));
    fill("caption", view.caption);
    byId("caption").classList.toggle("worse", Boolean(view.fails));
    fill("counter", shown ? `Move ${Math.ceil(shown / 2)} of ${game.moves.length}` : "");
    for (const id of ["first", "previous"]) byId(id).ariaDisabled = shown === 0 ? "true" : null;
    for (const id of ["next", "last"]) byId(id).ariaDisabled = shown === last ? "true" : null;
    markCurrent("moves", plies[shown]);
    // scrollIntoView would scroll the whole page as well.
    const row = plies[shown]?.closest("tr");
    byId("score").scrollTop = row ? row.offsetTop - byId("score").clientHeight / 2 : 0;
  }

  /** @type {(text: string | undefined, ply: number) => HTMLElement} */
  function plyCell(text, ply) {
    if (!text) return html("td", {});
    plies[ply] = button(text, () => show(ply));
    plies[ply].tabIndex = -1; // The arrow keys reach it, and Tab should not take 160 presses.
    return html("td", {}, plies[ply]);
  }

  const rows = game.moves.map(({ white, black, rule, needed, wasted }, i) =>
    html(
      "tr",
      {},
      html("td", {}, `${i + 1}`),
      plyCell(white, 2 * i + 1),
      plyCell(black, 2 * i + 2),
      html(
        "td",
        { class: wasted ? "needs wasted" : "needs" },
        `${needed ?? ""}${wasted ? "?" : ""}`,
      ),
      html("td", {}, rule),
    ),
  );
  fill("moves", ...rows);
  byId("stepper").hidden = rows.length === 0;
  fill("game-title", game.title);
  fill("game-story", game.story);
  fill("game-input", copyBox("The solution's whole input", game.input));
  fill("game-command", copyBox("The command that plays this game again", game.command));
  fill("rule-heading", game.moves.some(({ rule }) => rule) ? "Rule" : "");
  const paced = game.moves.some(({ needed }) => needed);
  fill("needs-heading", paced ? "Needs" : "");
  byId("needs-help").hidden = !paced;

  const go = {
    first: () => show(0),
    previous: () => show(shown - 1),
    next: () => show(shown + 1),
    last: () => show(last),
  };
  for (const [id, action] of Object.entries(go)) byId(id).onclick = action;
  onKeys(document, () => {
    const focused = document.activeElement;
    // Text that scrolls keeps its keys, and so does the page while the game is off screen.
    if (focused?.matches("pre, #source") || !isOnScreen(byId("game")))
      return /** @type {{}} */ ({});
    return { Home: go.first, ArrowLeft: go.previous, ArrowRight: go.next, End: go.last };
  });

  reveal("game", "reproduce");
  show(game.lost ? last : 0);
}
