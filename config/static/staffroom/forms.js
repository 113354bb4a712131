// Small conveniences for forms, each switched on by a data attribute.

document.addEventListener("keydown", (event) => {
  // While Korean is being composed, Enter only finishes the syllable.
  if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
  if (!event.target.matches("[data-enter-submits]")) return;
  event.preventDefault();
  event.target.form.requestSubmit();
});

document.addEventListener("click", ({ target }) => {
  const example = target.closest("[data-fills]");
  if (!example) return;
  const field = document.getElementById(example.dataset.fills);
  field.value = example.textContent.trim();
  field.focus();
});

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (form.method !== "post") return;
  if (form.ariaBusy) event.preventDefault(); // A double click.
  form.ariaBusy = "true";
  setTimeout(() => (form.ariaBusy = null), 3000);
});
