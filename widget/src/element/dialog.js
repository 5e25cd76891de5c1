// The page's one "why this grade" dialog. It stands in the top layer, where no parent can clip it.
import { make } from "../dom.js";
import { styledRoot } from "./styles.js";

const PATIENCE_MS = 8000;

/** @typedef {{panel: string, page: string, title: string, lang: string}} Opening */

/** @type {((opener: HTMLElement, opening: Opening) => void) | undefined} */
let show;

/**
 * @param {HTMLElement} opener
 * @param {Opening} opening
 */
export function openDialog(opener, opening) {
  (show ??= createDialog())(opener, opening);
}

function createDialog() {
  const title = make("h2", { id: "title" });
  const link = make("a", { target: "_blank", rel: "noopener noreferrer" });
  const close = make("button", { autofocus: true }, "×");
  const note = make("p", { role: "status" });
  const stage = make("div", {}, note);
  const dialog = make(
    "dialog",
    { "aria-labelledby": "title" },
    make("header", {}, title, link, close),
    stage,
  );
  const host = document.createElement("why-grade-panel");
  styledRoot(host, DIALOG_CSS).append(dialog);

  let frame = make("iframe");
  let [shown, ready, timer] = ["", false, 0];
  /** @type {HTMLElement | undefined} */
  let returnTo;

  close.onclick = () => dialog.close();
  // The backdrop counts as the dialog itself.
  dialog.onclick = (event) => event.target === dialog && dialog.close();
  dialog.onclose = () => returnTo?.focus();
  addEventListener("message", ({ source, data }) => {
    if (source !== frame.contentWindow) return;
    if (data.whygrade === "close") dialog.close();
    if (data.whygrade === "ready") {
      clearTimeout(timer);
      ready = true;
      frame.hidden = false;
      note.textContent = "";
    }
  });

  /** @type {NonNullable<typeof show>} */
  return (opener, opening) => {
    const words = WORDS[opening.lang];
    returnTo = opener;
    dialog.lang = opening.lang;
    dialog.style.colorScheme = getComputedStyle(opener).colorScheme;
    title.textContent = opening.title;
    link.textContent = words.open_page;
    link.href = opening.page;
    close.ariaLabel = words.close;
    if (!host.isConnected) {
      ready = false;
      frame.remove();
      document.body.append(host);
    }
    if (!ready || shown !== opening.panel) {
      const url = opening.panel;
      if (ready && shown.split("/panel/")[0] === url.split("/panel/")[0]) {
        // The frame changes its own content, so that the Python runtime inside it lives on.
        frame.hidden = true;
        frame.contentWindow?.postMessage({ whygrade: "show", url }, new URL(url).origin);
      } else {
        frame.remove();
        frame = make("iframe", { src: url, referrerpolicy: "no-referrer", allow: "clipboard-write" });
        stage.append(frame);
      }
      frame.title = opening.title;
      [shown, ready] = [url, false];
      note.textContent = words.loading;
      clearTimeout(timer);
      timer = window.setTimeout(() => {
        frame.hidden = true;
        note.textContent = words.unavailable;
      }, PATIENCE_MS);
    }
    dialog.showModal();
  };
}
