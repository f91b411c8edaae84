import type { LucideIcon } from "lucide-preact";
import type { Session } from "./state";

const FIRST_HUE_DEGREES = 127;
/** The golden angle keeps neighbouring sessions far apart in colour. */
const HUE_STEP_DEGREES = 137.5;

interface IconButtonProps {
  icon: LucideIcon;
  label: string;
  onClick(): void;
  disabled?: boolean;
  pressed?: boolean;
}

export function IconButton({ icon: Icon, label, onClick, disabled, pressed }: IconButtonProps) {
  return (
    <button
      type="button"
      class="icon-button"
      title={label}
      aria-label={label}
      aria-pressed={pressed}
      disabled={disabled}
      onClick={onClick}
    >
      <Icon size={16} />
    </button>
  );
}

/** Gives an element of class `of-session` that session's colour. */
export function hueOf(session: Session | null) {
  return { "--hue": FIRST_HUE_DEGREES + (session?.number ?? 0) * HUE_STEP_DEGREES };
}

export function nameOf(session: Session): string {
  return session.label || `${session.agent} #${session.number}`;
}

export function countdown(seconds: number): string {
  const whole = Math.max(0, Math.ceil(seconds));
  return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`;
}
