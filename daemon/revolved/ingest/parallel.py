"""Spreads a large job over the cores, with a bounded number of results in memory."""

import gc
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import TypeVar

Task = TypeVar("Task")
Result = TypeVar("Result")
Chore = Callable[[], object] | None
_MAX_WORKERS = 3  # more would pass the memory budget, and then the store is the limit anyway
_AHEAD = 10  # tasks for each worker, so that it has work while the parent is busy
_FORKS = sys.platform == "linux"  # on macOS, system libraries do not survive a fork


def each(
    work: Callable[[Task], Result], tasks: Sequence[Task], large: bool, meanwhile: Chore = None
) -> Iterator[Result]:
    """Results in the tasks' order. A small job, or one in a threaded process, runs in place.

    `work` must be safe to repeat, and be importable by name, as must all that a task holds.
    `meanwhile` is called only if there are workers, once they are busy.
    """
    workers, done = min(_cores(), _MAX_WORKERS, len(tasks)), 0
    if large and workers > 1 and threading.active_count() == 1:
        # If a worker dies or cannot start, the rest is done here, where a task's own fault shows.
        with suppress(Exception):
            for result in _in_pool(work, tasks, workers, meanwhile):
                yield result
                done += 1
    yield from map(work, tasks[done:])


def _cores() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    # On Windows, a pool whose workers are killed as they start may never shut down.
    return 1 if sys.platform == "win32" else os.cpu_count() or 1


def _in_pool(
    work: Callable[[Task], Result], tasks: Sequence[Task], workers: int, meanwhile: Chore
) -> Iterator[Result]:
    from concurrent.futures import ProcessPoolExecutor, wait
    from multiprocessing import active_children, get_context

    pool = ProcessPoolExecutor(workers, get_context("fork" if _FORKS else "spawn"), _start_worker)
    try:
        ahead = _AHEAD * workers
        futures = deque(pool.submit(work, task) for task in tasks[:ahead])
        unsent = deque(tasks[ahead:])
        if meanwhile:
            meanwhile()
        while futures:
            # The pool does not notice a worker that is killed halfway through sending a result.
            while not wait([futures[0]], timeout=0.5).done:
                if len(active_children()) < workers:
                    return
            yield futures.popleft().result()
            if unsent:
                futures.append(pool.submit(work, unsent.popleft()))
    finally:
        for worker in active_children():
            worker.kill()  # it holds nothing that must be kept
        # Until the last writer closes, the pool would wait for the other half of that result.
        pool._result_queue._writer.close()  # type: ignore[attr-defined]
        pool.shutdown()


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    gc.freeze()  # looking through the parent's objects would copy their pages
    gc.set_threshold(50_000)


def _end_with_parent() -> None:
    from multiprocessing import parent_process

    if parent := parent_process():
        parent.join()
        os._exit(1)
