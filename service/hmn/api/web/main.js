// The two tabs, and files dropped anywhere on the page.

import "./case.js";
import { byId } from "./dom.js";
import { takeFiles } from "./spreadsheet.js";

const tabs = [byId("case-tab"), byId("sheet-tab")];

function open(wanted) {
  for (const tab of tabs) {
    tab.setAttribute("aria-selected", tab === wanted);
    tab.tabIndex = tab === wanted ? 0 : -1;
    byId(tab.getAttribute("aria-controls")).hidden = tab !== wanted;
  }
  wanted.focus();
}

tabs.forEach((tab, index) => {
  tab.addEventListener("click", () => open(tab));
  tab.addEventListener("keydown", ({ key }) => {
    if (key === "ArrowLeft" || key === "ArrowRight") open(tabs[1 - index]);
  });
});

for (const type of ["dragover", "dragleave", "drop"]) {
  document.addEventListener(type, (event) => {
    // Dragged text still goes into the text box.
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.toggle("dragging", type === "dragover");
    if (type !== "drop") return;
    open(byId("sheet-tab"));
    takeFiles([...event.dataTransfer.files]);
  });
}
