// The Criminal Law's provisions and ranges in words.

import { language, say } from "./language.js";

const STATUTE = "《中华人民共和国刑法》";
const DIGITS = "零一二三四五六七八九";

function numeral(value) {
  const [hundreds, tens, ones] = [...String(value).padStart(3, "0")].map(Number);
  const first = hundreds ? `${DIGITS[hundreds]}百` : "";
  const ten = tens === 1 && !hundreds ? "十" : `${DIGITS[tens]}十`;
  const second = tens ? ten : hundreds && ones ? "零" : "";
  return first + second + (ones ? DIGITS[ones] : "");
}

function inChinese({ article, paragraph, item }) {
  const [number, inserted] = article.split("-");
  return [
    `第${numeral(number)}条`,
    inserted && `之${numeral(inserted)}`,
    paragraph && `第${numeral(paragraph)}款`,
    item && `第（${numeral(item)}）项`,
  ]
    .filter(Boolean)
    .join("");
}

/** As a judgment cites it, whatever the page's language. */
export const citationOf = (provision) => STATUTE + inChinese(provision);

export function inDigits({ article, paragraph, item }) {
  const [whole, inserted] = article.split("-");
  const suffix = inserted && (language() === "zh" ? numeral(inserted) : inserted);
  return Object.entries({ article: whole, inserted: suffix, paragraph, item })
    .map(([part, number]) => (number ? say(`digits.${part}`, { number }) : ""))
    .join("");
}

export const nameOf = (provision) => (language() === "zh" ? inChinese : inDigits)(provision);

function term(months) {
  return months % 12 ? say("months", { count: months }) : say("years", { count: months / 12 });
}

/** The kinds of penalty, with the span of months after the last kind that has a term. */
export function rangeOf({ kinds, min_months: least, max_months: most }) {
  const lastTimed = ["prison", "detention", "surveillance"].find((kind) => kinds.includes(kind));
  const others = kinds.filter((kind) => !["prison", "detention", "surveillance"].includes(kind));
  const names = (list) => list.map((kind) => say(`penalty.${kind}`)).join(say("comma"));
  if (!lastTimed || !most) return names(kinds);
  const timed = names(kinds.filter((kind) => !others.includes(kind)));
  const span = say("term", { kinds: timed, least: term(least), most: term(most) });
  return others.length ? say("termOr", { span, others: names(others) }) : span;
}
