export const byId = (id) => document.getElementById(id);

/** An element. Strings among its children stay text, and absent children are skipped. */
export function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children.flat().filter(Boolean));
  return element;
}

export function onSubmit(form, action) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    action();
  });
}

/** Whether the text reached the clipboard. */
export async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // An intranet on plain HTTP has no navigator.clipboard.
    const focused = document.activeElement;
    const holder = make("textarea", { className: "clipboard", value: text, readOnly: true });
    document.body.append(holder);
    holder.select();
    const copied = document.execCommand("copy");
    holder.remove();
    focused.focus();
    return copied;
  }
}
