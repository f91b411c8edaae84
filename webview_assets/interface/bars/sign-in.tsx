import { KeyRound, X } from "lucide-preact";
import { useState } from "preact/hooks";
import { useRoute } from "../hooks";
import { frame } from "../link";
import { defineStrings } from "../strings";
import { IconButton } from "../widgets";

const t = defineStrings({
  en: {
    asks: "Sign in to {asker}",
    user: "User name",
    password: "Password",
    send: "Sign in",
    close: "Not now",
  },
  zh: { asks: "登录 {asker}", user: "用户名", password: "密码", send: "登录", close: "暂不登录" },
});

interface Challenge {
  view: number;
  asker: string;
  onClose(): void;
}

/** The HTTP sign-in that this view waits for, if any. */
export function useSignIn(view: number | undefined): Challenge | null {
  const [askers, setAskers] = useState<Record<number, string | null>>({});
  const note = (ask: { view: number; asker: string | null }) =>
    setAskers((known) => ({ ...known, [ask.view]: ask.asker }));
  useRoute("signIn", note);
  const asker = view && askers[view];
  return view && asker ? { view, asker, onClose: () => note({ view, asker: null }) } : null;
}

export function SignInBar({ view, asker, onClose }: Challenge) {
  return (
    <form
      class="bar stack"
      onSubmit={(event) => {
        event.preventDefault();
        frame.notify("signIn", { view, asker, ...Object.fromEntries(new FormData(event.currentTarget)) });
      }}
    >
      <div class="row">
        <KeyRound size={16} />
        <strong class="grow wrapped">{t("asks", { asker })}</strong>
        <IconButton icon={X} label={t("close")} onClick={onClose} />
      </div>
      <div class="row">
        <input class="field grow" name="user" aria-label={t("user")} placeholder={t("user")} />
        <input
          class="field grow"
          name="password"
          type="password"
          aria-label={t("password")}
          placeholder={t("password")}
        />
        <button type="submit" class="button primary">
          {t("send")}
        </button>
      </div>
    </form>
  );
}
