// A Fault from service.js, put in words where the user will see it.

import { button } from "./dom.js";
import { hasWord, inLanguage, say } from "./language.js";

const PASSING = ["unreachable", "timed_out", "cut_off", "busy", "gateway"];
const shown = new WeakMap();

export function sayFault(fault) {
  const { code, message } = fault;
  const key = `fault.${code}`;
  // What is wrong with a document, the service knows best.
  if (fault.message_zh && code !== "empty_file") return inLanguage(fault, "message");
  return say(hasWord(key) ? key : "fault.other", { detail: message });
}

/** Shows `fault` in `element`, or empties it. A fault that may pass gets a button for `retry`. */
export function showFault(element, fault, retry) {
  const isNew = fault && shown.get(element) !== fault;
  shown.set(element, fault);
  element.replaceChildren(...(fault ? [sayFault(fault)] : []));
  if (PASSING.includes(fault?.code)) {
    element.append(button("small retry", () => retry(), say("retry")));
  }
  if (isNew && !fault.needsKey) element.scrollIntoView({ block: "nearest" });
}
