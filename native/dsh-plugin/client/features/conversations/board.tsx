// The Board section: a session's pinned notes.
import { useEffect } from "react";
import { useScope, useStore } from "../../hooks";
import { pin } from "./actions";
import { Draft, Editor, Failure, IconButton, Markdown } from "./controls";
import { attempt, drafts, failures, placeIn, submitDraft, Table, useRow } from "./state";
import { t } from "./strings";

export interface Note {
  id: string;
  text: string;
}

/** By session. The daemon sends each change. */
export const boards = new Table<Note[]>();

export function Board({ session }: { session: string }) {
  const scope = useScope();
  const { bridge } = scope;
  const place = placeIn(session, "board");
  const notes = useRow(boards, session);
  const online = useStore(bridge.online);
  const written = Boolean(useRow(drafts, place)?.trim());
  useEffect(() => {
    if (!online) return;
    bridge.request<Note[]>("board.read", { session }).then(
      (read) => boards.set(session, read),
      (error) => failures.set(place, error),
    );
  }, [bridge, session, place, online]);
  const add = () => submitDraft(place, (text) => pin(scope, session, text));
  return (
    <>
      <div className="sb-scroll">
        {notes?.length === 0 && <p className="sb-empty">{t("noNotes")}</p>}
        {!notes && !online && <p className="sb-empty">{t("disconnected")}</p>}
        <ol className="sb-notes">
          {notes?.map((note, index) => (
            <NoteCard key={note.id} session={session} note={note} index={index} count={notes.length} />
          ))}
        </ol>
      </div>
      <Failure place={place} />
      <div className="sb-composer sb-one-line">
        <Draft place={place} label={t("newNote")} onEnter={add} />
        <IconButton className="sb-send" icon="add" label={t("addNote")} disabled={!written} onClick={add} />
      </div>
    </>
  );
}

function NoteCard({
  session,
  note,
  index,
  count,
}: {
  session: string;
  note: Note;
  index: number;
  count: number;
}) {
  const { bridge } = useScope();
  const place = placeIn(session, note.id);
  const draft = useRow(drafts, place);
  const change = (method: string, params?: object) =>
    attempt(place, () => bridge.request(method, { session, note: note.id, ...params }));
  const cancel = () => drafts.set(place, undefined);
  const save = async () => (await change("board.edit", { text: draft })) && cancel();
  if (draft !== undefined) {
    return (
      <li>
        <Editor place={place} label={t("editNote")} onSave={save} onCancel={cancel} />
      </li>
    );
  }
  const move = (by: number) => () => change("board.move", { index: index + by });
  return (
    <li>
      <Markdown text={note.text} />
      <Failure place={place} />
      <footer className="sb-note-actions">
        <IconButton icon="up" label={t("moveUp")} disabled={index === 0} onClick={move(-1)} />
        <IconButton icon="down" label={t("moveDown")} disabled={index === count - 1} onClick={move(1)} />
        <IconButton icon="edit" label={t("editNote")} onClick={() => drafts.set(place, note.text)} />
        <IconButton
          icon="remove"
          label={t("remove")}
          onClick={({ detail }) => detail < 2 && change("board.remove")}
        />
      </footer>
    </li>
  );
}
