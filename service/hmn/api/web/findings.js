// What the audit found in one judgment.

import { choiceButton } from "./choice.js";
import { chinese, hint, make, tag } from "./dom.js";
import { inLanguage, say, sayOr } from "./language.js";

const SEVERITIES = ["error", "doubt", "style"];

export const findingKey = ({ code, start, article, defendant }) =>
  ["finding", code, start, article, defendant].join(".");
export const findingName = (code) => sayOr(`finding.${code}`, code);
export const severityTag = (severity) => tag(say(`severity.${severity}`), severity);
export const gravestFirst = (a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity);

export function findingList({ cited, findings }) {
  const rows = [...findings].sort(gravestFirst).map((finding) => {
    const { code, severity, defendant, quote } = finding;
    const label = [severityTag(severity), findingName(code), defendant && chinese(defendant, "hint")];
    return make(
      "li",
      { className: "finding" },
      choiceButton(findingKey(finding), [finding], "plain", ...label),
      make("p", {}, inLanguage(finding, "message")),
      make("q", { className: "hint", lang: "zh-CN" }, quote),
    );
  });
  return make(
    "section",
    { className: "findings" },
    make("h3", {}, say("findings", { count: rows.length })),
    rows.length ? make("ul", {}, rows) : hint(say(cited.length ? "noFinding" : "noAudit")),
  );
}
