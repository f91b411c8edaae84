// Approvals that hidden forks wait for. They go straight to DSH's page and back: the daemon has no part in them.
import { randomUUID } from "node:crypto";
import { Store } from "../../../shared/store";
import type { ApprovalRequest, Verdict } from "../../dsh/hidden-forks";
import type { HostScope } from "../../feature";

interface Approval {
  id: string;
  conversation: string;
  tool: string;
  input: string;
  reasons: Record<string, string>;
}

export class Approvals {
  readonly waiting = new Store<Approval[]>([]);
  private readonly answers = new Map<string, (verdict: Verdict) => void>();

  constructor(scope: HostScope) {
    scope.publish("sideApprovals", this.waiting);
    scope.servePages("side.approve", ({ id, allow }: { id: string; allow: boolean }) =>
      this.answers.get(id)?.(allow === true ? "allowed-once" : "rejected"),
    );
  }

  holdUp(conversation: string): boolean {
    return this.waiting.get().some((each) => each.conversation === conversation);
  }

  async ask(conversation: string, request: ApprovalRequest, input: string): Promise<Verdict> {
    const { toolName: tool, reason = "", displayReason: reasons = { en: reason }, signal } = request;
    if (signal?.aborted) return "cancelled";
    const id = randomUUID();
    const { promise, resolve } = Promise.withResolvers<Verdict>();
    const cancel = () => resolve("cancelled");
    signal?.addEventListener("abort", cancel);
    this.answers.set(id, resolve);
    this.waiting.set([...this.waiting.get(), { id, conversation, tool, input, reasons }]);
    const verdict = await promise;
    signal?.removeEventListener("abort", cancel);
    this.answers.delete(id);
    this.waiting.set(this.waiting.get().filter((each) => each.id !== id));
    return verdict;
  }

  cancelAll(conversation: string): void {
    for (const each of this.waiting.get())
      if (each.conversation === conversation) this.answers.get(each.id)?.("cancelled");
  }
}
