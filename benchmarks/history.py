"""Planning on long logs, and each operation from the page's request to its answer in the real DSH."""

import statistics
import tempfile
import time
from functools import partial

import msgspec

from shell_bridge.history.feature import Rewrite
from shell_bridge.history.planning import plan_deletion, plan_edit
from tests.dsh.history.rig import PROVIDER, WitnessedDsh
from tests.history.histories import long_history
from tests.rig.model import ScriptedModel

LOG_SIZES = (1_000, 10_000, 100_000)
RUNS = 7
TURNS = 10


def measure() -> dict[str, float]:
    """Median milliseconds by label."""
    return _planning() | _in_dsh()


def _median_ms(prepare) -> float:
    """Times the function that `prepare` returns."""
    times = []
    for _ in range(RUNS):
        work = prepare()
        start = time.perf_counter()
        work()
        times.append((time.perf_counter() - start) * 1000)
    return statistics.median(times)


def _serve(planner, request: bytes) -> None:
    """All that the daemon does: it decodes the outline, plans, validates and encodes the plan."""
    rewrite = msgspec.json.decode(request, type=Rewrite)
    msgspec.json.encode(planner(rewrite.log, rewrite.target))


def _planning() -> dict[str, float]:
    figures = {}
    for size in LOG_SIZES:
        log = long_history(size)
        prompts = [seq for seq, event in enumerate(log) if event.is_prompt]
        # The most work for each: nearly all is kept, and the deletion undoes every summary.
        for name, planner, target in [
            ("an edit", plan_edit, prompts[-1]),
            ("a deletion", plan_deletion, prompts[0]),
        ]:
            work = partial(_serve, planner, msgspec.json.encode(Rewrite(log, target)))
            figures[f"Plan {name}, {size:,} events"] = _median_ms(lambda work=work: work)
    return figures


def _in_dsh() -> dict[str, float]:
    with tempfile.TemporaryDirectory() as root, ScriptedModel() as model, WitnessedDsh(root, model) as dsh:
        dsh.install()
        dsh.start().set_provider("acme", value=PROVIDER)
        source = dsh.converse(*(f"Prompt {number}" for number in range(TURNS)))
        seq = dsh.seq_of(source, f"Prompt {TURNS - 1}")
        address = {"provider": "acme", "settingsNs": "llm-pi-ai"}

        def rewrite(operation, *more):
            dsh.unarchive(source)
            return partial(operation, source, seq, *more)

        def delete_session():
            fork = dsh.api.call("session/fork", sessionId=source)["sessionId"]
            return partial(dsh.ask, "history.deleteSession", session=fork)

        def save_model():
            row = dsh.ask("history.models", **address)["models"][0]
            wanted = {"vision": "text" if row["capabilities"]["vision"] == "images" else "images"}
            return partial(
                dsh.ask, "history.saveModel", **address, model=row["id"], seen=row["entry"], wanted=wanted
            )

        return {
            f"Edit and restart, {TURNS} turns": _median_ms(lambda: rewrite(dsh.edit, "Edited")),
            f"Preview and delete a message, {TURNS} turns": _median_ms(lambda: rewrite(dsh.delete_message)),
            f"Delete a session, {TURNS} turns": _median_ms(delete_session),
            "Save a model's capabilities": _median_ms(save_model),
        }
