// Uses the pages as a reader would: with real clicks, keys and taps, in two browsers.
import assert from "node:assert/strict";
import process from "node:process";
import { after, afterEach, before, describe, test } from "node:test";
import { pathToFileURL } from "node:url";

import puppeteer from "puppeteer-core";

import { FOLDER, makeReports, ODD_FILE, ODD_RULE, read, resultOf, shell } from "./reports.js";

const DESKTOP = { width: 1200, height: 800 };

/** @param {string} names Programs, of which the first on PATH is taken. */
function findProgram(names) {
  const found = shell(`for name in ${names}; do command -v $name && break; done`).stdout.trim();
  assert.ok(found, `none of these is installed: ${names}`);
  return found;
}

/** @type {import("puppeteer-core").LaunchOptions[]} */
const BROWSERS = [
  {
    browser: "chrome",
    executablePath: findProgram("chromium google-chrome"),
    args: [
      "--disable-gpu",
      "--disable-quic",
      "--disable-component-update",
      ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
    ],
  },
  { browser: "firefox", executablePath: findProgram("firefox-esr firefox") },
];

/** @type {import("puppeteer-core").Page} */
let page;

/** @type {(report: string, viewport?: import("puppeteer-core").Viewport) => Promise<void>} */
async function open(report, viewport = DESKTOP) {
  await page.setViewport(viewport);
  const file = report.endsWith(".html") ? report : `${report}/report.html`;
  await page.goto(pathToFileURL(`${FOLDER}/${file}`).href);
}

/** @param {string} selector */
const texts = (selector) => page.$$eval(selector, (all) => all.map((one) => one.textContent ?? ""));

/** @param {string} selector */
const text = async (selector) => (await texts(selector)).join("\n");

/** @param {string} selector */
const box = (selector) =>
  page.$eval(selector, (element) => {
    const { left, top, right, bottom, width, height } = element.getBoundingClientRect();
    return { left, top, right, bottom, width, height };
  });

/** @param {import("puppeteer-core").KeyInput[]} keys */
async function press(...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

/**
 * Clicks a copy button, and returns what then comes out of the clipboard.
 * @param {string} within
 */
async function copy(within) {
  await page.click(`${within} button`);
  await page.waitForSelector(`${within} button::-p-text(Copied)`);
  await page.evaluate(() => document.body.appendChild(document.createElement("textarea")).focus());
  await page.keyboard.down("Control");
  await press("v");
  await page.keyboard.up("Control");
  return page.$eval("textarea", (field) => (field.remove(), field.value));
}

/**
 * Scrolls to the heat map, and returns where a square is on screen and its colour.
 * @type {(x: number, y: number) => Promise<{at: [number, number], colour: string}>}
 */
const heatSquare = (x, y) =>
  page.$eval(
    "canvas",
    (canvas, x, y) => {
      canvas.scrollIntoView({ block: "center" });
      const { left, top, width } = canvas.getBoundingClientRect();
      const [reach, size] = [(canvas.width - 1) / 2, width / canvas.width];
      const [column, row] = [reach + x, reach - y];
      /** @type {[number, number]} */
      const at = [left + (column + 0.5) * size, top + (row + 0.5) * size];
      return { at, colour: `${canvas.getContext("2d")?.getImageData(column, row, 1, 1).data}` };
    },
    x,
    y,
  );

/** @type {(x: number, y: number) => Promise<string>} */
async function pointAt(x, y) {
  await page.mouse.move(...(await heatSquare(x, y)).at);
  return text("#heat-readout");
}

/** @type {(a: string, b: string) => number} WCAG's ratio for two colours such as rgb(1, 2, 3). */
function contrast(a, b) {
  const [dark, light] = [a, b]
    .map((colour) =>
      (colour.match(/[\d.]+/g) ?? []).map((byte) => ((+byte / 255 + 0.055) / 1.055) ** 2.4),
    )
    .map(([red, green, blue]) => 0.2126 * red + 0.7152 * green + 0.0722 * blue)
    .sort((x, y) => x - y);
  return (light + 0.05) / (dark + 0.05);
}

/** @param {number} number */
const commas = (number) => number.toLocaleString("en-US");

makeReports();

for (const options of BROWSERS) {
  describe(`${options.browser}`, () => {
    /** @type {import("puppeteer-core").Browser} */
    let browser;
    /** @type {unknown[]} */
    const errors = [];

    before(async () => {
      browser = await puppeteer.launch(options);
      page = await browser.newPage();
      page.on("pageerror", (error) => errors.push(error));
    });
    afterEach(() => assert.deepEqual(errors.splice(0), []));
    after(() => browser.close());

    test("the longest game steps by button and by key, with nothing focused", async () => {
      await open("proof");
      assert.equal(await text("h1"), "simple mates from all 101,960 starts.");
      await press("End");
      assert.match(await text("#caption"), /Mate\.$/);
      await press("Home", "ArrowRight", "ArrowRight", "ArrowLeft");
      assert.equal(await page.evaluate(() => scrollY), 0);
      assert.match(await text("#caption"), /Black has/);
      await page.click("#next");
      assert.match(await text("#caption"), /^Black steps to/);
      await page.click("#first");
      assert.equal(await text("#caption"), "The start. White is to move.");
      assert.match(await text("#moves .wasted"), /^\d+\?/);
    });

    test("what is copied from a refutation loses again, for each example", async () => {
      await open("late");
      assert.equal(await copy("#game-input"), read("late/counterexample.in"));
      assert.match(shell(await copy("#game-command")).stdout, /No mate by move 30/);

      await open("all");
      const { failures } = resultOf("all");
      const buttons = await page.$$("#groups button");
      assert.equal(buttons.length, failures.length);
      for (const button of buttons) {
        await button.click();
        const start = await button.evaluate((element) => element.textContent);
        assert.ok((await copy("#game-input")).startsWith(`${start}\n`));
        assert.equal(shell(await copy("#game-command")).status, 1);
      }
    });

    test("users' names stay text", async () => {
      await open("all");
      assert.ok((await text("h1")).startsWith(`${ODD_FILE} loses from`));
      assert.equal((await texts("#rules td:first-child")).at(-1), ODD_RULE);
      assert.equal(await text("#rules .silent"), "not seen");
    });

    test("a failed gate comes first, and in the title and the badge", async () => {
      await open("worse");
      assert.match(await page.title(), /^worse than the baseline/);
      assert.equal(await text(".verdict"), "worse than the baseline");
      assert.ok((await box("#changes .worse")).top < (await box("#claim")).top);
      const badge = () => page.$eval(".verdict", (one) => getComputedStyle(one).backgroundColor);
      const colour = await badge();
      await open("late");
      assert.equal(colour, await badge());
    });

    test("an incomplete run says what was checked and what to run next", async () => {
      await open("stopped");
      assert.match(await text("#notes"), /checked/i);
      assert.equal(
        await copy("#steps"),
        "kinghunt verify simple --radius 40 --max-moves 250 --time-limit none",
      );
    });

    test("a lost square of the heat map reads as lost, in a colour of its own", async () => {
      await open("late");
      /** @type {number[][]} */
      const rows = resultOf("late").king_offsets.rows;
      const lost = rows.filter((row) => row[3] > 0);
      const [[x, y]] = lost;
      assert.equal(await pointAt(x, y), `White king at (${x}, ${y}): lost`);
      const { colour } = await heatSquare(x, y);
      assert.notEqual(colour, (await heatSquare(2, 0)).colour);
      assert.match(await pointAt(x, x), /not searched$/);
      assert.deepEqual(await texts("#heat-legend span"), [
        "lost",
        "not searched",
        "no legal start",
      ]);
    });

    test("shares of lost starts have exact counts and use the whole scale", async () => {
      await open("rare");
      /** @type {number[][]} */
      const rows = resultOf("rare").king_offsets.rows;
      const share = (/** @type {number[]} */ [, , won, lost]) => lost / (won + lost);
      const losing = rows.filter(share).sort((a, b) => share(a) - share(b));
      const [x, y, won, lost] = losing[0];
      const reading = await pointAt(-y, x);
      assert.ok(reading.includes(`${commas(lost)} of ${commas(won + lost)} starts lost`), reading);
      const shown = Number(reading.match(/\(([\d.]+)%\)$/)?.[1]) / 100;
      assert.ok(Math.abs(shown / share(losing[0]) - 1) < 0.1, reading);
      const colours = new Set();
      for (const [x, y] of losing) colours.add((await heatSquare(x, y)).colour);
      assert.ok(colours.size > 3);
    });

    test("a partial count gives its share of the part searched", async () => {
      await open("part");
      const { won, lost } = resultOf("part").starts;
      const share = ((100 * lost) / (won + lost)).toFixed(2);
      assert.ok((await text("#facts")).includes(`${share}% of the ${commas(won + lost)} searched`));
    });

    test("Tab reaches every figure, and keys read it", async () => {
      await open("proof");
      const reached = [];
      for (let presses = 0; presses < 20 && reached.at(-1) !== "bars"; presses++) {
        await press("Tab");
        reached.push(await page.evaluate(() => document.activeElement?.id));
      }
      assert.equal(reached[0], "game-board");
      await press("Home", "ArrowRight");
      assert.equal(
        await text("#lengths-readout"),
        `2 moves: ${commas(resultOf("proof").mate_lengths[2])} starts`,
      );
      await press("Tab", "ArrowUp", "End");
      assert.match(await text("#heat-readout"), /^White king at \(4, 1\): \d+ moves$/);
      assert.equal(await text("#caption"), "The start. White is to move.");
    });

    for (const width of [320, 390]) {
      test(`a phone ${width} px wide can read and tap everything`, async () => {
        const height = 640;
        await open("all", { width, height });
        assert.ok((await page.evaluate(() => document.documentElement.scrollWidth)) <= width);
        assert.ok((await box("#groups .example code")).height < 25);

        const { at } = await heatSquare(3, -1);
        await page.touchscreen.tap(...at);
        assert.match(await text("#heat-readout"), /^White king at \(3, -1\)/);
        const mark = await box("#heat-cursor");
        assert.ok(
          mark.left < at[0] && at[0] < mark.right && mark.top < at[1] && at[1] < mark.bottom,
        );
        await page.tap("#bars i");
        assert.match(await text("#lengths-readout"), /^1 move:/);
        assert.ok(await page.$("#bars [aria-current] i"));

        await (await page.$$("#rules > tr > td > button"))[1].tap();
        await page.waitForSelector("#example-rule::-p-text(walk the king up)");
        const board = await box("#example-board");
        assert.ok(board.top >= -1 && board.bottom <= height + 1 && board.width > 0.8 * width);
      });
    }

    test("a rule's example is a start from which the strategy plays that move", async () => {
      await open("all");
      const { position, move } = resultOf("all").rule_uses[0];
      assert.equal(await copy("#example-position"), [0, 0, ...position].join(" "));
      assert.ok((await text("#example-caption")).startsWith(`plays ${move}.`));
    });

    test("the source shows the lines that were not reached", async () => {
      await open("lines");
      assert.match(await text("#source .unreached"), /puts\("<\/li> never"\);/);
      assert.match(await text("#source-links"), /^not reached/);
    });

    test("the grades link to each report", async () => {
      await open("grades/grades.html", { width: 390, height: 640 });
      assert.ok((await page.evaluate(() => document.documentElement.scrollWidth)) <= 390);
      assert.deepEqual(await texts("#solutions b"), ["proved", "refuted"]);
      await Promise.all([page.waitForNavigation(), page.click("#solutions .refuted a")]);
      assert.equal(await text("h1 em"), ODD_FILE);
    });

    // Firefox cannot be told a colour scheme while it runs.
    if (options.browser === "chrome") {
      test("coordinates and the arrow stand out in both colour schemes", async () => {
        for (const value of ["dark", "light"]) {
          await page.emulateMediaFeatures([{ name: "prefers-color-scheme", value }]);
          await open("late");
          const fill = (/** @type {string} */ part) =>
            page.$eval(`#game-board ${part}`, (one) => getComputedStyle(one).fill);
          assert.ok(contrast(await fill(".coordinate"), await fill(".dark")) > 7);
          assert.ok(contrast(await fill(".arrow"), await fill(".dark")) > 4.5);
        }
      });
    }
  });
}
