// Keeps the page in step with the campaign. Each event is an element to morph, which leaves focus and typing alone.
// The body gets recoup:changed after each change.
import { listen } from "./connection.js";

let pending, firstTopBar = document.getElementById("topbar")?.cloneNode(true);

export function parse(html) {
  const holder = document.createElement("template");
  holder.innerHTML = html;
  return holder.content;
}

export function morph(target, html, swap = "outerMorph") {
  return htmx.swap({ target, text: html, swap, sourceElement: target });
}

export async function follow() {
  document.body.dispatchEvent(new Event("recoup:changed"));
  const followers = document.querySelectorAll("[data-follow]");
  if (followers.length === 0) return;
  pending?.abort();
  pending = new AbortController();
  try {
    const page = parse(await (await fetch(location.href, { signal: pending.signal })).text());
    for (const old of followers) {
      const fresh = page.getElementById(old.id);
      // A dialog waits while it is in use.
      if (fresh && !old.matches("dialog[open], dialog:has([data-typed])")) morph(old, fresh.outerHTML);
    }
  } catch {
    // A newer change took over, or the stream is about to say that we are offline.
  }
}

// A list's members come as events of their own, into the places made for them here.
function arrange({ list, members }) {
  const holder = document.getElementById(list);
  const wanted = new Set(members);
  for (const child of [...holder.children]) if (!wanted.has(child.id)) child.remove();
  let next = holder.firstElementChild;
  for (const id of members) {
    const member = document.getElementById(id) ?? Object.assign(document.createElement("article"), { id });
    // Moving an element takes the focus from it, so the others move round the one that has it.
    if (member === next || member.contains(document.activeElement)) next = member.nextElementSibling;
    else holder.insertBefore(member, next);
  }
}

async function show(html) {
  if (html.startsWith("{")) return arrange(JSON.parse(html));
  const [, id] = /\sid="([^"]*)"/.exec(html), old = document.getElementById(id);
  if (!old) return;
  // The stream opens with what the page was made from, unless something happened in between.
  const stale = id === "topbar" && (!firstTopBar || squeezed(firstTopBar) !== squeezed(parse(html).firstElementChild));
  if (id === "topbar") firstTopBar = null;
  await morph(old, html);
  document.body.dispatchEvent(new CustomEvent("recoup:drawn", { detail: id }));
  if (stale) follow();
}

const squeezed = (element) => element?.outerHTML.replace(/\s+/g, "");

listen(show);
