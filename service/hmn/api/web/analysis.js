// An answer of /v1/analyze as elements.

import { warningNote } from "./answer.js";
import { shortlist } from "./candidates.js";
import { choiceButton } from "./choice.js";
import { citationSection } from "./citation.js";
import { defendantCard, offenceKey } from "./defendants.js";
import { chinese, make, tag } from "./dom.js";
import { findingKey, findingList } from "./findings.js";
import { say } from "./language.js";
import { drawNote } from "./print.js";

export const offencesOf = ({ defendants }) => defendants.flatMap(({ offences }) => offences);

/** `asked` holds the analysis, the clerk's draft of the line, and the answer of /v1/predict. */
export function analysisElements(asked) {
  const { analysis, answer, model } = asked;
  const suggested = new Set(offencesOf(analysis).map(({ article }) => article));
  const charges = answer.candidates.filter(({ id }) => model.articles.get(id)?.role === "offence");
  const isCriminal = analysis.document.kind !== "other";
  const onCard = ({ article, defendant }) => suggested.size && (defendant || suggested.has(article));
  const general = analysis.warnings.filter((warning) => !onCard(warning));
  // A withdrawn article has its own warning, which says more than the advice would.
  const needsAdvice = !suggested.size && !general.some(({ article }) => article);
  return [
    overview(analysis),
    analysis.audit && findingList(analysis.audit),
    ...general.map(warningNote),
    needsAdvice && make("p", { className: "advice" }, say(isCriminal ? "advice" : "adviceOther")),
    ...(suggested.size ? analysis.defendants : []).map((each, n) => defendantCard(each, n, asked)),
    analysis.citation.line && citationSection(asked, () => drawNote(asked)),
    isCriminal && shortlist(charges, suggested, model),
  ];
}

/** What to mark when an analysis arrives: a fault of the judgment, or else the first offence. */
export function firstKey({ audit }) {
  const finding = audit?.findings.find(({ severity }) => severity !== "style");
  return finding ? findingKey(finding) : offenceKey(0, 0);
}

function overview({ document: { kind, case_number }, offence_dates: { first, last } }) {
  const dates = first === last ? first : `${first} – ${last}`;
  return make(
    "p",
    { className: "overview" },
    tag(say(`kind.${kind}`)),
    case_number && chinese(case_number),
    first && make("span", {}, say("offenceDates", { dates })),
  );
}

/** A key to the colours of the text's sections. A bare fact needs none. */
export function sectionButtons({ document: { sections } }) {
  const names = new Set(sections.length > 1 ? sections.map(({ name }) => name) : []);
  return [...names].map((name) => {
    const own = sections.filter((section) => section.name === name);
    const element = choiceButton(`section.${name}`, own, "small", say(`section.${name}`));
    element.dataset.section = name;
    return element;
  });
}
