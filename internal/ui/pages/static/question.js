// <question-form verb="plan"> spells a forecast, a plan, a comparison or odds, and shows the answer as it comes.
import { run } from "./commands.js";
import { FilePicker } from "./file-picker.js";
import { fieldsIn, find, findAll } from "./find.js";
import { base } from "./link.js";
import { isShown, LiveForm } from "./live-form.js";
import { showMends } from "./mends.js";
import { save } from "./save.js";
import { linesOf } from "./send.js";

/**
 * @typedef {object} Question Either `words` and `files`, or what is `missing` before it can be asked.
 * @property {string[]} [words]
 * @property {import("./file-picker.js").Upload[]} [files]
 * @property {string} [missing]
 */

const slowAfter = 400;

/**
 * @param {string} name
 * @param {string} value
 */
const flag = (name, value) => (value ? [`--${name}=${value}`] : []);

class QuestionForm extends LiveForm {
  /** @type {Record<string, string>} The files that came with the answer: see answerLine in answers.go. */
  #downloads = {};

  connectedCallback() {
    super.connectedCallback();
    this.addEventListener("click", ({ target }) => {
      const button = target instanceof Element ? target.closest("button") : null;
      if (button?.dataset.download) save(button.dataset.as ?? "", this.#downloads[button.dataset.download]);
      else if (button?.id === "see-answer") this.scrollIntoView();
      else if (button?.id === "cancel") {
        this.cancel();
        this.say("Cancelled. Change the question to ask again.");
      }
    });
    // A player's top bar stays the same when only their pools change, so their page asks again when it is looked at.
    if (document.body.dataset.player) document.addEventListener("visibilitychange", () => document.hidden || this.redraw());
  }

  /** @param {string} id Gives "" for a field that is out of sight. */
  #value(id) {
    return this.shown(`#${id}`)[0]?.value.trim() ?? "";
  }

  /** @param {string} id */
  #ticked(id) {
    return this.shown(`#${id} input:checked`).map((box) => box.value);
  }

  #routine() {
    const parts = this.shown("[data-activity]").filter((hours) => hours.value).map((hours) => [hours.dataset.activity, Number(hours.value)]);
    const [[activity, hours] = []] = parts;
    if (parts.length === 1 && Number(hours) < 24) parts.push([activity === "active" ? "sleep" : "active", 24 - Number(hours)]);
    return flag("routine", parts.map((part) => `${part.join(" ")}h`).join(", "));
  }

  #sweep() {
    const [name, from, to, step] = ["swept", "sweep-from", "sweep-to", "sweep-step"].map((id) => this.#value(id));
    return flag("sweep", name && `${name}=${from}..${to}:${step}`);
  }

  /** @returns {Question} */
  #forecast() {
    const who = this.#ticked("foreseen");
    // With no names a forecast is for the whole party, which is not what unticking everyone means.
    if (who.length === 0 && this.shown("#foreseen input").length > 0) return { missing: "Tick at least one character." };
    return { words: [...who, "--journey", ...this.#routine()] };
  }

  /** @returns {Question} */
  #plan() {
    const aims = this.shown("[data-pool]"), hours = this.#value("within");
    const target = aims.map(({ dataset, value }) => `${dataset.who} ${dataset.pool}=${value.trim() || "full"}`).join(" ");
    return {
      words: [
        ...flag("within", hours && `${hours}h`), ...flag("spare", this.#ticked("spared").join(",")),
        ...flag("target", aims.some((aim) => aim.value.trim()) ? target : ""), ...this.shown("#anyway:checked").map((box) => box.name),
      ],
    };
  }

  /** @returns {Question} */
  #compare() {
    const mode = this.#value("mode"), picked = (/** @type {string} */ id) => findAll(this, `#${id}`, FilePicker).filter(isShown)[0]?.files ?? [];
    const rules = picked("rules-file"), scenario = picked("scenario-file");
    const entrants = this.shown(".entrant > label :checked").flatMap((box) => {
      // A sweep has no campaign to take options from, so it is also told of those that the campaign has changed.
      const counts = (/** @type {HTMLInputElement | HTMLSelectElement} */ { value, dataset }) =>
        value !== dataset.was || (mode !== "party" && mode !== "drained" && value !== dataset.usual);
      const options = fieldsIn(box.closest(".entrant") ?? box, "details [name]").filter(isShown).filter(counts);
      return [box.value, ...options.map((option) => option.name + option.value.trim())];
    });
    if (entrants.length + rules.length === 0) return { missing: "Tick at least one set of rules." };
    if (mode === "scenario" && scenario.length === 0) return { missing: "Choose a scenario’s file." };
    const stats = this.shown("#stats input").filter((stat) => stat.value.trim()).map((stat) => stat.name + stat.value.trim());
    return {
      words: [
        ...entrants, ...rules.map((file) => file.name), ...flag("scenario", scenario[0]?.name ?? ""), ...(mode === "drained" ? ["--drained"] : []),
        ...this.#sweep(), ...flag("stats", stats.join("; ")), ...this.#routine(),
      ],
      files: [...rules, ...scenario],
    };
  }

  /** @returns {Question} */
  #odds() {
    const who = this.#value("who"), attacks = this.#value("attack").split(",").map((dice) => dice.trim()).filter(Boolean);
    if (!who) return { missing: "Nobody is at the table yet. Add a character or a monster first." };
    if (attacks.length === 0 && (this.#value("kind") || this.#value("swept"))) return { missing: "Give the damage in each round." };
    return { words: [who, ...attacks, ...flag("rounds", this.#value("rounds")), ...flag("kind", this.#value("kind")), ...this.#sweep()] };
  }

  arrange() {
    for (const part of findAll(this, "[data-mode]", HTMLElement)) part.hidden = part.dataset.mode !== this.#value("mode");
    for (const stat of findAll(this, "#stats label", HTMLLabelElement)) stat.hidden = stat.control?.id === `stat-${this.#value("swept")}`;
    for (const options of findAll(this, ".entrant > details", HTMLElement)) options.hidden = !options.previousElementSibling?.querySelector(":checked");
    const who = findAll(this, "#who", HTMLSelectElement)[0]?.selectedOptions[0]?.dataset;
    if (!who) return;
    // These suit whoever is attacked. A field that has been typed in keeps its own value.
    const byHealth = "health" in find(this, "#swept", HTMLSelectElement).selectedOptions[0].dataset;
    const examples = [who.attack ?? "", ...((byHealth && who.range) || "0 10 1").split(" ")];
    findAll(this, "#attack, [name='--sweep']", HTMLInputElement).forEach((field, i) => (field.defaultValue = examples[i]));
  }

  /** @param {AbortSignal} signal */
  async answer(signal) {
    const line = this.getAttribute("verb");
    const { words, files, missing } =
      line === "forecast" ? this.#forecast() : line === "plan" ? this.#plan() : line === "compare" ? this.#compare() : this.#odds();
    if (missing) return this.say(missing);
    const working = find(this, "#working", HTMLElement), bar = find(working, "progress", HTMLProgressElement);
    const slow = setTimeout(() => (working.hidden = false), slowAfter);
    bar.removeAttribute("value");
    try {
      const request = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify({ line, words, files }), signal };
      for await (const told of linesOf(await fetch(`${base}/ask`, request))) {
        if (told.error) this.say(told.error.message);
        else if (told.html) this.show((this.#downloads = told).html);
        else if (told.share) bar.value = told.share;
        if (told.refused) showMends(this.form, told.refused, this.result.querySelector(".refusal"), (fix) => this.#askFixed(fix));
      }
    } finally {
      clearTimeout(slow);
      working.hidden = true;
    }
  }

  /** @param {import("./mends.js").Fix} [fix] */
  async #askFixed(fix) {
    for (const box of findAll(this, `[name="${fix?.flag}"]`, HTMLInputElement)) box.checked = true;
    if (!fix?.first || (await run({ line: fix.first }))) this.changed();
  }
}

customElements.define("question-form", QuestionForm);
