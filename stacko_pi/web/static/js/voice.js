// Speaks the referee's calls, if this is the one page that was chosen to.

import { call, pageId } from "./api.js";

export const canSpeak = "speechSynthesis" in window;
const GATHER_MS = 60;
const unsaid = [];

function say(text, { volume, muted }, urgent) {
  if (!canSpeak || muted) return;
  if (urgent || speechSynthesis.pending) speechSynthesis.cancel(); // Never fall behind the game.
  const utterance = new SpeechSynthesisUtterance(text);
  // Some voices send their text to the internet: choose one that lives on the phone.
  const local = speechSynthesis.getVoices().filter((voice) => voice.localService && voice.lang.startsWith("en"));
  utterance.voice = local.find((voice) => voice.default) ?? local[0] ?? null;
  utterance.lang = utterance.voice?.lang ?? "en";
  utterance.volume = volume / 100;
  speechSynthesis.speak(utterance);
}

/** Calls that come together, such as a foul and the turn after it, are spoken as one. */
export function speakCall(call, preferences) {
  if (!call.say || preferences.voice !== pageId || unsaid.push(call) > 1) return;
  setTimeout(() => {
    const calls = unsaid.splice(0);
    say(calls.map((each) => each.say.replace(/[^.!?]$/, "$&.")).join(" "), preferences, calls.some((each) => each.urgent));
  }, GATHER_MS);
}

export function speakHere(wanted, preferences) {
  if (wanted) say("I will call the game.", { ...preferences, muted: false }); // Phones only start speaking from a tap.
  return call("PATCH", "preferences", wanted ? { voice: pageId, muted: false } : { voice: null });
}
