// The data that page_data.cpp puts in the page. This file is for the type checker and is not shipped.

/**
 * @typedef {[number, number]} Square
 *
 * @typedef {object} BoardView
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
 * @property {string} input
 * @property {string} command
 * @property {{white: string, black?: string, rule: string, needed?: number, wasted?: true}[]} moves
 * @property {BoardView[]} views
 *
 * @typedef {{kind: string, rule: string, starts: number, share: string, start: string,
 *            game: Game}} FailureGroup
 * @typedef {{name: string, line: number, fired: number, example?: BoardView}} Rule
 * @typedef {{rules: Rule[], method: string, silent: string}} RuleCoverage
 *
 * @typedef {object} LineCoverage
 * @property {string[]} lines The source.
 * @property {number[]} unreached Line numbers, from 1.
 * @property {[first: number, last: number][]} ranges The same lines, grouped.
 * @property {string} label
 * @property {string} method
 * @property {number} losing The line that printed the losing move, or 0.
 *
 * @typedef {object} Heat
 * @property {boolean} countsLosses Whether every losing start was counted, as with --all.
 * @property {boolean} symmetric Whether the rows hold only 0 <= y <= x, and stand for all octants.
 * @property {[x: number, y: number, won: number, lost: number, longest: number][]} rows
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
 * @property {RuleCoverage | null} ruleCoverage
 * @property {LineCoverage | null} lineCoverage
 * @property {{purpose: string, command: string}[]} nextSteps
 * @property {[label: string, value: string][]} provenance
 */
