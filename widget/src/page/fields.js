import { make } from "../dom.js";

/**
 * @param {string} label
 * @param {HTMLElement} control
 */
export function field(label, control) {
  return make("label", { class: "field" }, make("span", {}, label), control);
}

/**
 * Text, not type=number, which would pass off what it cannot read as empty. Python reads it.
 * @param {string} name
 * @param {unknown} [placeholder]
 */
export function numberInput(name, placeholder) {
  return make("input", { name, autocomplete: "off", placeholder: String(placeholder ?? "") });
}

/**
 * @param {string} name
 * @param {Record<string, string>} options Labels by value.
 */
export function select(name, options) {
  return make("select", { name }, ...Object.entries(options).map(([value, text]) => new Option(text, value)));
}

/**
 * @param {string} text
 * @param {() => void} onclick
 */
export function button(text, onclick) {
  return Object.assign(make("button", { type: "button" }, text), { onclick });
}
