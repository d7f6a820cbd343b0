import time
from types import SimpleNamespace

import pytest
from streamlit import net_util
from streamlit.runtime import Runtime, RuntimeConfig
from streamlit.runtime.memory_media_file_storage import MemoryMediaFileStorage
from streamlit.runtime.memory_session_storage import MemorySessionStorage
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager
from streamlit.runtime.uploaded_file_manager import UploadedFileRec
from streamlit.testing.v1.util import patch_config_options
from streamlit.web import bootstrap, cli
from streamlit.web.server.server_util import is_url_from_allowed_origins

from benchmarks.running import Server
from logreg_ui.results import files
from logreg_ui.shell import cli as command
from logreg_ui.shell import server
from logreg_ui.shell.sections import upload


def test_an_upload_is_forgotten_once_its_visitor_has_left(monkeypatch):
    monkeypatch.setattr(Runtime, "_instance", None)
    storage = MemorySessionStorage(ttl_seconds=0.01)
    media, uploads = MemoryMediaFileStorage("/media"), MemoryUploadedFileManager("/upload")
    Runtime(RuntimeConfig("app.py", media, uploads, session_storage=storage))
    file = files.File("a.csv", b"x,y\n1,0\n")
    digest = file.key
    files.keep_upload("mine", file)
    storage.save(SimpleNamespace(session=SimpleNamespace(id="gone", upload=file)))
    del file
    files._recent.expire(time.monotonic() + 60 * files.KEEP_MINUTES + 1)
    time.sleep(0.02)
    assert files.find_upload("mine", digest)
    server.tidy()
    assert files.find_upload("mine", digest) is None


def test_the_public_address_is_never_looked_up(monkeypatch):
    lookups = []
    monkeypatch.setattr(net_util, "get_external_ip", lambda: lookups.append("public"))
    monkeypatch.setattr(net_util, "get_internal_ip", lambda: "127.0.0.2")
    monkeypatch.setattr(cli, "main", lambda *_, **__: None)

    def start_and_refuse_a_stranger():
        with patch_config_options({"server.headless": True, "server.address": "0.0.0.0"}):
            bootstrap._print_url(is_running_hello=False)
            assert not is_url_from_allowed_origins("http://stranger.invalid")

    start_and_refuse_a_stranger()
    assert lookups
    lookups.clear()
    command.main()
    start_and_refuse_a_stranger()
    assert not lookups


def test_a_course_folder_that_does_not_exist_stops_the_start(tmp_path):
    refused = Server(LOGREG_LAB_COURSE=str(tmp_path / "missing"))
    with pytest.raises(RuntimeError, match="missing”, which is not a folder"), refused:
        pass


def test_streamlits_copy_of_an_upload_is_dropped(monkeypatch):
    manager = MemoryUploadedFileManager("/upload")
    manager.add_file("tab", UploadedFileRec("id", "a.csv", "text/csv", b"x,y"))
    context = SimpleNamespace(uploaded_file_mgr=manager, session_id="tab")
    monkeypatch.setattr(upload, "get_script_run_ctx", lambda: context)
    upload._release("id")
    assert manager.get_files("tab", ["id"]) == []
