"""What the two Python peers share. Each workload is the same as hotcart's of that name, in ../workloads."""

import random
import statistics
import sys
import time
from collections.abc import Callable

WIDTH, HEIGHT = 640, 360

Frame = Callable[[int], object]
"""Updates and draws the frame of that number."""


class Body:
    """A box of 16 x 16 that drifts over the screen."""

    __slots__ = ("dx", "dy", "x", "y")

    def __init__(self) -> None:
        self.x, self.y = random.randrange(WIDTH - 16), random.randrange(HEIGHT - 16)
        self.dx, self.dy = random.randint(1, 3), random.randint(1, 3)


def moving(count: int, draw: Callable[[list[Body], int], object]) -> Frame:
    """A frame that moves `count` bodies and then draws them."""
    random.seed(1)
    bodies = [Body() for _ in range(count)]

    def frame(tick: int) -> None:
        for body in bodies:
            body.x, body.y = (body.x + body.dx) % 624, (body.y + body.dy) % 344
        draw(bodies, tick)

    return frame


def rules() -> Frame:
    """Tests 300 bodies pair by pair."""

    def touching(a: Body, b: Body) -> bool:
        return a.x < b.x + 16 and b.x < a.x + 16 and a.y < b.y + 16 and b.y < a.y + 16

    def count_hits(bodies: list[Body], _: int) -> int:
        hits = 0
        for index, first in enumerate(bodies):
            for second in bodies[index + 1 :]:
                if touching(first, second):
                    hits += 1
        return hits

    return moving(300, count_hits)


def measure(workloads: list[Callable[[], Frame]], clear: Callable[[], object]) -> None:
    """Prints the median seconds of a frame of the workload that the command line names, if this peer has it."""
    for workload in workloads:
        if workload.__name__ == sys.argv[1]:
            frame, stop = workload(), time.monotonic() + 1
            runs: list[float] = []
            while len(runs) < 5 or time.monotonic() < stop:
                start = time.thread_time()
                clear()
                frame(len(runs))
                runs.append(time.thread_time() - start)
            print(statistics.median(runs))
