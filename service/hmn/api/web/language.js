import { byId } from "./dom.js";
import { CRIMINAL, GENERAL } from "./words.js";
import { ANALYSIS } from "./words-analysis.js";
import { FAULTS } from "./words-faults.js";
import { FILES } from "./words-files.js";

const WORDS = { ...GENERAL, ...ANALYSIS, ...FILES, ...FAULTS };
const TAGS = ["zh-CN", "en"];
const redraws = [];
let column = 0;
let chosenByUser = false;
let words = WORDS;

export const language = () => TAGS[column].slice(0, 2);
export const hasWord = (key) => key in words;

export function say(key, values = {}) {
  return words[key][column].replace(/\{(\w+)\}/g, (_, name) =>
    typeof values[name] === "number" ? values[name].toLocaleString("en") : values[name],
  );
}

/** The word for `key`, or `otherwise` where the service is newer than these words. */
export const sayOr = (key, otherwise) => (hasWord(key) ? say(key) : otherwise);

/** A field that the service gives in both languages, as `message` and `message_zh`. */
export const inLanguage = (record, field) => (!column && record[`${field}_zh`]) || record[field];

/** Runs `draw` now and whenever the wording changes. */
export function keepDrawn(draw) {
  redraws.push(draw);
  draw();
}

/** Suits the wording to a model's taxonomy. A language that the user picked stays. */
export function wordFor(model) {
  words = model.criminal ? { ...WORDS, ...CRIMINAL } : WORDS;
  if (!chosenByUser) column = /^zh\b/i.test(model.language) ? 0 : 1;
  redraws.forEach((draw) => draw());
}

byId("language").addEventListener("click", () => {
  column = 1 - column;
  chosenByUser = true;
  redraws.forEach((draw) => draw());
});

keepDrawn(() => {
  document.documentElement.lang = TAGS[column];
  document.title = say("title");
  byId("language").textContent = say("otherLanguage");
  byId("language").lang = TAGS[1 - column];
  for (const element of document.querySelectorAll("[data-word]")) {
    element.textContent = say(element.dataset.word);
  }
  for (const element of document.querySelectorAll("[data-label]")) {
    element.setAttribute("aria-label", say(element.dataset.label));
  }
});
