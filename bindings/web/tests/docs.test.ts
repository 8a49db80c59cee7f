/** docs/playground.md says what is so. */

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { DEFAULTS } from "../page/settings.js";
import { REPOSITORY } from "../scripts/paths.js";

const manual = readFileSync(join(REPOSITORY, "docs/playground.md"), "utf8");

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
