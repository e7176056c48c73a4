"""These test the installed package, and the `damka` command that came with it."""

import json
import subprocess
import sys
from pathlib import Path

import pytest


@pytest.fixture(autouse=True)
def own_home(tmp_path, monkeypatch):
    monkeypatch.setenv("DAMKA_HOME", str(tmp_path))
    monkeypatch.setenv("LANGUAGE", "en")
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def script():
    return Path(sys.executable).with_name("damka")


@pytest.fixture
def command_json(script):
    return lambda *words: json.loads(subprocess.check_output([script, *words, "--json"]))
