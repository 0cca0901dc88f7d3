// When play starts waiting on this seat, is paused, or a whisper comes:
// the tab's title, and if asked for, a sound and a notification. Once.
import { notify, ring } from "./alerts.js";
import { byId, hear } from "./page.js";

const title = document.title;
const call = () => byId("sync").dataset.call;
const paused = () => Boolean(byId("pause").firstElementChild);
let called = call(), wasPaused = paused();

function showCall() {
  const whisper = byId("whispered")?.hidden === false && "✉ A whisper";
  document.title = [whisper, paused() ? "Paused" : call() && `▶ ${call()}`, title].filter(Boolean).join(" · ");
  document.body.classList.toggle("called", Boolean(call()));
}

hear("pushed", () => {
  if (call() && !called) ring(call(), "move");
  else if (paused() && !wasPaused) notify("Play is paused", "pause");
  [called, wasPaused] = [call(), paused()];
  showCall();
});
hear("whispered", () => ring("A whisper", "whisper"));
hear("noticed", showCall);
showCall();
