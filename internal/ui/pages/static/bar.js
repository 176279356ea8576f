// The command bar's completion and history.
const line = document.getElementById("line");
const hints = document.getElementById("hints");
const list = document.getElementById("offers");
const history = [];
let offers = [], chosen = -1, recalled = 0, asking, awaited, tabbed, submitted;

function close() {
  asking?.abort();
  offers = [];
  awaited = false;
  choose(-1);
  hints.hidden = true;
  line.ariaExpanded = false;
}

function choose(index) {
  chosen = index;
  [...list.children].forEach((item, i) => { item.ariaSelected = i === index; });
  list.children[index]?.scrollIntoView({ block: "nearest" });
  if (index < 0) line.removeAttribute("aria-activedescendant");
  else line.setAttribute("aria-activedescendant", `offer-${index}`);
}

function itemOf({ word, summary }, i) {
  const item = Object.assign(document.createElement("li"), { id: `offer-${i}`, role: "option", textContent: word });
  if (summary) item.append(Object.assign(document.createElement("small"), { textContent: summary }));
  // A click would take the focus away first.
  item.addEventListener("pointerdown", (event) => { event.preventDefault(); accept(i); });
  return item;
}

async function offer() {
  asking?.abort();
  const { signal } = (asking = new AbortController());
  offers = [];
  [awaited, tabbed] = [true, false];
  const answer = await fetch(`/api/v1/completions?line=${encodeURIComponent(line.value)}`, { signal }).then((r) => r.json()).catch(() => ({}));
  if (signal.aborted) return;
  offers = answer.completions ?? [];
  document.getElementById("usage").textContent = answer.usage ?? "";
  list.replaceChildren(...offers.map(itemOf));
  choose(-1);
  hints.hidden = offers.length === 0 && !answer.usage;
  line.ariaExpanded = offers.length > 0;
  awaited = false;
  if (tabbed && offers.length > 0) accept(0);
}

function accept(index) {
  line.value = offers[index].line;
  offer();
}

line.addEventListener("input", () => (line.value ? offer() : close()));
line.addEventListener("blur", close);
line.form.addEventListener("submit", () => { submitted = line.value; close(); });
line.form.addEventListener("recoup:answered", () => { recalled = history.push(submitted); line.value = ""; });
line.form.addEventListener("recoup:done", () => { recalled = history.push(submitted); });

line.addEventListener("keydown", (event) => {
  const open = offers.length > 0;
  if (event.key === "Tab" && !event.shiftKey && open) accept(Math.max(chosen, 0));
  // A quick typist's Tab comes before the completions do.
  else if (event.key === "Tab" && !event.shiftKey && awaited) tabbed = true;
  else if (event.key === "Enter" && open && chosen >= 0) accept(chosen);
  else if (event.key === "ArrowDown" && open) choose((chosen + 1) % offers.length);
  else if (event.key === "ArrowDown") offer();
  else if (event.key === "ArrowUp" && open) choose((chosen <= 0 ? offers.length : chosen) - 1);
  else if (event.key === "ArrowUp" && recalled > 0) line.value = history[--recalled];
  else if (event.key === "Escape" && !hints.hidden) close();
  else if (event.key === "Escape") line.blur();
  else return;
  event.preventDefault();
});
