// Runs whygrade's Python in Pyodide. The first message brings the runtime's files; each later one is a call.
import { loadPyodide } from "pyodide";
import createPyodideModule from "pyodide/pyodide.asm.mjs";

const EMPTY_MODULE = new Uint8Array([0, 97, 115, 109, 1, 0, 0, 0]);
const LIBRARY = "/lib/whygrade.zip";

/** @type {Promise<(name: string, request: string) => string> | undefined} */
let started;

/** @param {Record<string, ArrayBuffer>} files */
async function start(files) {
  // Pyodide would wait for ever where a policy forbids WebAssembly.
  await WebAssembly.compile(EMPTY_MODULE);
  // Pyodide gets its files from here. So a host's media types do not matter, and the worker fetches nothing.
  globalThis.fetch = async (url) =>
    String(url).endsWith(".wasm")
      ? new Response(files["pyodide.wasm"], { headers: { "Content-Type": "application/wasm" } })
      : new Response(files["stdlib.zip"]);
  const pyodide = await loadPyodide({
    indexURL: new URL(".", import.meta.url).href,
    lockFileContents: { info: LOCK_INFO, packages: {} },
    createPyodideModule,
    env: { PYTHONPATH: LIBRARY },
    async fsInit(fileSystem) {
      fileSystem.writeFile(LIBRARY, new Uint8Array(files["whygrade.zip"]));
    },
  });
  return pyodide.pyimport("whygrade.widget.browser").answer;
}

addEventListener("message", async ({ data: { id, name, request, files } }) => {
  try {
    const answer = await (started ??= start(files));
    postMessage({ id, answer: name ? answer(name, request) : "null" });
  } catch (error) {
    postMessage({ id, error: String(error) });
  }
});
