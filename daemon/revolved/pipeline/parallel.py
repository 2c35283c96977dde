"""Spreads a large job over the cores, with a bounded number of results in memory."""

import os
import signal
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

Task = TypeVar("Task")
Result = TypeVar("Result")
_MAX_WORKERS = 4  # more would pass the memory budget, and then the store is the limit anyway


def each(work: Callable[[Task], Result], tasks: Iterable[Task], large: bool) -> Iterator[Result]:
    """Results in the tasks' order. A small job, or one in a threaded process, runs in place."""
    workers = min(os.cpu_count() or 1, _MAX_WORKERS)
    if not large or workers == 1 or threading.active_count() > 1:
        yield from map(work, tasks)
        return

    from concurrent.futures import Future, ProcessPoolExecutor

    pool = ProcessPoolExecutor(workers, initializer=_follow_parent, initargs=(os.getpid(),))
    try:
        running: deque[Future[Result]] = deque()
        for task in tasks:
            running.append(pool.submit(work, task))
            if len(running) > 3 * workers:
                yield running.popleft().result()
        while running:
            yield running.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)


def _follow_parent(parent: int) -> None:
    """A worker leaves Ctrl-C to its parent, and does not outlive it."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def watch() -> None:
        try:
            while True:
                os.kill(parent, 0)
                time.sleep(0.5)
        except OSError:
            os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
