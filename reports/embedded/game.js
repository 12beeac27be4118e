// Steps through one game, by button, by key or from the list of moves.

/** @param {Game} game */
function openGame(game) {
  const last = game.stills.length - 1;
  /** @type {HTMLElement[]} The move or reply that leads to each still. */
  const plies = [];
  let shown = 0;

  /** @param {number} ply */
  function show(ply) {
    shown = Math.max(0, Math.min(last, ply));
    const still = game.stills[shown];
    fill("game-board", drawBoard(still));
    fill("caption", still.caption);
    byId("caption").classList.toggle("worse", Boolean(still.fails));
    fill("counter", shown ? `Move ${Math.ceil(shown / 2)} of ${game.moves.length}` : "");
    for (const id of ["first", "previous"]) byId(id).ariaDisabled = shown === 0 ? "true" : null;
    for (const id of ["next", "last"]) byId(id).ariaDisabled = shown === last ? "true" : null;
    markCurrent("moves", plies[shown]);
    // scrollIntoView would scroll the whole page as well.
    const row = plies[shown]?.closest("tr");
    byId("score").scrollTop = row ? row.offsetTop - byId("score").clientHeight / 2 : 0;
  }

  /** @type {(text: string, ply: number) => HTMLElement} */
  const plyCell = (text, ply) =>
    html("td", {}, text && (plies[ply] = button(text, () => show(ply))));

  const rows = game.moves.map(([white, black, rule], i) =>
    html(
      "tr",
      {},
      html("td", {}, `${i + 1}`),
      plyCell(white, 2 * i + 1),
      plyCell(black, 2 * i + 2),
      html("td", {}, rule),
    ),
  );
  fill("moves", ...rows);
  byId("stepper").hidden = rows.length === 0;
  fill("game-title", game.title);
  fill("game-story", game.story);
  fill("game-start", game.start);
  fill("rule-heading", game.moves.some(([, , rule]) => rule) ? "Rule" : "");

  byId("first").onclick = () => show(0);
  byId("previous").onclick = () => show(shown - 1);
  byId("next").onclick = () => show(shown + 1);
  byId("last").onclick = () => show(last);
  document.onkeydown = (event) => {
    if (event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
    /** @type {Record<string, number | undefined>} */
    const targets = { ArrowLeft: shown - 1, ArrowRight: shown + 1 };
    // Elsewhere, Home and End keep scrolling the page.
    if (byId("game").contains(document.activeElement))
      Object.assign(targets, { Home: 0, End: last });
    const target = targets[event.key];
    if (target === undefined) return;
    event.preventDefault();
    show(target);
  };

  reveal("game");
  show(game.lost ? last : 0);
}
