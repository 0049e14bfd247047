"""Builds the wheel (or takes the pip requirement given), installs it afresh, and runs the demo from it."""

import re
import subprocess
import sys
import tempfile
from pathlib import Path

import httpx

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT))

from tests.server import Server  # noqa: E402

UV = (sys.executable, "-m", "uv", "--quiet")


def install(folder: Path) -> Path:
    requirement = sys.argv[1:]
    if not requirement:
        subprocess.run([*UV, "build", "--wheel", "--out-dir", folder, ROOT], check=True)
        requirement = [str(wheel) for wheel in folder.glob("*.whl")]
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", folder / "venv"], check=True)
    subprocess.run([*UV, "pip", "install", "--python", folder / "venv", *requirement], check=True)
    return folder / "venv/bin/baodao"


def page_with_its_files(client: httpx.Client, url: str) -> str:
    page = client.get(url).raise_for_status().text
    files = re.findall(r'"(/static/[^"]+)"', page)
    assert files, f"{url} links to no static file"
    for path in files:
        client.get(path).raise_for_status()
    return page


def check(server: Server) -> None:
    demo = server.demo
    with httpx.Client(base_url=server.url, follow_redirects=True, trust_env=False, timeout=60) as client:
        assert "到職日" in page_with_its_files(client, demo["hire_link"])

        page_with_its_files(client, "/admin/")
        call = {"skill": "submit_data", "token": demo["agent_token"], "data": {}}
        message = {"parts": [{"kind": "data", "data": call}]}
        reply = client.post(
            "/a2a", json={"jsonrpc": "2.0", "id": 1, "method": "message/send", "params": {"message": message}}
        )
        assert "此欄為必填" in reply.text

    # Drawing a PDF needs the package's templates and its font.
    draw = "from onboarding import models; from onboarding.papers.form import form_pdf; "
    draw += "from onboarding.selectors.answers import case_file; "
    draw += "print(form_pdf(case_file(models.Case.objects.first()), models.actors.SYSTEM)[:5])"
    assert "%PDF-" in server.python(draw)


with tempfile.TemporaryDirectory() as scratch, Server(scratch, program=[install(Path(scratch))]).running() as server:
    check(server)
print("The installed package serves the demo.")
