// A card for each defendant: offences with their ranges and measures, and circumstances.

import { warningNote, wording } from "./answer.js";
import { choiceButton } from "./choice.js";
import { copyButton } from "./clipboard.js";
import { chinese, hint, line, make, note, tag } from "./dom.js";
import { inLanguage, language, say, sayOr } from "./language.js";
import { citationOf, nameOf, rangeOf } from "./provisions.js";
import { gauge, percent } from "./scores.js";

export const offenceKey = (defendant, offence) => `${defendant}.offence.${offence}`;

export function defendantCard({ name, offences, circumstances }, index, { analysis, model }) {
  const own = analysis.warnings.filter(({ defendant }) => (defendant ?? name) === name);
  const about = (offence) => own.filter(({ article }) => article === offence.article);
  // Such as that an article was withdrawn for this defendant alone.
  const others = own.filter(
    ({ defendant, article }) => defendant && !offences.some((each) => each.article === article),
  );
  const chips = circumstances.map((each, n) => circumstance(each, `${index}.circumstance.${n}`));
  return make(
    "section",
    { className: "defendant" },
    make("h3", {}, name ? [hint(say("defendant")), chinese(name)] : say("unnamed")),
    offences.map((each, n) => offenceCard(each, offenceKey(index, n), about(each), model)),
    others.map(warningNote),
    !offences.length && !others.length && note(say("noOffence")),
    chips.length > 0 && labelled("circumstances", chips),
  );
}

function offenceCard(offence, key, warnings, model) {
  const { article, charge, passages, ranges } = offence;
  const title = [charge && chinese(charge, "charge"), make("span", {}, nameOf(offence))];
  const measures = offence.measures.map((each, n) => measure(each, `${key}.measure.${n}`));
  const card = make(
    "article",
    { className: "article" },
    line(
      make("h4", {}, choiceButton(key, passages, "choose", ...title)),
      passages.length > 1 && tag(say("places", { count: passages.length })),
      gauge(offence.score),
    ),
    ranges.length > 0 && labelled("range", make("ul", { className: "ranges" }, ranges.map(range))),
    ranges.length > 1 && make("p", { className: "hint" }, say("severalRanges")),
    warnings.map(warningNote),
    make(
      "div",
      { className: "tools" },
      measures.length > 0 && labelled("measures", measures),
      copyButton(() => citationOf(offence)),
    ),
    wording(model.articles.get(article)?.text, model),
  );
  card.dataset.id = article;
  return card;
}

const range = (each) => make("li", {}, rangeOf(each), hint(inLanguage(each, "basis")));

function measure({ kind, value, unit, start, end }, key) {
  const figure =
    typeof value === "number"
      ? `${value.toLocaleString("en")}${unit ? sayOr(`unit.${unit}`, ` ${unit}`) : ""}`
      : sayOr(`grade.${value}`, value);
  const label = `${sayOr(`measure.${kind}`, kind)} ${figure}`;
  return choiceButton(key, [{ start, end }], "small measure", label);
}

/** In English by its article, since the service names it in Chinese. */
export function circumstanceName({ article, paragraph, name }) {
  if (language() === "zh") return name;
  return sayOr(`general.${article}.${paragraph}`, sayOr(`general.${article}`, name));
}

function circumstance(found, key) {
  const label = [circumstanceName(found), hint(nameOf(found)), percent(found.score)];
  return choiceButton(key, found.passages, "small circumstance", ...label);
}

function labelled(word, content) {
  return make("div", { className: "labelled" }, hint(say(word)), make("div", {}, content));
}
