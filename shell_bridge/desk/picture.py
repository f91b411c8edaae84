"""All that the interface draws, as one value. webview_assets/interface/state.ts mirrors it."""

from typing import Any

from shell_bridge.base.urls import site_of
from shell_bridge.desk.desk import Desk
from shell_bridge.sidebar.model import Prompt, Session, Tab

Json = dict[str, Any]


def picture_of(desk: Desk) -> Json:
    sidebar, consent = desk.sidebar, desk.sidebar.consent
    asking = [prompt.tab for prompt in consent.prompts]
    return {
        "tabs": [_tab(tab, waiting=tab in asking) for tab in sidebar.tabs.values()],
        "front": sidebar.front and sidebar.front.id,
        "sessions": [_session(session) for session in sidebar.sessions.values() if session.parent is None],
        "prompt": _prompt(consent.prompts[0]) if consent.prompts else None,
        "queuedPrompts": len(consent.prompts[1:]),
        "grants": [
            {
                "session": _session(grant.session),
                "site": grant.scope,
                "secondsLeft": consent.seconds_left(grant),
            }
            for grant in consent.grants()
        ],
        "settings": desk.settings.current.as_table(),
        "loosening": desk.settings.loosening,
        "settingsProblem": desk.settings.problem,
    }


def _session(session: Session) -> Json:
    return {
        "number": session.root.number,
        "agent": session.agent,
        "label": session.label or session.root.label,
        "shared": session.shared,
        "subagent": session.parent is not None,
    }


def _tab(tab: Tab, *, waiting: bool) -> Json:
    dialog = tab.dialog
    return {
        "id": tab.id,
        "kind": tab.kind,
        "view": tab.view,
        "session": tab.owner and _session(tab.owner),
        "pane": tab.pane,
        "url": tab.url,
        "title": tab.title,
        "progress": tab.progress,
        "canGoBack": tab.can_go_back,
        "canGoForward": tab.can_go_forward,
        "crashed": tab.crashed,
        "acting": tab.acting and not waiting,
        "layoutWidth": tab.layout_width,
        "dialog": dialog
        and {
            "kind": dialog.kind,
            "message": dialog.message,
            "default": dialog.default,
            "site": site_of(dialog.url),
        },
    }


def _prompt(prompt: Prompt) -> Json:
    return {
        "id": prompt.id,
        "session": _session(prompt.asker),
        "tab": prompt.tab.id,
        "purpose": prompt.purpose,
        "site": site_of(prompt.tab.url),
        "perSite": bool(prompt.scope),
        "text": prompt.text,
    }
