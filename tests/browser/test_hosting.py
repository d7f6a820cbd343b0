import shutil
import subprocess
import sys
import zipfile

import psutil
import pytest

from benchmarks.running import ROOT, Server, free_port
from tests.browser.test_links import saved, shared_link


def test_by_default_the_server_listens_on_loopback_only(server):
    sockets = psutil.Process(server.process.pid).net_connections()
    assert {s.laddr.ip for s in sockets if s.status == "LISTEN"} <= {"127.0.0.1", "::1"}


def test_the_installed_wheel_starts_the_same_app(visitor, tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True)
    (wheel,) = tmp_path.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        tops = {name.split("/")[0].split("-")[0] for name in archive.namelist()}
    assert tops == {"logreg_core", "logreg_ui", "logreg_lab"}
    site = tmp_path / "site"
    subprocess.run([sys.executable, "-m", "installer", "--prefix", site, wheel], check=True)
    (command,) = site.rglob("logreg-lab*")
    with Server([str(command)], PYTHONPATH=str(next(site.rglob("logreg_ui")).parent)) as server:
        tab = visitor().open(server.url + "lessons")
        tab.press("Start lesson 1")
        assert "82.0%" in tab.text("readout")


def test_course_files_appear_among_the_examples(visitor, tmp_path):
    saved(tmp_path, 40)
    with Server(LOGREG_LAB_COURSE=str(tmp_path)) as server:
        tab = visitor().open(server.url)
        tab.choose("Data", "Course: patients.csv")
        assert visitor().open(tab.page.url).text("readout") == tab.text("readout")
        assert "dose" in tab.text("readout")


@pytest.mark.skipif(not shutil.which("nginx"), reason="nginx is not installed")
def test_a_link_made_on_one_replica_opens_on_the_other(visitor, tmp_path):
    settings = {"prefix": "/logreg", "LOGREG_LAB_STORE": str(tmp_path / "store")}
    with Server(**settings) as first, Server(**settings) as second:
        site, port = (ROOT / "docs" / "nginx.conf").read_text(), free_port()
        for old, new in ((8601, first.port), (8602, second.port), (8080, port)):
            site = site.replace(f":{old};", f":{new};")
        folders = "".join(
            f"{kind}_temp_path tmp;"
            for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        )
        (tmp_path / "nginx.conf").write_text(
            f"daemon off; pid pid; events {{}} http {{ access_log off; {folders}\n{site} }}"
        )
        with subprocess.Popen(
            ["nginx", "-p", tmp_path, "-e", "stderr", "-c", "nginx.conf"]
        ) as nginx:
            try:
                tab = visitor()
                tab.page.wait_for_timeout(500)
                tab.open(f"http://localhost:{port}/logreg/").upload(saved(tmp_path, 10_000))
                numbers = tab.text("readout")
                tab.press("Share")
                tab.press("Share these rows")
                link = shared_link(tab)
                assert link.startswith(f"http://localhost:{port}/logreg/?")
                for serving in (port, first.port, second.port):
                    address = link.replace(f":{port}/", f":{serving}/")
                    assert visitor().open(address).text("readout") == numbers
            finally:
                nginx.terminate()
