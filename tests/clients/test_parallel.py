"""The manual's recipe for GNU parallel."""

import json
import subprocess
from pathlib import Path

RECIPE = Path(__file__).resolve().parents[2] / "examples" / "shards.sh"


def test_the_shards_add_up_to_the_plain_match():
    merged = json.loads(subprocess.check_output([RECIPE, "--json"]))
    plain = json.loads(subprocess.check_output(["damka", "match", "--games", "40", "--nodes", "2000", "--json"]))
    assert merged["games"] == 40
    for key in ("wins", "draws", "losses", "pairs", "elo"):
        assert merged[key] == plain[key]
