// News of the rules stays up until this phone's player has read it.
const news = () => document.getElementById("news");

function show() {
  document.body.classList.toggle("has-news", news().dataset.mark !== (localStorage.getItem("news") ?? ""));
}

addEventListener("click", ({ target }) => {
  if (target.id !== "read") return;
  localStorage.setItem("news", news().dataset.mark);
  show();
});
document.body.addEventListener("recoup:drawn", show);
show();
