// When play starts waiting on this seat, is paused, or a whisper comes:
// the tab's title, and if asked for, a sound and a notification. Once.
import { byId, hear, on, preferences } from "./page.js";

const title = document.title;
const call = () => byId("sync").dataset.call;
const wanted = () => preferences.get("alerts") === "on";
const paused = () => Boolean(byId("pause").firstElementChild);
let called = call(), wasPaused = paused();
let audio;

function showCall() {
  const whisper = byId("whispered")?.hidden === false && "✉ A whisper";
  document.title = [whisper, paused() ? "Paused" : call() && `▶ ${call()}`, title].filter(Boolean).join(" · ");
  document.body.classList.toggle("called", Boolean(call()));
}

function chime() {
  audio ??= new AudioContext();
  audio.resume();
  [660, 880].forEach((frequency, index) => {
    const start = audio.currentTime + index * 0.14;
    const tone = new OscillatorNode(audio, { frequency });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.18, start);
    volume.gain.exponentialRampToValueAtTime(0.001, start + 0.5);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 0.5);
  });
}

function notify(news) {
  if (window.Notification?.permission !== "granted" || document.hasFocus()) return;
  try {
    new Notification(news, { body: title, tag: location.pathname }).onclick = () => focus();
  } catch {
    navigator.vibrate?.(200); // Android allows notifications only from a service worker
  }
}

function ring(news) {
  if (!wanted()) return;
  chime();
  notify(news);
}

hear("pushed", () => {
  if (call() && !called) ring(call());
  else if (paused() && !wasPaused && wanted()) notify("Play is paused");
  [called, wasPaused] = [call(), paused()];
  showCall();
});
hear("whispered", () => ring("A whisper"));
hear("noticed", showCall);

on("click", "#alerts", (button) => {
  const turningOn = button.ariaPressed !== "true";
  preferences.set("alerts", turningOn ? "on" : "off");
  button.ariaPressed = turningOn;
  if (!turningOn) return;
  chime();
  window.Notification?.requestPermission();
});

byId("alerts")?.setAttribute("aria-pressed", wanted());
showCall();
