// A Fate roll's odds follow the skill, stunts and opposition being picked. The figures are the server's.
import { on, onHtmx } from "./page.js";

function show(form) {
  const modifier = [...form.querySelectorAll("[data-adds]:checked")].reduce((sum, box) => sum + Number(box.dataset.adds), 0);
  for (const line of form.querySelectorAll("[data-odds]")) {
    const byLead = JSON.parse(line.dataset.odds);
    const against = Number(line.dataset.against ?? form.elements.difficulty.value);
    const reach = (byLead.length - 1) / 2;
    line.textContent = byLead[Math.max(-reach, Math.min(reach, modifier - against)) + reach];
  }
}

const showAll = () => document.querySelectorAll("form:has([data-odds])").forEach(show);

on("input", "form:has([data-odds])", show);
onHtmx("after:swap", showAll);
showAll();
