// One hidden fork that is loaded in DSH, reporting to the daemon.
import type { Caller } from "../../../shared/peer";
import { type ForkEvent, type Frame, logged, replayed, streamed } from "../../dsh/fork-events";
import { type ApprovalRequest, type Handle, type Minder, prompt } from "../../dsh/hidden-forks";
import type { Log, LogEvent, Model } from "../../dsh/session-text";
import type { Approvals } from "./approvals";

export function eventsIn({ events, inheritedEventCount }: Log): ForkEvent[] {
  return events.slice(inheritedEventCount).flatMap(replayed);
}

export class Fork implements Minder {
  handle?: Handle;
  /** Told to the daemon but not yet in the log, and kept for a daemon that takes over in mid-reply. */
  unlogged: ForkEvent[] = [];
  private readonly inputs = new Map<string, string>();

  constructor(
    private readonly id: string,
    private route: Model,
    private readonly daemon: Caller,
    private readonly approvals: Approvals,
  ) {}

  readonly model = () => this.route;

  readonly approve = async (request: ApprovalRequest) => {
    const verdict = this.approvals.ask(this.id, request, this.inputs.get(request.callId ?? "") ?? "");
    this.reportStatus();
    return verdict.finally(() => this.reportStatus());
  };

  get became(): ForkEvent {
    const status = this.approvals.holdUp(this.id) ? "waiting" : (this.handle?.agent.status ?? "idle");
    return { type: "became", status };
  }

  ask({ agent }: Handle, model: Model, text: string): void {
    this.route = model;
    this.unlogged = [{ type: "asked", text }];
    this.report({ type: "asked", text });
    prompt(agent, text);
  }

  hearFrame(frame: Frame): void {
    const event = streamed(frame);
    if (event) this.unlogged.push(event);
    this.report(event);
  }

  hearLog(entry: LogEvent): void {
    if (entry.type === "turn/end" || replayed(entry).length) this.unlogged = [];
    const event = logged(entry);
    if (event?.type === "called") this.inputs.set(event.call, event.input);
    if (event?.type === "returned") this.inputs.delete(event.call);
    this.report(event);
  }

  end(): void {
    this.handle = undefined;
    this.report({ type: "became", status: "idle" });
  }

  reportStatus(): void {
    this.report(this.became);
  }

  private report(event: ForkEvent | undefined): void {
    if (event) this.daemon.notify("side.happened", { id: this.id, event });
  }
}
