import tempfile
from pathlib import Path

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import Bundle, RuleBasedStateMachine, invariant, precondition, rule

from shell_bridge.base.errors import BridgeError
from tests.conversations.world import World

texts = st.text(max_size=6)
writing = st.sampled_from(["answer", "reasoning"])
calls = st.sampled_from("ab")
fork_events = st.one_of(
    st.tuples(st.just(name), st.fixed_dictionaries(fields))
    for name, fields in {
        "began": {"step": calls},
        "wrote": {"kind": writing, "text": texts},
        "called": {"call": calls, "name": st.just("read"), "input": texts},
        "returned": {"call": calls, "text": texts, "failed": st.booleans()},
        "failed": {"code": st.just("model_error"), "message": texts},
        "became": {"status": st.sampled_from(["idle", "running", "waiting"])},
    }.items()
)


class AnyOrder(RuleBasedStateMachine):
    opened = Bundle("opened")

    def __init__(self):
        super().__init__()
        self.folder = tempfile.TemporaryDirectory()
        self.world = World(Path(self.folder.name))
        self.dsh = self.world.connect()
        self.board = []

    def teardown(self):
        self.world.close()
        self.folder.cleanup()

    @rule(target=opened, kind=st.sampled_from(["chat", "side", "btw"]))
    def open(self, kind):
        if kind != "chat":
            return self.dsh.fork(kind, question="Go")
        self.dsh.call("side.send", id=(chat := self.dsh.chat()), text="Go")
        return chat

    @rule(identity=opened, method=st.sampled_from(["send", "send", "stop", "close"]), text=texts)
    def act(self, identity, method, text):
        refusal = self.dsh.refusal(f"side.{method}", id=identity, text=text)
        assert refusal in (None, "busy", "ended", "answered", "no_question")

    @precondition(lambda self: self.dsh.streams)
    @rule(text=texts, kind=writing, ending=st.sampled_from([None, "well", "badly"]))
    def stream(self, text, kind, ending):
        self.dsh.write(text, kind)
        if ending:
            self.dsh.finish(BridgeError("model_error", "Down.") if ending == "badly" else None)

    @rule(identity=opened, event=fork_events)
    def happen(self, identity, event):
        self.dsh.happen(identity, event[0], **event[1])

    @rule(seconds=st.sampled_from([100, 2000]))
    def wait(self, seconds):
        busy = {each for each, now in self.dsh.seen.items() if now["heading"]["status"] != "idle"}
        self.world.advance(seconds)
        assert busy <= self.dsh.seen.keys()

    @rule(
        text=texts.filter(str.strip),
        change=st.sampled_from(["add", "edit", "move", "remove"]),
        index=st.integers(0, 3),
    )
    def change_board(self, text, change, index):
        notes = self.dsh.call("board.read", session="s")
        change = change if notes else "add"
        self.dsh.call(
            f"board.{change}", session="s", text=text, index=index, note=notes[0]["id"] if notes else ""
        )
        first, rest = self.board[:1], self.board[1:]
        moved = rest[:index] + first + rest[index:]
        self.board = {"add": [*self.board, text], "edit": [text, *rest], "move": moved, "remove": rest}[
            change
        ]
        assert [note["text"] for note in self.dsh.call("board.read", session="s")] == self.board

    @invariant()
    def patches_add_up_to_the_daemons_transcript(self):
        def essence(conversation):
            return conversation["id"], conversation["entries"], conversation["heading"]["status"]

        assert list(map(essence, self.dsh.call("side.list"))) == list(map(essence, self.dsh.seen.values()))

    @invariant()
    def the_model_gets_alternating_messages_and_one_request_a_chat(self):
        for stream in self.dsh.streams:
            roles = [each["role"] for each in stream["messages"]]
            assert roles == ["user", "assistant"] * (len(roles) // 2) + ["user"]
        running = [each["id"] for each in self.dsh.streams if not each["end"].done()]
        assert len(running) == len(set(running))
        assert set(running) <= self.dsh.seen.keys()


TestAnyOrder = AnyOrder.TestCase
TestAnyOrder.settings = settings(max_examples=40, stateful_step_count=30)
