"""Independent pieces of work, on every core.

Threads share the cores only while a kernel or numpy does the sums, so this gains nothing on plain Python.
"""

import os
from collections.abc import Callable, Sequence
from typing import TypeVar

from luckless.progress import GaveUp, Progress, part_of

Item = TypeVar("Item")
Result = TypeVar("Result")

_TICK = 0.05  # seconds between reports


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def on_every_core(
    work: Callable[[Item, Progress], Result], items: Sequence[Item], progress: Progress, at_a_time: int | None = None
) -> list[Result]:
    """Return the results in the order of the items. `progress` is called from this thread only, and may stop it all.

    Large pieces are worked on only so many `at_a_time`, to keep within the limit on memory.
    """
    if (threads := min(cores(), len(items), at_a_time or len(items))) < 2:
        return [work(item, part_of(progress, number, len(items))) for number, item in enumerate(items)]
    from concurrent.futures import ThreadPoolExecutor, wait
    from contextvars import copy_context

    done, is_stopped = [0.0] * len(items), False

    def do(number: int) -> Result:
        def report(part: float) -> None:
            if is_stopped:
                raise GaveUp
            done[number] = part

        result = work(items[number], report)
        done[number] = 1.0
        return result

    pool = ThreadPoolExecutor(threads)
    try:
        results = []
        for future in [pool.submit(copy_context().run, do, number) for number in range(len(items))]:
            while wait([future], _TICK).not_done:
                progress(sum(done) / len(items))
            results.append(future.result())
            progress(sum(done) / len(items))
        return results
    finally:
        is_stopped = True
        pool.shutdown(cancel_futures=True)
