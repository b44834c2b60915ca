// The one-page note that stands in for the page on paper.

import { sameProvision } from "./citation.js";
import { circumstanceName } from "./defendants.js";
import { byId, chinese, make } from "./dom.js";
import { inLanguage, say } from "./language.js";
import { inDigits, rangeOf } from "./provisions.js";

/** Writes the note of what is ticked, or empties it when there is no line. */
export function drawNote(asked) {
  const { analysis, draft } = asked ?? {};
  byId("print-note").replaceChildren(...(draft?.line ? elements(analysis, draft) : []));
  document.body.classList.toggle("has-note", Boolean(draft?.line));
}

function elements({ document: { case_number }, defendants, warnings, model }, draft) {
  const ticked = draft.all.filter((provision) => draft.ticked.has(provision));
  const kept = (found) => ticked.some((each) => !each.source && sameProvision(each, found));
  const headings = ["defendant", "offences", "circumstances"].map((key) => make("th", {}, say(key)));
  const rows = defendants.map(({ name, offences, circumstances }) => {
    const names = circumstances.filter(kept).map(circumstanceName);
    const cells = [name ?? say("unnamed"), offences.filter(kept).map(offence), listed(names)];
    return make("tr", {}, cells.map((cell) => make("td", {}, cell)));
  });
  const numbers = ticked.map((each) => (each.source ?? "") + inDigits(each));
  const cautions = warnings.map((warning) => make("li", {}, inLanguage(warning, "message")));
  return [
    make("h2", {}, say("noteTitle")),
    make("p", { className: "case-number" }, chinese(case_number)),
    make("table", {}, make("tr", {}, headings), rows),
    make("h3", {}, say("line")),
    make("p", { className: "printed-line" }, chinese(draft.line)),
    make("p", {}, say("noteNumbers", { list: listed(numbers) })),
    make("ul", {}, cautions),
    make("p", { className: "caution" }, say("caution")),
    make("p", {}, say("noteModel", model)),
  ];
}

const listed = (names) => names.join(say("semicolon"));

function offence(found) {
  const ranges = found.ranges.map(rangeOf).join(" / ");
  return make("p", {}, make("b", {}, `${found.charge ?? ""} ${inDigits(found)}`), ` ${ranges}`);
}
