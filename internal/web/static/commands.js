// Runs the command that a <form data-command="VERB"> spells, and shows what came of it.
//
// Fields give words in the order of the page, and a blank one gives none:
//   name="line"    a whole line, as typed     name="verb"   the verb, in place of data-command's
//   name="arg"     one argument               name="--kind" a flag and its value; a ticked box gives the flag alone
//   name="hits="   the setting hits=VALUE     type="file", or a textarea with data-file="NAME": the file and its name
// Of the buttons, only the one pressed counts. On the form or a button, data-preview="Title" shows a dry run and asks
// first. On the form, data-then="/path" goes there afterwards, and data-keep leaves the fields filled.
// With data-changes, a field counts only if it differs from its data-was, and an emptied one gives "none".
// A refusal goes into the form's or its dialog's [data-outcome], else into the toast. The form gets recoup:done.
// A field has data-typed from when it is changed until its command is done.
const { base } = document.body.dataset;
const toast = document.getElementById("toast");
const dialog = document.getElementById("answer");
const doubleTap = 400;
const underWay = new Map();
let toastTimer, lastTap = {}, unanswered = {};

export async function commandOf(form, button) {
  const command = { line: "", words: [] };
  let verb = form.dataset.command;
  for (const field of form.elements) {
    const { name, type } = field;
    let value = field.value?.trim();
    if ("changes" in form.dataset && "was" in field.dataset) value = value === field.dataset.was ? "" : value || "none";
    const ticks = type === "checkbox" || type === "radio";
    if (!value || field.matches(":disabled") || (ticks && !field.checked) || (type === "submit" && field !== button)) continue;
    if (type === "file" || field.dataset.file) {
      const file = field.files?.[0] ?? new File([field.value], field.dataset.file);
      command.file = { name: file.name, content: await base64(file) };
      command.words.push(file.name);
    } else if (name === "line") command.line = value;
    else if (name === "verb") verb = value;
    else if (name === "arg") command.words.push(value);
    else if (name.startsWith("--")) command.words.push(type === "checkbox" ? name : `${name}=${value}`);
    else if (name.endsWith("=")) command.words.push(name + value);
  }
  command.line ||= verb;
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

function refused(message) {
  const line = Object.assign(document.createElement("p"), { className: "refusal", role: "alert", textContent: message });
  return { kind: "refused", html: line.outerHTML };
}

// send gives {kind, html}. A command whose answer was lost keeps its key, so trying it again cannot count twice.
export async function send(command) {
  const body = JSON.stringify(command);
  const again = unanswered.body === body && Date.now() - unanswered.at < 60_000;
  const key = again ? unanswered.key : crypto.getRandomValues(new Uint32Array(4)).join("-");
  for (const pause of [0, 300, 1000]) {
    await new Promise((resolve) => (pause ? setTimeout(resolve, pause) : resolve()));
    try {
      const headers = { "Content-Type": "application/json", "Idempotency-Key": key };
      const answer = await (await fetch(`${base}/do`, { method: "POST", headers, body })).json();
      if (again) unanswered = {};
      return answer.error ? refused(answer.error.message) : answer;
    } catch {
      unanswered = { body, key, at: Date.now() };
    }
  }
  return refused("the table did not answer: check the connection and try again, and it will count only once");
}

export function tell(html, lasts = 5000) {
  clearTimeout(toastTimer);
  toast.innerHTML = html;
  toastTimer = setTimeout(() => toast.replaceChildren(), lasts);
}

// ask shows something in the dialog and, given the words for a yes, reports whether that was the answer.
export function ask(title, html, yes) {
  dialog.querySelector("h2").textContent = title;
  dialog.querySelector("#answer-body").innerHTML = html;
  const no = Object.assign(dialog.querySelector("#answer-no"), { textContent: yes ? "Cancel" : "Close" });
  const go = Object.assign(dialog.querySelector("#answer-yes"), { textContent: yes ?? "", hidden: !yes });
  dialog.returnValue = "";
  dialog.showModal();
  (yes ? go : no).focus();
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"), { once: true }));
}

// run plays a command, and reports whether it changed the campaign.
export async function run(command, { preview, outlet } = {}) {
  outlet?.replaceChildren();
  const outcome = await send(preview ? withFlag(command, "--dry-run") : command);
  switch (outcome.kind) {
    case "anyway":
      return (await ask("Someone is in danger", outcome.html, "Go anyway")) && run(withFlag(command, "--anyway"), { preview, outlet });
    case "preview":
      if (preview) return (await ask(preview, outcome.html, "Go ahead")) && run(command, { outlet });
      ask("If you did that", outcome.html);
      return false;
    case "answer":
      ask([command.line, ...(command.words ?? [])].join(" "), outcome.html);
      return false;
    case "refused":
      if (!outlet) tell(outcome.html, 12_000);
      else Object.assign(outlet, { innerHTML: outcome.html }).scrollIntoView({ block: "nearest" });
      return false;
  }
  tell(outcome.html);
  return true;
}

async function play(form, button) {
  form.ariaBusy = "true";
  const typed = () => JSON.stringify([...new FormData(form).values()]);
  const sent = typed();
  // On a slow network, the next number must replace this one and not grow onto it.
  if (document.activeElement.matches(".amount input")) document.activeElement.select();
  try {
    const outlet = form.querySelector("[data-outcome]") ?? form.closest("dialog")?.querySelector("[data-outcome]");
    if (!(await run(await commandOf(form, button), { preview: button?.dataset.preview ?? form.dataset.preview, outlet }))) return false;
    // What was typed while the answer was on its way belongs to the next command.
    if (typed() === sent) {
      for (const field of form.elements) delete field.dataset.typed;
      if (!("keep" in form.dataset)) form.reset();
    }
    form.dispatchEvent(new Event("recoup:done", { bubbles: true }));
    if (form.dataset.then) location.assign(form.dataset.then);
    return true;
  } finally {
    form.ariaBusy = null;
  }
}

// submit runs a form's command, unless that is already on its way, and reports whether it changed the campaign.
export function submit(form, button) {
  if (!underWay.has(form)) underWay.set(form, play(form, button).finally(() => underWay.delete(form)));
  return underWay.get(form);
}

addEventListener("submit", (event) => {
  const form = event.target;
  if (!form.matches("[data-command]")) return;
  event.preventDefault();
  const tapped = event.submitter ?? form;
  if (underWay.has(form) || (lastTap.on === tapped && event.timeStamp - lastTap.at < doubleTap)) return;
  lastTap = { on: tapped, at: event.timeStamp };
  submit(form, event.submitter);
});

addEventListener("input", ({ target }) => {
  lastTap = {};
  target.dataset.typed = "";
});
toast.addEventListener("click", () => toast.replaceChildren());

// A control with data-key answers to that key, unless someone is typing or a dialog is open.
addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.repeat || event.defaultPrevented) return;
  if (event.target.matches("input, textarea, select") || document.querySelector("dialog[open]")) return;
  const control = document.querySelector(`[data-key="${CSS.escape(event.key.toLowerCase())}"]`);
  if (!control) return;
  event.preventDefault();
  if (control.matches("input")) control.focus();
  else control.click();
});
