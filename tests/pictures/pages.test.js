import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import path from "node:path";
import { after, test } from "node:test";

import { awkwardDesign, contentsOf, launchBrowser, open, perksim, poolOf } from "./support.js";
import { root, samplePages, save, writePage } from "./support.js";

/** @typedef {import("playwright-core").Page} Page */

const browser = await launchBrowser();
after(() => browser.close());

const commands = samplePages();
for (const file of readdirSync(path.join(root, "data/examples"))) {
  commands[file] = ["run", path.join(root, "data/examples", file), "--runs", "200"];
}
commands["one-run"] = ["demo", "--runs", "1", "--scenario", "designed"];
commands["awkward-sweep"] = ["sweep", awkwardDesign, "--runs", "200", "--vary", "levels=3,12"];
commands["awkward-diff"] = ["diff", ":demo", awkwardDesign, "--runs", "200"];
const awkwardLog = perksim("replay", awkwardDesign, "--run", "1..60", "--format", "jsonl");
const onAwkwardLog = ["--log", save("<u>log.jsonl", awkwardLog)];
commands["awkward-audit"] = ["audit", awkwardDesign, ...onAwkwardLog, "--set", "offer_size=2"];
commands["another-game"] = ["audit", ":demo", ...onAwkwardLog];
commands["no-change"] = ["diff", "old.json", "old.json"];

for (const [name, words] of Object.entries(commands)) {
  const file = writePage(name, words);
  test(`${name}: opens quietly, asks for nothing and fits a phone`, async () => {
    const { page, troubles } = await open(browser, file, { viewport: { width: 360, height: 740 } });
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
    assert.match(await page.locator(".answer p").first().innerText(), /\w \w.*\.$/);
    assert.doesNotMatch(await page.locator("body").innerText(), /\b(nan|inf|undefined)\b/i);
    assert.equal(
      await page.locator("[src], [href]:not([href^='#'], link[href='data:,'])").count(),
      0,
    );
    assert.deepEqual(troubles, []);
    await page.close();
  });
}

test("console errors and requests are noticed", async () => {
  const noisy = save("noisy.html", "<img src='other.png'><script>missing()</script>");
  const { page, troubles } = await open(browser, noisy);
  assert.ok(troubles.some((trouble) => trouble.startsWith("request:")));
  assert.ok(troubles.some((trouble) => trouble.startsWith("exception:")));
  await page.close();
});

/** @param {Page} page */
function upgradesTable(page) {
  const table = page.locator("[data-noun=upgrades]");
  return { table, names: () => table.locator("tbody tr:not([hidden]) b").allTextContents() };
}

test("a column sorts all rows by their exact values, and again the other way", async () => {
  const { page, troubles } = await open(browser, "pool.html");
  const { table, names } = upgradesTable(page);
  const metrics = JSON.parse(perksim(...commands.pool, "--format", "json")).scenarios[0].metrics;
  /** @type {number[]} */
  const ascending = Object.keys(metrics)
    .filter((name) => name.endsWith(".taken_rate"))
    .map((name) => metrics[name].value)
    .sort((a, b) => a - b);
  const taken = table.locator("tbody tr:not([hidden]) data[data-of$='.taken_rate']");
  const shown = () =>
    taken.evaluateAll((all) => all.map((one) => Number(one.getAttribute("value"))));

  await table.getByRole("button", { name: "taken" }).click();
  assert.deepEqual(await shown(), ascending.slice(-25).reverse());
  await table.getByRole("button", { name: "taken" }).press("Enter");
  assert.deepEqual(await shown(), ascending.slice(0, 25));
  await table.getByRole("button", { name: "upgrade" }).click();
  assert.deepEqual((await names()).slice(0, 3), [
    "Bright Relic 3",
    "Bright Relic 8",
    "Bright Relic 13",
  ]);
  await table.getByRole("button", { name: "rarity" }).click();
  await table.getByRole("button", { name: "rarity" }).click();
  assert.equal(await table.locator(".badge").first().innerText(), "rare");
  assert.deepEqual(troubles, []);
  await page.close();
});

test("search looks at names, ids and tags of folded rows too", async () => {
  const { page } = await open(browser, "pool.html");
  const { table, names } = upgradesTable(page);
  assert.equal((await names()).length, 25);
  await table.getByRole("searchbox").fill("UPGRADE-499");
  assert.deepEqual(await names(), ["Frozen Relic 499"]);
  await table.getByRole("searchbox").fill("#kind15 swift");
  const expected = [15, 95, 175, 255, 335, 415, 495].map((i) => `Swift Relic ${i}`);
  assert.deepEqual((await names()).sort(), expected.sort());
  await table.getByRole("searchbox").fill("no such thing");
  assert.equal(await table.getByRole("status").innerText(), "No upgrades match");
  await table.getByRole("searchbox").fill("");
  await table.getByRole("button", { name: "Show all" }).click();
  assert.equal((await names()).length, 500);
  await page.close();
});

test("with scripts off, the charts, cards, graph and every row still show", async () => {
  const { page } = await open(browser, "demo.html", { javaScriptEnabled: false });
  assert.equal(await page.getByRole("searchbox").count(), 0);
  assert.ok((await page.locator(".plot .curve:visible").count()) >= 7);
  assert.ok((await page.locator(".plot g[data-of] rect:visible").count()) >= 10);
  assert.equal(await page.locator(".card:visible").count(), 15 * 3);
  assert.ok(await page.locator(".drawing").getByText("Fire Wheel").isVisible());
  const pool = await open(browser, "pool.html", { javaScriptEnabled: false });
  assert.equal(await pool.page.locator("[data-noun=upgrades] tbody tr:visible").count(), 500);
  await Promise.all([page.close(), pool.page.close()]);
});

test("a tap on a chart shows its numbers", async () => {
  const { page } = await open(browser, "demo.html", { hasTouch: true });
  await page.locator(".plot .hover").nth(4).tap();
  assert.match(
    await page.locator(".readout:visible").innerText(),
    /^level: 5\ndesigned: .*% to .*%\)\nplain/,
  );
  await page.close();
});

test("rarity is given in words, and no two curves of a chart have the same dashes", async () => {
  const { page } = await open(browser, "demo.html");
  const badges = await page.locator(".card .badge").allTextContents();
  assert.equal(badges.length, await page.locator(".card").count());
  for (const badge of badges) assert.match(badge, /^(common|uncommon|rare|fallback)$/);
  const patterns = await page
    .locator(".plot")
    .evaluateAll((plots) =>
      plots.map((plot) =>
        [...plot.querySelectorAll(".curve")].map(
          (curve) => getComputedStyle(curve).strokeDasharray,
        ),
      ),
    );
  for (const dashes of patterns) assert.equal(new Set(dashes).size, dashes.length);
  await page.close();
});

test("dark mode is dark", async () => {
  const { page } = await open(browser, "demo.html", { colorScheme: "dark" });
  const colour = await page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  assert.ok(Math.max(...(colour.match(/\d+/g) ?? []).map(Number)) < 40, colour);
  await page.close();
});

test("a click selects a command whole, however it is wrapped", async () => {
  const { page } = await open(browser, "demo.html", { viewport: { width: 360, height: 800 } });
  const command = page.locator(".command:visible").last();
  await command.click();
  assert.equal(await page.evaluate(() => String(getSelection())), await command.textContent());
  await page.close();
});

test("awkward names stay text", async () => {
  const { page } = await open(browser, "awkward.html");
  const design = JSON.parse(contentsOf(awkwardDesign));
  assert.equal(await page.locator("h1").textContent(), design.name);
  assert.equal(await page.title(), `${design.name} · perksim report`);
  const names = await page.locator("td b").allTextContents();
  for (const entry of [...design.upgrades, ...design.skills.slice(0, -1)]) {
    assert.ok(names.includes((entry.name ?? entry.id).replace("\n", "\\n")), entry.id);
  }
  for (const name of [
    "awkward",
    "awkward-sweep",
    "awkward-diff",
    "awkward-audit",
    "another-game",
  ]) {
    const other = (await open(browser, `${name}.html`)).page;
    assert.equal(await other.locator("script").count(), 1);
    assert.equal(await other.locator("img, u, i:not([style]), [onload], [onerror]").count(), 0);
    await other.close();
  }
  await page.close();
});

test("the page for 5000 upgrades is under 5 MB, and lays out only its first rows", async (t) => {
  const file = writePage("huge", ["run", poolOf(5000), "--runs", "1000"]);
  const bytes = Buffer.byteLength(contentsOf(file));
  assert.ok(bytes < 5e6, `${bytes} bytes`);
  const { page, troubles } = await open(browser, file);
  const milliseconds = await page.evaluate(
    () => performance.getEntriesByType("navigation")[0].duration,
  );
  t.diagnostic(`${bytes} bytes, loaded in ${Math.round(milliseconds)} ms`);
  const { table, names } = upgradesTable(page);
  assert.equal((await names()).length, 25);
  await table.locator("input").fill("upgrade-4999");
  assert.deepEqual(await names(), ["Frozen Relic 4999"]);
  assert.deepEqual(troubles, []);
  await page.close();
});
