// Runs imports.py in stock Pyodide: whygrade's sources on standard input, bytecode on standard output.
import { readFileSync } from "node:fs";
import { text } from "node:stream/consumers";
import { loadPyodide } from "pyodide";

const sources = await text(process.stdin);
// A fixed seed gives the same bytecode in every build. Column numbers would only enlarge the download.
const env = { PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1" };
const pyodide = await loadPyodide({ env, stdout: console.error });
try {
  pyodide.runPython(readFileSync(new URL("imports.py", import.meta.url), "utf8"));
  process.stdout.write(pyodide.globals.get("archives")(sources));
} catch (error) {
  // Left to Node, the report would begin with a megabyte-long line of Pyodide.
  console.error(String(error));
  process.exitCode = 1;
}
