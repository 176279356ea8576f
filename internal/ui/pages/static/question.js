// Asks the question that the form spells, and shows the answer as it comes. Fields give words as in commands.js, and:
//   data-mode="VALUE"   a fieldset that counts only while #mode has that value
//   data-live           on the form: ask at once, and again whenever the form or the campaign changes
//   data-names          an element with an id, which is drawn again when the campaign's characters change
import { commandOf, joinParts, run } from "./commands.js";
import { attach, entriesOf, fillIn } from "./entries.js";
import { showMends } from "./mends.js";
import { linesOf } from "./send.js";
import { save } from "./save.js";

const byID = (id) => document.getElementById(id);
const [form, result, working, mode, swept] = ["question", "result", "working", "mode", "swept"].map(byID);
const bar = working.querySelector("progress");
const live = "live" in form.dataset;
const drawn = new Map([...form.querySelectorAll("[data-names]")].map((list) => [list, list.innerHTML]));
let asking, answer, following;

function arrange() {
  for (const set of form.querySelectorAll("[data-mode]")) set.hidden = set.disabled = set.dataset.mode !== mode.value;
  for (const stat of form.querySelectorAll("#stats [name]")) stat.parentElement.hidden = stat.disabled = stat.name === `${swept.value}=`;
  // With no names a question is about the whole party, which is not what unticking everyone means.
  for (const box of form.querySelectorAll("#foreseen input")) box.setCustomValidity(byID("foreseen").querySelector(":checked") ? "" : "Tick at least one.");
  byID("ruleset")?.setCustomValidity(byID("entrants").children.length || byID("upload").value ? "" : "Add at least one ruleset.");
  joinParts(form);
}

const note = (tone, textContent) => Object.assign(document.createElement("p"), { className: `panel ${tone}`, textContent });
const say = (text) => result.replaceChildren(note("faint", text));

async function ask() {
  asking?.abort();
  const mine = (asking = new AbortController());
  // An old plan must not be played while a new one is worked out.
  result.inert = true;
  answer = null;
  bar.removeAttribute("value");
  const slow = setTimeout(() => { working.hidden = false; }, 300);
  try {
    arrange();
    const wrong = form.querySelector(":is(input, select):invalid");
    if (wrong) return say(`${wrong.closest(".field")?.firstElementChild.textContent.concat(": ") ?? ""}${wrong.validationMessage}`);
    const command = await commandOf(form);
    command.words = withoutUsual(command.words);
    remember(command.file);
    const request = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(command), signal: mine.signal };
    for await (const line of linesOf(await fetch(`${document.body.dataset.base}/ask`, request))) {
      if (line.error) say(line.error.message);
      else if (line.html) result.innerHTML = (answer = line).html;
      else if (line.share) bar.value = line.share;
      if (line.refused) showMends(form, line.refused, result.querySelector(".refusal"), askFixed);
    }
  } catch {
    if (asking === mine) say(mine.signal.aborted ? "Cancelled." : "The table did not answer: check the connection and try again.");
  } finally {
    clearTimeout(slow);
    if (asking === mine) [working.hidden, result.inert] = [true, false];
  }
}

async function askFixed({ first, flag } = {}) {
  if (flag) form.elements[flag].checked = true;
  if (!first || (await run({ line: first }))) ask();
}

// Each option that is sent shows in its ruleset's heading. A ruleset's options follow its own word.
function withoutUsual(words) {
  const entrants = [...form.querySelectorAll(".entrant")];
  let usual = [];
  return words.filter((word) => {
    if (word === entrants[0]?.dataset.ruleset) usual = entrants.shift().dataset.usual.split(" ");
    return !usual.includes(word);
  });
}

// The question is kept with this step of the browser's history, for Back and Reload to ask again.
function remember(file) {
  const entrants = [...form.querySelectorAll(".entrant")].map((entrant) => entrant.dataset.ruleset);
  try {
    history.replaceState({ entrants, entries: entriesOf(form), file }, "");
  } catch {
    // A browser limits how much it keeps, and how often. The question is asked all the same.
  }
}

function recall({ entrants, entries, file }) {
  byID("entrants")?.replaceChildren();
  entrants.forEach(enter);
  fillIn(form, entries);
  if (file) attach(byID("upload"), file);
}

function enter(ruleset) {
  byID("entrants").append(byID(`entrant-${ruleset}`)?.content.cloneNode(true) ?? "");
}

async function followNames() {
  if (drawn.size === 0) return;
  following?.abort();
  following = new AbortController();
  const page = new DOMParser().parseFromString(await (await fetch(location.href, { signal: following.signal })).text(), "text/html");
  const entries = entriesOf(form), focused = document.activeElement;
  for (const [list, html] of drawn) {
    const fresh = page.getElementById(list.id)?.innerHTML ?? html;
    if (fresh !== html) drawn.set(list, (list.innerHTML = fresh));
  }
  fillIn(form, entries);
  if (!focused.isConnected) byID(focused.id)?.focus();
}

async function catchUp() {
  if (live) result.inert = true;
  else if (answer && !result.querySelector(".stale")) result.prepend(note("warn stale", "The campaign has changed since this was worked out: ask again."));
  // If the table cannot be reached, asking says so.
  const overtaken = await followNames().catch((fault) => fault.name === "AbortError");
  if (live && !overtaken) ask();
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  await ask();
  const { top } = result.getBoundingClientRect();
  if (top < 0 || top > innerHeight / 2) result.scrollIntoView();
});

// Odds proposes a range that suits whoever is attacked, until the GM types one.
function proposeRange() {
  const ends = ["sweep-from", "sweep-to", "sweep-step"].map(byID);
  if (ends.some((end) => "typed" in end.dataset)) return;
  const range = ("health" in swept.selectedOptions[0].dataset && byID("who").selectedOptions[0]?.dataset.range) || "0 10 1";
  range.split(" ").forEach((value, i) => { ends[i].value = value; });
}

form.addEventListener("input", ({ target }) => {
  if (byID("who") && target.matches("#who, #swept, #mode")) proposeRange();
  if (live) ask();
  else arrange();
});

addEventListener("click", ({ target }) => {
  if (target.id === "cancel") asking.abort();
  else if (target.id === "enter") enter(byID("ruleset").value);
  else if (target.matches("[data-remove]")) target.closest("li").remove();
  else if (target.dataset.download) save(target.dataset.as, answer[target.dataset.download]);
  arrange();
});

document.body.addEventListener("recoup:changed", catchUp);
// A player's topbar stays the same when only their pools change, so their page asks again when it is looked at.
if (live) document.addEventListener("visibilitychange", () => document.hidden || catchUp());
if (history.state) recall(history.state);
if (live || history.state) ask();
else arrange();
