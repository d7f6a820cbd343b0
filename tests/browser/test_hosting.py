import html
import re
import shutil
import subprocess
import sys
import threading
import time
import zipfile
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import psutil
import pytest

from benchmarks.running import APP, ROOT, Server, free_port
from logreg_ui.scene import links
from logreg_ui.scene.state import Scene
from tests.browser.test_links import saved, shared_link
from tests.ui.test_links import drawing
from tests.ui.test_sharing import patients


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
        tab.press("Start lesson 5")
        assert "82.0%" in tab.text("readout")


def test_course_files_appear_among_the_examples(visitor, tmp_path):
    saved(tmp_path, 40)
    with Server(LOGREG_LAB_COURSE=str(tmp_path)) as server:
        tab = visitor().open(server.url)
        tab.choose("Data", "Course: patients.csv")
        assert visitor().open(tab.page.url).text("readout") == tab.text("readout")
        assert "dose" in tab.readout()


@contextmanager
def course_site(folder, page):
    """A page of another site. To a browser, 127.0.0.1 and localhost are two."""
    (folder / "index.html").write_text(f'<link rel="icon" href="data:,">{page}')
    with ThreadingHTTPServer(
        ("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=folder)
    ) as site:
        threading.Thread(target=site.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{site.server_port}/"
        site.shutdown()


def framed(address):
    return f'<iframe src="{html.escape(address)}" width="1300" height="740"></iframe>'


def test_the_snippet_works_inside_a_page_of_another_origin(visit, tmp_path):
    tab = visit()
    tab.press("Share")
    numbers = tab.text("readout")
    with course_site(
        tmp_path, tab.part("stDialog").locator("pre code").nth(1).inner_text()
    ) as site:
        tab.page.goto(site)
        frame = tab.page.frame_locator("iframe")
        frame.get_by_text("27 of 27").wait_for()
        assert frame.get_by_test_id("readout").inner_text() == numbers
        frame.get_by_role("button", name="L1").click()
        frame.get_by_text("The lasso has removed").wait_for()


def test_a_host_that_frames_the_app_is_told_each_link(visitor, server, tmp_path):
    # As Community Cloud does, this parent puts what it is told in its own address bar.
    listen = """<script>addEventListener("message", ({data}) => data.stCommVersion == 1
      && data.type == "SET_QUERY_PARAM" && history.replaceState(null, "", "/" + data.queryParams))
    </script>"""
    with course_site(tmp_path, listen + framed(server.url + "?data=xor&v=1")) as address:
        tab = visitor()
        tab.page.goto(address)
        tab.page.frame_locator("iframe").get_by_role("button", name="L1").click()
        tab.page.wait_for_url(re.compile("penalty=l1"))
        assert tab.scene.data == "xor"


def test_a_table_in_a_frame_survives_a_reload_of_the_course_page_and_is_not_told_to_it(
    visitor, server, tmp_path
):
    listen = "<script>told = []; addEventListener('message', ({data}) => told.push(data))</script>"
    with course_site(tmp_path, listen + framed(server.url + "data?embed=true")) as address:
        tab = visitor()
        # Another origin of the same site. A private window gives another site's frame no storage.
        tab.page.goto(address.replace("127.0.0.1", "localhost"))
        frame = tab.page.frame_locator("iframe")
        frame.get_by_text("Paste cells").click()
        frame.get_by_label("Cells, with their header row").fill(patients(30).content.decode())
        frame.get_by_role("button", name="Use these cells").click()
        tab.page.frames[1].wait_for_url(re.compile("data=upload"))
        tab.page.reload()
        frame.get_by_text("pasted cells: 30 rows").wait_for()
        assert "data=upload" not in str(tab.page.evaluate("told"))


@contextmanager
def nginx(folder, first, second, tls=False):
    """docs/nginx.conf in front of two replicas. Gives the address."""
    site, port = (ROOT / "docs" / "nginx.conf").read_text(), free_port()
    for old, new in ((8601, first.port), (8602, second.port)):
        site = site.replace(f":{old};", f":{new};")
    listen = f":{port};"
    if tls:
        request = "req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -keyout key -out cert"
        subprocess.run(["openssl", *request.split()], cwd=folder, check=True, capture_output=True)
        listen = f":{port} ssl; ssl_certificate cert; ssl_certificate_key key;"
    folders = "".join(
        f"{kind}_temp_path tmp;" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )
    site = site.replace(":8080;", listen)
    (folder / "nginx.conf").write_text(
        f"daemon off; pid pid; events {{}} http {{ access_log off; {folders}\n{site} }}"
    )
    with subprocess.Popen(["nginx", "-p", folder, "-e", "stderr", "-c", "nginx.conf"]) as proxy:
        try:
            while proxy.poll() is None and not (folder / "pid").exists():
                time.sleep(0.02)
            yield f"{'https' if tls else 'http'}://localhost:{port}/logreg"
        finally:
            proxy.terminate()


@pytest.fixture(scope="module")
def replicas(tmp_path_factory):
    if not shutil.which("nginx"):
        pytest.skip("nginx is not installed")
    command = *APP, "--server.xsrfCookieSameSite=none", "--server.xsrfCookiePartitioned=true"
    settings = {"prefix": "/logreg", "LOGREG_LAB_STORE": str(tmp_path_factory.mktemp("store"))}
    with Server(command, **settings) as first, Server(command, **settings) as second:
        yield first, second


def test_a_link_made_on_one_replica_opens_on_the_other(visitor, replicas, tmp_path):
    with nginx(tmp_path, *replicas) as address:
        tab = visitor().open(address + "/")
        tab.upload(saved(tmp_path, 10_000))
        numbers = tab.text("readout")
        tab.press("Share")
        tab.press("Share these rows")
        link = shared_link(tab)
        assert link.startswith(address + "/?")
        for serving in (address + "/", *(replica.url for replica in replicas)):
            assert visitor().open(link.replace(address + "/", serving)).text("readout") == numbers

        scene = Scene(data="blank", drawing=drawing(1000))
        assert visitor().open(f"{address}?{links.encode(scene)}").scene == scene  # is redirected


def test_a_course_sites_frame_stays_on_one_replica_and_can_upload(visitor, replicas, tmp_path):
    with (
        nginx(tmp_path, *replicas, tls=True) as address,
        course_site(tmp_path, framed(address + "/weights?embed=true")) as site,
    ):
        tab = visitor(ignore_https_errors=True)
        tab.page.goto(site)
        frame = tab.page.frame_locator("iframe")
        for rows in range(50, 54):  # each would go astray half of the time
            frame.get_by_test_id("stSidebar").locator("input[type=file]").set_input_files(
                saved(tmp_path, rows)
            )
            tab.page.frames[1].wait_for_url(re.compile(patients(rows).key))
            with tab.page.expect_download() as waiting:
                frame.get_by_role("button", name="Points").click()
            assert len(waiting.value.path().read_text("utf-8").splitlines()) == rows + 1
        (route,) = (each for each in tab.page.context.cookies() if each["name"] == "logreg_route")
        assert (route["sameSite"], route["secure"], route["partitionKey"]) == (
            "None",
            True,
            "http://127.0.0.1",
        )
