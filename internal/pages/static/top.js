// Keeps the top bar to one row. What fits depends on the links, the font and the text size, so it is measured.
const [bar, nav, menu] = [".top", ".top nav", "#menu"].map((selector) => document.querySelector(selector));
const isOpen = () => menu.getAttribute("aria-expanded") === "true";
const setOpen = (open) => menu.setAttribute("aria-expanded", open);

function fold() {
  bar.classList.remove("folded");
  bar.classList.toggle("folded", nav.scrollWidth > nav.clientWidth);
}

if (menu) {
  fold();
  // The bar also changes size when the text does.
  new ResizeObserver(() => requestAnimationFrame(fold)).observe(bar);
  document.body.addEventListener("recoup:drawn", ({ detail }) => detail === "masthead" && !isOpen() && fold());
  addEventListener("click", ({ target }) => setOpen(menu.contains(target) && !isOpen()));
  addEventListener("keydown", ({ key }) => {
    if (key !== "Escape" || !isOpen()) return;
    setOpen(false);
    menu.focus();
  });
}
