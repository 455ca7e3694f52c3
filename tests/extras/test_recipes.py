"""Runs every code block of docs/recipes.md."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from support.processes import ROOT, free_port
from support.texts import EXAMPLE, write_lines

RECIPES = re.findall(
    r"(?s)## ([^\n]+)\n.*?```(\w+)\n(.*?)```", (ROOT / "docs/recipes.md").read_text("utf-8")
)
RUNNERS = {
    "sh": ["bash", "-eo", "pipefail", "-c"],
    "python": [sys.executable, "-c"],
    "js": ["node", "--input-type=module", "-e"],
}


@pytest.mark.parametrize(
    ("title", "language", "code"), RECIPES, ids=[recipe[0] for recipe in RECIPES]
)
def test_recipe(server, tmp_path, title, language, code):
    (tmp_path / "article.txt").write_text(EXAMPLE)
    write_lines(tmp_path / "corpus.jsonl", [{"id": 1, "text": EXAMPLE, "genre": "news"}])
    code = code.replace("127.0.0.1:8000", f"127.0.0.1:{server.port}").replace(
        "8786", str(free_port())
    )
    path = {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    result = subprocess.run(
        [*RUNNERS[language], code],
        cwd=tmp_path,
        env=os.environ | path,
        capture_output=True,
        text=True,
        timeout=300,
    )
    assert result.returncode == 0, result.stderr
    assert "flooded" in result.stdout
