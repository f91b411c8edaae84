export type Dispose = () => void;

/** A value that others can follow. */
export interface Readable<T> {
  get(): T;
  subscribe(listener: () => void): Dispose;
}

export class Store<T> implements Readable<T> {
  private readonly listeners = new Set<() => void>();

  constructor(private value: T) {}

  readonly get = (): T => this.value;

  readonly subscribe = (listener: () => void): Dispose => {
    this.listeners.add(listener);
    return () => void this.listeners.delete(listener);
  };

  set(value: T): void {
    if (Object.is(value, this.value)) return;
    this.value = value;
    for (const listener of [...this.listeners]) listener();
  }
}

/** A part of a value, whose listeners hear only of changes to that part. `pick` must not build an object. */
export function select<T, Part>(source: Readable<T>, pick: (value: T) => Part): Readable<Part> {
  const get = () => pick(source.get());
  return {
    get,
    subscribe(listener) {
      let last = get();
      return source.subscribe(() => {
        if (Object.is(last, get())) return;
        last = get();
        listener();
      });
    },
  };
}
