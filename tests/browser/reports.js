// Makes the reports that the browser tests open, by running the real program.
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import process from "node:process";
import { fileURLToPath } from "node:url";

const PROGRAM = process.env.KINGHUNT ?? "kinghunt";
const CARELESS = path.join(
  path.dirname(fileURLToPath(import.meta.url)),
  "../fixtures/reports/careless.cpp",
);

export const FOLDER = fs.mkdtempSync(path.join(os.tmpdir(), "kinghunt-browser-"));
process.on("exit", () => fs.rmSync(FOLDER, { recursive: true }));

export const ODD_FILE = "it's <i>Лёша.cpp";
export const ODD_RULE = "</script><img src=x onerror=oops()>";

/** @param {string} command As a user would type it. */
export function shell(command) {
  const env = {
    ...process.env,
    PATH: `${path.dirname(PROGRAM)}:${process.env.PATH}`,
    XDG_CACHE_HOME: FOLDER,
  };
  return spawnSync("sh", ["-c", command], { cwd: FOLDER, env, encoding: "utf8" });
}

/** @param {string} file */
export const read = (file) => fs.readFileSync(path.join(FOLDER, file), "utf8");

/** @param {string} report */
export const resultOf = (report) => JSON.parse(read(`${report}/result.json`));

/** @type {(file: string, text: string) => void} */
const write = (file, text) => fs.writeFileSync(path.join(FOLDER, file), text);

/** @type {(exitCode: number, words: string) => void} */
function run(exitCode, words) {
  const { status, stderr } = shell(`kinghunt ${words}`);
  if (status !== exitCode) throw new Error(`kinghunt ${words}: exit ${status}\n${stderr}`);
}

export function makeReports() {
  write(ODD_FILE, fs.readFileSync(CARELESS, "utf8").replace("shuffle", ODD_RULE));
  run(0, "verify simple --radius 2 --out proof");
  run(1, "verify simple --max-moves 30 --out late");
  run(1, `verify "${ODD_FILE}" --radius 2 --max-moves 8 --all --out all`);
  run(1, "verify simple --radius 6 --max-moves 24 --all --out rare");
  run(3, "verify simple --radius 40 --max-moves 250 --time-limit 0.5 --out stopped");
  run(0, `grade simple "${ODD_FILE}" --radius 2 --tests 6 --out grades`);

  const better = resultOf("proof");
  better.mate_lengths[2] -= 1;
  better.mate_lengths[1] += 1;
  write("better.json", JSON.stringify(better));
  run(4, "verify simple --radius 2 --baseline better.json --out worse");

  // A merge without its second shard is an --all run that covers a known part.
  run(1, `verify "${ODD_FILE}" --radius 2 --max-moves 8 --all --shard 1/2 --out shard`);
  run(1, "merge shard/result.json --out part");

  // Which lines a compiler gives code to varies, so they are put into the shard.
  const shard = resultOf("shard");
  shard.player.source = 'int main() {\r\n\tif (0)\r\n\t\tputs("</li> never");\r\n}\r\n';
  shard.shells[0].lines = { reached: [1, 2, 4], unreached: [3] };
  write("lines.json", JSON.stringify(shard));
  run(1, "merge lines.json --out lines");
}
