import { Store } from "./store";

const MAX_PROBLEM_CHARACTERS = 500;

/** What diagnostics should say, one sentence for each subject. */
export class Problems {
  private readonly bySubject = new Map<string, string>();
  readonly all = new Store<string[]>([]);

  set(subject: string, sentence: string | undefined): void {
    const kept = sentence?.slice(0, MAX_PROBLEM_CHARACTERS);
    if (kept === this.bySubject.get(subject)) return;
    if (kept === undefined) this.bySubject.delete(subject);
    else this.bySubject.set(subject, kept);
    this.all.set([...this.bySubject.values()]);
  }
}
