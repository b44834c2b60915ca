// Each entry is [Chinese, English]; {name} stands for a value. GENERAL suits any taxonomy, and
// CRIMINAL replaces some of it for a model of the PRC Criminal Law.

export const GENERAL = {
  title: ["法条推荐", "Statute suggestions"],
  otherLanguage: ["English", "中文"],
  model: ["模型", "Model"],
  key: ["API 密钥", "API key"],
  keyHint: [
    "本服务需要密钥，请向管理员索取。密钥不会被保存。",
    "This service needs a key: ask your administrator. The key is not stored.",
  ],
  connect: ["连接", "Connect"],
  caseTab: ["单篇文本", "One text"],
  sheetTab: ["批量表格", "Spreadsheet"],
  caution: ["结果仅为建议，须经人工核对。", "These are suggestions for a person to check."],
  fact: ["文本", "Text"],
  placeholder: ["在此粘贴文本……", "Paste the text here…"],
  length: ["{count} 字", "Characters: {count}"],
  examples: ["虚构示例", "Invented examples"],
  date: ["适用日期（选填）", "Date (optional)"],
  clear: ["清空", "Clear"],
  suggest: ["获取建议", "Suggest"],
  result: ["建议", "Suggestions"],
  empty: [
    "粘贴文本后，这里将列出建议的条目及其在文中的依据。",
    "Suggestions appear here, each with the words that led to it.",
  ],
  working: ["正在分析……", "Working…"],
  summary: ["共 {count} 条 · 百分比为模型得分", "{count} · model scores"],
  nothing: ["无建议", "None suggested"],
  stale: [
    "输入已修改，以下是修改前的结果，请重新获取建议。",
    "The input has changed since this answer. Press Suggest again.",
  ],
  choose: ["在文中标出依据", "Highlight its evidence in the text"],
  paragraph: ["第 {count} 款", "paragraph {count}"],
  selective: ["可择用", "may be shortened"],
  unselected: ["未建议", "not suggested"],
  penalty: ["处罚条款", "penalty provision"],
  other: ["关联条款", "related provision"],
  evidence: ["文中依据", "Evidence"],
  noEvidence: ["没有突出的依据词句", "No phrase stands out as evidence"],
  wording: ["条文", "Wording"],
  copy: ["复制引用", "Copy citation"],
  copied: ["已复制", "Copied"],
  notCopied: ["复制失败", "Not copied"],
  candidates: ["其他候选（未列入建议）", "Other candidates (not suggested)"],
  drop: ["将表格拖到这里", "Drop a spreadsheet here"],
  dropHint: [
    "支持 Excel（.xlsx）、CSV 和 JSONL，结果是一份 Excel 表格。\n每行一篇，文本所在列的表头写作 fact。",
    "Excel (.xlsx), CSV or JSONL. The result is an Excel workbook.\n" +
      "Put one text in each row, in a column headed “fact”.",
  ],
  browse: ["选择文件", "Choose a file"],
  uploading: ["正在上传并检查文件……", "Uploading and checking the file…"],
  scoring: ["已处理 {rows} / {total} 行", "{rows} of {total} rows scored"],
  finished: ["已完成，共 {rows} 行。", "Finished. Rows: {rows}."],
  finishedWithErrors: [
    "已完成，共 {rows} 行。其中 {errors} 行无法处理，原因见结果的 error 列。",
    "Finished. Rows: {rows}, of which {errors} could not be scored: see the “error” column.",
  ],
  cancel: ["取消", "Cancel"],
  cancelled: ["已取消。", "Cancelled."],
  continue: ["继续", "Continue"],
  download: ["下载结果（Excel）", "Download the result (Excel)"],
  resultFile: ["{name}-建议.xlsx", "{name}-suggestions.xlsx"],
  "option.column": ["文本在哪一列？", "Which column has the text?"],
  "option.id_column": ["编号在哪一列？", "Which column has the ids?"],
  "option.sheet": ["使用哪个工作表？", "Which sheet?"],
  limits: [
    "建议针对全文，且限于所选模型的条目。没有建议，不等于没有适用的条目。",
    "Suggestions cover the text as a whole, and only this model's labels. " +
      "No match does not mean that none applies.",
  ],
  privacy: [
    "文本只发送到本服务，处理后即丢弃，不存入浏览器。",
    "The text goes only to this service, which discards it after answering. " +
      "The page keeps no copy in the browser.",
  ],
  version: ["模型 {name}，版本 {version} ·", "Model {name}, version {version} ·"],
  reference: ["接口文档", "API reference"],

  "warning.no_match": ["没有找到匹配的条目。", "Nothing matches this text."],
  "warning.low_confidence": [
    "模型把握不足，仅列出最接近的一条，请重点核对。",
    "The model is unsure and shows only its best guess. Check it with care.",
  ],
  "warning.few_examples": [
    "本条的训练样本很少，得分不够可靠。",
    "The model saw few examples of this, so its score is less reliable.",
  ],
  "warning.repealed": ["本条已于 {repealed} 废止。", "This was repealed on {repealed}."],
  "warning.not_in_force": [
    "本条自 {since} 起施行，在所填日期尚未生效。",
    "This came into force on {since}, after the date given.",
  ],
  "warning.amended_since": [
    "本条在所填日期之后经过修改（{amended} 施行），请核对当时的条文。",
    "This was amended after the date given ({amended}). Check the wording then in force.",
  ],

  "fault.unreachable": [
    "无法连接到服务，请检查网络后重试。",
    "The service cannot be reached. Check the network and try again.",
  ],
  "fault.cut_off": [
    "连接中断，结果不完整，请重试。",
    "The connection broke before the result was whole. Try again.",
  ],
  "fault.key_needed": ["请先在上方输入 API 密钥。", "Enter the API key above first."],
  "fault.unauthorized": ["密钥不正确，请重新输入。", "That key was not accepted."],
  "fault.empty_fact": ["请先输入文本。", "Enter a text first."],
  "fault.one_file": ["请一次只放入一个文件。", "Drop one file at a time."],
  "fault.busy": ["服务正忙，请稍后重试。", "The service is busy. Try again in a moment."],
  // The service's own message follows these. It is in English, so it is enough for that column.
  "fault.other": ["未能完成。（{detail}）", "{detail}"],
  "fault.fact_too_long": ["文本过长，请删减后重试。（{detail}）", "{detail}"],
  "fault.body_too_large": ["文本过长，请删减后重试。（{detail}）", "{detail}"],
  "fault.unknown_model": ["该模型已不可用，请刷新页面。（{detail}）", "{detail}"],
  "fault.empty_file": ["文件中没有数据。（{detail}）", "{detail}"],
  "fault.damaged_file": ["文件已损坏或不完整，请重新保存后再试。（{detail}）", "{detail}"],
  "fault.invalid_encoding": ["无法识别文字编码，请另存为 .xlsx 后再试。（{detail}）", "{detail}"],
  "fault.unsupported_file": ["不支持这种文件，请另存为 .xlsx 或 CSV。（{detail}）", "{detail}"],
  "fault.file_too_large": ["文件过大，请拆分后再试。（{detail}）", "{detail}"],
  "fault.missing_column": ["没有找到文本所在的列，请加上表头 fact。（{detail}）", "{detail}"],
};

export const CRIMINAL = {
  caseTab: ["单个案件", "One case"],
  caution: [
    "结果仅为参考建议，须由办案人员核对，不得作为裁判依据。",
    "These are suggestions for a person to check, never grounds for a judgment.",
  ],
  fact: ["案件事实", "Facts of the case"],
  placeholder: [
    "在此粘贴案件事实，也可以粘贴起诉书全文……",
    "Paste the facts in Chinese, or a whole indictment…",
  ],
  date: ["犯罪日期（选填）", "Offence date (optional)"],
  suggest: ["推荐法条", "Suggest"],
  result: ["建议法条", "Suggested articles"],
  empty: [
    "粘贴案件事实或点选一个示例，这里将列出可能适用的法条、罪名及其在文中的依据。",
    "Paste the facts or pick an example. Articles and charges appear here, " +
      "with the words that led to them.",
  ],
  stale: ["输入已修改，以下是修改前的结果，请重新推荐。", GENERAL.stale[1]],
  selective: ["选择性罪名", "selective name"],
  dropHint: [
    "支持 Excel（.xlsx）、CSV 和 JSONL，结果是一份 Excel 表格。\n" +
      "每行一个案件，事实所在列的表头写作“案情”“事实”或“犯罪事实”。",
    "Excel (.xlsx), CSV or JSONL. The result is an Excel workbook.\n" +
      "Put one case in each row, in a column headed fact, 案情, 事实 or 犯罪事实.",
  ],
  "option.column": ["案情在哪一列？", "Which column has the facts?"],
  limits: [
    "建议仅涵盖刑法分则，针对全文而不区分各被告人，也不审查数额、年龄和辩护事由。没有匹配的法条，不等于不构成犯罪。",
    "Suggestions cover only the Criminal Law's special part, and the whole text rather than each " +
      "defendant. No amount, age or defence is checked. No match does not mean no crime.",
  ],
  "warning.no_match": [
    "没有找到匹配的法条。这不等于不构成犯罪。",
    "No article matches this text. That does not mean that there is no crime.",
  ],
  "fault.empty_fact": ["请先输入案件事实。", "Enter the facts first."],
};
