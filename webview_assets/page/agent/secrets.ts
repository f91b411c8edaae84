// Passwords, card numbers and one-time codes. A field that was secret once stays so, as "show password" needs.
import { labelsOf } from "./labels";
import { report } from "./report";
import { allMatching, allRoots, styleOf } from "./tree";

export const MASK = "••••";
/** Shorter ones would mask ordinary words, and give themselves away by that. */
const MIN_ECHO_CHARS = 6;
const CAPTION_CHARS = 300;
const SECRET_AUTOCOMPLETE = /password|cc-number|cc-csc|one-time-code/;
const SECRET_NAME =
  /pass(word|wd|code|phrase)|\bpwd\b|card ?(number|num|no)\b|\bcc ?num|\b(cvv2?|cvc|csc|t?otp|2fa|mfa|pin)\b|one ?time|(security|verification|auth\w*|sms|recovery) ?code|密码|验证码|卡号/i;

type TextField = HTMLInputElement | HTMLTextAreaElement;

const secretFields = new WeakMap<Element, string>();
const values = new Map<string, string>();

function isCardNumber(value: string): boolean {
  if (!/^[2-6][\d -]{13,22}$/.test(value)) return false;
  const digits = [...value.replace(/\D/g, "")].reverse().map(Number);
  const luhn = digits.reduce(
    (sum, digit, at) => sum + (at % 2 ? ((digit * 2) % 10) + Number(digit > 4) : digit),
    0,
  );
  return digits.length >= 14 && luhn % 10 === 0;
}

function looksSecret(field: TextField): boolean {
  if (field.type === "password" || SECRET_AUTOCOMPLETE.test(field.getAttribute("autocomplete") ?? ""))
    return true;
  if (!/^(text|tel|number)$/.test(field.type)) return false;
  const labels = labelsOf(field).map((label) => label.textContent);
  // A code is often typed into one box for each digit, under a common caption.
  const group = field.maxLength === 1 ? field.closest("fieldset, [role=group], form") : null;
  if (group) labels.push(`${group.ariaLabel} ${group.textContent.slice(0, CAPTION_CHARS)}`);
  const names = [field.name, field.id, field.placeholder, field.ariaLabel, ...labels].join(" ");
  return (
    SECRET_NAME.test(names.replace(/([a-z])([A-Z])/g, "$1 $2").replace(/[_-]/g, " ")) ||
    styleOf(field).getPropertyValue("-webkit-text-security") !== "none"
  );
}

function mark(field: Element): string {
  const key = secretFields.get(field) ?? Math.random().toString(36);
  secretFields.set(field, key);
  return key;
}

export function isSecret(element: Element): boolean {
  if (!(element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement)) return false;
  const { value } = element;
  const copied = value !== "" && values.values().some((secret) => secret === value);
  if (!secretFields.has(element) && !isCardNumber(value) && !looksSecret(element))
    return copied && value.length >= MIN_ECHO_CHARS;
  let key = mark(element);
  if (value && values.get(key) !== value) {
    // Only a keystroke makes the last value obsolete. After anything else the page may still repeat it.
    if (values.has(key) && values.get(key) !== value.slice(0, -1)) {
      secretFields.delete(element);
      key = mark(element);
    }
    values.set(key, value);
    // So that the daemon can also mask it in addresses, logs and other documents.
    if (value.length >= MIN_ECHO_CHARS) report("secret", key, value);
  }
  return true;
}

export function holdsSecrets(): boolean {
  return values.size > 0;
}

/** The boxes that a screenshot must cover: secret fields, and text that repeats one. */
export function secretBoxes(): DOMRect[] {
  const roots = allRoots();
  const fields = allMatching<TextField>("input, textarea", roots);
  const boxes = fields
    .filter((field) => isSecret(field) && field.value)
    .map((field) => field.getBoundingClientRect());
  const echoes = [...values.values()].filter((secret) => secret.length >= MIN_ECHO_CHARS);
  for (const root of echoes.length ? roots : []) {
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) {
      if (!echoes.some((secret) => walker.currentNode.nodeValue?.includes(secret))) continue;
      const range = new Range();
      range.selectNode(walker.currentNode);
      boxes.push(range.getBoundingClientRect());
    }
  }
  return boxes.filter((box) => box.width > 0);
}

const typeChanges = new MutationObserver((changes) => {
  for (const { target, oldValue } of changes)
    if (oldValue?.toLowerCase() === "password") mark(target as Element);
});

export function watchSecrets(root: Node = document): void {
  typeChanges.observe(root, { subtree: true, attributeFilter: ["type"], attributeOldValue: true });
}
