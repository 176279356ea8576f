// The first page. The server answers each of its forms with a refusal, or with nothing once a campaign is open.
import { FilePicker } from "./file-picker.js";
import { fieldsIn, find, findAll } from "./find.js";
import { addressOf } from "./link.js";

const unanswered = '<p class="refusal" role="alert">Recoup did not answer: load this page again to see what is open</p>';

/**
 * @param {string} address
 * @param {BodyInit} body
 */
const post = (address, body) =>
  fetch(address, { method: "POST", body }).then((answer) => (answer.ok ? answer.text() : unanswered)).catch(() => unanswered);

/** <opening-form> holds a form that opens a campaign, and goes to the table afterwards. */
class OpeningForm extends HTMLElement {
  get form() {
    return find(this, "form", HTMLFormElement);
  }

  connectedCallback() {
    this.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#open(event.submitter);
    });
    // A refusal is about the form as it was sent.
    this.addEventListener("input", () => find(this, "[data-outcome]", HTMLElement).replaceChildren());
    // The stream hears of the new campaign too, and would lead to the table without its form for the first character.
    addEventListener("recoup:leaving", (event) => this.form.hasAttribute("aria-busy") && event.preventDefault());
  }

  /** @param {HTMLElement | null} button */
  async #open(button) {
    // A second press would make a second copy.
    if (this.form.hasAttribute("aria-busy")) return;
    this.form.setAttribute("aria-busy", "true");
    const outlet = find(this, "[data-outcome]", HTMLElement);
    outlet.replaceChildren();
    const refusal = await this.send(button);
    if (!refusal) return location.assign(addressOf(this.destination()));
    outlet.innerHTML = refusal;
    outlet.scrollIntoView({ block: "nearest" });
    this.form.removeAttribute("aria-busy");
  }

  /** @param {HTMLElement | null} button */
  send(button) {
    const file = findAll(this, "[type=file]", HTMLInputElement)[0]?.files?.[0];
    if (file) return post(`${this.form.action}?name=${encodeURIComponent(file.name)}`, file);
    const fields = [...fieldsIn(this), ...(button instanceof HTMLButtonElement ? [button] : [])];
    return post(this.form.action, new URLSearchParams(fields.map((field) => [field.name, field.value])));
  }

  destination() {
    return "/";
  }
}

/** <new-campaign> asks for the game, then its edition, and then a name and a party. */
class NewCampaign extends OpeningForm {
  #previews = 0;

  connectedCallback() {
    super.connectedCallback();
    this.addEventListener("input", ({ target }) => {
      this.#arrange();
      if (!(target instanceof HTMLInputElement && target.name === "title")) this.#preview();
    });
    this.addEventListener("toggle", () => this.#arrange(), true);
    find(this, "#import-more", HTMLElement).addEventListener("toggle", () => this.#preview());
    // On a phone the next question would otherwise appear out of sight. The arrow keys also click, and must not scroll.
    this.addEventListener("click", ({ target, detail }) => {
      if (detail === 0 || !(target instanceof Element && target.closest(".game label"))) return;
      setTimeout(() => this.querySelector("[data-game]:not([hidden]) label")?.scrollIntoView({ block: "nearest" }));
    });
    // A field that stops the form may be folded away.
    this.addEventListener("invalid", ({ target }) => target instanceof Element && target.closest("details")?.setAttribute("open", ""), true);
    // The browser would open a file that is dropped beside the picker, in place of this page.
    addEventListener("dragover", (event) => event.preventDefault());
    addEventListener("drop", (event) => this.#takeStrayDrop(event));
    this.#arrange();
  }

  /** @param {string} name */
  #chosen(name) {
    return findAll(this, `[name=${name}]:checked:enabled`, HTMLInputElement)[0]?.value;
  }

  /**
   * Whatever is out of sight is disabled too, so that it is neither checked nor sent.
   * @param {HTMLElement} part
   * @param {boolean} shown
   */
  #show(part, shown) {
    part.hidden = !shown;
    for (const field of part instanceof HTMLFieldSetElement ? [part] : fieldsIn(part)) field.disabled = !shown;
  }

  #arrange() {
    const game = this.#chosen("game");
    for (const step of findAll(this, "[data-game]", HTMLElement)) this.#show(step, step.dataset.game === game);
    this.#show(find(this, "#last-step", HTMLElement), game !== undefined);

    const editions = findAll(this, "[name=edition]:enabled", HTMLInputElement).filter((radio) => !radio.closest("details:not([open])"));
    if (editions.length > 0 && !editions.some((radio) => radio.checked)) editions[0].checked = true;
    const edition = editions.find((radio) => radio.checked);
    for (const options of findAll(this, "[data-edition]", HTMLElement)) {
      this.#show(options, options.dataset.edition === edition?.value);
      // The options count while they are folded, so the fold says which of them are out of the ordinary.
      find(options, "summary span", HTMLElement).textContent = fieldsIn(options)
        .filter((field) => field.value !== field.dataset.usual)
        .map((field) => `· ${field.labels?.[0].firstElementChild?.textContent}: ${field.value}`).join(" ");
    }

    for (const sample of findAll(this, "[data-sample-of]", HTMLElement)) {
      this.#show(sample, sample.dataset.sampleOf === game && !edition?.closest(".drafts"));
    }
    if (game !== undefined && !this.#chosen("party")) find(this, "[name=party]", HTMLInputElement).checked = true;
    this.#show(find(this, "#importing", HTMLElement), this.#chosen("party") === "import");
    this.#show(find(this, "#start-time", HTMLElement), !this.#sample());
  }

  #sample() {
    return findAll(this, "[data-sample-of] :checked:enabled", HTMLInputElement)[0]?.value;
  }

  /** See newCampaign in start.go. */
  #request() {
    const edition = this.#chosen("edition"), [file] = edition ? [] : find(this, "#rules-file", FilePicker).files;
    const settings = fieldsIn(this, ".options :enabled").filter((field) => field.value !== field.dataset.usual);
    const start = fieldsIn(this, "[name='--start']:enabled").map((field) => `--start=${field.value}`);
    return {
      words: [edition ?? file?.name ?? "", ...settings.map((field) => field.name + field.value.trim()), ...start],
      title: find(this, "[name=title]", HTMLInputElement).value,
      file,
      party: this.#chosen("party") === "import" ? find(this, "#party-files", FilePicker).files : undefined,
      flags: fieldsIn(this, "#import-more[open] :is(input, select)").filter(({ value }) => value).map(({ name, value }) => `${name}=${value}`),
      sample: this.#sample(),
    };
  }

  async #preview() {
    const request = this.#request(), turn = ++this.#previews;
    const html = request.party?.length ? await post("/start/import", JSON.stringify(request)) : "";
    if (turn === this.#previews) find(this, "#imported", HTMLElement).innerHTML = html;
  }

  /** @param {DragEvent} event */
  #takeStrayDrop(event) {
    if (event.defaultPrevented || (event.target instanceof HTMLInputElement && event.target.type === "file")) return;
    event.preventDefault();
    if (this.#chosen("game") === undefined || !event.dataTransfer?.files.length) return;
    const files = [...event.dataTransfer.files], rules = this.#chosen("game") === "" && /\.toml$/i.test(files[0].name);
    if (!rules) find(this, "[value=import]", HTMLInputElement).checked = true;
    find(this, rules ? "#rules-file" : "#party-files", FilePicker).take(files);
  }

  send() {
    return post(this.form.action, JSON.stringify(this.#request()));
  }

  destination() {
    return this.#chosen("party") === "type" ? "/#add" : "/";
  }
}

customElements.define("opening-form", OpeningForm);
customElements.define("new-campaign", NewCampaign);
