// Graphviz and Mermaid themselves judge what `graph` writes.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import path from "node:path";
import { after, test } from "node:test";

import { awkwardDesign, contentsOf, launchBrowser, open, perksim, root, save } from "./support.js";

const browser = await launchBrowser();
after(() => browser.close());
const { page: mermaidPage } = await open(browser, save("mermaid.html", "<!DOCTYPE html><body>"));
await mermaidPage.addScriptTag({
  path: path.join(root, "tests/pictures/node_modules/mermaid/dist/mermaid.min.js"),
});

/**
 * The title of each node of a drawing, whether by Graphviz or by Mermaid.
 * @param {import("playwright-core").Page} page
 */
function boldLabels(page) {
  return page.evaluate(() =>
    [...document.querySelectorAll(".node")].map((node) =>
      [...node.querySelectorAll("[font-weight=bold]")].map((text) => text.textContent).join(""),
    ),
  );
}

/**
 * Parses and draws it with Mermaid's default settings.
 * @param {string} text
 */
async function drawWithMermaid(text) {
  await mermaidPage.evaluate(async (source) => {
    const mermaid = Reflect.get(window, "mermaid");
    await mermaid.parse(source);
    document.body.innerHTML = (await mermaid.render("drawn", source)).svg;
  }, text);
  return {
    labels: await boldLabels(mermaidPage),
    edges: await mermaidPage.locator(".flowchart-link").count(),
  };
}

/**
 * Any warning counts as a refusal.
 * @param {string} text
 */
function layOutWithGraphviz(text) {
  const ran = spawnSync("dot", ["-Tplain"], { input: text, encoding: "utf8" });
  assert.deepEqual([ran.status, ran.stderr], [0, ""]);
  return {
    nodes: ran.stdout.match(/^node /gm)?.length,
    edges: ran.stdout.match(/^edge /gm)?.length ?? 0,
  };
}

/** @param {string} folder */
const designsIn = (folder) =>
  readdirSync(path.join(root, folder))
    .filter((name) => name.endsWith(".json"))
    .map((name) => path.join(root, folder, name));

const cases = [
  ...[":demo", awkwardDesign, ...designsIn("data/examples")].flatMap((design) => [
    [design],
    [design, "--all", "--runs", "100"],
  ]),
  ...designsIn("data/broken").map((design) => [design]),
  [":demo", "--focus", "fire-wheel"],
  [":demo", "--focus", "duelist", "--runs", "100"],
  [awkwardDesign, "--focus", "<svg onload=alert(3)>"],
];

for (const words of cases) {
  test(`Graphviz and Mermaid draw the same graph of ${words.map((word) => path.basename(word)).join(" ")}`, async () => {
    const laidOut = layOutWithGraphviz(perksim("graph", ...words));
    const drawn = await drawWithMermaid(perksim("graph", ...words, "--format", "mermaid"));
    const captions = 1;
    assert.deepEqual({ nodes: drawn.labels.length - captions, edges: drawn.edges }, laidOut);
  });
}

test("Mermaid does refuse what is malformed", async () => {
  await assert.rejects(drawWithMermaid('flowchart LR\n  a["say "hi""] --> end'));
});

/** Without spaces, since a label may wrap at any of them. */
function awkwardTitles() {
  const design = JSON.parse(contentsOf(awkwardDesign));
  const entries = [...design.upgrades, ...design.skills.slice(0, -1)];
  return entries.map((entry) => squeezed((entry.name ?? entry.id).replace("\n", "\\n")));
}

/** @param {string} text */
const squeezed = (text) => text.replace(/\s/g, "");

test("awkward names stay text in Mermaid", async () => {
  const { labels } = await drawWithMermaid(
    perksim("graph", awkwardDesign, "--all", "--format", "mermaid"),
  );
  for (const title of awkwardTitles())
    assert.ok(labels.map(squeezed).includes(title), `${title} in ${labels}`);
  assert.equal(await mermaidPage.locator("svg :is(script, a, i, img, image)").count(), 0);
});

test("awkward names stay text in SVG, which is well formed", async () => {
  const file = save("awkward.svg", perksim("graph", awkwardDesign, "--all", "--format", "svg"));
  const { page, troubles } = await open(browser, file);
  const strangers = await page.evaluate(
    () => document.querySelectorAll("parsererror, script, a, image").length,
  );
  assert.equal(strangers, 0);
  const labels = (await boldLabels(page)).map(squeezed);
  for (const title of awkwardTitles()) assert.ok(labels.includes(title), `${title} in ${labels}`);
  assert.deepEqual(troubles, []);
  await page.close();
});
