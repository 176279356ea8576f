// Dialogs that the server draws. A button with data-open="/path" fetches one, by POST if it has data-post.
// It closes when one of its commands is done, unless that form has data-stay.
import { tell } from "./commands.js";
import { morph } from "./live.js";

const sheet = document.getElementById("sheet");
const unanswered = '<p class="refusal" role="alert">the table did not answer: check the connection and try again</p>';
let opening, redrawing;

async function fetchSheet(address, options) {
  const answer = await fetch(address, options);
  if (!answer.ok) throw new Error(answer.statusText);
  return answer.text();
}

async function open(button) {
  const { open, post, remember } = button.dataset;
  if (opening) return;
  opening = true;
  try {
    const query = remember ? `?${localStorage.getItem(remember) ?? ""}` : "";
    sheet.innerHTML = await fetchSheet(open + query, { method: post === undefined ? "GET" : "POST" });
    if (!sheet.open) sheet.showModal();
    sheet.querySelector("[autofocus], input:not([type=hidden])")?.focus();
  } catch {
    tell(unanswered);
  } finally {
    opening = false;
  }
}

// A form with data-redraws has the server draw the whole sheet again from its fields.
async function redraw(form, more = "") {
  redrawing?.abort();
  const { signal } = (redrawing = new AbortController());
  // Until then these would play the plan as it was before.
  for (const button of sheet.querySelectorAll("[data-command] button")) button.disabled = true;
  const query = () => new URLSearchParams(new FormData(form));
  try {
    await morph(sheet.firstElementChild, await fetchSheet(`${form.dataset.redraws}?${query()}&more=${more}`, { signal }));
    localStorage.setItem(form.dataset.remember, query());
  } catch {
    if (!signal.aborted) tell(unanswered);
  }
}

function showTab(chosen) {
  for (const tab of sheet.querySelectorAll("[data-tab]")) {
    tab.ariaPressed = tab === chosen;
    document.getElementById(`tab-${tab.dataset.tab}`).hidden = tab !== chosen;
  }
  sheet.querySelector("[data-outcome]").replaceChildren();
}

addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (!button) return;
  if (button.dataset.open) open(button);
  else if ("close" in button.dataset) sheet.close();
  else if (button.dataset.tab) showTab(button);
  else if (button.dataset.more) redraw(button.form, button.dataset.more);
});

sheet.addEventListener("input", ({ target }) => {
  const also = target.closest("#also");
  if (target.form?.dataset.redraws) redraw(target.form);
  else if (target.id === "passing-verb") document.getElementById("passing-who").disabled = target.value === "wait";
  else if (also) {
    const others = [...also.querySelectorAll(":checked")].map((box) => box.value);
    also.firstElementChild.textContent = `Also to ${others.join(", ") || "others"}`;
    for (const who of sheet.querySelectorAll(".who")) who.value = [also.dataset.name, ...others].join(",");
  }
});

sheet.addEventListener("submit", (event) => event.target.dataset.redraws && event.preventDefault());

sheet.addEventListener("recoup:done", ({ target: form }) => {
  if (!("stay" in form.dataset)) return sheet.close();
  form.classList.add("done");
  const fields = [...sheet.querySelectorAll("[data-stay] input[required]")];
  const rest = fields.slice(fields.findIndex((field) => field.form === form) + 1);
  // A roll for a whole side settles its members too.
  const next = rest.find((field) => form.matches(".all") !== (field.form.parentNode === form.parentNode) || field.form.matches(".all"));
  (next ?? sheet.querySelector("footer [data-close]")).focus();
});

sheet.addEventListener("close", () => {
  redrawing?.abort();
  if (!sheet.open) sheet.replaceChildren();
});
