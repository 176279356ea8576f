// Sends the forms that open a campaign. The answer is a refusal, or nothing once the campaign is open.
import { commandOf } from "./commands.js";
import { addressOf } from "./link.js";

const unanswered = '<p class="refusal" role="alert">the table did not answer: load this page again to see what is open</p>';

async function send(form, button) {
  const post = (body, query = "") => fetch(form.action + query, { method: "POST", body });
  switch (form.getAttribute("action")) {
    case "/start/new":
      return post(JSON.stringify({ ...(await commandOf(form, button)), title: form.elements.title?.value }));
    case "/start/upload": {
      const [file] = form.querySelector("[type=file]").files;
      return post(file, `?name=${encodeURIComponent(file.name)}`);
    }
    default:
      return post(new URLSearchParams(new FormData(form, button)));
  }
}

addEventListener("submit", async (event) => {
  const form = event.target;
  if (!("opens" in form.dataset)) return;
  event.preventDefault();
  // A second press would make a second copy.
  if (form.ariaBusy) return;
  form.ariaBusy = "true";
  const outlet = form.querySelector("[data-outcome]");
  outlet.replaceChildren();
  const refusal = await send(form, event.submitter).then((answer) => (answer.ok ? answer.text() : unanswered)).catch(() => unanswered);
  if (!refusal) return location.assign(addressOf("/"));
  Object.assign(outlet, { innerHTML: refusal }).scrollIntoView({ block: "nearest" });
  form.ariaBusy = null;
});
