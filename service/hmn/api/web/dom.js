export const byId = (id) => document.getElementById(id);

/** An element. Strings among its children stay text, and absent children are skipped. */
export function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children.flat(2).filter(Boolean));
  return element;
}

export function onSubmit(form, action) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    action();
  });
}

/** Makes `button` open the file `input`, and hands what was picked to `take`. */
export function onPick(button, input, take) {
  button.addEventListener("click", () => input.click());
  input.addEventListener("change", () => {
    if (input.files.length) take([...input.files]);
    // Or choosing the same file again, once mended, would do nothing.
    input.value = "";
  });
}

export const button = (className, onclick, ...children) =>
  make("button", { type: "button", className, onclick }, children);
export const line = (...children) => make("div", { className: "line" }, children);
export const tag = (text, kind = "") => make("span", { className: `tag ${kind}` }, text);
export const hint = (text) => make("span", { className: "hint" }, text);
export const note = (text) => make("p", { className: "note" }, text);
export const chinese = (text, className = "") => make("span", { className, lang: "zh-CN" }, text);
