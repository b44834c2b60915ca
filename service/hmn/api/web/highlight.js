// Evidence, marked in the copy of the text that lies under the text box.

import { byId, make } from "./dom.js";

const copy = byId("highlights");

/** Shows `text` with `phrases` marked. Their offsets count code points, as Array.from does. */
export function highlight(text, phrases = []) {
  const points = phrases.length ? Array.from(text) : [text];
  const parts = [];
  let reached = 0;
  for (const { start, end } of [...phrases].sort((a, b) => a.start - b.start)) {
    const from = Math.max(start, reached);
    const mark = make("mark", {}, points.slice(from, end).join(""));
    mark.dataset.start = start;
    parts.push(points.slice(reached, from).join(""), mark);
    reached = Math.max(reached, end);
  }
  // The last break gives a closing empty line its height, as the text box does.
  copy.replaceChildren(...parts, points.slice(reached).join(""), "\n");
}

/** Scrolls the text, but not the page, to a marked phrase. */
export function scrollToPhrase({ start }) {
  const mark = copy.querySelector(`mark[data-start="${start}"]`);
  const editor = byId("editor");
  if (mark) editor.scrollTop = mark.offsetTop - editor.clientHeight / 2;
  return mark;
}

/** Brings a marked phrase into view and underlines it. */
export function pointAt(phrase) {
  const mark = scrollToPhrase(phrase);
  mark?.classList.add("current");
  mark?.scrollIntoView({ block: "nearest" });
}
