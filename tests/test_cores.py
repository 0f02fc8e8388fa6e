import threading

import pytest

from luckless import cores
from luckless.progress import OutOfTime, unheard


@pytest.fixture(params=[1, 3])
def each_number_of_cores(request, monkeypatch):
    monkeypatch.setattr(cores, "cores", lambda: request.param)


def test_results_keep_their_order_and_progress_comes_from_the_caller(each_number_of_cores):
    heard = []

    def square(number, progress):
        progress(0.5)
        return number * number

    results = cores.on_every_core(square, range(20), lambda done: heard.append((threading.get_ident(), done)))
    assert results == [number * number for number in range(20)]
    assert {thread for thread, _ in heard} == {threading.get_ident()}
    assert heard == sorted(heard) and 0.9 < heard[-1][1] <= 1


def test_the_first_error_is_the_one_raised(each_number_of_cores):
    def fail(number, progress):
        raise ValueError(number)

    with pytest.raises(ValueError, match=r"^0$"):
        cores.on_every_core(fail, range(9), unheard)


def test_the_listener_stops_work_that_would_never_end(each_number_of_cores):
    def endless(number, progress):
        while True:
            progress(0)

    def stop(done):
        raise OutOfTime

    with pytest.raises(OutOfTime):
        cores.on_every_core(endless, range(9), stop)
