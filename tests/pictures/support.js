// Running the real program, and opening what it writes in a real browser.

import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

import { chromium } from "playwright-core";

/** @typedef {import("playwright-core").Browser} Browser */
/** @typedef {import("playwright-core").Page} Page */

export const root = fileURLToPath(new URL("../..", import.meta.url));
export const awkwardDesign = path.join(root, "tests/pictures/awkward.json");
export const scratch = mkdtempSync(path.join(tmpdir(), "perksim-pictures-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));

const program = path.resolve(root, process.env.PERKSIM ?? "build/perksim");

/**
 * Standard output. Exit 1, which means that there is something to report, counts as success.
 * @param {string[]} words
 */
export function perksim(...words) {
  const ran = spawnSync(program, words, { cwd: scratch, encoding: "utf8", maxBuffer: 1 << 30 });
  if (ran.status !== 0 && (ran.status !== 1 || !ran.stdout)) {
    throw new Error(`perksim ${words.join(" ")}: ${ran.error ?? ran.stderr}`);
  }
  return ran.stdout;
}

/**
 * Writes into the scratch folder, and returns the name.
 * @param {string} name
 * @param {string | object} content
 */
export function save(name, content) {
  const text = typeof content === "string" ? content : JSON.stringify(content);
  writeFileSync(path.join(scratch, name), text);
  return name;
}

/** @param {string} file */
export function contentsOf(file) {
  return readFileSync(path.resolve(scratch, file), "utf8");
}

/**
 * A design of so many upgrades, a third of which need an earlier one.
 * @param {number} size
 */
export function poolOf(size) {
  const upgrades = Array.from({ length: size }, (_, i) => ({
    id: `upgrade-${i}`,
    name: `${["Swift", "Heavy", "Cursed", "Bright", "Frozen"][i % 5]} Relic ${i}`,
    description: `Damage +${1 + (i % 20)}%`,
    rarity: ["common", "common", "common", "uncommon", "common", "uncommon", "rare"][i % 7],
    weight: 1 + ((i * 37) % 50),
    max_rank: 1 + (i % 4),
    tags: [`kind${i % 16}`],
    requires: i % 3 === 2 ? [`upgrade-${Math.floor(i / 2)}`] : [],
  }));
  return save(`pool-${size}.json`, { upgrades });
}

/** The one that CHROMIUM names, or else the one on the PATH. */
export function launchBrowser() {
  const folders = (process.env.PATH ?? "").split(path.delimiter);
  const executablePath =
    process.env.CHROMIUM ?? folders.map((folder) => path.join(folder, "chromium")).find(existsSync);
  if (!executablePath) throw new Error("install chromium, or set CHROMIUM to a browser like it");
  const args = ["--disable-gpu", "--disable-quic", "--disable-background-networking"];
  return chromium.launch({ executablePath, args });
}

/**
 * Opens a file of the scratch folder. `troubles` collects console messages, exceptions, dialogs
 * and requests for anything else, which are also refused.
 * @param {Browser} browser
 * @param {string} file
 * @param {import("playwright-core").BrowserContextOptions} options
 */
export async function open(browser, file, options = {}) {
  const address = pathToFileURL(path.join(scratch, file)).href;
  const page = await browser.newPage(options);
  page.setDefaultTimeout(180_000); // a busy machine is no failure
  /** @type {string[]} */
  const troubles = [];
  page.on("console", (message) => troubles.push(`console: ${message.text()}`));
  page.on("pageerror", (error) => troubles.push(`exception: ${error.message}`));
  page.on("dialog", (dialog) => {
    troubles.push(`dialog: ${dialog.message()}`);
    void dialog.dismiss();
  });
  await page.route("**/*", (route) => {
    if (route.request().url() === address) return route.continue();
    troubles.push(`request: ${route.request().url()}`);
    return route.abort();
  });
  await page.goto(address);
  return { page, troubles };
}

/**
 * The command line of one page of each kind, without its format.
 * @returns {Record<string, string[]>}
 */
export function samplePages() {
  const example = (/** @type {string} */ name) => path.join(root, `data/examples/${name}.json`);
  save("old.json", perksim("demo", "--runs", "4000", "--format", "json"));
  save("new.json", perksim("demo", "--runs", "4000", "--set", "pity.step=3", "--format", "json"));
  const log = save("log.jsonl", perksim("replay", ":demo", "--run", "1..200", "--format", "jsonl"));
  const step = ["sweep", ":demo", "--runs", "500", "--vary", "pity.step=0..3:0.5"];
  return {
    demo: ["demo", "--runs", "2000"],
    pool: ["run", poolOf(500), "--runs", "1000"],
    tree: ["run", example("class-tree"), "--runs", "1000", "--policy", "random,build:deadeye"],
    awkward: ["run", awkwardDesign, "--runs", "200"],
    curves: [...step, "--policy", "random,synergy"],
    names: ["sweep", ":demo", "--runs", "500", "--vary", "draw=tiers,weights"],
    grid: ["sweep", ":demo", "--vary", "offer_size=2,3,4", ...step.slice(2)],
    diff: ["diff", "old.json", "new.json"],
    audit: ["audit", ":demo", "--log", log],
    faults: [
      "audit",
      ":demo",
      "--log",
      log,
      "--set",
      "pity.step=3",
      "--set",
      "upgrades.whetstone.max_rank=2",
    ],
  };
}

/**
 * Writes the page, and returns the file's name.
 * @param {string} name
 * @param {string[]} words
 */
export function writePage(name, words) {
  return save(`${name}.html`, perksim(...words, "--format", "html"));
}
