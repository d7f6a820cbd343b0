import time
from types import SimpleNamespace

from streamlit.runtime import Runtime, RuntimeConfig
from streamlit.runtime.memory_media_file_storage import MemoryMediaFileStorage
from streamlit.runtime.memory_session_storage import MemorySessionStorage
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager

from logreg_ui import files, server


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
