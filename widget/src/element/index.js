// <why-grade claim="slug">: a badge that opens "why this grade". Its words and tone come from the service.
import { make } from "../dom.js";
import { openDialog } from "./dialog.js";
import { askBadge, askWording, home } from "./service.js";
import { styledRoot } from "./styles.js";

/** @typedef {import("./service.js").Badge} Badge */
/** @typedef {import("./service.js").Badges} Badges */

/** @param {string} tag Any BCP 47 tag, resolved as whygrade.scoring.words does. */
function language(tag) {
  if (/^ko(?![a-z])/i.test(tag)) return "ko";
  return /^zh(?![a-z])(.*hant|(?!.*[-_](hans|cn|sg)))/i.test(tag) ? "zh-Hant" : "en";
}

/**
 * @param {string} name
 * @param {string | false | null | undefined} text
 */
function span(name, text) {
  return text && make("span", { class: name }, text);
}

/** @param {string} symbol */
function mark(symbol) {
  return make("span", { class: "symbol", "aria-hidden": "true" }, symbol);
}

class WhyGrade extends HTMLElement {
  static observedAttributes = ["claim", "size", "show", "hype", "lang", "statement", "as-of", "service"];

  #root = styledRoot(this, BADGE_CSS);
  #drawing = 0;

  connectedCallback() {
    this.#draw();
  }

  attributeChangedCallback() {
    if (this.isConnected) this.#draw();
  }

  /** @param {string} name */
  #read(name) {
    return this.getAttribute(name)?.trim() ?? "";
  }

  async #draw() {
    const drawing = ++this.#drawing;
    const slug = this.#read("claim");
    const lang = language(this.closest("[lang]")?.getAttribute("lang") ?? "");
    this.#showNotice("loading", lang, "…", WORDS[lang].loading);
    try {
      const service = new URL((this.#read("service") || home).replace(/\/?$/, "/"), location.href).href;
      if (!/^https?:/.test(service)) throw new Error(service);
      const data = await askBadge(service, lang, slug);
      const badge = Object.hasOwn(data.badges, slug) ? data.badges[slug] : undefined;
      const wording = badge && (await this.#checkWording(service, data));
      if (drawing !== this.#drawing) return;
      if (badge) this.#showGrade(service, lang, badge, data.words, wording);
      else this.#showNotice("unknown", lang, "?", data.words.unknown);
      this.#announce(badge);
    } catch {
      if (drawing !== this.#drawing) return;
      this.#showNotice("unavailable", lang, "–", WORDS[lang].unavailable);
      this.#announce();
    }
  }

  /**
   * What to say about the publisher's own sentence: nothing, only if it was checked and passed.
   * @param {string} service
   * @param {Badges} data
   */
  async #checkWording(service, { live, words }) {
    const statement = this.#read("statement");
    if (!statement) return "";
    if (!live) return words.needs_service;
    try {
      const { result, matches } = await askWording(service, statement);
      return result === "pass"
        ? ""
        : `${words.overstated}: ${matches.map(({ text }) => `“${text}”`).join(", ")}`;
    } catch {
      return words.not_checked;
    }
  }

  /**
   * @param {string} service
   * @param {string} lang
   * @param {Badge} badge
   * @param {Badges["words"]} words
   * @param {string | undefined} wording
   */
  #showGrade(service, lang, badge, words, wording) {
    const card = this.#read("size") === "card";
    const asOf = this.#read("as-of");
    const today = new Date().toISOString().slice(0, 10);
    const notes = [
      badge.outdated_after && today > badge.outdated_after && words.outdated,
      asOf && badge.changed && !(new Date(asOf) >= new Date(badge.changed)) && words.changed,
      wording,
    ];
    const show = this.#read("show");
    const button = make(
      "button",
      {
        class: "badge",
        lang,
        "data-tone": badge.tone,
        "aria-haspopup": "dialog",
        title: !card && badge.name,
      },
      span("unseen", !card && `${badge.name}: `),
      make(
        "span",
        { class: "row" },
        mark(badge.symbol),
        span("label", badge.labels[Object.hasOwn(badge.labels, show) ? show : "letter"]),
        span("translated", words.machine_translated),
        span("why", !card && words.why_short),
      ),
      span("sentence", card && badge.sentence),
      span("advice", card && badge.advice),
      span("hype", this.hasAttribute("hype") && badge.hype),
      ...notes.map((note) => span("note", note)),
      span("why", card && words.why),
    );
    button.onclick = (event) => {
      // A badge inside a link or a clickable card opens only its panel.
      event.preventDefault();
      const [panel, page] = [`${service}panel/${lang}/${badge.slug}.html`, `${service}claims/${badge.slug}`];
      openDialog(this, { panel, page, title: words.why, lang });
    };
    this.#show("ready", badge.tone, button);
  }

  /**
   * A state without a grade. It keeps the publisher's own link, so it is never a dead end.
   * @param {string} state
   * @param {string} lang
   * @param {string} symbol
   * @param {string} text
   */
  #showNotice(state, lang, symbol, text) {
    const href = state === "unavailable" && this.querySelector("a")?.href;
    const row = make("span", { class: "row" }, mark(symbol), span("label", text));
    this.#show(
      state,
      "neutral",
      make(href ? "a" : "span", { class: "badge", href, lang, "data-tone": "neutral" }, row),
    );
  }

  /**
   * @param {string} state
   * @param {string} tone
   * @param {HTMLElement} content
   */
  #show(state, tone, content) {
    Object.assign(this.dataset, { state, tone });
    this.#root.replaceChildren(content);
  }

  /** @param {Badge} [badge] */
  #announce(badge) {
    const detail = {
      claim: badge?.slug ?? this.#read("claim"),
      state: this.dataset.state,
      status: badge?.status ?? null,
      actionable: badge?.actionable ?? false,
    };
    this.dispatchEvent(new CustomEvent("whygrade-load", { detail, bubbles: true, composed: true }));
  }
}

if (!customElements.get("why-grade")) customElements.define("why-grade", WhyGrade);
