// Keeps the top bar to one row. What fits depends on the links, the font and the text size, so it is measured.
const [bar, nav, menu] = [".top", ".top nav", "#menu"].map((selector) => document.querySelector(selector));
const isOpen = () => menu.getAttribute("aria-expanded") === "true";
const setOpen = (open) => menu.setAttribute("aria-expanded", open);

function fold() {
  if (isOpen()) return;
  bar.classList.remove("folded");
  bar.classList.toggle("folded", nav.scrollWidth > nav.clientWidth);
}

if (menu) {
  fold();
  // Larger text may leave the bar's size as it was, and change only the room for the links.
  const watcher = new ResizeObserver(() => requestAnimationFrame(fold));
  for (const part of [bar, nav, document.getElementById("topbar")]) if (part) watcher.observe(part);
  document.body.addEventListener("recoup:drawn", ({ detail }) => detail === "topbar" && fold());
  addEventListener("click", ({ target }) => setOpen(menu.contains(target) && !isOpen()));
  addEventListener("keydown", ({ key }) => {
    if (key !== "Escape" || !isOpen()) return;
    setOpen(false);
    menu.focus();
  });
}
