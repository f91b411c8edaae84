// The rows near the view, fetched a block at a time. Text comes first, and its colours follow.
import { ignore } from "../../../native/dsh-plugin/shared/errors";
import { daemon } from "../link";
import type { Runs } from "./types";

const BLOCK_ROWS = 100;

interface Block<Row> {
  revision: number;
  rows: Row[];
  colours?: Runs[];
  colouring?: boolean;
}

export class Blocks<Row> {
  private readonly blocks = new Map<number, Block<Row>>();
  private readonly fetching = new Set<string>();
  private wanted: number[] = [];
  private colouring = false;

  constructor(
    private readonly tab: number,
    private readonly coloured: boolean,
    private readonly changed: () => void,
  ) {}

  /** An older revision's row stands in until its successor arrives, so a refresh does not flash. */
  at(index: number): { row: Row | undefined; runs: Runs | undefined } {
    const block = this.blocks.get(index - (index % BLOCK_ROWS));
    return { row: block?.rows[index % BLOCK_ROWS], runs: block?.colours?.[index % BLOCK_ROWS] };
  }

  has(first: number, end: number, revision: number): boolean {
    return startsOf(first, end).every((start) => this.blocks.get(start)?.revision === revision);
  }

  want(first: number, end: number, revision: number): void {
    this.wanted = startsOf(first, end);
    for (const start of this.blocks.keys()) if (!this.wanted.includes(start)) this.blocks.delete(start);
    for (const start of this.wanted) this.fetch(start, revision).catch(ignore);
  }

  private async fetch(start: number, revision: number): Promise<void> {
    const key = `${revision}:${start}`;
    if (this.blocks.get(start)?.revision === revision || this.fetching.has(key)) return;
    this.fetching.add(key);
    const rows = await this.ask<Row>("pane.rows", start, revision).finally(() => this.fetching.delete(key));
    const before = this.blocks.get(start);
    const same = JSON.stringify(before?.rows) === JSON.stringify(rows);
    this.blocks.set(start, { revision, rows, colours: same ? before?.colours : undefined });
    this.changed();
    await this.colour();
  }

  /** One block at a time, so that a quick scroll leaves no queue of blocks that nobody sees. */
  private async colour(): Promise<void> {
    const start = this.wanted.find((each) => this.blocks.has(each) && !this.blocks.get(each)?.colouring);
    const block = this.blocks.get(start ?? -1);
    if (!this.coloured || this.colouring || start === undefined || !block) return;
    this.colouring = block.colouring = true;
    block.colours = await this.ask<Runs>("pane.colours", start, block.revision).catch(() => undefined);
    this.colouring = false;
    this.changed();
    await this.colour();
  }

  private ask<Item>(method: string, row: number, revision: number): Promise<Item[]> {
    return daemon.request(method, { tab: this.tab, revision, row, end: row + BLOCK_ROWS });
  }
}

function startsOf(first: number, end: number): number[] {
  const starts = [];
  for (let start = first - (first % BLOCK_ROWS); start < end; start += BLOCK_ROWS) starts.push(start);
  return starts;
}
