// The GM screen's keys.
import { ask } from "./commands.js";
import "./bar.js";

const amounts = () => [...document.querySelectorAll(".amount input[required]")];

// No letter but d belongs in an amount, so the others are free to act.
function keyInAmount(field, key) {
  const all = amounts();
  const step = { arrowdown: 1, arrowup: -1 }[key];
  if (step) return () => all.at((all.indexOf(field) + step) % all.length).focus();
  if (key === "escape") return () => { field.value = ""; field.blur(); };
  if (key === "c") return goToTurn;
  if (key === "/") return () => document.getElementById("line").focus();
  const quoted = CSS.escape(key);
  const button = key === "m"
    ? field.closest(".card").querySelector(".more")
    : field.form.querySelector(`[data-letter="${quoted}"]`) ?? document.querySelector(`button[data-key="${quoted}"]`);
  return button && (() => button.click());
}

function goToTurn() {
  (document.querySelector(".card.turn input[required]") ?? amounts()[0])?.focus();
}

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || !event.key || document.querySelector("dialog[open]")) return;
  const key = event.key.toLowerCase();
  let act;
  if (event.target.matches(".amount input")) act = keyInAmount(event.target, key);
  else if (key === "c" && !event.target.matches("input, select")) act = goToTurn;
  if (!act) return;
  event.preventDefault();
  if (!event.repeat || key.startsWith("arrow")) act();
});

addEventListener("change", ({ target }) => target.matches("[data-submits]") && target.form.requestSubmit());

document.getElementById("keys").addEventListener("click", () => ask("Keys", document.getElementById("key-list").innerHTML));

function showTurn() {
  const turn = document.querySelector(".turns [aria-current]");
  if (turn) turn.parentNode.scrollLeft = turn.offsetLeft - turn.parentNode.clientWidth / 3;
}

document.body.addEventListener("recoup:drawn", ({ detail }) => detail === "situation" && showTurn());
new ResizeObserver(showTurn).observe(document.body);
