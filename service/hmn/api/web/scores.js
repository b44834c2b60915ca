import { make } from "./dom.js";

export function gauge(value) {
  const filled = make("span", {});
  filled.style.width = `${value * 100}%`;
  const element = percent(value);
  element.prepend(make("span", { className: "gauge" }, filled));
  return element;
}

// Never 0% or 100%: a model is not certain.
export function percent(value) {
  const rounded = Math.round(value * 100);
  const text = rounded > 99 ? ">99%" : rounded < 1 ? "<1%" : `${rounded}%`;
  return make("span", { className: "score" }, make("span", { className: "number" }, text));
}
