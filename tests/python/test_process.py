"""Imports, threads, forks, signals, and whole programs."""

import multiprocessing
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from demo import LABELS, TEXTS
from manual import python_program
from support import DEMO, ROOT, run

import termsift


def test_select_imports_nothing_heavy():
    program = """if True:
        import sys, termsift
        termsift.select(["a", None, "b"], [1, 1, 2.0])._repr_html_()
        assert not {"numpy", "scipy", "sklearn", "pandas", "polars", "pyarrow"} & set(sys.modules)
    """
    subprocess.run([sys.executable, "-c", program], check=True)


def test_the_public_names():
    assert all(hasattr(termsift, name) and name in dir(termsift) for name in termsift.__all__)
    assert termsift.__version__ in run("--version").stdout


def test_other_threads_run_during_a_job(tmp_path):
    """The job reads a pipe that only this thread fills, so holding the GIL would hang it."""
    program = """if True:
        import os, sys, termsift, threading
        os.mkfifo("pipe.csv")
        job = threading.Thread(target=lambda: print(len(termsift.select("pipe.csv"))))
        job.start()
        with open("pipe.csv", "wb") as pipe, open(sys.argv[1], "rb") as corpus:
            pipe.write(corpus.read())
    """
    command = [sys.executable, "-c", program, DEMO]
    assert subprocess.check_output(command, cwd=tmp_path, timeout=60) == b"125\n"


def test_threads_share_a_model():
    model = termsift.TextClassifier().fit(TEXTS, LABELS)
    with ThreadPoolExecutor(4) as pool:
        results = list(pool.map(model.predict_proba, [TEXTS] * 8))
    assert all((result == results[0]).all() for result in results)


def select_on_threads():
    return termsift.select(TEXTS * 50, LABELS * 50, threads=4)


@pytest.mark.filterwarnings("ignore:.*fork")
def test_a_fork_after_threaded_work():
    before = select_on_threads()
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(select_on_threads).get(60) == before


def test_ctrl_c_ends_a_long_job_and_leaves_the_library_usable():
    program = """if True:
        import random, signal, termsift
        signal.signal(signal.SIGINT, signal.default_int_handler)
        texts = [" ".join(map(str, random.sample(range(5000), 50))) for _ in range(4000)]
        try:
            print(flush=True)
            termsift.compare(texts, [i % 20 for i in range(4000)], method="study", folds=100)
        except KeyboardInterrupt:
            print(len(termsift.select(["a", "b"], [0, 1])))
    """
    with subprocess.Popen([sys.executable, "-c", program], stdout=subprocess.PIPE) as child:
        try:
            child.stdout.readline()
            time.sleep(0.5)
            child.send_signal(signal.SIGINT)
            assert child.communicate(timeout=10)[0] == b"2\n"
        finally:
            child.kill()


def test_the_manuals_examples_run():
    subprocess.run([sys.executable, "-c", python_program("python.md")], cwd=ROOT, check=True)


def test_the_readmes_example_runs_without_a_warning(tmp_path):
    command = [sys.executable, "-W", "error", "-c", python_program("README.md")]
    assert subprocess.check_output(command, cwd=tmp_path)
