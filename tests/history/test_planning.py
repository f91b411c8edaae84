import pytest

from shell_bridge.base.errors import BridgeError
from shell_bridge.history.log import Event, Plan, planned
from shell_bridge.history.planning import plan_deletion, plan_edit
from shell_bridge.history.validation import validate
from tests.history.histories import Writer, long_history


def refusal(work, *arguments):
    with pytest.raises(BridgeError) as caught:
        work(*arguments)
    return caught.value


def types(log, plan):
    return [event.type for _, event in planned(log, plan)]


def test_editing_the_first_prompt_leaves_only_settings_and_a_title_of_the_users():
    writer = Writer()
    prompt, _ = writer.exchange()
    renamed = writer.add("session/title")
    tightened = writer.add("sandbox/mode", pinned=True)
    writer.add("working-directory/change", pinned=False)
    assert plan_edit(writer.log, prompt).keep == [0, renamed, tightened]


def test_a_running_turn_can_be_edited_but_nothing_deleted():
    writer = Writer()
    earlier, _ = writer.exchange()
    writer.begin_turn()
    [prompt] = writer.begin_step()
    assert types(writer.log, plan_edit(writer.log, prompt))[-1] == "turn/end"
    assert refusal(plan_deletion, writer.log, earlier).code == "running"


def test_a_compaction_under_way_stops_a_deletion_unless_a_kill_ended_it():
    writer = Writer()
    prompt, _ = writer.exchange()
    writer.add("compaction/start", group="c")
    assert refusal(plan_deletion, writer.log, prompt).code == "running"
    writer.add("session/end-seed")
    assert plan_deletion(writer.log, prompt).removed == [prompt]


def test_only_summaries_made_from_the_message_go():
    writer = Writer()
    writer.exchange()
    before = writer.compact(retain=0, by_command=True)
    prompt, _ = writer.exchange()
    holding = writer.compact(retain=0, by_command=True)
    writer.exchange()
    of_that = writer.compact(retain=0)
    plan = plan_deletion(writer.log, prompt)
    assert plan.removed == [prompt, holding, of_that]
    assert before in validate(planned(writer.log, plan))
    assert (
        types(writer.log, plan).count("command/run") == types(writer.log, plan).count("compaction/start") == 1
    )


def test_a_summary_is_not_undone_beyond_the_context_window():
    writer = Writer(window=45)
    prompt, _ = writer.exchange()
    writer.exchange()
    writer.compact()
    assert plan_deletion(writer.log, prompt).removed[0] == prompt
    latest, _ = writer.exchange()
    assert refusal(plan_deletion, writer.log, prompt).code == "summarised"
    assert plan_deletion(writer.log, latest).removed == [latest]


def test_a_job_goes_with_its_call_but_a_later_one_of_that_name_stays():
    writer = Writer()
    replies = []
    for _ in range(2):
        writer.begin_turn()
        writer.begin_step()
        replies.append(writer.reply(1))
        writer.add("job/registered", group="bash-1")
        writer.end_step()
        writer.end_turn()
        settled = writer.add("job/settled", group="bash-1")
    plan = plan_deletion(writer.log, replies[0])
    assert [seq for seq in plan.keep if writer.log[seq].type == "job/settled"] == [settled]


@pytest.mark.parametrize("plan", [plan_edit, plan_deletion])
def test_a_command_that_repeats_the_prompt_goes_with_it(plan):
    writer = Writer()
    writer.add("command/run", group="plan", repeats_target=True)
    writer.add("command/done", group="plan")
    prompt, _ = writer.exchange()
    assert not {"command/run", "command/done"} & set(types(writer.log, plan(writer.log, prompt)))


def test_other_plugins_records_go_if_they_could_hold_the_message():
    writer = Writer()
    earlier = writer.add("plugin:notes", opaque=True)
    prompt, _ = writer.exchange()
    later = writer.add("plugin:notes", opaque=True)
    assert {earlier, later} & set(plan_deletion(writer.log, prompt).keep) == {earlier}


@pytest.mark.parametrize("plan", [plan_edit, plan_deletion])
def test_what_is_no_message_of_the_conversation_is_refused(plan):
    writer = Writer()
    prompt, _ = writer.exchange(context="time-context")
    checkpoint = writer.compact()
    for target in (-1, 0, prompt - 1, prompt + 1, checkpoint, len(writer.log)):
        assert refusal(plan, writer.log, target).code == "not_a_message"


@pytest.mark.parametrize(
    ("left_out", "fault"),
    [
        ("tool/result", "leaves a tool call without its result"),
        ("assistant/message", "is a call that no message makes"),
        ("tool/call", "names an event that is not there"),
        ("step/start", "is outside its step"),
        ("turn/end", "is not the next turn"),
        ("compaction/end", "leaves a compaction open"),
        ("command/run", "ends a command that never ran"),
        ("agent/inbox/spliced", "reaches beyond its queue"),
    ],
)
def test_validation_names_what_is_broken(left_out, fault):
    writer = Writer()
    writer.exchange(tools=2)
    writer.exchange()
    writer.compact(by_command=True)
    keep = list(range(len(writer.log)))
    assert validate(planned(writer.log, Plan(keep, {}))) == sorted(writer.surface)
    keep.remove(next(seq for seq in keep if writer.log[seq].type == left_out))
    assert fault in refusal(validate, planned(writer.log, Plan(keep, {}))).message


def test_a_broken_source_is_refused_rather_than_copied():
    writer = Writer()
    prompt, _ = writer.exchange()
    assert refusal(plan_deletion, [*writer.log, Event("tool/call")], prompt).code == "invalid_log"


def test_a_long_history_loses_one_reply_and_its_summaries():
    log = long_history(10_000)
    reply = next(seq for seq, event in enumerate(log) if event.calls)
    removed = [log[seq] for seq in plan_deletion(log, reply).removed]
    assert [event.type for event in removed[:3]] == ["assistant/message", "tool/result", "tool/result"]
    assert {event.source for event in removed[3:]} == {"compact-checkpoint"}
