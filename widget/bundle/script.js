// Bundles and minifies one script: a JSON request on standard input, the script on standard output.
import { text } from "node:stream/consumers";
import { build, transform } from "esbuild";

const { entry, constants, styles = {}, format, banner = "" } = JSON.parse(await text(process.stdin));

for (const [name, css] of Object.entries(styles)) {
  constants[name] = (await transform(css, { loader: "css", minify: true })).code.trim();
}

const result = await build({
  entryPoints: [entry],
  bundle: true,
  minify: true,
  write: false,
  format,
  target: "es2022",
  charset: "ascii",
  // Pyodide imports these only when it finds itself in Node.
  external: ["node:*", "ws"],
  banner: { js: banner },
  define: Object.fromEntries(Object.entries(constants).map(([name, value]) => [name, JSON.stringify(value)])),
});
process.stdout.write(result.outputFiles[0].text);
