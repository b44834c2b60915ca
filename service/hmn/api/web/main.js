// Files dropped anywhere on the page go to the tab that suits them.

import { auditFiles } from "./audit.js";
import { openDocument } from "./case.js";
import { shownModel } from "./models.js";
import { preview } from "./service.js";
import { scoreFiles } from "./spreadsheet.js";
import { openedTab, openTab } from "./tabs.js";

const TABLE = /\.(xlsx?|et|csv|tsv|jsonl?|ndjson|gz)$/i;
const TAKERS = { case: ([file]) => openDocument(file), audit: auditFiles, sheet: scoreFiles };

async function tabFor(files) {
  const [{ name }] = files;
  if (openedTab() === "audit") return "audit";
  if (files.length > 1 || /\.zip$/i.test(name)) {
    return openedTab() === "case" && shownModel()?.criminal !== false ? "audit" : "sheet";
  }
  if (!/\.txt$/i.test(name)) return TABLE.test(name) ? "sheet" : "case";
  // Only its contents tell a table saved as text from a document.
  if (openedTab() === "sheet") return "sheet";
  const { kind } = await preview(files[0], {}).catch(() => ({}));
  return kind === "table" ? "sheet" : "case";
}

for (const type of ["dragover", "dragleave", "drop"]) {
  document.addEventListener(type, async (event) => {
    // Dragged text still goes into the text box.
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.toggle("dragging", type === "dragover");
    const files = [...event.dataTransfer.files];
    if (type !== "drop" || !files.length) return;
    const tab = await tabFor(files);
    openTab(tab);
    TAKERS[tab](files);
  });
}
