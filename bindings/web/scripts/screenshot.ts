/** Takes the picture in the README. It needs pngquant. */

import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { launch, settle } from "./browser.js";
import { REPOSITORY } from "./paths.js";
import { serve } from "./serve.js";

const [server, browser] = await Promise.all([serve(), launch()]);
const page = await browser.newPage({ viewport: { width: 1280, height: 780 } });
await page.goto(server.url);
await settle(page);
await page.mouse.move(560, 640);
await settle(page);
const input = await page.screenshot();
await Promise.all([server.stop(), browser.close()]);
const file = join(REPOSITORY, "docs/images/playground.png");
execFileSync("pngquant", ["--nofs", "--speed=1", "--force", "--output", file, "-"], { input });
