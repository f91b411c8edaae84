// A file as code, as a table, or as a notice of why it is neither.
import { FileQuestionMark } from "lucide-preact";
import { usePainted } from "./painted";
import { Bar, LINE_PIXELS, Note, PathName } from "./parts";
import { Coloured, Rows } from "./rows";
import { t } from "./strings";
import type { CodePane, NoticePane, PaneProps, TablePane } from "./types";

const LINES_ABOVE_MARK = 8;
const TABLE_ROW_PIXELS = 26;
const CELL_PADDING_CHARS = 3;
const NUMBER = /^[-+]?[$€£¥]?[\d.,]+%?$/;
const SIZE_UNITS = ["byte", "kilobyte", "megabyte", "gigabyte"];

export function Code(props: PaneProps<CodePane>) {
  const { path, count, width, marked } = props.pane;
  const digits = String(count).length;
  return (
    <div class="pane" style={{ "--digits": digits }}>
      <Bar>
        <PathName path={path} />
        <span class="muted">{t("lines", { count: count.toLocaleString() })}</span>
      </Bar>
      <Note>{count === 0 && t("emptyFile")}</Note>
      <Rows<string>
        {...props}
        coloured
        rowPixels={LINE_PIXELS}
        lead={LINES_ABOVE_MARK}
        width={`${width + digits + 5}ch`}
        draw={(text, index, runs) => (
          <div class="sheet-row line" aria-current={index === marked}>
            <span class="line-number">{index + 1}</span>
            <Coloured text={text} runs={runs} />
          </div>
        )}
      />
    </div>
  );
}

export function Table(props: PaneProps<TablePane>) {
  const { path, count, head, widths } = props.pane;
  const columns = widths.map((width) => `${width + CELL_PADDING_CHARS}ch`).join(" ");
  const cells = (record: string[], role: "cell" | "columnheader") =>
    widths.map((_, column) => {
      const text = record[column] ?? "";
      return (
        // biome-ignore lint/suspicious/noArrayIndexKey: a column is its position
        <span key={column} role={role} class={NUMBER.test(text) ? "clipped number" : "clipped"} title={text}>
          {text}
        </span>
      );
    });
  return (
    <div class="pane" style={{ "--digits": String(count).length, "--columns": columns }}>
      <Bar>
        <PathName path={path} />
        <span class="muted">{t("rows", { count: count.toLocaleString() })}</span>
      </Bar>
      <Rows<string[]>
        {...props}
        rowPixels={TABLE_ROW_PIXELS}
        attributes={{ role: "table", "aria-label": path, "aria-rowcount": count + 1 }}
        heading={() => (
          <div class="sheet-row record record-head" {...rowRole(1)}>
            <span class="line-number" />
            {cells(head, "columnheader")}
          </div>
        )}
        draw={(record, index) => (
          <div class="sheet-row record" {...rowRole(index + 2)}>
            <span class="line-number">{index + 1}</span>
            {cells(record, "cell")}
          </div>
        )}
      />
    </div>
  );
}

function rowRole(position: number) {
  return { role: "row", "aria-rowindex": position } as const;
}

export function Notice({ tab, pane, active }: PaneProps<NoticePane>) {
  usePainted(tab, pane.revision, active);
  return (
    <div class="pane">
      <Bar>
        <PathName path={pane.path} />
      </Bar>
      <div class="pane-notice" role="status">
        <FileQuestionMark size={32} strokeWidth={1.5} class="muted" />
        <strong>{t(`notice.${pane.reason}`)}</strong>
        {pane.bytes > 0 && <span class="muted">{sizeOf(pane.bytes)}</span>}
      </div>
    </div>
  );
}

function sizeOf(bytes: number): string {
  const power = Math.min(Math.floor(Math.log10(bytes) / 3), SIZE_UNITS.length - 1);
  const format = { style: "unit", unit: SIZE_UNITS[power], maximumFractionDigits: 1 } as const;
  return (bytes / 1000 ** power).toLocaleString(document.documentElement.lang, format);
}
