// Proposing and deciding. The server amends the house rules' text, and the campaign then adopts that text.
import { run } from "./commands.js";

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
  form.elements.step.value = step;
  form.elements.id.value = id;
  form.elements.into.disabled = form.elements.into.closest("label").hidden = step !== "accept";
  const verb = step === "accept" ? "Accept" : "Reject";
  form.querySelector("h2").textContent = `${verb}: ${button.closest(".decision").querySelector("h3").textContent}`;
  form.querySelector(".primary").textContent = verb;
  form.querySelector("[data-outcome]").replaceChildren();
  deciding.showModal();
}

document.getElementById("propose-rule")?.addEventListener("change", ({ target }) => {
  for (const figures of proposing.querySelectorAll("[data-rule]")) figures.hidden = figures.dataset.rule !== target.value;
  target.form.elements.topic.placeholder = target.selectedOptions[0].dataset.topic ?? "general";
});

function fieldsOf(form) {
  const fields = new URLSearchParams(new FormData(form));
  if (form.elements.topic) fields.set("topic", form.elements.topic.value || form.elements.topic.placeholder);
  for (const figure of form.querySelectorAll("[data-rule]:not([hidden]) [data-sets]")) {
    if (figure.value === (figure.dataset.was ?? figure.defaultValue)) continue;
    const value = "list" in figure.dataset ? `[${figure.value}]` : figure.value;
    fields.append("change", `rule.${figure.closest("[data-rule]").dataset.rule}.${figure.dataset.sets}=${value}`);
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
  outlet.innerHTML = await answer.text();
  const amended = outlet.querySelector("data");
  if (!amended) return;
  const command = { line: "adopt", words: [amended.value], file: { name: amended.dataset.file, content: amended.dataset.content } };
  const preview = "differs" in amended.dataset ? "Record it, and play by these rules from now on?" : undefined;
  // The dialogs were drawn for the rules as they were.
  if (await run(command, { preview, outlet })) location.assign("/rules/decisions");
}

for (const form of document.querySelectorAll("[data-amends]")) {
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (form.ariaBusy) return;
    form.ariaBusy = "true";
    await record(form).finally(() => (form.ariaBusy = null));
  });
}
