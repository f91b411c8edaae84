// The file tree and its filter. The daemon knows which folders are open.
import { ChevronDown, ChevronRight, Ellipsis, File, Folder, FolderOpen } from "lucide-preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Bar, Note, Refresh, useActions } from "./parts";
import { Rows } from "./rows";
import { t } from "./strings";
import type { FilesPane, PaneProps } from "./types";

interface Node {
  kind: "file" | "folder" | "more";
  path: string;
  depth: number;
  open: boolean;
}

const NODE_PIXELS = 26;
const STEPS: Record<string, number> = { ArrowDown: 1, ArrowUp: -1, PageDown: 20, PageUp: -20 };

export function Tree(props: PaneProps<FilesPane>) {
  const { tab, pane } = props;
  const { act, failure } = useActions(tab);
  const [cursor, setCursor] = useState(0);
  const field = useRef<HTMLInputElement>(null);
  const filtering = useRef(false);
  const choose = (row: number) => {
    setCursor(row);
    if (row < pane.count) act("files.choose", { revision: pane.revision, row });
  };
  // One search at a time, and then one for whatever has been typed meanwhile.
  const filter = async () => {
    if (filtering.current) return;
    filtering.current = true;
    for (let text: string | undefined; field.current && text !== field.current.value; ) {
      text = field.current.value;
      await act("files.filter", { text });
    }
    filtering.current = false;
    setCursor(0);
  };
  useLayoutEffect(() => {
    if (field.current && !filtering.current) field.current.value = pane.query;
  }, [pane.query]);

  const onKeyDown = (event: KeyboardEvent) => {
    const { key, target } = event;
    const open = document.getElementById(`node-${tab}-${cursor}`)?.ariaExpanded;
    const unfolds = target !== field.current && open === { ArrowRight: "false", ArrowLeft: "true" }[key];
    if (event.isComposing) return;
    if (STEPS[key]) setCursor(Math.max(0, Math.min(pane.count - 1, cursor + STEPS[key])));
    else if (key === "Enter" || unfolds) choose(cursor);
    else return;
    event.preventDefault();
  };
  const filtered = Boolean(pane.query.trim());
  const empty = pane.count === 0 && t(filtered ? "noMatches" : "emptyFolder");
  return (
    <div class="pane tree">
      <Bar>
        <input
          ref={field}
          class="field grow"
          type="search"
          spellcheck={false}
          placeholder={t("filter")}
          aria-label={t("filter")}
          onInput={filter}
          onKeyDown={onKeyDown}
        />
        <Refresh act={act} />
      </Bar>
      <Note>{failure || empty || (pane.cutShort && t("cutShort"))}</Note>
      <Rows<Node>
        {...props}
        rowPixels={NODE_PIXELS}
        cursor={cursor}
        attributes={{
          role: "tree",
          tabIndex: 0,
          "aria-label": pane.path,
          "aria-activedescendant": `node-${tab}-${cursor}`,
          onKeyDown,
        }}
        draw={(node, index) => (
          // biome-ignore lint/a11y/useKeyWithClickEvents: the tree takes the keys for its active item
          <div
            id={`node-${tab}-${index}`}
            class="sheet-row node"
            style={{ "--depth": node.depth }}
            role="treeitem"
            tabIndex={-1}
            aria-level={node.depth + 1}
            aria-selected={index === cursor}
            aria-expanded={node.kind === "folder" ? node.open : undefined}
            onClick={() => choose(index)}
          >
            <Label node={node} filtered={filtered} />
          </div>
        )}
      />
    </div>
  );
}

function Label({ node: { kind, path, open }, filtered }: { node: Node; filtered: boolean }) {
  const slash = path.lastIndexOf("/");
  const Chevron = open ? ChevronDown : ChevronRight;
  const Icon = { file: File, more: Ellipsis, folder: open ? FolderOpen : Folder }[kind];
  return (
    <>
      {!filtered && <Chevron size={14} class={kind === "folder" ? "muted" : "unseen"} />}
      <Icon size={15} class={`node-${kind}`} />
      <span class="clipped">
        <bdi>{kind === "more" ? t("more") : path.slice(slash + 1)}</bdi>
        {filtered && slash > 0 && <span class="node-place muted">{path.slice(0, slash)}</span>}
      </span>
    </>
  );
}
