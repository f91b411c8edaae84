"""Permanent deletion, kills, and a daemon that cannot be trusted."""

import json
import shutil
from contextlib import closing, suppress

import pytest
from websockets.exceptions import ConnectionClosed

from shell_bridge.base.errors import BridgeError
from shell_bridge.history.feature import History, Rewrite
from shell_bridge.history.planning import plan_edit
from shell_bridge.protocol.link import Link
from shell_bridge.protocol.messages import Hello
from shell_bridge.settings.schema import Features
from tests.dsh.history.rig import WitnessedDsh, refusal, said
from tests.dsh.stand_in import StandIn
from tests.rig.model import Hold, Say, Use
from tests.rig.waiting import eventually

KILL = 'process.kill(process.pid, "SIGKILL")'


class Daemon(StandIn):
    """Has the real history feature, and notes the deletions that reach the others."""

    def __init__(self, home):
        self.deleted, self.greeted = [], 0
        super().__init__(home)

    def _hello(self, hello: Hello):
        link = Link(self.peer, self.their_line, hello)
        link.session_deleted.connect(self.deleted.append)
        History().attach(link)
        self.greeted += 1
        return super()._hello(hello)

    def reconnect(self):
        greeted = self.greeted
        self.hang_up()
        eventually(lambda: self.greeted > greeted, "the plugin to reconnect")


@pytest.fixture(scope="module")
def rig(tmp_path_factory, model):
    with (
        WitnessedDsh(tmp_path_factory.mktemp("dsh"), model) as dsh,
        closing(Daemon(dsh.bridge_home)) as daemon,
    ):
        dsh.install()
        yield dsh.start(), daemon
        dsh.stop()


@pytest.fixture
def dsh(rig):
    return rig[0]


@pytest.fixture
def daemon(rig):
    eventually(lambda: rig[1].greeted, "the plugin to connect")
    return rig[1]


def delete(dsh, session):
    dsh.ask("history.deleteSession", session=session)


def with_a_subagent(dsh, model, secret):
    model.script("Delegate", Use("subagent", description="Look", prompt=secret))
    before = dsh.sessions()
    parent = dsh.converse("Delegate")
    [subagent] = dsh.sessions() - before - {parent}
    dsh.wait_for_turn(subagent)
    return parent, subagent


def restart_after_kill(dsh, work):
    with suppress(ConnectionClosed):
        work()
    assert dsh.process.wait(60) != 0
    dsh.start()


def test_a_running_session_goes_with_its_subagents_and_its_fork_stays(dsh, daemon, model):
    parent, subagent = with_a_subagent(dsh, model, "Find the ibex")
    fork = dsh.api.call("session/fork", sessionId=parent)["sessionId"]
    model.script("Keep going", Say("Going", hold := Hold(), " on"))
    dsh.api.prompt(parent, "Keep going")
    hold.wait_until_reached()
    before = dsh.sessions()

    delete(dsh, parent)
    hold.release()
    assert dsh.sessions() == before - {parent, subagent}
    assert dsh.traces_of(subagent) == dsh.traces_of(parent) == dsh.traces_of("Keep going") == []
    assert said(dsh.next_request(fork), "Delegate") == ["Delegate"]
    eventually(lambda: parent in daemon.deleted, "the daemon to hear")
    assert refusal(delete, dsh, parent) == "no_session"


def test_no_id_and_no_link_reaches_another_session(dsh):
    bystander, doomed = dsh.converse("Leave me be"), dsh.converse("Full of links")
    events, folder = dsh.stored(bystander), dsh.folder_of(bystander)
    for name in ("..", ".", "*", bystander.upper(), f"../{folder.parent.name}/{bystander}", f"{bystander}/"):
        assert refusal(delete, dsh, name) in ("no_session", "unavailable")
    assert refusal(delete, dsh, "") == "invalid_params"

    (impostor := folder.with_name("session-impostor")).symlink_to(folder)
    assert refusal(delete, dsh, impostor.name) == "unavailable"
    impostor.unlink()

    dsh.stored(doomed)
    links = dsh.folder_of(doomed)
    (links / "neighbour").symlink_to(folder)
    (links / "session.lock").unlink()
    (links / "session.lock").symlink_to(next(folder.glob("*.jsonl*")))
    delete(dsh, doomed)
    assert not links.exists()
    assert dsh.stored(bystander)[: len(events)] == events
    assert said(dsh.next_request(bystander), "Leave me be") == ["Leave me be"]


def test_a_log_folder_that_is_a_link_is_refused_and_the_session_goes_on(dsh, daemon, tmp_path):
    session = dsh.converse("Moved away")
    dsh.stored(session)
    folder = dsh.folder_of(session)
    folder.symlink_to(shutil.move(folder, tmp_path))
    assert refusal(delete, dsh, session) == "linked_log"
    assert said(dsh.next_request(session), "Moved away") == ["Moved away"]
    assert session not in daemon.deleted


def test_a_log_that_someone_else_has_locked_is_left_alone(dsh):
    create = """const { header } = ctx.get("sessions").prepare(id, { meta: { cwd } });
        globalThis.writer = await ctx.get("sessionPersistence").create(header);
        await writer.flush()"""
    dsh.inside(create, id="session-locked", cwd=str(dsh.workspace))
    assert refusal(delete, dsh, "session-locked") == "session_in_use"
    dsh.inside("await writer.close()")
    delete(dsh, "session-locked")
    assert dsh.traces_of("session-locked") == []


def test_a_failure_after_the_log_has_gone_leaves_nothing_behind(dsh, daemon, model):
    parent, subagent = with_a_subagent(dsh, model, "Find the yak")
    sabotage = """const memo = ctx.get("sessionPersistence").coldLogMemo;
        memo.delete = (id) => {
          if (id !== parent || exists(folder)) return Map.prototype.delete.call(memo, id);
          delete memo.delete;
          throw new Error("late");
        }"""
    exists = 'const exists = process.getBuiltinModule("node:fs").existsSync;'
    dsh.inside(exists + sabotage, parent=parent, folder=str(dsh.folder_of(parent)))
    delete(dsh, parent)
    assert dsh.traces_of(parent) == dsh.traces_of(subagent) == []
    eventually(lambda: parent in daemon.deleted, "the daemon to hear")
    eventually(lambda: "delete session feature failed" in str(daemon.report.problems), "diagnostics")


def test_the_daemon_hears_of_a_deletion_that_it_missed(dsh, daemon):
    def unreachable():
        missed.append(True)
        raise BridgeError("stopping", "The daemon is going down.")

    session, missed = dsh.converse("Unheard"), []
    daemon.peer.handle("session.deleted", unreachable)
    delete(dsh, session)
    eventually(lambda: missed, "the notice")
    assert session not in daemon.deleted
    daemon.reconnect()
    eventually(lambda: session in daemon.deleted, "the daemon to hear")
    eventually(lambda: not (dsh.dsh_home / "shell-bridge-deletions").exists(), "the ledger to empty")


def test_the_daemon_can_neither_delete_nor_loosen_nor_keep_the_old_prompt(dsh, daemon):
    session = dsh.converse("Guarded", "Edit me")
    dsh.command(session, "/permission read-only")
    assert refusal(daemon.ask, "history.deleteSession", session=session) == "unknown_method"
    for relay in ("page.request", "page.notify"):
        for method in ("history.deleted", "topic"):
            assert refusal(daemon.ask, relay, page=None, method=method, params={}) == "forbidden"

    def loosening(rewrite: Rewrite):
        seen.append(repr(rewrite))
        plan = plan_edit(rewrite.log, rewrite.target)
        plan.keep.remove(max(seq for seq in plan.keep if rewrite.log[seq].type == "sandbox/mode"))
        return plan

    def keeping(rewrite: Rewrite):
        plan = plan_edit(rewrite.log, rewrite.target)
        plan.keep.append(rewrite.target)
        return plan

    def breaking(rewrite: Rewrite):
        plan = plan_edit(rewrite.log, rewrite.target)
        plan.keep.remove(next(seq for seq in plan.keep if rewrite.log[seq].type == "step/end"))
        return plan

    seen, before = [], dsh.sessions()
    for planner, code in [(loosening, "bad_plan"), (keeping, "bad_plan"), (breaking, "not_created")]:
        daemon.peer.handle("session.planEdit", planner)
        assert refusal(dsh.edit, session, dsh.seq_of(session, "Edit me"), "Edited") == code
    daemon.reconnect()
    assert dsh.sessions() == before
    assert session not in dsh.archived()
    assert "Guarded" not in seen[0]


def test_a_prompt_sent_during_a_rewrite_is_not_lost(dsh, daemon):
    def slow(rewrite: Rewrite):
        dsh.run_turn(session, "Meanwhile")
        return plan_edit(rewrite.log, rewrite.target)

    session = dsh.converse("Shared")
    before = dsh.sessions()
    daemon.peer.handle("session.planEdit", slow)
    assert refusal(dsh.edit, session, dsh.seq_of(session, "Shared"), "Edited") == "changed"
    daemon.reconnect()
    assert dsh.sessions() == before
    assert said(dsh.next_request(session), "Shared", "Meanwhile") == ["Shared", "Meanwhile"]


def test_a_kill_before_archiving_leaves_the_source_whole(dsh):
    source = dsh.converse("Survive this")
    seq = dsh.seq_of(source, "Survive this")
    dsh.inside(f'ctx.get("workspaceRegistry")[Symbol.for("cordis.original")].archiveSession = () => {KILL}')
    restart_after_kill(dsh, lambda: dsh.edit(source, seq, "Edited"))
    assert source not in dsh.archived()
    assert said(dsh.next_request(source), "Survive this", "Edited") == ["Survive this"]


def test_a_deletion_that_was_killed_half_way_is_finished_at_the_next_start(dsh, daemon, model):
    parent, subagent = with_a_subagent(dsh, model, "Find the gnu")
    dsh.stored(subagent)
    dsh.inside(f'ctx.on("workspace/session-stop", () => {KILL})')
    restart_after_kill(dsh, lambda: delete(dsh, parent))
    eventually(lambda: parent in daemon.deleted, "the daemon to hear")
    assert dsh.traces_of(parent) == dsh.traces_of(subagent) == []


def test_a_feature_whose_internal_is_missing_turns_itself_off(dsh, daemon):
    session = dsh.converse("Still here")
    dsh.inside('ctx.get("sessionController").agents.composeAgent = undefined')
    daemon.set(features=Features(edit_message=False))
    eventually(lambda: refusal(dsh.edit, session, 0, "Edited") == "unknown_method", "the switch")
    daemon.set()
    problem = "edit message feature is off: this DSH has no sessionController.agents.composeAgent"
    eventually(lambda: problem in json.dumps(daemon.report.problems), "diagnostics")
    delete(dsh, session)
    dsh.restart()
