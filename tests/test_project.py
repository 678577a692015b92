"""project.yml, its download script, and the examples in the docs."""

import hashlib
import re
import shutil
import subprocess
import sys
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest

from scripts.fetch_assets import fetch
from spacy_relext import RelextError

from .helpers import ROOT, SENTENCES, annotated, save_docs

CONTENT = b"some data"
CHECKSUM = hashlib.md5(CONTENT).hexdigest()


def python(*args, cwd):
    command = [sys.executable, *map(str, args)]
    result = subprocess.run(command, cwd=cwd, capture_output=True, encoding="utf-8")
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def run_example(page, cwd):
    """Runs a page's Python blocks as one script. Its `#> ` lines are what it prints."""
    blocks = re.findall(r"```python\n(.*?)```", page.read_text(encoding="utf-8"), re.S)
    script = "\n".join(blocks)
    expected = re.findall(r"^\s*# ?> (.*)", script, re.M)
    assert expected
    assert python("-c", script, cwd=cwd).splitlines() == expected


@pytest.fixture
def project(tmp_path):
    folder = tmp_path / "a project"
    for name in ("configs", "scripts"):
        shutil.copytree(ROOT / name, folder / name)
    (folder / "assets").mkdir()
    for file in (ROOT / "project.yml", *ROOT.glob("assets/sample-*")):
        shutil.copy(file, folder / file.relative_to(ROOT))
    return folder


def test_all_and_then_the_readme_example(project):
    printed = python("-m", "spacy", "project", "run", "all", cwd=project)
    assert "P19, place of birth" in printed
    assert re.search(r"--\[P\d+, [a-z ]+\]->", printed)
    run_example(ROOT / "README.md", project)


def test_the_api_examples(tmp_path):
    run_example(ROOT / "docs" / "api.md", tmp_path)


@pytest.mark.parametrize(
    ("workflow", "folder"), [("semeval", "semeval2010"), ("redocred", "redocred")]
)
def test_workflow_on_copies_on_disk(project, real_data, workflow, folder):
    # Weasel has no variable for it, and a full training takes minutes.
    text = (project / "project.yml").read_text(encoding="utf-8")
    short = "--training.max_steps 1 --corpora.train.limit 40 --paths.train"
    (project / "project.yml").write_text(text.replace("--paths.train", short))
    variable = f"--vars.{workflow}_dir", real_data / folder
    printed = python("-m", "spacy", "project", "run", workflow, ".", *variable, cwd=project)
    assert printed.count("Verified") == 2
    assert (project / "training" / workflow / "metrics.json").is_file()


def test_compare_workflow(project, nlp):
    (project / "my corpus").mkdir()
    for part in ("train", "dev", "test"):
        docs = [annotated(nlp, *sentence) for sentence in SENTENCES]
        save_docs(project / "my corpus" / f"{part}.spacy", docs)
    variables = "--vars.corpus", "my corpus", "--vars.seeds", 1
    variables += "--vars.models", "default --training.max_steps 1"
    python("-m", "spacy", "project", "run", "compare", ".", *variables, cwd=project)
    assert "| default | 1 " in (project / "training" / "compare" / "table.md").read_text()


@pytest.fixture
def server(tmp_path, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    (tmp_path / "good").write_bytes(CONTENT)
    (tmp_path / "bad").write_bytes(b"other data")
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with HTTPServer(("127.0.0.1", 0), handler) as http:
        threading.Thread(target=http.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{http.server_port}"
        http.shutdown()


def test_assets_are_verified(server, tmp_path):
    path = tmp_path / "assets" / "data"
    for name, message in (("absent", "Download it yourself"), ("bad", "checksum")):
        with pytest.raises(RelextError, match=message):
            fetch(f"{server}/{name}", path, CHECKSUM)
        assert not path.exists()
    fetch(f"{server}/good", path, CHECKSUM)
    assert path.read_bytes() == CONTENT
    path.write_bytes(CONTENT[:3])
    with pytest.raises(RelextError, match="Delete it"):
        fetch(f"{server}/good", path, CHECKSUM)
