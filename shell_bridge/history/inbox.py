"""Messages wait in two queues before the model sees them, and the log repeats their text there."""

from collections import defaultdict
from collections.abc import Iterable

from shell_bridge.history.log import Log, Splice


def rewrite_queues(log: Log, keep: Iterable[int]) -> tuple[list[int], dict[int, Splice]]:
    """Replays the queues with only the messages that are kept, so no other one is stored or runs again.

    Returns `keep` without the splices that no longer do anything, and the splices that changed.
    """
    keep = list(keep)
    delivered = {log[seq].id for seq in keep}
    queues: defaultdict[str, list[bool]] = defaultdict(list)
    remaining, changed = [], {}
    for seq in keep:
        if old := log[seq].splice:
            queue, end = queues[old.queue], old.start + old.removed
            inserted = tuple(each for each in old.inserted if each in delivered)
            new = Splice(old.queue, sum(queue[: old.start]), sum(queue[old.start : end]), inserted)
            queue[old.start : end] = [each in delivered for each in old.inserted]
            if not (new.removed or new.inserted):
                continue
            if new != old:
                changed[seq] = new
        remaining.append(seq)
    return remaining, changed


def queued_ids(log: Log) -> set[str]:
    return {each for event in log if event.splice for each in event.splice.inserted}
