/** @type {Record<string, CSSStyleSheet>} */
const sheets = {};

/**
 * A shadow root with a constructed stylesheet, which needs nothing from the page's `style-src`.
 * @param {HTMLElement} host
 * @param {string} css
 */
export function styledRoot(host, css) {
  if (!sheets[css]) (sheets[css] = new CSSStyleSheet()).replaceSync(css);
  const root = host.attachShadow({ mode: "open", delegatesFocus: true });
  root.adoptedStyleSheets = [sheets[css]];
  return root;
}
