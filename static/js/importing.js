// Importing characters or a campaign. htmx posts the forms.
import htmx from "../vendor/htmx/htmx.esm.min.js";
import { byId, on } from "./page.js";

htmx.config.noSwap = []; // here a refusal is swapped in, like any other reply

// A browser that is refused in the middle of a long upload may show its own error in place of ours.
on("change", "[data-megabytes]", (input) => {
  const { megabytes } = input.dataset;
  const tooLarge = input.files[0]?.size > megabytes * 1024 * 1024;
  input.setCustomValidity(tooLarge ? `That file is too large: the limit is ${megabytes} MB.` : "");
  input.reportValidity();
});

on("change", "#all-owners", ({ value }) => {
  if (value) for (const menu of document.querySelectorAll(".owner select")) menu.value = value;
});

on("change", "[name$='.wanted']", () => {
  const count = document.querySelectorAll("[name$='.wanted']:checked").length;
  byId("save").textContent = `Import ${count.toLocaleString("en")} character${count === 1 ? "" : "s"}`;
});

on("htmx:error", "form", (form) => (form.querySelector(".outcome").textContent = "The server did not answer."));

let corrected = false;
on("input", "#preview", () => (corrected = true));
on("click", "#save", () => (corrected = false));
addEventListener("beforeunload", (event) => corrected && event.preventDefault());
