"""Any edit or deletion in any history gives a valid log, with everything else in order."""

from itertools import pairwise

from hypothesis import given, settings
from hypothesis import strategies as st

from shell_bridge.history.log import planned
from shell_bridge.history.planning import plan_deletion, plan_edit
from shell_bridge.history.validation import validate
from tests.history.histories import Writer

CONVERSATION = ("user/message", "assistant/message", "tool/call", "tool/result")
quick = settings(derandomize=True, max_examples=150, deadline=None)


@st.composite
def histories(draw):
    def sometimes():
        return draw(st.integers(0, 3)) == 3

    def write_step(last):
        if sometimes():
            draw(st.sampled_from([writer.compact, writer.prune, writer.offload_images]))()
        if sometimes():
            writer.queue("next-step", draw(st.sampled_from(["user", "subagent-settled"])))
        context = draw(st.sampled_from([None, None, "time-context", "skill-invocation"]))
        writer.begin_step(instructions=sometimes(), context=context, image=sometimes())
        if sometimes():
            writer.prune()
        if last and sometimes():  # aborted before any text came
            writer.in_step("assistant/attempt")
        else:
            writer.reply(draw(st.integers(0 if last else 1, 3)), background=sometimes())
        if sometimes():
            writer.queue()
            if sometimes():
                writer.cancel_last_queued()
        writer.end_step()

    writer = Writer()
    for _ in range(draw(st.integers(1, 6))):
        writer.begin_turn()
        for steps_left in reversed(range(draw(st.integers(1, 3)))):
            write_step(last=not steps_left)
        writer.end_turn()
        if sometimes():
            writer.compact(retain=draw(st.integers(0, 3)), by_command=True)
        if sometimes():
            writer.add("sandbox/mode", pinned=True)
    return writer.log


def where(log, *types):
    return [seq for seq, event in enumerate(log) if event.type in types and not event.replaces]


def prompts(log):
    return [seq for seq, event in enumerate(log) if event.is_prompt]


def made_from(log, seq):
    """The messages that a summary or a pruned result stands for."""
    event = log[seq]
    return set().union(*(made_from(log, each) for each in event.cites)) if event.replaces else {seq}


def check_any_plan(log, plan):
    """Returns the surface."""
    assert plan.keep == sorted(set(plan.keep))
    assert set(where(log, "sandbox/mode")) <= set(plan.keep)
    events = [event for _, event in planned(log, plan)]
    queued = {name for event in events if event.splice for name in event.splice.inserted}
    assert queued <= {event.id for event in events}
    return validate(planned(log, plan))


@quick
@given(histories())
def test_an_edit_keeps_exactly_the_conversation_before_its_step(log):
    for target in prompts(log):
        plan = plan_edit(log, target)
        check_any_plan(log, plan)
        kept = [seq for seq in where(log, *CONVERSATION) if seq in plan.keep]
        assert kept + plan.resend == [seq for seq in where(log, *CONVERSATION) if seq < target]


@quick
@given(histories())
def test_deleting_a_prompt_takes_nothing_else_that_was_said(log):
    for target in prompts(log):
        plan = plan_deletion(log, target)
        gone = set(where(log, *CONVERSATION)) - set(plan.keep)
        assert {seq for seq in gone if log[seq].source != "skill-invocation"} == {target}
        check_deletion(log, plan, gone)


@quick
@given(histories())
def test_a_reply_goes_with_exactly_its_own_calls_and_results(log):
    for target in where(log, "assistant/message", "tool/call"):
        plan = plan_deletion(log, target)
        place = log[target].turn, log[target].step
        gone = set(where(log, *CONVERSATION)) - set(plan.keep)
        assert gone == {seq for seq in where(log, *CONVERSATION) if (log[seq].turn, log[seq].step) == place}
        check_deletion(log, plan, gone)


def check_deletion(log, plan, gone):
    surface = check_any_plan(log, plan)
    assert {seq for seq in gone if log[seq].type != "tool/call"} <= set(plan.removed)
    # Every other message still reaches the model, itself or in a summary, and no deleted one does.
    sent = set().union(*(made_from(log, seq) for seq in surface))
    assert sent.isdisjoint(gone)
    assert sent >= set(where(log, "user/message", "assistant/message", "tool/result")) - gone

    roles = [log[seq].type.split("/")[0] for seq in plan.keep if log[seq].is_appended]
    replies = [index for index, role in enumerate(roles) if role == "assistant"]
    for first, second in pairwise(replies):
        between = set(roles[first + 1 : second])
        assert not between or between & {"user", "tool"}
