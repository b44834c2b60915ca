// A file's result as an Excel workbook.

import { upload } from "./service.js";

const XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet";

/** Resolves to the answer's last line and the workbook's `address`, only once it is whole. */
export async function fetchWorkbook(route, file, options, signal, onProgress) {
  const pieces = [];
  const query = { ...options, format: "xlsx", progress: true };
  const summary = await upload(route, file, query, signal, ({ data, rows }, total) => {
    pieces.push(Uint8Array.from(atob(data), (byte) => byte.charCodeAt(0)));
    onProgress({ rows, total });
  });
  return { summary, address: URL.createObjectURL(new Blob(pieces, { type: XLSX })) };
}

export const withoutExtension = (name) => name.replace(/\.\w+(\.gz)?$/, "");
