/** The packed module, in a project outside the checkout that follows docs/web.md. */

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import {
  existsSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { after, test } from "node:test";
import { build, createServer, preview } from "vite";
import { launch } from "../scripts/browser.js";
import { REPOSITORY, WEB } from "../scripts/paths.js";

const manual = readFileSync(join(REPOSITORY, "docs/web.md"), "utf8");
const examples = (language: string) =>
  [...manual.matchAll(new RegExp(`\`\`\`${language}\\r?\\n(.*?)\`\`\``, "gs"))].map(
    ([, code]) => code,
  );

const root = realpathSync(mkdtempSync(join(tmpdir(), "quadrille-")));
after(() => rmSync(root, { recursive: true }));
/** A user has no Rust. */
const PATH = process.env.PATH?.split(delimiter)
  .filter((folder) => !existsSync(join(folder, "cargo")))
  .join(delimiter);
const run = (program: string, args: string[], input = "") =>
  execFileSync(program, args, {
    cwd: root,
    input,
    encoding: "utf8",
    env: { ...process.env, PATH },
  });

const tarball = execFileSync("npm", ["run", "--silent", "pack", "--", root], { cwd: WEB });
writeFileSync(join(root, "package.json"), '{ "type": "module" }');
run("npm", ["install", "--offline", "--no-audit", "--no-fund", String(tarball).trim()]);
writeFileSync(join(root, "main.ts"), examples("ts").join(""));
writeFileSync(join(root, "index.html"), '<script type="module" src="/main.ts"></script>');

test("the package has its licenses, and nothing of the playground", () => {
  const list = (path: string) => readdirSync(join(root, "node_modules/quadrille", path)).sort();
  assert.deepEqual(list(""), [
    "LICENSE-APACHE",
    "LICENSE-MIT",
    "README.md",
    "dist",
    "package.json",
  ]);
  assert.deepEqual(list("dist"), ["module", "quadrille.wasm"]);
});

test("the examples run in Node.js", () => {
  const output = run(process.execPath, ["--input-type=module"], examples("js").join(""));
  const lines = [
    String.raw`\d+ \d+ \{ q: 0, r: 0, index: \d+ \}.*`,
    String.raw`(-\d,\d{6,7} ?){4}`,
    "height 2",
    "found 3",
    "2.41 4 5",
    "latitude 49",
    // The dual of 8 x 8 hexes has 98 triangles, whose edges are as long as the root of 3.
    String.raw`127\.30\d+`,
  ];
  assert.match(output, new RegExp(`^${lines.join("\n")}\n$`, "s"));
});

test("the types need no more than a browser's project has, or one for Node.js", () => {
  const modules = join(WEB, "node_modules");
  const check = (...options: string[]) =>
    run(process.execPath, [
      join(modules, "typescript/bin/tsc"),
      "--noEmit",
      "--strict",
      ...options,
    ]);
  const client = join(modules, "vite/client.d.ts");
  check("--module", "preserve", "--lib", "es2022,dom", "main.ts", client);
  writeFileSync(join(root, "server.ts"), 'export * from "quadrille";');
  const node = ["--types", "node", "--typeRoots", join(modules, "@types")];
  check("--module", "nodenext", "--lib", "es2022", ...node, "server.ts");
});

test("the example runs under Vite, in development and once built", async (t) => {
  const here = { host: "127.0.0.1", port: 0 };
  const config = { root, logLevel: "error", server: here, preview: here } as const;
  await build(config);
  const browser = await launch();
  t.after(() => browser.close());
  for (const start of [async () => (await createServer(config)).listen(), () => preview(config)]) {
    const server = await start();
    t.after(() => server.close());
    const page = await browser.newPage();
    page.setDefaultTimeout(120_000);
    const failure = new Promise((_, fail) => page.on("pageerror", fail));
    await page.goto(String(server.resolvedUrls?.local[0]));
    await Promise.race([page.getByText(/^\d{4} cells$/).waitFor(), failure]);
    await page.close();
  }
});
