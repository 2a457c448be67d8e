// Builds the package into dist/ and generated/.
import { cpSync, rmSync } from "node:fs";
import { join } from "node:path";
import { buildEngine, PACKAGE, run } from "./engine.js";

buildEngine("release", join(PACKAGE, "generated"));
rmSync(join(PACKAGE, "dist"), { recursive: true, force: true });
run(process.execPath, ["node_modules/typescript/bin/tsc"], PACKAGE);
for (const name of ["LICENSE-MIT", "LICENSE-APACHE"]) cpSync(join(PACKAGE, "../..", name), join(PACKAGE, name));
