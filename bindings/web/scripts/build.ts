/** Builds the WebAssembly, the module and the page into dist/. `--no-rust` keeps the first. */

import { spawnSync } from "node:child_process";
import { copyFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { DIST, REPOSITORY, WASM, WEB } from "./paths.js";

const TARGET = "wasm32-unknown-unknown";
const TARGET_DIR = join(REPOSITORY, "target/web");

function run(program: string, args: string[], remedy: string, env = {}): void {
  const options = { cwd: REPOSITORY, env: { ...process.env, ...env }, stdio: "inherit" } as const;
  const { status, error } = spawnSync(program, args, options);
  if (status === 0) return;
  console.error(`${error?.message ?? `${program} failed`}; ${remedy}`);
  process.exit(1);
}

function compile(): string {
  run(
    "cargo",
    [
      ...["rustc", "--locked", "--profile", "ship", "--lib", "--crate-type", "cdylib"],
      ...["--no-default-features", "--features", "io,town"],
      ...["--target", TARGET, "--target-dir", TARGET_DIR],
    ],
    `the build needs Rust, and \`rustup target add ${TARGET}\``,
    { RUSTFLAGS: "-C target-feature=+simd128" },
  );
  return join(TARGET_DIR, TARGET, "ship/quadrille.wasm");
}

const wasm = readFileSync(process.argv.includes("--no-rust") ? WASM : compile());
rmSync(DIST, { recursive: true, force: true });
mkdirSync(DIST);
writeFileSync(WASM, wasm);
const tsc = join(WEB, "node_modules/typescript/bin/tsc");
run(process.execPath, [tsc, "--project", join(WEB, "module")], "see the errors above");

await build({
  absWorkingDir: WEB,
  entryPoints: ["page/index.html", "page/icon.svg", "page/main.ts", "page/style.css"],
  loader: { ".html": "copy", ".svg": "copy", ".woff2": "file" },
  outdir: DIST,
  bundle: true,
  minify: true,
  format: "esm",
  target: "es2022",
  sourcemap: true,
});
for (const [name, bundled] of Object.entries({
  inter: "@fontsource-variable/inter",
  three: "three",
})) {
  copyFileSync(join(WEB, "node_modules", bundled, "LICENSE"), join(DIST, `${name}-license.txt`));
}
