// A session's goal.
import { type Context, service } from "../../shared/cordis";
import { BridgeError, messageOf } from "../../shared/errors";

export interface Revision {
  id: string;
  revision: number;
}

interface Goals {
  create(agent: object, goal: { objective: string }): void;
  edit(agent: object, seen: Revision, change: { objective: string }): void;
  disarm(agent: object): void;
}

/** Edits the goal that the user saw, or with none creates one. Neither starts a turn. */
export function setGoal(ctx: Context, agent: object, objective: string, seen: Revision | undefined): void {
  const goals = service<Goals>(ctx, "goals", "create", "edit", "disarm");
  try {
    if (seen) {
      goals.edit(agent, { id: seen.id, revision: seen.revision }, { objective });
    } else {
      goals.create(agent, { objective });
      // In the same tick, or DSH sets to work on it.
      goals.disarm(agent);
    }
  } catch (error) {
    throw new BridgeError("goal_refused", messageOf(error));
  }
}
