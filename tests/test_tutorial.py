"""The tutorial's commands run, and give its figures."""

import os
import re
import subprocess

from support import BUILD, ROOT, table


def test_the_tutorial(tmp_path):
    page = (ROOT / "docs" / "tutorial.md").read_text()
    script = "".join(re.findall(r"```sh\n(.*?)```", page, re.S))
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    env = {**os.environ, "PATH": f"{BUILD}:{os.environ['PATH']}"}
    subprocess.run(["sh", "-ec", script], cwd=tmp_path, env=env, check=True)
    shown = re.findall(r"^\| `(\w+\.model)` \| \d+ \| ([\d.]+) \|$", page, re.M)
    assert len(shown) == 2 and shown[0][1] < shown[1][1]
    for model, accuracy in shown:
        assert f"{table('test', model, 'test.csv', cwd=tmp_path)['accuracy']:.2f}" == accuracy
