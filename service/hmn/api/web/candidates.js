// The next-best articles, which are not suggested.

import { copyButton } from "./clipboard.js";
import { make, tag } from "./dom.js";
import { language, say, sayOr } from "./language.js";
import { inDigits } from "./provisions.js";
import { gauge } from "./scores.js";

const MOST_SHOWN = 4;
// Below this a candidate is noise, and reads like an accusation.
const LEAST_SCORE = 0.03;
const WITHDRAWN = ["below_threshold", "under_age"];

/** Text in the taxonomy's own language and direction. */
export function named(tagName, className, text, model) {
  return make(tagName, { className, lang: model.language, dir: "auto" }, text);
}

/** The candidates whose ids are not in `suggested`; nothing if none is worth a look. */
export function shortlist(candidates, suggested, model) {
  const rows = candidates
    .filter(({ id, score }) => !suggested.has(id) && score >= LEAST_SCORE)
    .slice(0, MOST_SHOWN)
    .map(({ id, name, citation, score, warnings }) => {
      const className = name ? "citation hint" : "citation";
      const label = make(
        "span",
        {},
        name && named("span", "name", name, model),
        warnings.map((code) => tag(sayOr(`brief.${code}`, code), "doubt")),
        model.criminal && language() === "en"
          ? make("span", { className }, inDigits({ article: id }))
          : named("span", className, citation, model),
      );
      // The score of a withdrawn article says that the conduct fits, not that it should be cited.
      const withdrawn = warnings.some((code) => WITHDRAWN.includes(code));
      const offer = withdrawn ? [] : [gauge(score), copyButton(() => citation)];
      return make("li", { className: "line" }, label, offer);
    });
  const heading = make("h3", {}, say("candidates"));
  const list = make("ul", {}, rows);
  return rows.length > 0 && make("section", { className: "candidates" }, heading, list);
}
