// Folding, searching and live status on the org chart.

const POLL_MS = 10000;

const chart = document.getElementById("chart");
const branches = [...chart.querySelectorAll("li")];
const folds = [...chart.querySelectorAll(".fold")];
const comparable = (text) => text.normalize("NFC").toLocaleLowerCase();

chart.addEventListener("click", ({ target }) => {
  const fold = target.closest(".fold");
  if (fold) fold.ariaExpanded = fold.ariaExpanded !== "true";
});

for (const button of document.querySelectorAll("[data-unfold]")) {
  button.addEventListener("click", () => folds.forEach((fold) => (fold.ariaExpanded = button.dataset.unfold)));
}

// A search leaves each match, and the reporting line above it.
document.getElementById("find").addEventListener("input", ({ target }) => {
  const words = comparable(target.value).split(/\s+/).filter(Boolean);
  const matches = (branch) => words.every((word) => comparable(branch.dataset.words).includes(word));
  const found = new Set(words.length ? branches.filter(matches) : []);
  for (const branch of branches) {
    branch.hidden = words.length > 0 && !found.has(branch);
    branch.firstElementChild.classList.toggle("found", found.has(branch));
  }
  for (let branch of found) {
    while ((branch = branch.parentElement.closest("li"))) {
      branch.hidden = false;
      branch.querySelector(".fold").ariaExpanded = true;
    }
  }
  document.getElementById("nobody").hidden = !words.length || found.size > 0;
});

async function showStatuses() {
  if (document.hidden) return;
  const answer = await fetch(chart.dataset.statuses).catch(() => null);
  if (!answer?.ok || answer.redirected) return;
  const statuses = await answer.json();
  for (const line of chart.querySelectorAll("[data-status]")) {
    const { tone, label } = statuses[line.dataset.status] ?? {};
    if (label && line.textContent !== label) Object.assign(line, { className: `activity ${tone}`, textContent: label });
  }
}

// Pushes tell of the viewer's own requests alone, so other people's work is asked after.
document.body.addEventListener("changed", showStatuses);
setInterval(showStatuses, POLL_MS);
