// Asks the question that the form spells, and shows the answer as it comes. Fields give words as in commands.js, and:
//   data-mode="VALUE"   a fieldset that counts only while #mode has that value
//   data-live           on the form: ask at once, and again whenever the form or the campaign changes
import { commandOf, joinParts } from "./commands.js";
import { linesOf } from "./outbox.js";

const [form, result, working, mode, swept] = ["question", "result", "working", "mode", "swept"].map((id) => document.getElementById(id));
const bar = working.querySelector("progress");
let asking, answer;

function arrange() {
  for (const set of form.querySelectorAll("[data-mode]")) set.hidden = set.disabled = set.dataset.mode !== mode.value;
  for (const stat of form.querySelectorAll("#stats [name]")) stat.parentElement.hidden = stat.disabled = stat.name === `${swept.value}=`;
  joinParts(form);
}

function say(text) {
  result.replaceChildren(Object.assign(document.createElement("p"), { className: "panel faint", textContent: text }));
}

async function ask() {
  asking?.abort();
  const mine = (asking = new AbortController());
  // An old plan must not be played while a new one is worked out.
  result.inert = true;
  bar.removeAttribute("value");
  const slow = setTimeout(() => { working.hidden = false; }, 300);
  try {
    arrange();
    const request = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(await commandOf(form)), signal: mine.signal };
    for await (const line of linesOf(await fetch(`${document.body.dataset.base}/ask`, request))) {
      if (line.error) say(line.error.message);
      else if (line.html) result.innerHTML = (answer = line).html;
      else bar.value = line.share ?? 0;
    }
  } catch {
    if (asking === mine) say(mine.signal.aborted ? "Cancelled." : "The table did not answer: check the connection and try again.");
  } finally {
    clearTimeout(slow);
    if (asking === mine) [working.hidden, result.inert] = [true, false];
  }
}

function enter(ruleset) {
  document.getElementById("entrants").append(document.getElementById(`entrant-${ruleset}`).content.cloneNode(true));
}

function download(format) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([answer[format]], { type: format === "csv" ? "text/csv" : "image/svg+xml" }));
  link.download = `${form.elements.verb.value}.${format}`;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  await ask();
  const { top } = result.getBoundingClientRect();
  if (top < 0 || top > innerHeight / 2) result.scrollIntoView();
});

form.addEventListener("change", () => {
  arrange();
  if ("live" in form.dataset && form.checkValidity()) ask();
  // An answer to another question must not be played.
  else if ("live" in form.dataset) say("Something above is not filled in rightly.");
});

addEventListener("click", ({ target }) => {
  if (target.id === "cancel") asking.abort();
  else if (target.id === "enter") enter(document.getElementById("ruleset").value);
  else if (target.matches("[data-remove]")) target.closest("li").remove();
  else if (target.dataset.download) download(target.dataset.download);
});

arrange();
if ("live" in form.dataset) {
  // A player's masthead stays the same when only their pools change, so their page asks again when it is looked at.
  document.body.addEventListener("recoup:changed", ask);
  document.addEventListener("visibilitychange", () => document.hidden || ask());
  ask();
} else {
  document.body.addEventListener("recoup:changed", () => {
    if (!answer || result.querySelector(".stale")) return;
    const textContent = "The campaign has changed since this was worked out: ask again.";
    result.prepend(Object.assign(document.createElement("p"), { className: "panel warn stale", role: "status", textContent }));
  });
}
