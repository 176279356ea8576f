// Each check gives its faults, one to a line. It is run after axe-core, in the page under test.
{
  const place = () => [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.querySelector("side-pane[open]") ?? document.body;
  const few = (lines) => [...new Set(lines)].slice(0, 6).join("\n");
  const frame = () => new Promise(requestAnimationFrame);
  const named = (e) => `${e.parentElement?.closest("[id]")?.id ?? ""} ${e.cloneNode().outerHTML.slice(0, 70)} ${e.textContent.trim().slice(0, 20)}`;

  async function violations(options) {
    const context = place() === document.body ? document : place();
    const { violations } = await axe.run(context, { resultTypes: ["violations"], preload: false, ...options });
    const told = (rule, node) => `${rule.id}: ${node.html.slice(0, 100)} ${node.failureSummary.split("\n")[1].slice(0, 140)}`;
    return violations.map((rule) => few(rule.nodes.map((node) => told(rule, node)))).join("\n");
  }

  // Rows of like things, and text that is laid out in columns, may scroll within their own box.
  const scrollers = ".scroll, .turns, .timeline, .unseen, svg";

  function squeezed(e, box, edges) {
    if (e.matches(".field")) return e.scrollWidth > e.clientWidth + 2;
    return e.matches("p, small") && e.innerText.length > 15 && box.width < edges.width / 4 && box.height > 1.5 * box.width;
  }

  async function spills() {
    await frame().then(frame);
    const faults = [], root = document.documentElement, top = document.querySelector(".top");
    for (const e of place().querySelectorAll("*")) {
      if (!e.checkVisibility() || e.parentElement.closest(scrollers) || e.matches("option, .unseen")) continue;
      const box = e.getBoundingClientRect(), holder = e.parentElement.closest(".card, .line, .panel, dialog, side-pane") ?? root;
      const clipped = getComputedStyle(e.parentElement).textOverflow === "ellipsis";
      const edges = holder.getBoundingClientRect();
      if (box.width && !clipped && (box.right > edges.right + 1 || box.left < edges.left - 1)) faults.push(`spills: ${named(e)}`);
      else if (squeezed(e, box, edges)) faults.push(`squeezed: ${named(e)}`);
      else if (e.matches("button:not(.square), .button, h1, h2, h3") && e.scrollWidth > e.clientWidth + 2) faults.push(`cut off: ${named(e)}`);
    }
    const whole = place() === document.body ? root : place();
    if (whole.scrollWidth > whole.clientWidth + 1) faults.push("it scrolls sideways");
    const tallest = top && Math.max(...[...top.querySelectorAll("button, a, .clock, .brand")].map((e) => e.offsetHeight));
    if (top?.offsetHeight > tallest * 1.7) faults.push("the top bar takes more than one row");
    return few(faults);
  }

  // Flags, ids, settings, functions and arrows belong to the terminal, and to text that is shown as code. A label may have its id in brackets.
  function terminalWords() {
    const words = /(^|\s)--[a-z]|\b[a-z]+_[a-z]+\b|\b[a-z]+=\w|\b(max|min|round|floor|ceil|if)\(|->|^template: /;
    const typed = "code, kbd, pre, textarea, script, .help, #answer:has(.help), .ledger small, .passage > ul";
    const texts = document.createTreeWalker(place(), NodeFilter.SHOW_TEXT), found = [];
    while (texts.nextNode()) {
      const { data, parentElement } = texts.currentNode;
      if (words.test(data.replace(/\(\w+\)/g, (id, at) => (data[at - 1] === " " ? "" : id))) && !parentElement.closest(typed)) found.push(data.trim().slice(0, 160));
    }
    return few(found);
  }

  // The test presses Tab until nothing is left unreached. Whatever can be clicked must be a control, and show that it has the focus.
  const controls = "a[href], button, input, select, textarea, summary, [tabindex]:not([tabindex='-1'])";
  let unreached = new Set(), unmarked = [];

  // The side pane changes as Tab goes through the rows, so each of its views is walked by itself, while it is open.
  // A rolled blow goes into the first box on the way, and Escape does what its button does.
  function startWalk() {
    const shown = [...place().querySelectorAll("*")]
      .filter((e) => e.checkVisibility({ visibilityProperty: true }) && !e.closest("[inert], .toast, #rolled, option, side-pane:not([open]) #details"));
    const clicked = (e) => getComputedStyle(e).cursor === "pointer" && !e.closest(`${controls}, label:has(input)`);
    unreached = new Set(shown.filter((e) => (e.matches(controls) && !e.matches(":disabled")) || clicked(e)));
    // Tab stops once in a group of radio buttons, and the arrow keys do the rest.
    for (const e of unreached) {
      const group = shown.filter((other) => e.type === "radio" && other.type === "radio" && other.name === e.name && other.form === e.form);
      if (group.length && e !== (group.find((radio) => radio.checked) ?? group[0])) unreached.delete(e);
    }
    unmarked = [];
    // The walk starts at the top, and so is one lap.
    const start = Object.assign(document.createElement("span"), { tabIndex: -1 });
    place().prepend(start);
    start.focus();
    start.remove();
    return unreached.size;
  }

  addEventListener("focusin", ({ target }) => {
    const outlined = (e) => e && getComputedStyle(e).outlineStyle !== "none";
    if (unreached.delete(target) && !outlined(target.matches(".unseen") ? target.closest("label") : target)) unmarked.push(target);
  });

  window.inspector = {
    barriers: () => violations({}),
    colours: () => violations({ runOnly: ["color-contrast", "link-in-text-block"] }),
    spills, terminalWords, startWalk,
    left: () => unreached.size,
    walkFaults: () => few([...[...unreached].map((e) => `Tab never reaches ${named(e)}`), ...unmarked.map((e) => `no sign of focus on ${named(e)}`)]),
  };
}
