// Nobody scrolls a television, so the type shrinks until everything is in sight.
const root = document.documentElement;
const smallest = 0.4;
let due;

function fit() {
  let share = 1;
  do root.style.setProperty("--fit", share);
  while (root.scrollHeight > innerHeight && (share -= 0.05) >= smallest);
}

function fitSoon() {
  cancelAnimationFrame(due);
  due = requestAnimationFrame(fit);
}

document.body.addEventListener("recoup:drawn", fitSoon);
addEventListener("resize", fitSoon);
fit();
