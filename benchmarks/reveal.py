"""From the call of sidebar_reveal to its reply, which comes once the window has painted the first screen."""

import tempfile
from contextlib import closing

from benchmarks.timing import RUNS, median_ms
from tests.reveal.workspaces import git, repository, write
from tests.rig.bridge import Bridge
from tests.rig.screen import Screen


def source(lines: int) -> str:
    return "".join(
        f'def step_{n}(value: int) -> str:\n    return f"{{value}}: {n}"  # a comment\n'
        for n in range(lines // 2)
    )


def measure() -> dict[str, float]:
    """Median milliseconds. The window is open, and every reveal opens a new tab."""
    with (
        tempfile.TemporaryDirectory() as folder,
        closing(Screen()) as screen,
        closing(Bridge(folder, screen)) as bridge,
    ):
        root = bridge.workspace
        short, long = source(1000), source(100_000)
        write(
            root,
            {f"short{n}.py": short for n in range(RUNS + 1)} | {f"long{n}.py": long for n in range(RUNS + 1)},
        )
        changed = [f"src/{n // 25}/module{n}.py" for n in range(500)]
        diff = repository(root / "diff", dict.fromkeys(changed, source(200)))
        git(diff, "gc", "--quiet")
        write(diff, dict.fromkeys(changed, source(200).replace("7", "8")))
        ignoring = {".gitignore": "".join(f"*.kind{n}\n" for n in range(50))}
        write(root / "nested", {f"{n // 1000}/{n // 50}/{n}.py": b"" for n in range(100_000)} | ignoring)
        write(root / "flat", {f"{n}.py": b"" for n in range(100_000)} | ignoring)

        def median(workspace, arguments) -> float:
            agent = bridge.agent(workspace=workspace)
            return median_ms(lambda run: agent.with_options(session=str(run)).reveal(**arguments(run)))

        return {
            "Reveal a 1,000-line file": median(root, lambda n: {"path": f"short{n}.py"}),
            "Reveal a 100,000-line file": median(root, lambda n: {"path": f"long{n}.py", "line": 90_000}),
            "Reveal a 500-file diff": median(diff, lambda _: {"mode": "changes"}),
            "Reveal a 100,000-file tree": median(root / "nested", lambda _: {"mode": "files"}),
            "Reveal a folder of 100,000 files": median(root / "flat", lambda _: {"mode": "files"}),
        }


if __name__ == "__main__":
    for label, milliseconds in measure().items():
        print(f"{label}: {milliseconds:.0f} ms")
