// An answer of /v1/predict as elements. Every name comes from the answer or from /v1/laws.

import { named, shortlist } from "./candidates.js";
import { choiceButton, choose } from "./choice.js";
import { copyButton } from "./clipboard.js";
import { button, hint, line, make, note, tag } from "./dom.js";
import { inLanguage, say } from "./language.js";
import { gauge, percent } from "./scores.js";

const LISTED_PHRASES = 6;

export const articlesOf = (answer) => answer.laws.flatMap((law) => law.articles);

/** `asked` holds the answer and its model. */
export function answerElements(asked) {
  const { answer, model } = asked;
  const suggested = new Set(articlesOf(answer).map(({ id }) => id));
  const laws = answer.laws.map((law) =>
    make(
      "section",
      { className: "law" },
      // A law that always applies has no threshold, and its score says nothing.
      line(named("h3", "", law.name, model), law.threshold > 0 && gauge(law.score)),
      law.articles.map((article) => articleCard(article, asked)),
    ),
  );
  return [
    ...answer.warnings.filter(({ article }) => !suggested.has(article)).map(warningNote),
    ...laws,
    shortlist(answer.candidates, suggested, model),
  ];
}

export function warningNote(warning) {
  return note(warning.code === "no_match" ? say("noMatch") : inLanguage(warning, "message"));
}

export const wording = (text, model) =>
  text && make("details", {}, make("summary", {}, say("wording")), named("p", "", text, model));

function articleCard(article, { answer, model }) {
  const name = named("span", "", article.citation, model);
  const heading = make("h4", {}, choiceButton(article.id, article.evidence, "choose", name));
  const charges = article.charges.map((each) => charge(each, article, model));
  const card = make(
    "article",
    { className: "article" },
    line(heading, gauge(article.score)),
    article.role !== "offence" && tag(say(article.role)),
    make("ul", { className: "charges" }, charges),
    answer.warnings.filter((warning) => warning.article === article.id).map(warningNote),
    make("div", { className: "tools" }, evidence(article), copyButton(() => article.citation)),
    wording(article.text, model),
  );
  card.dataset.id = article.id;
  card.addEventListener("click", ({ target }) => target.closest("button") || choose(article.id));
  return card;
}

function charge({ name, score, selected, selective, paragraph }, article, model) {
  const label = make(
    "span",
    {},
    named("span", "name", name, model),
    paragraph && tag(say("paragraph", { count: paragraph })),
    selected ? selective && tag(say("selective")) : tag(say("unselected")),
  );
  // An only charge has its article's score.
  const own = article.charges.length > 1 && percent(score);
  return make("li", { className: selected ? "line selected" : "line" }, label, own);
}

function evidence(article) {
  const phrases = article.evidence
    .slice(0, LISTED_PHRASES)
    .map((phrase) => button("small phrase", () => choose(article.id, phrase), phrase.text));
  for (const phrase of phrases) phrase.dir = "auto";
  const label = hint(say(phrases.length ? "evidence" : "noEvidence"));
  return make("div", { className: "evidence" }, label, phrases);
}
