// <rules-decisions> proposes and decides. The server amends the house rules' text, and the campaign then adopts that text.
import { ask, run, withFlag } from "./commands.js";
import { fieldsIn, find, findAll } from "./find.js";
import { addressOf } from "./link.js";
import { parse } from "./live.js";
import { showMends } from "./mends.js";
import { post } from "./outbox.js";
import { inTab, ownName } from "./storage.js";

/**
 * @param {HTMLFormElement} form
 * @param {string} name
 */
const inputOf = (form, name) => find(form, `[name=${name}]`, HTMLInputElement);

/** @param {HTMLFormElement} form */
function fieldsOf(form) {
  const fields = new URLSearchParams([...new FormData(form)].map(([name, value]) => [name, String(value)]));
  // What is folded away counts for nothing.
  if (!form.querySelector("details")?.open) ["topic", "change"].forEach((name) => fields.delete(name));
  const figures = form.querySelector("[data-rule]:not([hidden])");
  if (!(figures instanceof HTMLElement)) return fields;
  const topic = inputOf(form, "topic"), rule = `rule.${figures.dataset.rule}`;
  fields.set("topic", fields.get("topic") || topic.placeholder);
  for (const figure of fieldsIn(figures, "[data-sets]")) {
    const was = figure.dataset.was ?? figure.getAttribute("value");
    if (figure.value !== was) fields.append("change", `${rule}.${figure.dataset.sets}=${figure.value}`);
  }
  const boxes = findAll(figures, ".during input", HTMLInputElement);
  if (boxes.some((box) => box.checked !== box.defaultChecked)) {
    fields.append("change", `${rule}.during=[${boxes.filter((box) => box.checked).map((box) => box.value)}]`);
  }
  return fields;
}

/**
 * Asks first if there are notes to read, or if play would change.
 * @param {HTMLDataElement} amended
 * @param {Element} outlet
 */
async function adopt({ value, dataset, innerHTML: notes }, outlet) {
  const command = { line: value, file: { name: dataset.file ?? "", content: dataset.content ?? "" } };
  if (!("differs" in dataset)) return (!notes || (await ask("Record it?", notes, "Go ahead"))) && run(command, { outlet });
  const preview = "Record it, and play by these rules from now on?", tried = await post(withFlag(command, "--dry-run"), "Record a decision");
  if (tried.kind === "withheld") return false;
  if (tried.kind !== "preview") return run(command, { preview, outlet });
  return (await ask(preview, notes + tried.html, "Go ahead")) && run(command, { outlet });
}

class RulesDecisions extends HTMLElement {
  connectedCallback() {
    this.addEventListener("click", ({ target }) => {
      const button = target instanceof Element ? target.closest("button") : null;
      if (button?.id === "propose-open") find(this, "#propose", HTMLDialogElement).showModal();
      else if (button?.matches("[data-cancels]")) button.closest("dialog")?.close();
      else if (button?.dataset.step) this.#openVerdict(button);
    });
    this.addEventListener("change", ({ target }) => target instanceof HTMLSelectElement && target.id === "propose-rule" && this.#showFigures(target));
    this.addEventListener("submit", (event) => {
      if (!(event.target instanceof HTMLFormElement && event.target.matches("dialog form"))) return;
      event.preventDefault();
      this.#submit(event.target);
    });
    // A verdict starts afresh each time, so nothing typed in it need hold the dialog to the rules as they were.
    this.querySelector("#decide")?.addEventListener("close", () => fieldsIn(this, "#decide [data-typed]").forEach((field) => delete field.dataset.typed));

    // What was just recorded may be far down the list.
    const decided = findAll(this, `.decision[id$="-${CSS.escape(inTab.get(ownName("decided")) ?? "")}"]`, HTMLElement).pop();
    inTab.remove(ownName("decided"));
    decided?.scrollIntoView({ block: "center" });
    if (decided) findAll(decided, "a, button", HTMLElement)[0]?.focus({ preventScroll: true });
  }

  /** @param {HTMLButtonElement} button */
  #openVerdict(button) {
    const form = find(this, "#decide form", HTMLFormElement), { step = "", id = "" } = button.dataset;
    const verb = step === "accept" ? "Accept" : "Reject", into = inputOf(form, "into");
    form.reset();
    for (const field of form.elements) field.removeAttribute("aria-invalid");
    inputOf(form, "step").value = step;
    inputOf(form, "id").value = id;
    into.disabled = step !== "accept";
    into.closest("label")?.toggleAttribute("hidden", into.disabled);
    find(form, "h2", HTMLElement).textContent = `${verb}: ${button.closest(".decision")?.querySelector("h3")?.textContent}`;
    find(form, ".primary", HTMLElement).textContent = verb;
    find(form, "[data-outcome]", HTMLElement).replaceChildren();
    find(this, "#decide", HTMLDialogElement).showModal();
  }

  /** @param {HTMLSelectElement} rule */
  #showFigures(rule) {
    for (const figures of findAll(this, "[data-rule]", HTMLElement)) {
      figures.hidden = figures.dataset.rule !== rule.value;
      // A refusal finds its field by name.
      for (const figure of fieldsIn(figures, "[data-sets]")) figure.name = figures.hidden ? "" : (figure.dataset.sets ?? "");
    }
    find(this, "#propose [name=topic]", HTMLInputElement).placeholder = rule.selectedOptions[0].dataset.topic ?? "general";
  }

  /** @param {HTMLFormElement} form */
  async #submit(form) {
    if (form.getAttribute("aria-busy")) return;
    form.setAttribute("aria-busy", "true");
    await this.#record(form).finally(() => form.removeAttribute("aria-busy"));
  }

  /** @param {HTMLFormElement} form */
  async #record(form) {
    const outlet = find(form, "[data-outcome]", HTMLElement);
    const answer = await fetch("/rules/decisions", { method: "POST", body: fieldsOf(form) }).catch(() => null);
    if (!answer?.ok) {
      outlet.textContent = "Recoup did not take this, and nothing was recorded. Check that it is running, and try again.";
      return;
    }
    const amended = find(parse(await answer.text()), "data", HTMLDataElement);
    if (amended.dataset.refused) {
      const refused = JSON.parse(amended.dataset.refused);
      outlet.innerHTML = refused.html;
      showMends(form, refused, outlet.querySelector(".refusal"), () => this.#submit(form));
      form.lastElementChild?.scrollIntoView({ block: "nearest" });
      return;
    }
    outlet.replaceChildren();
    if (!(await adopt(amended, outlet))) return;
    inTab.set(ownName("decided"), amended.dataset.decision ?? "");
    location.assign(addressOf("/rules/decisions"));
  }
}

customElements.define("rules-decisions", RulesDecisions);
