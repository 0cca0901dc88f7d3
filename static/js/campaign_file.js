// A long campaign takes a minute or more to import, and the browser shows the old page meanwhile.
const status = document.getElementById("importing");
const form = status.closest("form");

function show(underWay) {
  status.textContent = underWay ? "Importing… A long campaign can take a few minutes. Keep this page open." : "";
  form.querySelector("button").disabled = underWay;
}

addEventListener("submit", (event) => event.target === form && !event.defaultPrevented && show(true));
form.addEventListener("change", () => show(false)); // for someone who stopped the page from loading
addEventListener("pageshow", (event) => event.persisted && show(false));
