// Runs the command that a <form data-command="VERB"> spells, and shows what came of it.
//
// Fields give words in the order of the page, and a blank one gives none:
//   name="line"    a whole line, as typed     name="verb"   the verb, in place of data-command's
//   name="arg"     one argument               name="--kind" a flag and its value; a ticked box gives the flag alone
//   name="hits="   the setting hits=VALUE     type="file", or a textarea with data-file="NAME": the file and its name
//   name="words"   several, split at spaces   name="blow"   words as a row's box takes them, which the server reads
//   data-as="b{}" puts a value into a longer word, and data-unit="h" gives a bare number its unit
//   data-joins="NAME"  a hidden field made of the filled data-part="NAME" fields, each written as its data-as says
// A button with data-alone gives its line and nothing else. Of the buttons, only the one pressed counts. On the form or a button, data-preview="Title" shows a dry run and asks
// first. On the form, data-then="/path" goes there afterwards, and data-keep leaves the fields filled.
// With data-changes, a field counts only if it differs from its data-was, and an emptied one gives "none".
// A refusal goes into the form's or its dialog's [data-outcome], else into the toast. The form gets recoup:done.
// A field has data-typed from when it is changed until its command is done.
import { labelOf } from "./labels.js";
import { addressOf } from "./link.js";
import { showMends } from "./mends.js";
import { post } from "./outbox.js";
import { refusal } from "./send.js";

const toast = document.getElementById("toast");
const dialog = document.getElementById("answer");
const regardless = "Go anyway";
const doubleTap = 500;
const underWay = new Set(), edits = new WeakMap();
let toastTimer, question, lastTap = {};

export function joinParts(form) {
  for (const joined of form.querySelectorAll("[data-joins]")) {
    const filled = (part) => (part.type === "checkbox" ? part.checked : part.value.trim());
    const parts = [...form.querySelectorAll(`[data-part="${joined.dataset.joins}"]`)].filter(filled);
    // A name may hold the marker too, and comes before it.
    const written = parts.map((part) => part.dataset.as.replace(/\{\}(?!.*\{\})/, () => part.value.trim()));
    joined.value = written.join(joined.dataset.between ?? "");
    if (parts.length === 1 && parts[0].dataset.then && parts[0].value < 24) joined.value += `, ${parts[0].dataset.then} ${24 - parts[0].value}h`;
  }
}

// A penalty may be typed with its minus sign or without, and a name may hold a quote.
function written(as, value) {
  if (as.includes("-{}")) value = value.replace(/^[-−–]/, "");
  return as.replace("{}", () => (as.includes('"{}"') ? value.replace(/["“”]/g, "$&$&") : value));
}

export async function commandOf(form, button) {
  if (button && "alone" in button.dataset) return { line: button.value, words: [] };
  const command = { line: "", words: [] };
  let verb = form.dataset.command;
  joinParts(form);
  if (form.elements.blow) command.blow = "";
  for (const field of form.elements) {
    const { name, type } = field;
    let value = field.value?.trim();
    if ("changes" in form.dataset && "was" in field.dataset) value = value === field.dataset.was ? "" : value || "none";
    const ticks = type === "checkbox" || type === "radio";
    if (!value || field.matches(":disabled") || (ticks && !field.checked) || (type === "submit" && field !== button)) continue;
    if (field.dataset.unit && /^\d+([.,]\d+)?$/.test(value)) value += field.dataset.unit;
    if (field.dataset.as) value = written(field.dataset.as, value);
    if (type === "file" || field.dataset.file) {
      const file = field.files?.[0] ?? new File([field.value], field.dataset.file);
      command.file = { name: file.name, content: await base64(file) };
      command.words.push(file.name);
      for (const more of [...(field.files ?? [])].slice(1)) {
        (command.files ??= []).push({ name: more.name, content: await base64(more) });
        command.words.push(more.name);
      }
    } else if (name === "line") command.line = value;
    else if (name === "verb") verb = value;
    else if (name === "arg") command.words.push(value);
    else if (name === "words") command.words.push(...value.split(" "));
    else if (name === "blow") command.blow += (/^[:=]/.test(value) ? "" : " ") + value;
    else if (name.startsWith("--")) command.words.push(type === "checkbox" ? name : `${name}=${value}`);
    else if (name.endsWith("=")) command.words.push(name + value);
  }
  command.line ||= verb;
  if (form.id === "bar") command.typed = true;
  return command;
}

export function base64(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.split(",")[1] ?? "");
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });
}

export const withFlag = (command, flag) => ({ ...command, words: [...(command.words ?? []), flag] });

export function tell(html, lasts = 5000) {
  clearTimeout(toastTimer);
  toast.innerHTML = html;
  toastTimer = setTimeout(() => toast.replaceChildren(), lasts);
}

// ask shows something in the dialog, with a button for each choice, and gives the one that was made, or nothing.
// The last choice is the usual one, unless it is to go on regardless.
export async function ask(title, html, ...choices) {
  // Taps that waited are answered in a rush, and one choice must not stand for two questions.
  while (question) await question;
  dialog.querySelector("h2").textContent = title;
  Object.assign(dialog.querySelector("#answer-body"), { innerHTML: html, scrollTop: 0 });
  const no = Object.assign(dialog.querySelector("#answer-no"), { textContent: choices.length ? "Cancel" : "Close" });
  const buttons = choices.map((choice) => Object.assign(document.createElement("button"), { textContent: choice, value: choice }));
  if (buttons.length) Object.assign(buttons.at(-1), { id: "answer-yes", className: choices.at(-1) === regardless ? "" : "primary" });
  no.parentNode.replaceChildren(no, ...buttons);
  dialog.returnValue = "";
  dialog.showModal();
  (buttons.length && choices.at(-1) !== regardless ? buttons.at(-1) : no).focus();
  const chosen = new Promise((resolve) => dialog.addEventListener("close", () => resolve(dialog.returnValue), { once: true }));
  if (choices.length) question = chosen.then(() => (question = undefined));
  return chosen;
}

// runFixed plays a command with a fix, if there is one, that its refusal offered.
async function runFixed(command, { first, flag }, how) {
  if (first && !(await run({ line: first }, { outlet: how.outlet }))) return false;
  return run(flag ? withFlag(command, flag) : command, how);
}

// run plays a command, and reports whether it changed the campaign.
export async function run(command, { preview, outlet, form, button, late, label = command.line } = {}) {
  outlet?.replaceChildren();
  const edited = edits.get(form);
  const outcome = await post(late ?? (preview ? withFlag(command, "--dry-run") : command), label);
  switch (outcome.kind) {
    case "withheld":
      return false;
    case "anyway": {
      // Going on regardless comes first, so that Enter helps whoever can be helped.
      const fixes = (outcome.fixes ?? []).reverse();
      const chosen = await ask("Someone is in danger", outcome.html, ...fixes.map((fix) => fix.label));
      return Boolean(chosen) && runFixed(command, fixes.find((fix) => fix.label === chosen), { preview, outlet, form, button, label });
    }
    case "preview":
      if (preview) return Boolean(await ask(preview, outcome.html, "Go ahead")) && run(command, { outlet, label });
      ask("If you did that", outcome.html);
      return false;
    case "answer":
      form?.dispatchEvent(new Event("recoup:answered"));
      toast.replaceChildren();
      ask(outcome.title, outcome.html);
      return false;
    case "refused":
      // The list shows it, and the form holds another command by now.
      if (outcome.listed && edits.get(form) !== edited) return false;
      // Its dialog may have been closed while the answer was on its way.
      if (!outlet?.isConnected) tell(outcome.html, 12_000);
      else Object.assign(outlet, { innerHTML: outcome.html }).scrollIntoView({ block: "nearest" });
      if (form) showMends(form, outcome, (outlet?.isConnected ? outlet : toast).querySelector(".refusal"), (fix) => submit(form, button, fix));
      return false;
  }
  // A dialog covers the outbox's list, and repeats what the toast says.
  tell(outcome.listed && !document.querySelector("dialog[open]") ? "" : outcome.html);
  return true;
}

// An undo names the entry that it means. One that waited behind another means whichever is next by then.
async function afterRedraw(id, pressed) {
  for (let wait = 0; wait < 2000 && pressed.undrawn; wait += 20) await new Promise((resolve) => setTimeout(resolve, 20));
  const { value } = document.getElementById(id);
  Object.assign(pressed, { played: value || pressed.played, undrawn: Boolean(value) });
  return { line: pressed.played };
}

const presses = { undo: {}, redo: {} };

// A button that has moved on may come back to the same entry, as Undo does after Redo, and is then up to date.
new MutationObserver(() => {
  for (const [id, pressed] of Object.entries(presses)) pressed.undrawn &&= document.getElementById(id)?.value === pressed.played;
}).observe(document.body, { subtree: true, childList: true, attributeFilter: ["value"] });

function lateLine(button) {
  const pressed = presses[button?.id];
  if (!pressed || button.dataset.preview) return undefined;
  if (pressed.open > 0 || pressed.undrawn) return () => afterRedraw(button.id, pressed);
  Object.assign(pressed, { played: button.value, undrawn: true });
  return undefined;
}

const typedIn = (form) => JSON.stringify([...form.elements].map((field) => (field.type === "checkbox" ? field.checked : "joins" in field.dataset || field.value)));

// What says how, and not how much, stays for the next command.
function clear(form) {
  const kept = [...form.querySelectorAll("[data-sticky]")].map((field) => [field, field.value]);
  form.reset();
  for (const [field, value] of kept) field.value = value;
}

// A browser will not read a file that has changed since it was chosen, as a corrected spreadsheet has.
function unreadable(form, outlet) {
  const { html } = refusal("the file has changed since you chose it: choose it again");
  if (outlet) outlet.innerHTML = html;
  else tell(html);
  for (const field of form.querySelectorAll("[type=file]")) field.value = "";
}

async function play(form, button, fix) {
  const sent = typedIn(form), edited = edits.get(form), label = labelOf(form, button);
  const late = lateLine(button), count = presses[button?.id] ?? {};
  // On a slow network, the next number must replace this one and not grow onto it.
  if (document.activeElement.matches(".box input, #line")) document.activeElement.select();
  count.open = (count.open ?? 0) + 1;
  try {
    const outlet = form.querySelector("[data-outcome]") ?? form.closest("live-panel, dialog")?.querySelector("[data-outcome]");
    const preview = button?.dataset.preview ?? form.dataset.preview;
    const command = await commandOf(form, button).catch(() => unreadable(form, outlet));
    if (!command || !(await runFixed(command, fix, { preview, outlet, form, button, late, label }))) return false;
    // What was typed while the answer was on its way belongs to the next command.
    if (typedIn(form) === sent && edits.get(form) === edited) {
      for (const field of form.elements) delete field.dataset.typed;
      if (!("keep" in form.dataset)) clear(form);
    }
    form.dispatchEvent(new CustomEvent("recoup:done", { bubbles: true, detail: button }));
    if (form.dataset.then) location.assign(addressOf(form.dataset.then));
    return true;
  } finally {
    count.open--;
  }
}

// submit runs a form's command, and reports whether it changed the campaign. Every press counts, however like an earlier one.
// The exception is a form that its answer takes away, covers with a preview or, in a panel, empties of what has not been typed again:
// on a quick network it could not be pressed again.
export function submit(form, button, fix = {}) {
  const meaning = [button?.value, typedIn(form)].join(), options = { ...form.dataset, ...button?.dataset };
  const once = options.preview || options.then || "leave" in options || (form.closest("dialog") && !("stay" in options));
  const earlier = [...underWay].findLast((press) => press.form === form);
  const emptied = form.closest("live-panel") && form.querySelector("[data-typed]") && earlier?.edited === edits.get(form);
  if ((once || emptied) && earlier?.meaning === meaning) return earlier.played;
  const press = { form, meaning, edited: edits.get(form) };
  form.ariaBusy = "true";
  underWay.add(press);
  press.played = play(form, button, fix).finally(() => {
    underWay.delete(press);
    if (![...underWay].some((other) => other.form === form)) form.ariaBusy = null;
  });
  return press.played;
}

// outcomeOf gives what submit gave for a form's latest command, while that is under way.
export const outcomeOf = (form) => [...underWay].findLast((press) => press.form === form)?.played;

addEventListener("submit", (event) => {
  if (!event.target.matches("[data-command]")) return;
  event.preventDefault();
  // A pip is a short way to its action's form, and must not roll afresh what is typed there.
  const action = event.submitter?.dataset.shortFor;
  const fuller = action && event.target.closest("article, live-panel").querySelector(`[data-command=use][id$="-${action}"]`);
  if (fuller?.elements["--rolled"]?.value.trim()) submit(fuller, fuller.querySelector("button:enabled"));
  else submit(event.target, event.submitter);
});

// The second click of a double one is dropped, even if the first has put another button in its place. Keys are never dropped.
addEventListener("click", (event) => {
  const button = event.target.closest("[data-command] button, [hx-post]");
  if (event.detail === 0) return;
  if (!button) {
    lastTap = {};
    return;
  }
  const near = Math.hypot(event.clientX - lastTap.x, event.clientY - lastTap.y) < 10;
  if (near && event.timeStamp - lastTap.at < (event.detail > 1 ? doubleTap : 250)) {
    event.preventDefault();
    event.stopPropagation();
    // A third click is a new press.
    lastTap = {};
    return;
  }
  lastTap = { x: event.clientX, y: event.clientY, at: event.timeStamp };
}, true);

addEventListener("input", ({ target }) => {
  lastTap = {};
  target.dataset.typed = "";
  if (target.form) edits.set(target.form, (edits.get(target.form) ?? 0) + 1);
  for (const field of target.form?.elements ?? []) field.ariaInvalid = null;
  // A field with data-needs="ID" means nothing without that one, and must not be read as part of another.
  const fields = [...(target.form?.querySelectorAll("[data-needs]") ?? [])].map((field) => [field, document.getElementById(field.dataset.needs)]);
  for (const [, needed] of fields) needed.required = fields.some(([field, other]) => other === needed && field.value.trim());
});

// An answer's own button, such as a plan's, has done with it.
dialog.addEventListener("recoup:done", () => dialog.close());

// A refused amount stays to be mended, but the next number must replace it and not grow onto it.
addEventListener("focusin", ({ target }) => target.matches(".box input") && target.select());

// Holding Enter down is one press.
addEventListener("keydown", (event) => {
  if (event.key === "Enter" && event.repeat && event.target.form?.matches("[data-command]")) event.preventDefault();
});

toast.addEventListener("click", () => toast.replaceChildren());

// A control with data-key answers to that key, unless someone is typing or a dialog is open.
addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.repeat || event.defaultPrevented) return;
  if (event.target.matches("input:not([type=checkbox]), textarea, select") || document.querySelector("dialog[open]")) return;
  const control = document.querySelector(`[data-key="${CSS.escape(event.key.toLowerCase())}"]`);
  if (!control) return;
  event.preventDefault();
  if (control.matches("input")) control.focus();
  else control.click();
});
