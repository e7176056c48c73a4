"""The release workflow's check of the C runtime that a program needs."""

import subprocess
from pathlib import Path

import pytest

CHECK = Path(__file__).resolve().parents[2] / ".github" / "check-runtime"


@pytest.mark.parametrize(
    ("names", "refused"),
    [
        (["GLIBC_2.2.5", "GLIBC_2.9", "GLIBC_2.34"], None),
        (["KERNEL32.dll"], None),
        (["GLIBC_2.34", "GLIBC_2.39"], "GLIBC_2.39"),
        (["KERNEL32.dll", "VCRUNTIME140.dll"], "VCRUNTIME140.dll"),
    ],
)
def test_a_runtime_that_users_may_lack_is_refused(names, refused):
    Path("program").write_bytes(b"\xff\0" + "\0".join(names).encode())
    check = subprocess.run([CHECK, "program"], capture_output=True, text=True)
    verdict = (1, f"program needs {refused}, which not every user has.\n") if refused else (0, "")
    assert (check.returncode, check.stderr) == verdict


def test_a_missing_file_fails_the_check():
    assert subprocess.run([CHECK, "absent"]).returncode != 0
