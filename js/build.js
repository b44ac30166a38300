// Builds the committed bundles. With --check, fails instead if one is stale or too big.
/** @import { BuildOptions, OutputFile } from "esbuild" */
import { readFileSync, writeFileSync } from "node:fs";
import { build } from "esbuild";

/** In bytes. A notebook may store the board's for each board, and each output holds its own. */
const LIMITS = { board: 125_000, replay: 58_000, trace: 72_000 };
const checking = process.argv.includes("--check");

/** @param {BuildOptions} options */
async function bundle(options) {
  const shared = { bundle: true, minify: true, target: "es2022" };
  const { outputFiles } = await build({ ...options, ...shared, charset: "utf8", write: false });
  return outputFiles;
}

/** @param {string} problem */
function fail(problem) {
  console.error(problem);
  process.exitCode = 1;
}

/**
 * @param {keyof typeof LIMITS} name
 * @param {OutputFile[]} files
 */
function deliver(name, files) {
  for (const { path, text } of files) {
    if (!checking) writeFileSync(path, text);
    else if (readFileSync(path, "utf8") !== text) fail(`${path} is stale: run "npm run build".`);
  }
  const total = files.reduce((sum, { contents }) => sum + contents.length, 0);
  console.log(`The ${name} bundle: ${total} of ${LIMITS[name]} bytes`);
  if (total >= LIMITS[name]) fail(`The ${name} bundle is too big.`);
}

deliver(
  "board",
  await bundle({
    entryPoints: [
      { in: "js/main.js", out: "board" },
      { in: "js/style.css", out: "board" },
    ],
    outdir: "castle_widget/widget/static",
    format: "esm",
  }),
);

// Each of these is one plain script with its styles inside, since it is written into other pages.
for (const name of /** @type {const} */ (["replay", "trace"])) {
  const [style] = await bundle({ entryPoints: [`js/${name}/${name}.css`] });
  deliver(
    name,
    await bundle({
      entryPoints: [`js/${name}/main.js`],
      outfile: `castle_widget/display/replay/static/${name}.js`,
      format: "iife",
      globalName: "castleViewer",
      define: { VIEWER_STYLE: JSON.stringify(style.text) },
    }),
  );
}
