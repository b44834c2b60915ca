// The one offence, circumstance, measure or finding whose passages are marked in the text.

import { button, byId } from "./dom.js";
import { highlight, pointAt, scrollToPassage } from "./highlight.js";
import { say } from "./language.js";

let marked = null;
let chosen = null;
const passagesOf = new Map();

/** Sets the text that an answer's offsets count, with its lasting marks; null for no answer. */
export function markAnswer(next) {
  marked = next;
  chosen = null;
  passagesOf.clear();
}

/** A button that marks `passages`. Pressed again, it goes on to the next of them. */
export function choiceButton(key, passages, className, ...label) {
  passagesOf.set(key, [...passages].sort((a, b) => a.start - b.start));
  const onclick = () => {
    const own = passagesOf.get(key);
    const next = chosen?.key === key ? own.indexOf(chosen.passage) + 1 : 0;
    choose(key, own[next % own.length]);
  };
  const element = button(className, onclick, ...label);
  element.dataset.key = key;
  element.title = say("choose");
  return element;
}

/** Marks what `key` stands for. The page scrolls only for a `passage` that the user asked for. */
export function choose(key, passage) {
  chosen = { key, passage };
  drawMarks();
  const first = passagesOf.get(key)?.[0];
  if (passage) pointAt(passage);
  else if (first) scrollToPassage(first);
}

export function drawMarks() {
  const text = byId("fact").value;
  const passages = passagesOf.get(chosen?.key);
  highlight(text, marked?.text === text ? { ...marked, passages } : {});
  for (const element of document.querySelectorAll("[data-key]")) {
    const isChosen = element.dataset.key === chosen?.key;
    element.setAttribute("aria-pressed", isChosen);
    if (element.matches(".choose")) element.closest(".article").classList.toggle("chosen", isChosen);
  }
}
