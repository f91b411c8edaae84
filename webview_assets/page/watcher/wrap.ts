// Taken before any page script runs, since pages replace built-ins.
export const { apply } = Reflect;
const { defineProperty, getOwnPropertyDescriptor } = Reflect;
const NativeProxy = Proxy;
const { addEventListener, dispatchEvent } = EventTarget.prototype;

// biome-ignore lint/suspicious/noExplicitAny: each wrapper knows the arguments of the built-in that it wraps
type Wrapper<Self> = (call: () => any, args: any[], self: Self) => unknown;

/** Wraps a method or setter in a proxy, which keeps its name, length and native look. */
export function wrap<Self extends object>(owner: Self, name: string, wrapper: Wrapper<Self>): void {
  const descriptor: PropertyDescriptor | undefined = getOwnPropertyDescriptor(owner, name);
  if (!descriptor) return;
  const slot = descriptor.set ? "set" : "value";
  descriptor[slot] = new NativeProxy(descriptor[slot], {
    apply: (original, self, args) => wrapper(() => apply(original, self, args), args, self),
  });
  defineProperty(owner, name, descriptor);
}

export function listen(
  target: EventTarget,
  type: string,
  listener: (event: Event) => void,
  once = false,
): void {
  apply(addEventListener, target, [type, listener, { capture: true, once }]);
}

export function announce(event: Event): void {
  apply(dispatchEvent, window, [event]);
}
