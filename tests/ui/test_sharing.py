import base64
import gzip
import hashlib
import json
import re
import sqlite3
from contextlib import closing
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from logreg_core import InputError
from logreg_core.data.roles import Roles
from logreg_ui import hosting
from logreg_ui.export import csv_files
from logreg_ui.export.script import python_script
from logreg_ui.export.web_page import plan_page, web_page
from logreg_ui.results import files, fits
from logreg_ui.results.files import File
from logreg_ui.results.samples import load_samples
from logreg_ui.scene import links
from logreg_ui.scene.state import Drawing
from logreg_ui.sharing import public, store
from logreg_ui.views.pages import PAGES
from tests.ui.scenes import fitted, uploaded


def patients(rows):
    random = np.random.default_rng(0)
    frame = pd.DataFrame(
        {
            "name": [f"Secret{i}" for i in range(rows)],
            "dose": random.integers(0, 9, rows) / 3,
            "age": random.integers(20, 60, rows),
            "ill": random.choice(["yes", "no"], rows),
        }
    )
    return File("patients.csv", frame.to_csv(index=False).encode())


def shared(scene, file):
    samples = load_samples(scene, file)
    reduced, table = public.rows_in_use(scene, samples.source.table, samples.roles)
    scene = public.in_link(reduced, table) or public.in_store(
        reduced, table, file.name, "", "owner"
    )
    return links.decode(links.encode(scene))


@pytest.mark.parametrize(("rows", "place"), [(200, "link"), (10_000, "store")])
def test_a_shared_table_gives_the_same_numbers_without_its_unused_columns(rows, place):
    file = patients(rows)
    scenes = uploaded(file), shared(uploaded(file), file)
    (mine, my_fit), (theirs, their_fit) = fitted(scenes[0], file), fitted(scenes[1])
    assert scenes[1].data == place
    assert list(theirs.source.table.frame) == ["dose", "age", "ill"]
    assert np.array_equal(my_fit.path.coef, their_fit.path.coef)
    losses = [
        fits.cross_validation(samples, scenes[0].recipe, (0.01,), 5, 0).losses
        for samples in (mine, theirs)
    ]
    assert np.array_equal(*losses)


def test_group_names_become_codes_and_a_column_ignored_later_is_not_shared_again():
    file = patients(30)
    scene = shared(uploaded(file, roles=Roles("gnnt", ("yes",))), file)
    assert load_samples(scene).source.table.frame.name.tolist() == list(range(30))
    assert not public.needs_consent(scene)
    fewer = scene.but(roles=Roles("gint", ("yes",)))
    assert public.needs_consent(fewer)
    assert "dose" not in load_samples(shared(fewer, None)).source.table.frame


def test_erased_rows_are_not_shared():
    file = patients(30)
    edits = Drawing(
        frame=(0, 3, 20, 60), x=(5,), y=(9,), labels=(1,), removed=(0, 4), flipped=(4, 7)
    )
    scene = uploaded(file, drawing=edits)
    theirs = load_samples(shared(scene, file))
    assert len(theirs.source.table.frame) == 28
    assert theirs.train.features.equals(load_samples(scene, file).train.features)
    assert np.array_equal(theirs.train.y, load_samples(scene, file).train.y)


def test_an_address_alone_does_not_open_an_upload_even_when_it_is_cached():
    file = patients(30)
    files.keep_upload("mine", file)
    load_samples(uploaded(file), file)
    assert files.find_upload("mine", file.key) is file
    assert files.find_upload("yours", file.key) is None
    with pytest.raises(InputError, match="not shared"):
        load_samples(uploaded(file), patients(31))
    assert not hosting.store_file().exists()


def test_one_changed_cell_of_a_large_table_is_not_served_from_the_cache():
    file = patients(60_000)
    edited = File(file.name, file.content.replace(b"Secret31234,", b"Secret31234,9"))
    first, second = (fitted(uploaded(each), each)[1].path.coef for each in (file, edited))
    assert not np.array_equal(first, second)


def test_only_the_owner_can_delete_and_the_link_then_says_so():
    file = patients(10_000)
    scene = shared(uploaded(file), file)
    assert shared(uploaded(file), file).ref == scene.ref
    store.delete(scene.ref, "somebody else")
    assert len(load_samples(scene).train.y) == 10_000
    store.delete(scene.ref, "owner")
    with pytest.raises(InputError, match="not on this server"):
        load_samples(scene)


def test_a_full_store_refuses_the_new_and_keeps_the_old(monkeypatch):
    monkeypatch.setenv("LOGREG_LAB_STORE_MB", "0.001")
    kept = store.put("table", b"a" * 800, "first", "owner", str)
    with pytest.raises(InputError, match="full"):
        store.put("table", b"b" * 800, "second", "owner", str)
    assert [entry.id for entry in store.owned_by("owner")] == [kept]
    assert store.get("table", kept) == b"a" * 800


def test_a_full_disk_refuses_the_new_and_keeps_the_old(monkeypatch):
    kept, connect = store.put("table", b"old", "first", "owner", str), sqlite3.connect

    def cramped(*arguments, **options):
        db = connect(*arguments, **options)
        db.execute("PRAGMA max_page_count = 8")
        return db

    monkeypatch.setattr(sqlite3, "connect", cramped)
    with pytest.raises(InputError, match="disk is full"):
        store.put("table", bytes(10**6), "second", "owner", str)
    assert store.get("table", kept) == b"old"
    assert len(store.owned_by("owner")) == 1


def test_a_store_of_version_1_opens_before_and_after_its_migration_and_a_newer_one_is_left_alone():
    hosting.store_file().parent.mkdir()
    with closing(sqlite3.connect(hosting.store_file())) as db:
        db.executescript((Path(__file__).parent / "golden_store.sql").read_text())
        with db:
            db.execute("UPDATE shared SET owner = ?", [hashlib.sha256(b"owner").hexdigest()])
        for version in (1, 2):
            scene = public.open_link("scene=" + "b" * 32 + "&v=1")
            assert load_samples(scene).train.features.to_dict("list") == {"x": [1.5, 2.0, 4.0]}
            assert [entry.title for entry in store.owned_by("owner")][-2:] == ["A drawing", "a.csv"]
            assert db.execute("PRAGMA user_version").fetchone() == (version,)
            store.put("scene", b"new", "title", "owner", lambda identifier: "?" + identifier)
        newest = store.owned_by("owner")[0]
        assert newest.link == "?" + newest.id
        db.execute("PRAGMA user_version = 3")
    with pytest.raises(InputError, match="newer"):
        store.put("table", b"new", "title", "owner", str)


def test_course_files_are_found_by_name_and_digest(tmp_path, monkeypatch):
    (course := tmp_path / "course").mkdir()
    monkeypatch.setenv("LOGREG_LAB_COURSE", str(course))
    file = patients(30)
    for folder in (course, tmp_path):
        (folder / "week1.csv").write_bytes(file.content)
    scene = uploaded(file, data="course", file="week1.csv")
    assert len(load_samples(scene).train.y) == 30
    with pytest.raises(InputError, match="has no file"):
        load_samples(scene.but(file="../week1.csv"))
    (course / "week1.csv").write_bytes(patients(31).content)
    with pytest.raises(InputError, match="has changed"):
        load_samples(scene)


def test_the_course_folder_lists_its_subfolders_but_nothing_hidden(tmp_path, monkeypatch):
    monkeypatch.setenv("LOGREG_LAB_COURSE", str(tmp_path))
    for name in ("a.csv", "week 2/a.csv", ".git/b.csv", "week 2/~lock.xlsx", "notes.md"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(patients(30).content)
    assert list(files.course_files()) == ["a.csv", "week 2/a.csv"]
    assert (
        len(load_samples(uploaded(patients(30), data="course", file="week 2/a.csv")).train.y) == 30
    )


def saved_steps(text):
    return json.loads(re.search(r'id="scene">(.*?)</script>', text)[1])["steps"]


def saved_variant(text, **settings):
    """Of the first step, with any setting that is not given at its first value."""
    step, place = saved_steps(text)[0], 0
    for key, values in step["offers"]:
        place = place * len(values) + values.index(settings.get(key, values[0]))
    return json.loads(gzip.decompress(base64.b64decode(step["variants"][step["places"][place]])))


def saved_content(page, scene, file):
    text = web_page(plan_page(next(each for each in PAGES if each.name == page), scene, file))
    return saved_steps(text)[0] | saved_variant(text)


@pytest.mark.parametrize("page", ["playground", "compare", "descent"])
def test_a_saved_page_holds_no_erased_row(page):
    file = patients(30)
    edits = Drawing(frame=(-1, 4, 10, 70), removed=(0, 4), flipped=(4, 7))
    scene = uploaded(file, drawing=edits)
    content = saved_content(page, scene, file)
    ages = np.frombuffer(base64.b64decode(content["views"][0]["cloud"]["points"]["y"]["bytes"]))
    assert ages.tolist() == load_samples(scene, file).train.features.age.tolist()
    assert content["settings"]["drawing"]["flipped"] == [5]
    assert content["settings"]["drawing"]["removed"] == []


def test_a_page_with_its_own_points_is_saved_without_the_upload():
    scene = uploaded(patients(30), drawing=Drawing(frame=(0, 9, 0, 9)), hand={"w1": 7})
    settings = saved_content("by_hand", scene, None)["settings"]
    assert (settings["hand.w1"], settings["drawing"]) == (7, None)


def test_no_export_holds_an_unused_column_or_its_name():
    file = File("a.csv", patients(30).content.replace(b"name", b"Secret name"))
    scene = uploaded(file)
    samples = load_samples(scene, file)
    predictions = csv_files.predictions(scene, samples, csv_files.rows_to_predict(samples))
    assert list(predictions)[:4] == ["row", "dose", "age", "ill"]
    assert "Secret" not in predictions.to_csv() + python_script(scene, samples)
