// An answer of /v1/predict as elements. Every name comes from the answer or from /v1/laws.

import { copy, make } from "./dom.js";
import { hasWord, say } from "./language.js";

const OTHER_CANDIDATES = 4;
const LISTED_PHRASES = 6;
const CONFIRMATION_MS = 2000;

export const articlesOf = (answer) => answer.laws.flatMap((law) => law.articles);

/** `asked` holds the answer, its model and the date given; `onChoose` takes (article, phrase?). */
export function answerElements(asked, onChoose) {
  const { answer, model } = asked;
  const suggested = new Set(articlesOf(answer).map(({ id }) => id));
  const others = answer.candidates.filter(({ id }) => !suggested.has(id));
  const general = answer.warnings.filter(({ article }) => !suggested.has(article));
  const laws = answer.laws.map((law) =>
    make(
      "section",
      { className: "law" },
      // A law that always applies has no threshold, and its score says nothing.
      line(named("h3", "", law.name, model), law.threshold > 0 && score(law.score)),
      law.articles.map((article) => articleCard(article, asked, onChoose)),
    ),
  );
  return [
    ...general.map((warning) => warningNote(warning, asked)),
    ...laws,
    ...(others.length ? [shortlist(others.slice(0, OTHER_CANDIDATES), model)] : []),
  ];
}

function articleCard(article, asked, onChoose) {
  const { answer, model } = asked;
  const citation = named("button", "choose", article.citation, model);
  citation.title = say("choose");
  const charges = article.charges.map((each) => charge(each, article, model));
  const card = make(
    "article",
    { className: "article" },
    line(make("h4", {}, citation), score(article.score)),
    article.role !== "offence" && tag(say(article.role)),
    make("ul", { className: "charges" }, charges),
    answer.warnings
      .filter((warning) => warning.article === article.id)
      .map((warning) => warningNote(warning, asked)),
    make("div", { className: "tools" }, evidence(article, onChoose), copyButton(article.citation)),
    article.text &&
      make("details", {}, make("summary", {}, say("wording")), named("p", "", article.text, model)),
  );
  card.dataset.id = article.id;
  card.addEventListener("click", ({ target }) => target.closest(".phrase") || onChoose(article));
  return card;
}

function charge({ name, score: value, selected, selective, paragraph }, article, model) {
  const label = make(
    "span",
    {},
    named("span", "name", name, model),
    paragraph && tag(say("paragraph", { count: paragraph })),
    selected ? selective && tag(say("selective")) : tag(say("unselected")),
  );
  // An only charge has its article's score.
  const own = article.charges.length > 1 && percent(value);
  return make("li", { className: selected ? "line selected" : "line" }, label, own);
}

function evidence(article, onChoose) {
  const phrases = article.evidence
    .filter(({ text }, index, all) => all.findIndex((other) => other.text === text) === index)
    .slice(0, LISTED_PHRASES)
    .map((phrase) => {
      const onclick = () => onChoose(article, phrase);
      return make("button", { className: "small phrase", dir: "auto", onclick }, phrase.text);
    });
  const label = say(phrases.length ? "evidence" : "noEvidence");
  const hint = make("span", { className: "hint" }, label);
  return make("div", { className: "evidence" }, hint, phrases);
}

function shortlist(candidates, model) {
  const rows = candidates.map(({ name, citation, score: value }) => {
    const label = make(
      "span",
      {},
      name && named("span", "name", name, model),
      named("span", name ? "citation hint" : "citation", citation, model),
    );
    return make("li", { className: "line" }, label, score(value), copyButton(citation));
  });
  const heading = make("h3", {}, say("candidates"));
  return make("section", { className: "candidates" }, heading, make("ul", {}, rows));
}

function warningNote({ code, message, article }, { model, date }) {
  const history = model.articles.get(article);
  const dates = {
    repealed: history?.repealed,
    since: history?.in_force_since,
    amended: history?.amended.filter((day) => day > date).join(", "),
  };
  const known = hasWord(`warning.${code}`) && (history || !article);
  return make("p", { className: "note" }, known ? say(`warning.${code}`, dates) : message);
}

function copyButton(citation) {
  const button = make("button", { className: "small copy", title: citation }, say("copy"));
  button.setAttribute("aria-live", "polite");
  button.addEventListener("click", async () => {
    button.textContent = say((await copy(citation)) ? "copied" : "notCopied");
    setTimeout(() => (button.textContent = say("copy")), CONFIRMATION_MS);
  });
  return button;
}

function score(value) {
  const filled = make("span", {});
  filled.style.width = `${value * 100}%`;
  const element = percent(value);
  element.prepend(make("span", { className: "gauge" }, filled));
  return element;
}

// Never 0% or 100%: a model is not certain.
function percent(value) {
  const rounded = Math.round(value * 100);
  const text = rounded > 99 ? ">99%" : rounded < 1 ? "<1%" : `${rounded}%`;
  return make("span", { className: "score" }, make("span", { className: "number" }, text));
}

/** Text in the taxonomy's own language and direction. */
function named(tagName, className, text, model) {
  return make(tagName, { className, lang: model.language, dir: "auto" }, text);
}

const line = (...children) => make("div", { className: "line" }, children);
const tag = (text) => make("span", { className: "tag" }, text);
