// News on a player's phone. That of the rules stays up until it is read.
import { tell } from "./commands.js";
import { inBrowser, ownName } from "./storage.js";

const news = () => document.getElementById("news");

function show() {
  document.body.classList.toggle("has-news", news().dataset.mark !== (inBrowser.get(ownName("news")) ?? ""));
}

addEventListener("click", ({ target }) => {
  if (target.id !== "read") return;
  inBrowser.set(ownName("news"), news().dataset.mark);
  show();
});
document.body.addEventListener("recoup:drawn", show);
show();

// The log is far down the page, and may ask for something now, such as a concentration save.
const told = new Set([...document.querySelectorAll("#story > *")].map((episode) => episode.id));

document.body.addEventListener("recoup:drawn", ({ detail }) => {
  const latest = document.getElementById("story").firstElementChild;
  // What the player did has had its answer, which also tells what it did for a companion.
  const isNews = latest?.id === detail && !told.has(detail) && latest.querySelector(".change") && !latest.querySelector("header .tag");
  if (isNews) tell(latest.querySelector(".entry").outerHTML, 30_000);
  told.add(detail);
});
