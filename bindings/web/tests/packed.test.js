// The JavaScript package as users get it. This test stands here, where the browser is.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { build } from "esbuild";
import { PACKAGE } from "../../js/scripts/engine.js";
import { serve } from "../scripts/serve.js";
import { visit } from "./browser.js";

const folder = mkdtempSync(join(tmpdir(), "make24-"));
after(() => rmSync(folder, { recursive: true }));
const run = (command, args, cwd = folder) => execFileSync(command, args, { cwd }).toString().trim();
const packed = run("npm", ["pack", "--ignore-scripts", "--silent", "--dry-run=false", "--pack-destination", folder], PACKAGE);
writeFileSync(join(folder, "package.json"), '{ "type": "module" }');
run("npm", ["install", "--offline", "--no-audit", "--no-fund", "--dry-run=false", `./${packed}`]);

// Each line of the example that ends in a comment must have the value in that comment.
const [, example] = /```js\n(.*?)```/s.exec(readFileSync(join(PACKAGE, "../../docs/javascript.md"), "utf8"));
const CLAIM = /^(.+); \/\/ (.+)$/gm;
const expected = [...example.matchAll(CLAIM)].map(([, , value]) => value).join("\n");
const script = `const lines = [];
const note = (value) => lines.push(typeof value === "bigint" ? value + "n" : JSON.stringify(value));
${example.replace(CLAIM, "note($1);")}
if (globalThis.document) document.body.append(Object.assign(document.createElement("pre"), { textContent: lines.join("\\n") }));
else console.log(lines.join("\\n"));`;
writeFileSync(join(folder, "example.js"), script);

async function shownBy(t, page, root) {
  writeFileSync(join(root, "index.html"), `<!doctype html><link rel="icon" href="data:,">${page}`);
  const { server, address: site } = await serve(0, root);
  t.after(() => server.close());
  return visit("", (opened) => opened.locator("pre").textContent(), { site });
}

test("the example of the docs runs in Node.js", () => {
  assert.ok(expected.includes("269"));
  assert.equal(run(process.execPath, ["example.js"]), expected);
});

test("it runs in a plain page", async (t) => {
  const imports = '<script type="importmap">{ "imports": { "make24": "./node_modules/make24/dist/browser.js" } }</script>';
  assert.equal(await shownBy(t, `${imports}<script type="module" src="example.js"></script>`, folder), expected);
});

test("it runs from a bundle that loads the engine itself", async (t) => {
  const loading = 'import { load } from "make24/manual"; import engine from "make24/engine.wasm"; load(engine);';
  const contents = loading + script.replace('from "make24"', 'from "make24/manual"');
  await build({ stdin: { contents, resolveDir: folder }, bundle: true, format: "esm", loader: { ".wasm": "binary" }, outfile: join(folder, "bundle.js") });
  assert.equal(await shownBy(t, '<script type="module" src="bundle.js"></script>', folder), expected);
});

test("its types serve a strict program", () => {
  writeFileSync(join(folder, "typed.ts"), 'import { solve } from "make24";\nexport const top: bigint | undefined = solve([4, 6])?.value.numerator;\n// @ts-expect-error\nsolve([4], 4, { steps: "some" });');
  const options = "--noEmit --strict --module nodenext --target es2022 --lib es2022,dom".split(" ");
  assert.equal(run(process.execPath, [join(PACKAGE, "node_modules/typescript/bin/tsc"), ...options, "typed.ts"]), "");
});
