"""Run independent pieces of work on several cores.

Only work that releases the GIL gains: compiled kernels and large NumPy operations. Threads live for
one call, so there is no pool to break when the process forks.
"""

from __future__ import annotations

import collections
import contextlib
import contextvars
import functools
import os
import threading
from collections.abc import Callable, Sequence
from typing import Any, TypeVar, cast

Job = TypeVar("Job")
Result = TypeVar("Result")

_already_shared = contextvars.ContextVar("already_shared", default=False)


def thread_count() -> int:
    """The cores this process may use, capped by OMP_NUM_THREADS and NUMBA_NUM_THREADS."""
    return 1 if _already_shared.get() else _cores()


def one_blas_thread() -> contextlib.AbstractContextManager[object]:
    """For many small matrix products. NumPy's and SciPy's threads would spin, waiting for each other."""
    return cast(contextlib.AbstractContextManager[object], _blas_libraries().limit(limits=1, user_api="blas"))


@functools.cache
def _blas_libraries() -> Any:
    import scipy.linalg  # noqa: F401 (only libraries that are loaded can be found)
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController()


def _cores() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    # OpenMP allows a list, one entry for each level of nesting.
    limits = [
        os.environ.get(name, "").split(",")[0].strip() for name in ("OMP_NUM_THREADS", "NUMBA_NUM_THREADS")
    ]
    return min([cores] + [int(limit) for limit in limits if limit.isdecimal() and int(limit) > 0])


def blocks(length: int, size: int) -> list[slice]:
    """Cut `range(length)` into slices of `size`.

    The cuts do not depend on the number of threads, so neither do sums taken block by block.
    """
    return [slice(start, min(start + size, length)) for start in range(0, length, size)]


def per_thread(make: Callable[[], Result]) -> Callable[[], Result]:
    """A function that gives each thread its own result of `make`, such as room to work in."""
    made = functools.cache(lambda thread: make())
    return lambda: made(threading.get_ident())


def in_threads(work: Callable[[Job], Result], jobs: Sequence[Job]) -> list[Result]:
    """`[work(job) for job in jobs]`, with the jobs shared among threads.

    After an error or Ctrl-C no new job starts, so keep each one short. A thread costs about 0.1 ms to
    start. A single job, or a call from inside another job, starts none.
    """
    count = min(thread_count(), len(jobs)) if len(jobs) > 1 else 1
    if count == 1:
        return [work(job) for job in jobs]

    waiting = list(reversed(range(len(jobs))))
    results: dict[int, Result] = {}
    errors: dict[int, BaseException] = {}
    lock = threading.Lock()

    def take_jobs() -> None:
        _already_shared.set(True)
        while True:
            with lock:
                if errors or not waiting:
                    return
                index = waiting.pop()
            try:
                results[index] = work(jobs[index])
            except BaseException as error:
                with lock:
                    errors[index] = error

    others = _started(take_jobs, count - 1)
    try:
        contextvars.copy_context().run(take_jobs)
    finally:
        with lock:
            waiting.clear()
        for thread in others:
            thread.join()
    if errors:
        raise errors[min(errors)]
    return [results[index] for index in range(len(jobs))]


def _started(target: Callable[[], None], count: int) -> list[threading.Thread]:
    """That many running threads, or as many as the system allows."""
    running = []
    with contextlib.suppress(RuntimeError):
        for _ in range(count):
            # A copy of the context carries np.errstate into each thread.
            thread = threading.Thread(target=contextvars.copy_context().run, args=[target])
            thread.start()
            running.append(thread)
    return running


def in_threads_then_in_order(
    work: Callable[[Job], Result], then: Callable[[Job], None], jobs: Sequence[Job]
) -> list[Result]:
    """`in_threads`, with a second step that takes the finished jobs one at a time and in their order.

    Whichever thread is free does that step, while the others go on with `work`.
    """
    waiting, finished, turn = collections.deque(range(len(jobs))), set[int](), threading.Lock()

    def catch_up() -> None:
        while waiting and waiting[0] in finished:
            then(jobs[waiting.popleft()])

    def run(index: int) -> Result:
        result = work(jobs[index])
        finished.add(index)
        if turn.acquire(blocking=False):
            catch_up()
            turn.release()
        return result

    results = in_threads(run, range(len(jobs)))
    catch_up()
    return results
