// Passes one tool call from a DSH agent to the daemon.
import { modelTakesImages, titleOf, topSessionOf } from "../../dsh/agents";
import { type Execution, type Output, saveImage } from "../../dsh/tools";
import type { HostScope } from "../../feature";

/** DSH sets tools no time limit, so a prompt can wait for a user who has stepped away. */
const PATIENCE_SECONDS = 600;

interface Result {
  text: string;
  error: string | null;
  image: { mediaType: string; data: string } | null;
}

export async function callTool(
  { ctx, daemon }: HostScope,
  name: string,
  input: unknown,
  { agent, callId, signal }: Execution,
): Promise<Output> {
  if (!agent) throw new Error(`${name} works only inside a session.`);
  const { session } = agent;
  const call = {
    name,
    arguments: input,
    callId,
    session: {
      id: agent.id,
      label: titleOf(ctx, session),
      // Not the current directory, which the agent can move.
      workspace: session.header.cwd,
      parent: topSessionOf(ctx, session),
    },
    patienceSeconds: PATIENCE_SECONDS,
    takesImages: await modelTakesImages(ctx, session),
  };
  const { text, error, image } = await daemon.request<Result>("tools.call", call, signal);
  if (error) throw new Error(text);
  return image ? { text, image: await saveImage(ctx, image.mediaType, image.data) } : { text };
}
