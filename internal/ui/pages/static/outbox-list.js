// Draws the outbox: a line that sums it up, and each tap with its answer. The markup is in templates/layout.html.

/** @typedef {import("./outbox.js").Row} Row */

/**
 * @typedef {object} Trouble Why the first tap is still waiting.
 * @property {number} [share] How much of slow work is done.
 * @property {boolean} [unanswered]
 * @property {string} [obstacle] Why the server will not take it just now.
 * @property {boolean} [unsaved] Some taps could not be stored.
 */

/**
 * @typedef {object} Actions
 * @property {(rows: Row[]) => void} remove
 * @property {() => void} sendHeld
 */

const byID = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
const tags = { queued: "waiting", sending: "sending", held: "not sent", done: "done", refused: "refused" };
/** @type {WeakMap<Row, HTMLElement>} */
const items = new WeakMap();

/**
 * @param {string} tag
 * @param {string} className
 * @param {string} [textContent]
 */
const element = (tag, className, textContent = "") => Object.assign(document.createElement(tag), { className, textContent });

/**
 * Leaves unchanged text alone, so that a screen reader does not say it again.
 * @param {string} id
 * @param {string} text
 */
function say(id, text) {
  const line = byID(id);
  line.hidden = !text;
  if (line.textContent !== text) line.textContent = text;
}

/**
 * @param {number} count
 * @param {Trouble} trouble
 */
function summaryOf(count, { share, unanswered, unsaved }) {
  if (count === 0) return "";
  if (share !== undefined) return `Working: ${Math.round(100 * share)}% done.`;
  if (!unanswered) return "Sending…";
  const waiting = count === 1 ? "1 tap is waiting, and will count once." : `${count} taps are waiting, and each will count once.`;
  return unsaved ? `${waiting} Keep this page open until then.` : waiting;
}

/**
 * @param {Row} row
 * @param {Actions} actions
 */
function itemOf(row, { remove }) {
  const item = items.get(row) ?? document.createElement("li");
  items.set(row, item);
  if (item.dataset.state === row.state) return item;
  item.dataset.state = row.state;
  const heading = element("header", "");
  heading.append(element("bdi", "", row.tap.label), element("span", row.state === "refused" ? "tag bad" : "tag", tags[row.state]));
  // A tap that may have reached the server is too late to take back.
  if (row.state === "held" || (row.state === "queued" && !row.unattended)) {
    const discard = heading.appendChild(element("button", "quiet", "Discard"));
    discard.setAttribute("aria-label", `Discard ${row.tap.label}`);
    discard.onclick = () => remove([row]);
  }
  item.innerHTML = row.html ?? "";
  item.prepend(heading);
  return item;
}

/**
 * @param {Row[]} rows
 * @param {Trouble} trouble
 * @param {Actions} actions
 */
export function draw(rows, trouble, actions) {
  const inState = (/** @type {Row["state"][]} */ ...states) => rows.filter((row) => states.includes(row.state));
  const waiting = inState("queued", "sending"), held = inState("held"), answered = inState("done", "refused");
  byID("outbox").hidden = rows.length === 0;
  say("doubt", summaryOf(waiting.length, trouble));
  say("obstacle", trouble.obstacle ?? "");
  // The question waits until it is known which taps it is about.
  byID("moved-on").hidden = held.length === 0 || waiting.some((row) => row.unattended);
  byID("send-held").onclick = actions.sendHeld;
  byID("discard-held").onclick = () => actions.remove(held);
  byID("dismiss").hidden = answered.length === 0;
  byID("dismiss").onclick = () => actions.remove(answered);

  const list = byID("taps"), wanted = new Set(rows.map((row) => itemOf(row, actions)));
  for (const item of list.querySelectorAll(":scope > li")) if (!wanted.has(/** @type {HTMLElement} */ (item))) item.remove();
  const known = list.children.length;
  [...wanted].forEach((item, at) => list.children[at] === item || list.insertBefore(item, list.children[at] ?? null));
  // The newest tap stays in sight while some are waiting, and then the first one that needs attention.
  const first = list.querySelector('[data-state="refused"], [data-state="held"]');
  if (waiting.length === 0) first?.scrollIntoView({ block: "nearest" });
  else if (wanted.size > known) list.scrollTop = list.scrollHeight;
}
