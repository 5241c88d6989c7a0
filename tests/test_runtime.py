"""The life of helper threads, from Ctrl-C as they start to the end of the process, and the lock around a build."""

import contextlib
import gc
import os
import subprocess
import sys
import threading
import time
import weakref

import pytest

from fastgrid import _batch
from fastgrid._batch import BuildLock, checkpoint, helpers, run_slices

PATIENCE = 120  # seconds, which only a failure uses up


def python(script):
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, timeout=PATIENCE)
    return done.returncode, done.stdout.strip(), done.stderr


def on_two_threads(task):
    """The results of `task()` on the caller and on a helper, which are made to overlap."""
    both = threading.Barrier(2, timeout=PATIENCE)
    return run_slices(lambda _: (both.wait(), task())[1], 2, 2)


@pytest.mark.parametrize(
    "launch",
    ["threading.Thread(target=lambda: (threading.main_thread().join(), ask())).start()", "atexit.register(ask)"],
    ids=["a thread", "atexit"],
)
def test_workers_after_the_main_script_has_ended(compiled, launch):
    script = f"""
import atexit, threading, fastgrid
def ask():
    print(len(fastgrid.Board("...").route_many([(0, 0)] * 50, [(0, 2)] * 50, workers=2)))
{launch}
"""
    assert python(script) == (0, "50", "")


def test_a_daemon_threads_workers_let_the_process_end():
    script = """
import threading
from fastgrid._batch import run_slices
all_in, never = threading.Barrier(3), threading.Event()
threading.Thread(target=run_slices, args=[lambda _: (all_in.wait(), never.wait()), 2, 2], daemon=True).start()
all_in.wait()
"""
    assert python(script) == (0, "", "")


@pytest.mark.skipif(sys.platform != "linux", reason="needs the C library's exit handlers")
def test_a_kernel_that_outlives_the_interpreter(compiled):
    """Many threads share the cores, so that some poll only once Python has gone. A slow exit handler waits for that."""
    script = """
import ctypes, os, threading, time, numpy as np
from fastgrid import tiles
os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])
hard, ready = np.random.default_rng(0).permutation(np.arange(1600) // 16 + 1).reshape(40, 40), threading.Barrier(9)
def search():
    os.nice(19)
    ready.wait()
    tiles.solve(hard, 10**15)
tiles.solve("AA")
for _ in range(8):
    threading.Thread(target=search, daemon=True).start()
ready.wait()
time.sleep(0.5)
libc = ctypes.CDLL(None)
libc.__cxa_atexit(libc.sleep, ctypes.c_void_p(1), None)
"""
    assert python(script) == (0, "", "")


@pytest.mark.parametrize("has_started", [True, False])
def test_ctrl_c_while_a_helper_starts(monkeypatch, has_started):
    start, run, threads = threading.Thread.start, threading.Thread.run, set(threading.enumerate())

    def interrupted_start(thread):
        if has_started:
            start(thread)
        raise KeyboardInterrupt

    monkeypatch.setattr(_batch, "_SECONDS_TO_START", PATIENCE if has_started else 0)
    monkeypatch.setattr(threading.Thread, "start", interrupted_start)
    monkeypatch.setattr(threading.Thread, "run", lambda thread: (time.sleep(0.1), run(thread)))
    with pytest.raises(KeyboardInterrupt):
        run_slices(lambda _: None, 100, 3)
    assert set(threading.enumerate()) <= threads


def test_the_caller_does_the_work_if_no_thread_can_start(monkeypatch):
    def refuse(_):
        raise RuntimeError("can't start new thread")

    monkeypatch.setattr(threading.Thread, "start", refuse)
    assert run_slices(lambda part: part.start, 5, 3) == [0, 1, 2, 3, 4]


def test_a_failure_stops_the_helpers_before_it_is_raised():
    caller, stopped = threading.current_thread(), []

    def task():
        if threading.current_thread() is caller:
            raise MemoryError
        try:
            for _ in range(100 * PATIENCE):
                time.sleep(0.01)
                checkpoint()
        except Exception:
            stopped.append(True)
            raise

    with helpers(1):
        with pytest.raises(MemoryError):
            on_two_threads(task)
        assert stopped
        assert on_two_threads(checkpoint) == [None, None]


def test_a_helpers_failure_reaches_the_caller():
    caller = threading.current_thread()
    with pytest.raises(SystemExit):
        on_two_threads(lambda: threading.current_thread() is caller or sys.exit())


def test_a_failed_batch_frees_its_memory_at_once():
    held = weakref.WeakSet()

    def task():
        held.add(memory := threading.Event())
        raise ValueError(id(memory))

    gc.disable()
    try:
        with contextlib.suppress(ValueError):
            on_two_threads(task)
        assert not held
    finally:
        gc.enable()


def test_batches_share_their_helpers():
    with helpers(1):
        threads = {thread for _ in range(3) for thread in on_two_threads(threading.current_thread)}
    assert sorted(thread.is_alive() for thread in threads) == [False, True]


def test_a_batch_within_a_batch():
    assert on_two_threads(lambda: run_slices(lambda part: part.start, 3, 2)) == [[0, 1, 2]] * 2


@pytest.fixture
def held_lock():
    """A lock that another thread holds."""
    lock, meet = BuildLock(), threading.Barrier(2, timeout=PATIENCE)
    holder = threading.Thread(target=lock.run, args=[lambda: (meet.wait(), meet.wait())])
    holder.start()
    meet.wait()
    yield lock
    meet.wait()
    holder.join()


def test_ctrl_c_ends_a_wait_for_the_lock(held_lock, interrupt):
    interrupt(lambda: held_lock.run(pytest.fail, "two threads held the lock"))


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_the_child_of_a_fork_finds_the_lock_free(held_lock):
    if (child := os.fork()) == 0:
        _batch.checkpoint = lambda: os._exit(1)  # it had to wait
        held_lock.run(os._exit, 0)
    assert os.waitpid(child, 0)[1] == 0


def test_a_failed_build_frees_the_lock(monkeypatch):
    lock, answers = BuildLock(), []
    with pytest.raises(ZeroDivisionError):
        lock.run(divmod, 1, 0)
    monkeypatch.setattr(_batch, "checkpoint", lambda: pytest.fail("the lock is still held"))
    other = threading.Thread(target=lambda: answers.append(lock.run(divmod, 7, 2)))
    other.start()
    other.join()
    assert answers == [(3, 1)]
