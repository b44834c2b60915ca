// The citation line, which follows the provisions that the clerk has ticked.

import { copyButton } from "./clipboard.js";
import { circumstanceName } from "./defendants.js";
import { button, chinese, hint, make } from "./dom.js";
import { showFault } from "./faults.js";
import { inLanguage, say } from "./language.js";
import { nameOf } from "./provisions.js";
import { ask } from "./service.js";

/** What the clerk has made of an analysis's line. It outlasts a change of language. */
export function newDraft({ citation: { line, provisions, optional } }) {
  return { line, all: [...provisions, ...optional], ticked: new Set(provisions), fault: null };
}

export function citationSection({ analysis, draft }, onChange) {
  const output = make("p", { id: "line", lang: "zh-CN" });
  const alert = make("p", { className: "note fault" });
  output.setAttribute("aria-live", "polite");
  alert.setAttribute("role", "alert");
  const copy = copyButton(() => draft.line ?? "", "copyLine", "primary copy");
  const print = button("print", () => window.print(), say("print"));

  // The service writes the line, so that its order and form are those of every other client.
  async function rewrite() {
    draft.request?.abort();
    const request = (draft.request = new AbortController());
    draft.draw();
    const provisions = draft.all
      .filter((provision) => draft.ticked.has(provision))
      .map(({ article, paragraph, item, source }) => ({ article, paragraph, item, source }));
    const outcome = provisions.length
      ? await ask("v1/citation", { provisions }, request.signal).catch((fault) => ({ fault }))
      : {};
    if (request !== draft.request) return;
    Object.assign(draft, { line: outcome.line, fault: outcome.fault, request: null });
    draft.draw();
  }

  draft.draw = () => {
    output.textContent = draft.line ?? (draft.fault ? "" : say("nothingTicked"));
    output.classList.toggle("waiting", Boolean(draft.request));
    // A line that does not match the ticks must not leave the page.
    copy.disabled = print.disabled = !draft.line || Boolean(draft.request);
    copy.title = "";
    showFault(alert, draft.fault, rewrite);
    onChange();
  };

  function group(word, provisions) {
    const boxes = provisions.map((provision) => {
      const box = make("input", { type: "checkbox", checked: draft.ticked.has(provision) });
      box.addEventListener("change", () => {
        draft.ticked[box.checked ? "add" : "delete"](provision);
        rewrite();
      });
      const source = provision.source && chinese(provision.source);
      const reason = hint(reasonFor(provision, analysis));
      return make("label", {}, box, make("span", {}, source, nameOf(provision), reason));
    });
    return boxes.length > 0 && make("fieldset", {}, make("legend", {}, say(word)), boxes);
  }

  draft.draw();
  return make(
    "section",
    { className: "citation-line" },
    make("h3", {}, say("line")),
    output,
    alert,
    make("div", { className: "actions" }, copy, print),
    group("cited", analysis.citation.provisions),
    group("optional", analysis.citation.optional),
  );
}

export const sameProvision = (a, b) =>
  a.article === b.article && (!a.paragraph || !b.paragraph || a.paragraph === b.paragraph);

function reasonFor(provision, { defendants }) {
  if (provision.when) return inLanguage(provision, "when");
  const find = (part) => defendants.flatMap(part).find((each) => sameProvision(each, provision));
  const circumstance = find(({ circumstances }) => circumstances);
  return circumstance ? circumstanceName(circumstance) : find(({ offences }) => offences)?.charge;
}
