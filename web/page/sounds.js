// A knock for each move that is shown, made here so that no file is needed.

import { state, watch } from "./state.js";

/** The pitches, in hertz, of the knocks that follow each other. */
const KNOCKS = { move: [520], capture: [300, 220], check: [880, 1170] };
const KNOCK_SECONDS = 0.08;

/** @type {AudioContext | undefined} */
let audio;

/** @param {number[]} pitches */
function knock(pitches) {
  audio ??= new AudioContext();
  for (const [index, frequency] of pitches.entries()) {
    const start = audio.currentTime + index * KNOCK_SECONDS;
    const tone = new OscillatorNode(audio, { type: "triangle", frequency });
    const volume = new GainNode(audio);
    volume.gain
      .setValueAtTime(0.3, start)
      .exponentialRampToValueAtTime(0.001, start + KNOCK_SECONDS);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + KNOCK_SECONDS);
  }
}

export function startSounds() {
  let before = state.node;
  watch(
    () => [state.position],
    () => {
      const { position, node, record, sounds } = state;
      if (!position) return;
      // By plies, since a person's first move may be the start of another record.
      const isStep = node.ply === before.ply + 1;
      before = node;
      // A browser holds sounds back until the page is touched, and would then play them all at once.
      if (!sounds || !isStep || !node.parent || !navigator.userActivation.hasBeenActive) return;
      const captures = record.piecesAt(node).size < record.piecesAt(node.parent).size;
      knock(KNOCKS[position.check ? "check" : captures ? "capture" : "move"]);
    },
  );
}
