// Proposing and deciding. The server amends the house rules' text, and the campaign then adopts that text.
import { ask, run, withFlag } from "./commands.js";
import { addressOf } from "./link.js";
import { showMends } from "./mends.js";
import { post } from "./outbox.js";
import { inTab, ownName } from "./storage.js";

const proposing = document.getElementById("propose"), deciding = document.getElementById("decide");

addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (button?.id === "propose-open") proposing.showModal();
  else if (button?.matches("[data-cancels]")) button.closest("dialog").close();
  else if (button?.dataset.step) openVerdict(button);
});

function openVerdict(button) {
  const form = deciding.querySelector("form"), { step, id } = button.dataset;
  form.reset();
  for (const field of form.elements) field.ariaInvalid = null;
  form.elements.step.value = step;
  form.elements.id.value = id;
  form.elements.into.disabled = form.elements.into.closest("label").hidden = step !== "accept";
  const verb = step === "accept" ? "Accept" : "Reject";
  form.querySelector("h2").textContent = `${verb}: ${button.closest(".decision").querySelector("h3").textContent}`;
  form.querySelector(".primary").textContent = verb;
  form.querySelector("[data-outcome]").replaceChildren();
  deciding.showModal();
}

// A verdict starts afresh each time, so nothing typed in it need hold the dialog to the rules as they were.
deciding?.addEventListener("close", () => {
  for (const field of deciding.querySelectorAll("[data-typed]")) delete field.dataset.typed;
});

addEventListener("change", ({ target }) => {
  if (target.id !== "propose-rule") return;
  for (const figures of proposing.querySelectorAll("[data-rule]")) {
    figures.hidden = figures.dataset.rule !== target.value;
    // A refusal finds its field by name.
    for (const figure of figures.querySelectorAll("[data-sets]")) figure.name = figures.hidden ? "" : figure.dataset.sets;
  }
  target.form.elements.topic.placeholder = target.selectedOptions[0].dataset.topic ?? "general";
});

function fieldsOf(form) {
  const fields = new URLSearchParams(new FormData(form));
  if (form.querySelector("#propose-rule")?.value) fields.set("topic", form.elements.topic.value || form.elements.topic.placeholder);
  const figures = form.querySelector("[data-rule]:not([hidden])");
  if (!figures) return fields;
  const change = (key, value) => fields.append("change", `rule.${figures.dataset.rule}.${key}=${value}`);
  for (const figure of figures.querySelectorAll("[data-sets]")) {
    if (figure.value !== (figure.dataset.was ?? figure.defaultValue)) change(figure.dataset.sets, figure.value);
  }
  const boxes = [...figures.querySelectorAll(".during input")];
  if (boxes.some((box) => box.checked !== box.defaultChecked)) {
    change("during", `[${boxes.filter((box) => box.checked).map((box) => box.value)}]`);
  }
  return fields;
}

async function record(form) {
  const outlet = form.querySelector("[data-outcome]");
  const answer = await fetch("/rules/decisions", { method: "POST", body: fieldsOf(form) }).catch(() => null);
  if (!answer?.ok) {
    outlet.textContent = "Recoup did not take this, and nothing was recorded. Check that it is running, and try again.";
    return;
  }
  const amended = new DOMParser().parseFromString(await answer.text(), "text/html").querySelector("data");
  if (amended.dataset.refused) {
    const refused = JSON.parse(amended.dataset.refused);
    outlet.innerHTML = refused.html;
    showMends(form, refused, outlet.querySelector(".refusal"), () => form.requestSubmit());
    form.lastElementChild.scrollIntoView({ block: "nearest" });
    return;
  }
  outlet.replaceChildren();
  if (!(await adopt(amended, outlet))) return;
  inTab.set(ownName("decided"), amended.dataset.decision);
  location.assign(addressOf("/rules/decisions"));
}

// adopt asks first if there are notes to read, or if play would change.
async function adopt({ value, dataset, innerHTML: notes }, outlet) {
  const command = { line: value, file: { name: dataset.file, content: dataset.content } };
  if (!("differs" in dataset)) return (!notes || (await ask("Record it?", notes, "Go ahead"))) && run(command, { outlet });
  const preview = "Record it, and play by these rules from now on?", tried = await post(withFlag(command, "--dry-run"), "Record a decision");
  if (tried.kind === "withheld") return false;
  if (tried.kind !== "preview") return run(command, { preview, outlet });
  return (await ask(preview, notes + tried.html, "Go ahead")) && run(command, { outlet });
}

addEventListener("submit", async (event) => {
  const form = event.target;
  if (!form.matches("[data-amends]")) return;
  event.preventDefault();
  if (form.ariaBusy) return;
  form.ariaBusy = "true";
  await record(form).finally(() => (form.ariaBusy = null));
});

// What was just recorded may be far down the list.
const decided = [...document.querySelectorAll(`.decision[id$="-${CSS.escape(inTab.get(ownName("decided")) ?? "")}"]`)].at(-1);
inTab.remove(ownName("decided"));
decided?.scrollIntoView({ block: "center" });
decided?.querySelector("a, button")?.focus({ preventScroll: true });
