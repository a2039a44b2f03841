// Speaks the referee's calls, if this is the one page that was chosen to.

import { call, pageId } from "./api.js";

export const canSpeak = "speechSynthesis" in window;
let heard = 0;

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

/** What was said while the phone slept is not said again. */
export function speakNews({ sayings, preferences }, isFirst) {
  const news = isFirst ? [] : sayings.filter((saying) => saying.id > heard);
  heard = sayings.at(-1)?.id ?? 0;
  if (news.length && preferences.voice === pageId) {
    say(news.map((saying) => saying.text).join(" "), preferences, news.some((saying) => saying.urgent));
  }
}

export function speakHere(wanted, preferences) {
  if (wanted) say("I will call the game.", { ...preferences, muted: false }); // Phones only start speaking from a tap.
  return call("PATCH", "preferences", wanted ? { voice: pageId, muted: false } : { voice: null });
}
