// The harm button says what it will cost as consequences are named. The figures are the server's.
import { on, onHtmx } from "./page.js";

function total(form) {
  const named = [...form.querySelectorAll("[data-absorbs]")].filter((slot) => slot.querySelector("[type=text]").value.trim());
  const lost = Math.max(0, form.dataset.harm - named.reduce((sum, slot) => sum + Number(slot.dataset.absorbs), 0));
  const left = Math.max(0, form.dataset.stamina - lost);
  const out = lost && !left && "atStake" in form.dataset;
  form.querySelector("[data-harm-cost]").textContent = out ? "and be Taken Out" : `leaves ${left} Stamina`;
}

const totalAll = () => document.querySelectorAll("[data-harm]").forEach(total);

on("input", "[data-harm]", total);
onHtmx("after:swap", totalAll);
totalAll();
