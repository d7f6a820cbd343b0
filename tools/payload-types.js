// Writes payloads.d.ts from the Python types. With --check, it fails if that file is out of date.

import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { compile } from "json-schema-to-typescript";

const FILE = "logreg_ui/browser/payloads.d.ts";

const schema = JSON.parse(
  execFileSync("uv", ["run", "-q", "python", "-m", "tools.payload_schema"]),
);
const types = await compile(schema, "Payloads", {
  additionalProperties: false,
  bannerComment: "// Generated from the Python types by `npm run types`. Do not edit.",
  maxItems: 4,
  style: { printWidth: 100 },
});
const text = types.replaceAll(/^export /gm, ""); // global, so that JSDoc needs no imports

if (!process.argv.includes("--check")) writeFileSync(FILE, text);
else if (readFileSync(FILE, "utf8") !== text) {
  console.error(`${FILE} differs from the Python types. Run: npm run types`);
  process.exit(1);
}
