import { make } from "./dom.js";
import { say } from "./language.js";

const CONFIRMATION_MS = 2000;

/** A button that copies what `text()` then gives, and says whether it could. */
export function copyButton(text, label = "copy", className = "small copy") {
  const button = make("button", { type: "button", className, title: text() }, say(label));
  button.setAttribute("aria-live", "polite");
  button.addEventListener("click", async () => {
    button.textContent = say((await copy(text())) ? "copied" : "notCopied");
    setTimeout(() => (button.textContent = say(label)), CONFIRMATION_MS);
  });
  return button;
}

/** Whether the text reached the clipboard. */
async function copy(text) {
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
