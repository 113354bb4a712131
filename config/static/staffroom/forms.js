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

// An attachment is stored at once, and the request then names it like any other record.
document.addEventListener("change", async ({ target }) => {
  if (!target.dataset.uploadsTo || !target.files.length) return;
  const { csrfmiddlewaretoken, text } = target.form.elements;
  const error = target.form.querySelector("[data-upload-error]");
  const body = new FormData();
  body.append("csrfmiddlewaretoken", csrfmiddlewaretoken.value);
  body.append("file", target.files[0]);
  target.form.inert = true;
  const answer = await fetch(target.dataset.uploadsTo, { method: "POST", body })
    .then((response) => response.json())
    .catch(() => ({}));
  target.form.inert = false;
  target.value = "";
  error.hidden = Boolean(answer.name);
  error.textContent = answer.detail ?? error.dataset.uploadError;
  if (answer.name) text.value = `${text.value} "${answer.name}" `.trimStart();
  text.focus();
});
