/** Search for a static export, which has no server to ask: it filters the file of all claims. */

/** @typedef {Record<string, any>} Claim */

const MOST_SHOWN = 200;
const FILTERS = ["status", "letter", "category", "actionable"];
const SEARCHED = ["intervention", "synonyms", "outcome", "population", "category"];
const QUESTION_WORDS = new Set(
  "a an and are can do does effective for good help helps in is it of on the to treat with work works".split(
    " ",
  ),
);

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** Lower-case words without accents or apostrophes. @param {string} text */
function words(text) {
  const plain = text
    .normalize("NFKD")
    .replace(/[\u0300-\u036f'’]/g, "")
    .normalize("NFC")
    .toLowerCase();
  return plain.match(/[\p{L}\p{N}]+/gu) ?? [];
}

/** @param {Claim} claim @param {string[]} wanted */
function mentions(claim, wanted) {
  const text = ` ${words(SEARCHED.flatMap((key) => claim[key] ?? []).join(" ")).join(" ")} `;
  return wanted.every((word) => {
    // Chinese and Korean do not set every word apart, and a short word, as in "vitamin D", must be whole.
    if (/[\p{Script=Han}\p{Script=Hangul}]/u.test(word)) return text.includes(word);
    return text.includes(word.length < 4 ? ` ${word} ` : ` ${word}`);
  });
}

/** @param {string} query */
function wantedWords(query) {
  const all = words(query);
  const wanted = all.filter(
    (word, index) => !QUESTION_WORDS.has(word) || (word === "a" && all[index - 1] === "vitamin"),
  );
  return wanted.length ? wanted : all;
}

/** @param {Claim} claim */
function row(claim) {
  const template = /** @type {HTMLTemplateElement} */ (byId("claim-row"));
  const item = /** @type {DocumentFragment} */ (template.content.cloneNode(true));
  for (const slot of item.querySelectorAll("[data-key]"))
    slot.textContent = claim[slot.getAttribute("data-key") ?? ""];
  const name = item.querySelector("b");
  // A name such as mRNA keeps its own case.
  if (name)
    name.textContent = claim.intervention.replace(/^[a-z](?=[^A-Z ]*( |$))/, (/** @type {string} */ first) =>
      first.toUpperCase(),
    );
  const link = item.querySelector("a");
  link?.setAttribute("href", link.getAttribute("href") + claim.slug);
  item.querySelector(".chip")?.setAttribute("data-tone", claim.tone);
  item
    .querySelector("[data-outdated]")
    ?.toggleAttribute("hidden", new Date().toISOString().slice(0, 10) <= claim.outdated_after);
  return item;
}

/** @param {HTMLFormElement} form @param {URLSearchParams} asked */
async function search(form, asked) {
  for (const [name, value] of asked) {
    const field = form.elements.namedItem(name);
    if (field instanceof HTMLInputElement || field instanceof HTMLSelectElement) field.value = value;
  }
  const filters = FILTERS.filter((name) => asked.get(name));
  form.querySelector("details")?.toggleAttribute("open", filters.length > 0);

  const response = await fetch(form.dataset.claims ?? "");
  /** @type {{items: Claim[]}} */
  const { items } = await response.json();
  const wanted = wantedWords(asked.get("q") ?? "");
  const found = items.filter(
    (claim) => filters.every((name) => String(claim[name]) === asked.get(name)) && mentions(claim, wanted),
  );
  byId("claims").replaceChildren(...found.slice(0, MOST_SHOWN).map(row));
  byId("found").textContent =
    `${found.length} ${found.length === 1 ? "claim" : "claims"} found` +
    (found.length > MOST_SHOWN ? `, the first ${MOST_SHOWN} shown` : "");
  byId("nothing").hidden = found.length > 0;
  byId("all-claims").hidden = false;
  document.querySelector(".pager")?.remove();
}

const form = document.querySelector("form");
const asked = new URLSearchParams(location.search);
if (form && ["q", ...FILTERS].some((name) => asked.get(name))) {
  search(form, asked).catch(
    () => (byId("found").textContent = "The search failed, so these are all the claims"),
  );
}
