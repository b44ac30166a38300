"""Work behind the board, with a thread and without."""

import threading

import pytest

from castle_widget.widget.core.jobs import Jobs


@pytest.fixture(params=[True, False], ids=["thread", "no thread"])
def jobs(request):
    errors = []
    jobs = Jobs(errors.append)
    jobs.threaded, jobs.errors = request.param, errors
    yield jobs
    jobs.close()


def returning(value, steps=3):
    for _ in range(steps):
        yield
    return value


def endless(started, closed):
    try:
        while True:
            started.set()
            yield
    finally:
        closed.set()


def test_a_result_waits_in_the_mailbox_for_the_thread_that_asks(jobs):
    heard = []
    jobs.start("a", returning(7), lambda value: heard.append((value, threading.current_thread())))
    jobs.work(30)
    assert (heard, jobs.busy) == ([], True)
    assert jobs.has_mail
    jobs.deliver()
    assert (heard, jobs.busy) == ([(7, threading.current_thread())], False)


def test_a_replaced_job_is_never_delivered_even_if_it_had_finished(jobs):
    def posting():
        jobs.post("a", lambda: heard.append("old part"))
        yield
        return "old"

    heard = []
    jobs.start("a", posting(), heard.append)
    jobs.work(30)
    jobs.start("a", returning("new"), heard.append)
    jobs.work(30)
    jobs.deliver()
    assert heard == ["new"]


def test_a_long_job_does_not_starve_a_short_one_and_closing_frees_it(jobs):
    started, closed, heard = threading.Event(), threading.Event(), []
    jobs.start("long", endless(started, closed), heard.append)
    jobs.start("short", returning("short"), heard.append)
    while not heard:
        jobs.work(0.01)
        jobs.deliver()
    assert heard == ["short"]
    assert started.is_set()
    jobs.close()
    assert closed.wait(30)


def test_partial_results_come_in_order_and_errors_are_reported(jobs):
    def failing():
        for part in range(3):
            jobs.post("a", lambda part=part: heard.append(part))
            yield
        raise MemoryError

    heard = []
    jobs.start("a", failing(), heard.append)
    jobs.work(30)
    jobs.deliver()
    assert heard == [0, 1, 2]
    assert [type(error) for error in jobs.errors] == [MemoryError]


def test_a_host_that_cannot_start_threads_falls_back_to_slices(monkeypatch):
    def refuse(thread):
        raise RuntimeError("can't start new thread")

    monkeypatch.setattr(threading.Thread, "start", refuse)
    heard = []
    jobs = Jobs(heard.append)
    jobs.start("a", returning(7), heard.append)
    jobs.work(30)
    jobs.deliver()
    assert heard == [7]
