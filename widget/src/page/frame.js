// The panel's side of the dialog. The page around it can ask for another panel, and for nothing else.

/** @param {object} message */
const tell = (message) => parent.postMessage(message, "*");

/** @param {string} url */
async function fetchPanel(url) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(url);
  return new DOMParser().parseFromString(await response.text(), "text/html");
}

/** @param {Document} next */
function adopt(next) {
  document.title = next.title;
  document.documentElement.lang = next.documentElement.lang;
  document.querySelector("link[rel=canonical]")?.replaceWith(next.querySelector("link[rel=canonical]") ?? "");
  // A parsed document has no scripting, so what is meant for readers without it would show.
  for (const fallback of next.querySelectorAll("noscript")) fallback.remove();
  document.body = next.body;
  scrollTo(0, 0);
  document.dispatchEvent(new Event("whygrade-swap"));
}

/**
 * Shows each later panel in this same frame, so that a page of many badges starts one runtime.
 * @param {() => void} mount
 */
export function joinDialog(mount) {
  const panels = new URL("..", location.href).href;

  addEventListener("keydown", (event) => {
    if (event.key === "Escape" && !event.defaultPrevented) tell({ whygrade: "close" });
  });
  addEventListener("message", async ({ source, data }) => {
    if (source !== parent || data?.whygrade !== "show") return;
    const url = String(data.url);
    if (!url.startsWith(panels) || !/^[\w-]+\/[a-z0-9-]+\.html$/.test(url.slice(panels.length))) return;
    const next = await fetchPanel(url).catch(() => undefined);
    if (!next) return;
    adopt(next);
    mount();
    tell({ whygrade: "ready" });
  });
  tell({ whygrade: "ready" });
}
