// Grades the reader's own study table. The file goes to the worker and nowhere else.
import { base64 } from "@scure/base";
import { make } from "../dom.js";
import { field, numberInput, select } from "./fields.js";
import { ResultView } from "./result.js";

function settings() {
  const text = (/** @type {string} */ name) => make("input", { name, autocomplete: "off", maxlength: "200" });
  const better = { "": "Choose…", lower: "Less of the outcome", higher: "More of the outcome" };
  const designs = {
    "": "As the table says",
    rct: "Randomised trials",
    non_randomised_trial: "Other trials",
    cohort: "Cohort studies",
    case_control: "Case-control studies",
  };
  const measures = {
    "": "From the table",
    RR: "Risk ratio",
    OR: "Odds ratio",
    HR: "Hazard ratio",
    SMD: "Standardised mean difference",
    MD: "Mean difference",
  };
  return [
    make(
      "div",
      { class: "fields" },
      field("Which is better?", select("better", better)),
      field("Design of the studies", select("design", designs)),
      field("Measure of effect", select("measure", measures)),
    ),
    make(
      "div",
      { class: "fields" },
      field("Intervention", text("intervention")),
      field("Outcome", text("outcome")),
      field("Smallest benefit that matters, δ", numberInput("threshold", "Default")),
    ),
  ];
}

/** @param {HTMLElement} place */
export function mountDropIn(place) {
  const picker = make("input", { type: "file" });
  const zone = make(
    "label",
    { class: "dropzone" },
    "Drop a CSV or TSV table of studies here, or choose one.",
    picker,
  );
  const form = make("form", {}, ...settings());
  const result = new ResultView(
    "Graded in your browser from your table. Nobody has reviewed or signed this.",
  );
  /** @type {{file: string, table: string} | undefined} */
  let chosen;

  function grade() {
    if (chosen) result.ask("drop_in", { ...chosen, settings: Object.fromEntries(new FormData(form)) });
  }

  async function read() {
    const file = picker.files?.[0];
    chosen = undefined;
    result.clear();
    if (!file) return;
    try {
      // One byte past the limit is enough for Python to refuse a table.
      const bytes = new Uint8Array(await file.slice(0, MAX_TABLE_BYTES + 1).arrayBuffer());
      if (file !== picker.files?.[0]) return;
      chosen = { file: file.name, table: base64.encode(bytes) };
      grade();
    } catch {
      result.refuse([`${file.name} could not be read. Choose a CSV or TSV file.`]);
    }
  }

  // Choosing the same file again, once it is mended, must read it again.
  picker.onclick = () => void (picker.value = "");
  picker.onchange = read;
  form.oninput = grade;
  form.onsubmit = (event) => event.preventDefault();
  zone.ondragover = (event) => {
    event.preventDefault();
    zone.toggleAttribute("data-dragging", true);
  };
  zone.ondragleave = () => zone.removeAttribute("data-dragging");
  zone.ondrop = (event) => {
    event.preventDefault();
    zone.removeAttribute("data-dragging");
    if (!event.dataTransfer?.files.length) return;
    picker.files = event.dataTransfer.files;
    read();
  };
  place.replaceChildren(zone, form, result.element);
}
