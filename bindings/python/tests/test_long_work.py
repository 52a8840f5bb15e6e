"""Progress, Ctrl-C, threads and forks."""

import multiprocessing
import os
import signal
import threading
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction

import pytest

import drought_odds as drought

ENDLESS = {"deals": 10**12, "max_work": 10**6}


def test_ctrl_c_stops_it_and_other_threads_run_meanwhile():
    # A process that is started in the background ignores the signal.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    is_working = threading.Event()

    def interrupt():
        is_working.wait()
        signal.raise_signal(signal.SIGINT)

    threading.Thread(target=interrupt, daemon=True).start()
    with pytest.raises(KeyboardInterrupt):
        drought.odds("tgm3", **ENDLESS, max_states=10, progress=lambda *_: is_working.set())
    assert drought.odds("nes").rate == Fraction(1, 7)


def test_progress_is_told_and_can_cancel():
    def stop(stage, done, total):
        raise TimeoutError(stage)

    with pytest.raises(TimeoutError, match="simulat"):
        drought.odds("tgm3", **ENDLESS, max_states=10, progress=stop)


def test_threads_get_their_own_answers():
    with ThreadPoolExecutor(4) as pool:
        rates = pool.map(lambda items: drought.odds(f"bag(items={items})", target=1).rate, range(2, 10))
    assert list(rates) == [Fraction(1, items) for items in range(2, 10)]


@pytest.mark.skipif(not hasattr(os, "fork"), reason="there is no fork")
def test_a_forked_child_still_answers():
    answer = drought.odds("63-bag")
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply(drought.odds, ["63-bag"]) == answer
