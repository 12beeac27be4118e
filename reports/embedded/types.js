// The data that html.cpp puts in the page. This file is for the type checker and is not shipped.

/**
 * @typedef {[number, number]} Square
 *
 * @typedef {object} Still
 * @property {Square[]} pieces The black king, rook 1, rook 2 and the white king.
 * @property {Square} centre
 * @property {string} attacked "0" or "1" for each square in view, in reading order.
 * @property {Square[]} options
 * @property {[from: Square, step: Square]} [arrow]
 * @property {boolean} [fails]
 * @property {string} caption
 *
 * @typedef {object} Game
 * @property {string} title
 * @property {string} story
 * @property {boolean} lost
 * @property {string} start
 * @property {[white: string, black: string, rule: string][]} moves
 * @property {Still[]} stills
 *
 * @typedef {{kind: string, rule: string, starts: number, share: string, start: string,
 *            game?: Game}} FailureGroup
 * @typedef {{name: string, line: number, fired: number, example?: Still}} Rule
 * @typedef {{rules: Rule[], method: string, silent: string}} Coverage
 *
 * @typedef {object} Heat
 * @property {boolean} losses Whether cells hold ten-thousandths of starts lost, rather than moves.
 * @property {number} reach
 * @property {(number | null)[]} cells In reading order.
 *
 * @typedef {object} PageData
 * @property {string[]} notes
 * @property {{label: string, value: string, detail: string}[]} facts
 * @property {{name: string, standing: string, detail: string}[]} properties
 * @property {{heading: string, changes: {subject: string, text: string, worse: boolean}[]}} baseline
 * @property {number} viewReach
 * @property {Game | null} game
 * @property {{rows: FailureGroup[], unlisted: number}} failures
 * @property {boolean} partial
 * @property {number} maxMoves
 * @property {[moves: number, starts: number][]} mateLengths
 * @property {Heat | null} heat
 * @property {Coverage | null} coverage
 * @property {[label: string, value: string][]} provenance
 */
