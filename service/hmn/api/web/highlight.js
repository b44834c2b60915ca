// Sections, findings and chosen passages, marked in the copy of the text under the text box.

import { byId, make } from "./dom.js";

const copy = byId("highlights");

/** Shows `text` with its marks. Their offsets count code points, as Array.from does. */
export function highlight(text, { sections = [], findings = [], passages = [] } = {}) {
  const spans = [...sections, ...findings, ...passages];
  const points = spans.length ? Array.from(text) : [text];
  const edges = new Set([0, points.length, ...spans.flatMap(({ start, end }) => [start, end])]);
  const sorted = [...edges].sort((a, b) => a - b);
  const pieces = sorted.slice(1).map((to, index) => {
    const from = sorted[index];
    const covers = ({ start, end }) => start <= from && to <= end;
    const words = points.slice(from, to).join("");
    const piece = make(passages.some(covers) ? "mark" : "span", {}, words);
    piece.dataset.start = from;
    piece.dataset.section = sections.find(covers)?.name ?? "";
    piece.classList.toggle("flagged", findings.some(covers));
    return piece;
  });
  // The last break gives a closing empty line its height, as the text box does.
  copy.replaceChildren(...pieces, "\n");
}

/** Scrolls the text, but not the page, to a marked place. */
export function scrollToPassage({ start }) {
  const piece = copy.querySelector(`[data-start="${start}"]`);
  const editor = byId("editor");
  if (piece) editor.scrollTop = piece.offsetTop - editor.clientHeight / 3;
  return piece;
}

/** Brings a marked place into view and underlines it. */
export function pointAt(passage) {
  const piece = scrollToPassage(passage);
  if (!piece) return;
  piece.classList.add("current");
  byId("editor").scrollIntoView({ block: "nearest" });
}
