// A spreadsheet: the upload, what was read of it, the progress and the download.

import { chosenLayout, fillChoices } from "./columns.js";
import { byId, onPick, onSubmit } from "./dom.js";
import { showFault } from "./faults.js";
import { drawProgress, JobSlot } from "./job.js";
import { keepDrawn, language, say } from "./language.js";
import { loadedModel } from "./models.js";
import { Fault, preview } from "./service.js";
import { fetchWorkbook, withoutExtension } from "./workbook.js";

const slot = new JobSlot(draw);

export function scoreFiles(files) {
  if (files.length === 1) score(files[0], {});
  else slot.replace({ fault: new Fault("one_table") });
}

async function score(file, layout) {
  const fields = { file, layout, retry: () => score(file, layout) };
  const running = slot.run(fields, async (signal, update) => {
    const model = (await loadedModel()).name;
    const options = { ...layout, model, keep_columns: true, headings: language() };
    const onProgress = (progress) => update({ stage: "scoring", ...progress });
    const { summary, address } = await fetchWorkbook("predict", file, options, signal, onProgress);
    const { rows, errors } = summary;
    return { stage: errors ? "finishedWithErrors" : "finished", rows, errors, summary, address };
  });
  byId("cancel").focus();
  if (!(await running)) return;
  const { address, fault } = slot.job;
  if (address) byId("download").focus();
  else if (fault.option) askLayout(file, layout);
  else if (!fault.needsKey) byId("browse").focus({ preventScroll: true });
}

async function askLayout(file, layout, focused) {
  const fields = { file, layout, retry: () => askLayout(file, layout) };
  const current = await slot.run(fields, async (signal) => {
    const found = await preview(file, layout, signal);
    if (!found.columns.length && found.sheets.length < 2) throw new Fault("missing_column");
    fillChoices(found);
    return { stage: "asking" };
  });
  if (!current || slot.job.fault) return;
  byId(focused ?? (byId("sheet-field").hidden ? "column-choice" : "sheet-choice")).focus();
}

function whatWasRead(summary) {
  const parts = ["sheet", "column", "id_column"].filter((part) => summary[part]);
  return parts.map((part) => say(`read.${part}`, { name: summary[part] })).join(" · ");
}

function draw() {
  const { job } = slot;
  byId("job").hidden = !job;
  if (!job) return;
  const { summary, address } = job;
  const name = job.file?.name ?? "";
  const names = summary?.skipped?.join(say("comma"));
  byId("file-name").textContent = name;
  byId("file-name").hidden = !name;
  drawProgress(byId("progress"), job);
  byId("job-status").textContent = job.stage ? say(job.stage, job) : "";
  byId("job-read").textContent = summary ? whatWasRead(summary) : "";
  byId("job-model").textContent = summary ? say("madeBy", summary.model) : "";
  byId("job-skipped").textContent = names ? say("skipped", { names }) : "";
  byId("question").hidden = job.stage !== "asking";
  byId("cancel").hidden = !job.request;
  byId("change").hidden = !summary?.column;
  byId("download").hidden = !address;
  if (address) {
    byId("download").href = address;
    byId("download").download = say("resultFile", { name: withoutExtension(name) });
  }
  showFault(byId("job-fault"), job.fault?.option ? null : job.fault, job.retry);
}

onPick(byId("browse"), byId("file"), scoreFiles);
onSubmit(byId("question"), () => score(slot.job.file, chosenLayout()));
byId("change").addEventListener("click", () => askLayout(slot.job.file, slot.job.layout));
byId("sheet-choice").addEventListener("change", ({ target }) =>
  askLayout(slot.job.file, { sheet: target.value }, "sheet-choice"),
);
byId("cancel").addEventListener("click", () => {
  slot.replace({ file: slot.job.file, stage: "cancelled" });
  byId("browse").focus();
});
document.addEventListener("modelloaded", () => slot.job?.fault?.needsKey && slot.job.retry());
keepDrawn(draw);
