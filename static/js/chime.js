// Two notes. A browser may keep a page silent until it has been touched.
let audio;

const wait = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
export const unlock = () => (audio ??= new AudioContext()).resume().catch(() => {});

/** Whether it sounded. A chime that the browser holds back is dropped, and does not come at the next tap. */
export async function chime(occasion) {
  await Promise.race([unlock(), wait(1000)]);
  if (audio.state !== "running") return false;
  // Of several tabs, the first to take the lock sounds.
  if (occasion && navigator.locks) navigator.locks.request(occasion, { ifAvailable: true }, (lock) => lock && play());
  else play();
  return true;
}

function play() {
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
  return wait(2000);
}
