// The diff, file by file.
import { ChevronDown, ChevronRight, ChevronsDownUp, ChevronsUpDown, FileText } from "lucide-preact";
import { IconButton } from "../widgets";
import { type Act, Bar, LINE_PIXELS, Note, PathName, Refresh, useActions } from "./parts";
import { Coloured, Rows } from "./rows";
import { t } from "./strings";
import type { ChangesPane, PaneProps } from "./types";

interface FileRow {
  kind: "file";
  path: string;
  oldPath: string | null;
  status: "modified" | "new" | "deleted" | "renamed";
  added: number;
  removed: number;
  omitted: "binary" | "huge" | null;
  folded: boolean;
}

interface LineRow {
  kind: "hunk" | "same" | "added" | "removed";
  path: string;
  text: string;
  number?: number;
}

const GUTTER_CHARS = 10;

export function Changes(props: PaneProps<ChangesPane>) {
  const { source, files, leftOut, added, removed, width, folded, revision } = props.pane;
  const { act, failure } = useActions(props.tab);
  const toggle = (row: number) => act("changes.toggle", { revision, row });
  return (
    <div class="pane diff">
      <Bar>
        <span class="clipped grow">
          {t(`source.${source}`)} <span class="muted">· {t("changedFiles", { count: files })}</span>
        </span>
        <Counts added={added} removed={removed} />
        <IconButton
          icon={folded ? ChevronsUpDown : ChevronsDownUp}
          label={t(folded ? "unfoldAll" : "foldAll")}
          onClick={() => act("changes.toggleAll")}
        />
        {source === "head" && <Refresh act={act} />}
      </Bar>
      <Note>{failure || (leftOut ? t("leftOut", { count: leftOut }) : files === 0 && t("noChanges"))}</Note>
      <Rows<FileRow | LineRow>
        {...props}
        coloured
        rowPixels={LINE_PIXELS}
        width={folded ? undefined : `${width + GUTTER_CHARS}ch`}
        heading={(top, index) => (
          <div class="diff-current">
            {top && top.kind !== "file" && (
              <div class="sheet-row diff-file">
                <button type="button" class="grow" onClick={() => toggle(index)}>
                  <ChevronDown size={14} />
                  <PathName path={top.path} />
                </button>
              </div>
            )}
          </div>
        )}
        draw={(row, index, runs) =>
          row.kind === "file" ? (
            <FileHeading file={row} act={act} onToggle={() => toggle(index)} />
          ) : (
            <div class={`sheet-row line ${row.kind}`}>
              <span class="line-number">{row.number}</span>
              <Coloured text={row.text} runs={runs} />
            </div>
          )
        }
      />
    </div>
  );
}

function FileHeading({ file, act, onToggle }: { file: FileRow; act: Act; onToggle(): void }) {
  const { path, oldPath, status, omitted, folded } = file;
  const Chevron = folded ? ChevronRight : ChevronDown;
  return (
    <div class="sheet-row diff-file">
      <button type="button" class="grow" aria-expanded={!folded} onClick={onToggle}>
        <Chevron size={14} />
        <PathName path={oldPath ? `${oldPath} → ${path}` : path} />
        {status !== "modified" && <span class={`diff-tag ${status}`}>{t(`status.${status}`)}</span>}
        {omitted && <span class="diff-tag">{t(`omitted.${omitted}`)}</span>}
        <Counts added={file.added} removed={file.removed} />
      </button>
      <IconButton
        icon={FileText}
        label={t("openFile")}
        disabled={status === "deleted"}
        onClick={() => act("changes.open", { text: path })}
      />
    </div>
  );
}

function Counts({ added, removed }: { added: number; removed: number }) {
  return (
    <span class="diff-counts">
      {added > 0 && <ins>+{added}</ins>} {removed > 0 && <del>−{removed}</del>}
    </span>
  );
}
