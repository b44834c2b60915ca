import { byId } from "./dom.js";
import { CRIMINAL, GENERAL } from "./words.js";

const TAGS = ["zh-CN", "en"];
const redraws = [];
let column = 0;
let chosenByUser = false;
let words = GENERAL;

export const language = () => TAGS[column].slice(0, 2);
export const hasWord = (key) => key in words;

export function say(key, values = {}) {
  return words[key][column].replace(/\{(\w+)\}/g, (_, name) =>
    typeof values[name] === "number" ? values[name].toLocaleString("en") : values[name],
  );
}

/** The text for a Fault from service.js; empty for none. */
export function sayFault(fault) {
  if (!fault) return "";
  const key = `fault.${fault.code}`;
  return say(hasWord(key) ? key : "fault.other", { detail: fault.message });
}

/** Runs `draw` now and whenever the wording changes. */
export function keepDrawn(draw) {
  redraws.push(draw);
  draw();
}

/** Suits the wording to a model's taxonomy. A language that the user picked stays. */
export function wordFor(model) {
  words = model.criminal ? { ...GENERAL, ...CRIMINAL } : GENERAL;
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
});
