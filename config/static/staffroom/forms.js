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

// A click on our own link into another company is the person's word, so it is not asked for twice.
document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href*='company=']");
  const form = document.getElementById("switch-company");
  if (!link || !form || event.ctrlKey || event.metaKey || event.shiftKey) return;
  const url = new URL(link.href);
  const slug = url.searchParams.get("company");
  const button = [...form.querySelectorAll("button")].find(({ value }) => value === slug);
  if (!button || button.ariaCurrent) return;
  event.preventDefault();
  url.searchParams.delete("company");
  form.elements.next.value = url.pathname + url.search + url.hash;
  form.requestSubmit(button);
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
