// Checks the record step by step. Only a record that passes every step is a match.
import { make } from "../dom.js";
import { explain, Unavailable } from "./download.js";
import { callPython, startRuntime } from "./runtime.js";
import { checkAuditHash, checkPolicy, checkSignature, failed, passed } from "./signature.js";

/** @typedef {import("./signature.js").Finding} Finding */
/** @typedef {"pending" | "pass" | "fail" | "skipped"} Result */

const SYMBOLS = { pending: "…", pass: "✓", fail: "✕", skipped: "–" };
const MESSAGES = {
  pending: "Checking this grade in your browser…",
  match: "Checked in your browser: this grade follows from its studies.",
  withheld: "Checked in your browser: this notice is signed, and holds no grade to recompute.",
  mismatch: "Do not rely on this page: its record failed the check.",
  failed: "The check could not be finished, so nothing here is confirmed.",
};

/**
 * @param {Result[]} results
 * @param {"match" | "withheld"} success
 */
function outcome(results, success) {
  if (results.includes("fail")) return "mismatch";
  if (results.includes("pending")) return "pending";
  return results.every((result) => result === "pass") ? success : "failed";
}

/** @param {any} subject */
function isNotice(subject) {
  const withoutGrade = !("assessment" in subject) && subject.actionable === false;
  return withoutGrade && ["pending_review", "withdrawn"].includes(subject.status);
}

/**
 * @param {import("./record.js").Sources} sources
 * @param {HTMLProgressElement} bar
 */
async function recompute(sources, bar) {
  const request = { record: (await sources.record()).text, policy: (await sources.policy()).text };
  const { outcome, text } = await callPython("check_record", request, bar);
  if (outcome === "cannot_recompute") throw new Unavailable(text);
  return outcome === "match" ? passed(text) : failed(text);
}

/**
 * Each step by the words that stand for it until it ends.
 * @param {import("./record.js").Sources} sources
 * @param {import("./record.js").Document} record
 * @param {HTMLProgressElement} bar
 * @returns {[string, () => Promise<Finding>][]}
 */
function steps(sources, record, bar) {
  const subject = record.data.credentialSubject;
  /** @type {[string, () => Promise<Finding>]} */
  const signature = ["The signature", () => checkSignature(record, sources.issuer)];
  if (isNotice(subject)) return [signature];
  return [
    signature,
    ["The grading rules", async () => checkPolicy(subject, (await sources.policy()).data)],
    ["The audit hash", () => checkAuditHash(subject)],
    ["Grading the studies again", () => recompute(sources, bar)],
  ];
}

/**
 * @param {HTMLElement} box
 * @param {import("./record.js").Sources} sources
 * @param {boolean} atOnce Otherwise it waits for a click, as it costs a download.
 */
export function mountCheck(box, sources, atOnce) {
  const part = (/** @type {string} */ selector) => /** @type {HTMLElement} */ (box.querySelector(selector));
  const [message, button, list] = ["message", "start", "details"].map((role) => part(`[data-role=${role}]`));
  const bar = /** @type {HTMLProgressElement} */ (part("progress"));

  /** @param {keyof MESSAGES} state */
  function announce(state) {
    box.dataset.check = state;
    if (message.textContent === MESSAGES[state]) return;
    message.textContent = MESSAGES[state];
    // A reader must not leave with the verdict and miss this.
    if (state === "mismatch") box.scrollIntoView({ block: "nearest" });
  }

  /**
   * @param {Result} result
   * @param {string} text
   */
  function line(result, text) {
    const symbol = make("span", { class: "symbol", "aria-hidden": "true" }, SYMBOLS[result]);
    return make("li", { "data-result": result }, symbol, ` ${text}`);
  }

  /** @returns {Promise<boolean>} Whether every step ran. */
  async function runSteps() {
    const record = await sources.record();
    const notice = isNotice(record.data.credentialSubject);
    // The download need not wait for the policy. A failure is reported by the step that needs it.
    if (!notice) startRuntime(bar).catch(() => {});
    const planned = steps(sources, record, bar);
    const results = planned.map(() => /** @type {Result} */ ("pending"));
    list.replaceChildren(...planned.map(([name]) => line("pending", name)));
    await Promise.all(
      planned.map(async ([name, step], index) => {
        const [result, text] = await step().then(
          (finding) => /** @type {const} */ ([finding.passed ? "pass" : "fail", finding.text]),
          (error) => /** @type {const} */ (["skipped", `${name}: not checked. ${explain(error)}`]),
        );
        results[index] = result;
        list.children[index].replaceWith(line(result, text));
        announce(outcome(results, notice ? "withheld" : "match"));
      }),
    );
    return !results.includes("skipped");
  }

  async function run() {
    // The button is about to vanish, and a keyboard's place must not vanish with it.
    if (document.activeElement === button) Object.assign(message, { tabIndex: -1 }).focus();
    button.hidden = true;
    announce("pending");
    const finished = await runSteps().catch((error) => {
      list.replaceChildren(line("skipped", explain(error)));
      announce("failed");
    });
    Object.assign(button, { hidden: Boolean(finished), textContent: "Try again" });
  }

  button.onclick = run;
  if (atOnce) return void run();
  message.textContent =
    "Your browser can check this record for itself. Recomputing a grade downloads about 4 MB.";
  Object.assign(button, { hidden: false, textContent: "Check it" });
}
