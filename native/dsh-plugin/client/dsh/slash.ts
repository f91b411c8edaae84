// Slash commands that run in the page. Unlike a host command, one leaves nothing in the session's log.
import type { ComponentType } from "react";
import { type Context, service } from "../../shared/cordis";
import type { Dispose } from "../../shared/store";

export interface Command {
  name: string;
  icon: ComponentType | undefined;
  description(): string;
  hint(): string;
  /** Typing its name and Enter runs it, where DSH would only complete the name. */
  runsBare: boolean;
  /** Resolves to a sentence if it failed. DSH then shows that, and keeps the draft. */
  run(session: string, input: string): Promise<string | undefined>;
}

interface InSession {
  sessionId: string;
}

export function registerCommand(ctx: Context, command: Command): Dispose {
  const { name, icon } = command;
  const token = `/${name}`;
  const claimIn = ({ sessionId }: InSession) => ({
    name,
    token: `${token} `,
    hint: command.hint(),
    async submit(input: string) {
      const text = await command.run(sessionId, input.trim());
      return text === undefined ? { kind: "success" } : { kind: "error", text };
    },
  });
  const match = (session: InSession, word?: string) =>
    word === token ? { claim: claimIn(session) } : undefined;
  return service<{ registerSource(source: object): Dispose }>(
    ctx,
    "inputTriggers",
    "registerSource",
  ).registerSource({
    trigger: "/",
    name: `shell-bridge-${name}`,
    showGroupTitle: false,
    candidates: async (_session: InSession, { query, position }: { query: string; position: string }) =>
      position === "leading" && name.startsWith(query)
        ? [{ name, icon, description: command.description() }]
        : [],
    onPick({ session, span }: { session: InSession; span: { start: number; end: number } }) {
      if (!command.runsBare || span.end - span.start < token.length) return { claim: claimIn(session) };
      void command.run(session.sessionId, "");
      return { text: "" };
    },
    matchSpace: match,
    matchClaim: async (session: InSession, word: string) => match(session, word)?.claim,
    matchEnter: async (session: InSession, line: string) => match(session, line.split(/\s/, 1)[0]),
  });
}
