"""The first OpenCL device is PoCL where there is no GPU."""

import multiprocessing
from concurrent.futures import ProcessPoolExecutor

import pytest

import pyqueens as queens


def test_a_device_counts_estimates_and_audits(tmp_path):
    assert queens.count(13, device="opencl:0", checkpoint=tmp_path) == 73712
    assert queens.audit(tmp_path, device="opencl:0").count == 73712
    assert queens.estimate(18, device="opencl:0", time_limit=0.3).seconds > 0


def test_workers_count_on_their_devices():
    with ProcessPoolExecutor(2, mp_context=multiprocessing.get_context("spawn")) as pool:
        assert queens.count(15, executor=pool, device="opencl:0") == 2279184
        with pytest.raises(RuntimeError, match="opencl:0 is"):
            queens.count(15, executor=pool, device="opencl:99")


def test_a_wrong_name_is_refused():
    with pytest.raises(ValueError, match="not a device"):
        queens.count(8, device="cuda")
