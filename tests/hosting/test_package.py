import os
import re
import shutil
import subprocess
import sys

import httpx

from tests.api import blockade
from tests.servers import ROOT


def test_the_wheel_serves_pages_away_from_the_checkout(tmp_path):
    uv, home = shutil.which("uv") or ROOT / ".uv/bin/uv", tmp_path / "installed"
    subprocess.run([uv, "build", "--quiet", "--wheel", "--out-dir", tmp_path, ROOT], check=True)
    (wheel,) = tmp_path.glob("*.whl")
    install = ["pip", "install", "--quiet", "--no-deps", "--python", sys.executable, "--target", home, wheel]
    subprocess.run([uv, *install], check=True)
    (licence,) = home.glob("*.dist-info/licenses/LICENSE")
    assert licence.read_text("utf-8").count("This work is based on Fate") == 2
    with (home / "app/_bundled/templates/home/home.html").open("r+") as template:
        marked = template.read().replace("</h1>", " from the wheel</h1>")  # to tell it from the checkout's
        template.seek(0)
        template.write(marked)

    with subprocess.Popen(
        [home / "bin/concede", "serve", "--port", "0"],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(home), "HOME": str(tmp_path), "XDG_DATA_HOME": str(tmp_path)},
        stdout=subprocess.PIPE,
        text=True,
    ) as server:
        try:
            assert server.stdout.readline().startswith(f"Games are kept in {tmp_path}")
            with httpx.Client(base_url=server.stdout.readline().split()[1], timeout=60) as client:
                assert "from the wheel" in client.get("/").text
                page = blockade(client).page(by="Donna").text
                assert "Get past the blockade" in page
                files = re.findall(r'"(/static/[^"]+)"', page)
                assert {client.get(file).status_code for file in files} == {200}
        finally:
            server.terminate()
