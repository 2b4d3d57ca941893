// `screenshots.js readme FILE` takes the README's picture. `screenshots.js all FOLDER [PAGE...]`
// takes the sample pages at three widths, light and dark, for a person to look at.

import path from "node:path";

import { launchBrowser, open, samplePages, writePage } from "./support.js";

const [job, target, ...chosen] = process.argv.slice(2);
const browser = await launchBrowser();

/** The demo's page, down to the end of its first comparison. */
async function takeReadmePicture() {
  const width = 1100;
  const file = writePage("demo", ["demo"]);
  const { page } = await open(browser, file, { viewport: { width, height: 1400 } });
  const box = await page.locator(".comparison").first().boundingBox();
  if (!box) throw new Error("the demo's page has no comparison");
  await page.screenshot({
    path: target,
    clip: { x: 0, y: 0, width, height: box.y + box.height + 15 },
  });
}

async function takeAll() {
  for (const [name, words] of Object.entries(samplePages())) {
    if (chosen.length > 0 && !chosen.includes(name)) continue;
    const { page } = await open(browser, writePage(name, words));
    for (const width of [360, 720, 1280]) {
      for (const colorScheme of /** @type {const} */ (["light", "dark"])) {
        await page.setViewportSize({ width, height: 1600 });
        await page.emulateMedia({ colorScheme });
        await page.screenshot({
          path: path.join(target, `${name}-${width}-${colorScheme}.png`),
          fullPage: true,
        });
      }
    }
    await page.close();
  }
}

try {
  await (job === "readme" ? takeReadmePicture() : takeAll());
} finally {
  await browser.close();
}
