// Calls the player when their turn comes. A page over plain http can show no notification.

import { recall } from "./stored.js";

/** @type {AudioContext | undefined} */
let audio;
/** @type {Promise<AudioBuffer | null> | undefined} */
let sound;

// A browser lets a page make sound only after a touch, and iOS wants another after each sleep.
addEventListener("click", () => {
  if (recall("muted") || !window.AudioContext) return;
  audio ??= new AudioContext();
  audio.resume().catch(() => {});
});

export async function chime() {
  const output = audio;
  if (recall("muted") || !output) return;
  navigator.vibrate?.([60, 60, 60]);
  sound ??= fetch("/assets/sounds/chime.wav")
    .then(async (answer) => output.decodeAudioData(await answer.arrayBuffer()))
    .catch(() => ((sound = undefined), null));
  const source = output.createBufferSource();
  source.buffer = await sound;
  source.connect(output.destination);
  if (output.state === "running") source.start();
}
