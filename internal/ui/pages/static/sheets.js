// Dialogs that the server draws. A button with data-open="/path" fetches one, by POST if it has data-post.
// It closes when one of its commands is done, unless that form has data-stay or something typed is still unsent.
// One whose button has data-returns then gives way to the dialog that it was opened from, as that was left.
import { tell } from "./commands.js";
import { morph, parse } from "./live.js";
import { inBrowser, ownName } from "./storage.js";
import { submitAll, unsentIn } from "./unsent.js";

const sheet = document.getElementById("sheet");
const unanswered = '<p class="refusal" role="alert">the table did not answer: check the connection and try again</p>';
let opening, redrawing, opener, beneath;

async function fetchSheet(address, options) {
  const answer = await fetch(address, { signal: AbortSignal.timeout(20_000), ...options });
  if (!answer.ok) throw new Error(answer.statusText);
  return answer.text();
}

// Typing then replaces what the field came with.
function enter(control) {
  control?.focus();
  control?.select?.();
}

async function open(button) {
  const { open, post, remember } = button.dataset;
  if (opening) return;
  opening = true;
  try {
    const query = remember ? `?${inBrowser.get(ownName(remember)) ?? ""}` : "";
    const html = await fetchSheet(open + query, { method: post === undefined ? "GET" : "POST" });
    beneath = "returns" in button.dataset && sheet.open ? { content: sheet.firstElementChild, button } : undefined;
    redrawing?.abort();
    sheet.innerHTML = html;
    if (!sheet.open) {
      opener = document.activeElement;
      sheet.showModal();
    }
    sheet.scrollTop = 0;
    const tab = sheet.querySelector(`[data-tab="${new URL(open, location.href).searchParams.get("tab")}"]`);
    if (tab) showTab(tab);
    const place = sheet.querySelector(".deeds:not([hidden])") ?? sheet;
    const first = place.querySelector("[autofocus]") ?? place.querySelector("input:not([type=hidden])");
    // A number typed on the card is what the dialog is for, and must not stay behind to be dealt again.
    const typed = button.closest(".card")?.querySelector(".amount [required]");
    if (typed?.value && !tab) [first.value, typed.value] = [typed.value, ""];
    enter(first);
  } catch {
    tell(unanswered);
  } finally {
    opening = false;
  }
}

function leave() {
  if (!beneath) return sheet.close();
  sheet.replaceChildren(beneath.content);
  beneath.button.focus();
  beneath = undefined;
  catchUp();
}

// A form with data-redraws has the server draw the whole sheet again from its fields.
async function redraw(form, more = 0) {
  // A press whose answer is overtaken still counts.
  if (redrawing?.form === form && !redrawing.signal.aborted) more += redrawing.more;
  redrawing?.abort();
  const request = (redrawing = Object.assign(new AbortController(), { form, more }));
  const { signal } = request;
  // Until then these would play the plan as it was before.
  if ("plans" in form.dataset) for (const button of sheet.querySelectorAll("[data-command] button")) button.disabled = true;
  const query = () => new URLSearchParams(new FormData(form));
  try {
    const fresh = parse(await fetchSheet(`${form.dataset.redraws}?${query()}&more=${more}`, { signal })).firstElementChild;
    // The focus stays where the GM has put it.
    fresh.querySelector("[autofocus]")?.removeAttribute("autofocus");
    // The server never saw what is typed in the sheet's other forms, and its new suggestion must not replace that.
    for (const field of sheet.querySelectorAll("input[data-typed][id][value]")) {
      if (field.form !== form) fresh.querySelector(`#${CSS.escape(field.id)}`)?.setAttribute("value", field.defaultValue);
    }
    // A morph compares with the last drawing, which may be older than what a field shows.
    for (const field of form.querySelectorAll("input[value]")) field.defaultValue = field.value;
    request.more = 0;
    await morph(sheet.firstElementChild, fresh.outerHTML);
    if (form.dataset.remember) inBrowser.set(ownName(form.dataset.remember), String(query()));
  } catch {
    request.more = 0;
    if (!signal.aborted) tell(unanswered);
  }
}

// With no names a command means the whole party, which is not what unticking everyone means.
function checkPassing() {
  const who = document.getElementById("passing-who");
  who.disabled = document.getElementById("passing-verb").value === "wait";
  who.querySelector("input")?.setCustomValidity(who.querySelector(":checked") ? "" : "Tick at least one, or choose what they are doing now.");
}

function showTab(chosen) {
  for (const tab of sheet.querySelectorAll("[data-tab]")) {
    tab.ariaPressed = tab === chosen;
    document.getElementById(`tab-${tab.dataset.tab}`).hidden = tab !== chosen;
  }
  sheet.querySelector("[data-outcome]").replaceChildren();
}

function closeIfAllSent() {
  const [form] = unsentIn(sheet);
  if (!form) return sheet.close();
  const tab = form.closest(".deeds");
  if (tab) showTab(sheet.querySelector(`[data-tab="${tab.id.replace("tab-", "")}"]`));
  sheet.querySelector("[data-outcome]").innerHTML = '<p class="warn" role="status">What you typed here is not applied yet: press its button, or close this to drop it.</p>';
  form.querySelector("[data-typed]").focus();
}

// A page that came by plain HTTP from another computer has no clipboard, and leaves the text selected instead.
async function copy(button) {
  const text = document.getElementById(button.dataset.copies);
  getSelection().selectAllChildren(text);
  const copied = await navigator.clipboard?.writeText(text.textContent).then(() => true, () => false);
  button.textContent = copied ? "Copied" : "Selected: now copy it";
}

addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (!button) return;
  if (button.dataset.open) open(button);
  else if ("close" in button.dataset) leave();
  else if (button.dataset.copies) copy(button);
  else if (button.dataset.tab) showTab(button);
  else if (button.dataset.more) redraw(button.form, Number(button.dataset.more));
});

sheet.addEventListener("input", ({ target }) => {
  const also = target.closest("#also");
  if (target.form?.dataset.redraws) redraw(target.form);
  else if (target.closest("#passing")) checkPassing();
  else if (also) {
    const others = [...also.querySelectorAll(":checked")];
    also.firstElementChild.textContent = `Also to ${others.map((box) => box.parentNode.textContent.trim()).join(", ") || "others"}`;
    for (const who of sheet.querySelectorAll(".who")) who.value = [also.dataset.who, ...others.map((box) => box.value)].join(",");
  }
});

function showLastOutcome() {
  sheet.querySelector("[data-outcome]").innerHTML = document.getElementById("toast").innerHTML;
}

sheet.addEventListener("submit", async (event) => {
  const { target: form, submitter } = event;
  if (form.dataset.redraws) event.preventDefault();
  const tab = form.closest(".deeds"), noRolls = submitter?.matches("[data-finish]") && unsentIn(sheet).length === 0;
  if (!tab && !noRolls) return;
  event.preventDefault();
  event.stopPropagation();
  if (noRolls || (await submitAll(tab, submitter))) closeIfAllSent();
});

sheet.addEventListener("recoup:done", ({ target: form, detail: button }) => {
  if (form.dataset.command === "rename") sheet.querySelector("#sheet-title bdi").textContent = form.elements.arg[1].value.trim();
  // The character's tabs send several forms at once, and close when the last is done.
  if (form.closest(".deeds")) return form.closest(".deeds").ariaBusy || closeIfAllSent();
  if (!("stay" in form.dataset || (button && "stay" in button.dataset))) return leave();
  showLastOutcome();
});

// Enter moves on to the next roll. One for a whole side settles its members too.
sheet.addEventListener("keydown", (event) => {
  const field = event.target;
  if (event.key !== "Enter" || !field.matches(".roll input")) return;
  event.preventDefault();
  const fields = [...sheet.querySelectorAll(".roll input")];
  const settled = field.value.trim() && field.closest(".all")?.parentNode;
  const next = fields.slice(fields.indexOf(field) + 1).find((other) => !settled || !settled.contains(other));
  enter(next ?? sheet.querySelector("[data-finish]"));
});

function catchUp() {
  const from = sheet.querySelector("[data-redraws-from]")?.dataset.redrawsFrom;
  if (from) redraw(document.getElementById(from));
}

document.body.addEventListener("recoup:changed", catchUp);

sheet.addEventListener("cancel", (event) => {
  if (!beneath || !event.cancelable) return;
  event.preventDefault();
  leave();
});

sheet.addEventListener("close", () => {
  redrawing?.abort();
  if (sheet.open) return;
  sheet.replaceChildren();
  // This event comes late, and the GM may be typing elsewhere by now.
  if (![opener, document.body].includes(document.activeElement)) return;
  // The focus that a browser gives back has no caret, and so takes no typing.
  opener?.blur();
  enter(opener);
});
