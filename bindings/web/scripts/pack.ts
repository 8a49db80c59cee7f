/** Packs the module in dist/ for npm, into the folder that is named first. Any further files go in too. */

import { execSync } from "node:child_process";
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { basename, join, resolve } from "node:path";
import { REPOSITORY, WASM, WEB } from "./paths.js";

/** What only the checkout has a use for. */
const UNPUBLISHED = ["private", "scripts", "prettier", "devDependencies"];

if (process.argv.length < 3 || !existsSync(WASM)) {
  console.error("usage: npm run build && npm run pack -- FOLDER [FILE...]");
  process.exit(2);
}
// npm runs a script in its package, and says where it was started itself.
const [folder, ...extras] = process.argv
  .slice(2)
  .map((path) => resolve(process.env.INIT_CWD ?? ".", path));
const notices = [
  ...["LICENSE-APACHE", "LICENSE-MIT"].map((name) => join(REPOSITORY, name)),
  ...extras,
];
const manifest = JSON.parse(readFileSync(join(WEB, "package.json"), "utf8")) as { files: string[] };
const published = Object.entries(manifest).filter(([name]) => !UNPUBLISHED.includes(name));

const stage = mkdtempSync(join(tmpdir(), "quadrille-"));
try {
  for (const path of manifest.files)
    cpSync(join(WEB, path), join(stage, path), { recursive: true });
  for (const path of notices) cpSync(path, join(stage, basename(path)));
  const manual = readFileSync(join(REPOSITORY, "docs/web.md"), "utf8");
  writeFileSync(join(stage, "README.md"), manual.replace(/\[([^\]]+)\]\([^)]+\)/g, "$1"));
  const files = [...manifest.files, ...notices.map((path) => basename(path))];
  writeFileSync(
    join(stage, "package.json"),
    JSON.stringify({ ...Object.fromEntries(published), files }, null, 2),
  );
  const name = execSync("npm pack --loglevel=error", { cwd: stage, encoding: "utf8" }).trim();
  mkdirSync(folder, { recursive: true });
  cpSync(join(stage, name), join(folder, name));
  console.log(join(folder, name));
} finally {
  rmSync(stage, { recursive: true });
}
