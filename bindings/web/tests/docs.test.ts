/** docs/web.md says what is so. */

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { DEFAULTS } from "../page/settings.js";
import { REPOSITORY, WEB } from "../scripts/paths.js";

const manual = readFileSync(join(REPOSITORY, "docs/web.md"), "utf8");

test("the examples run on the built package", () => {
  const input = [...manual.matchAll(/```js\r?\n(.*?)```/gs)].map(([, code]) => code).join("");
  const output = execFileSync(process.execPath, ["--input-type=module"], { cwd: WEB, input });
  // The dual of 8 x 8 hexes has 98 triangles, whose edges are as long as the root of 3.
  assert.match(
    String(output),
    /^\d+ \d+ \{ q: 0, r: 0, index: \d+ \}.*\n(-\d,\d{6,7} ?){4}\nheight 2\n127\.30\d+\n$/s,
  );
});

test("the table of settings has each of them, with its default", () => {
  const rows = manual
    .slice(manual.indexOf("| setting |"))
    .split("\n")
    .map((row) => row.split("|"));
  for (const [name, value] of Object.entries(DEFAULTS)) {
    const row = rows.find((cells) => cells[1]?.includes(`\`${name}\``));
    assert.ok(row?.[3].includes(String(value)), name);
  }
});
