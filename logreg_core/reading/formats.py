"""Names the formats that people try and that we do not read, and says what to do instead."""

import re
import zipfile

from logreg_core.errors import InputError, listed

TABLE = "Save the table as CSV, with one row a case and one column a feature"
# How a file starts, what it is, and a way on.
OTHERS = (
    (rb'\{\s*"[^"\n]*"\s*:.*\}\s*\n\{', "JSON Lines", "pd.read_json(…, lines=True).to_csv(…)"),
    (rb'(\[\s*)?\{\s*"[^"\n]*"\s*:|\[\s*\[', "JSON", "pd.read_json(…).to_csv(…)"),
    (
        rb"(#.*\n)*([-+]?[\d.]+( qid:\d+)?( +\d+:[-+.\deE]+)+ *(#.*)?\r?\n){2}",
        "LIBSVM's sparse format",
        "",
    ),
    (rb"(?i)(%.*\n|\s)*+@relation\s", "Weka's ARFF", ""),
    (rb"(?i)<(!doctype html|html|table)\b", "a web page (HTML)", ""),
    (rb"<\?xml", "XML", ""),
    (rb"%PDF-", "a PDF document", ""),
    (rb"PAR1\x15", "Parquet", "pd.read_parquet(…).to_csv(…)"),
    (rb"ARROW1\0", "Feather", "pd.read_feather(…).to_csv(…)"),
    (rb"\$FL[23]@", "SPSS data", "pd.read_spss(…).to_csv(…)"),
    (rb"<stata_dta>", "Stata data", "pd.read_stata(…).to_csv(…)"),
    (rb"\0{12}\xc2\xea\x81\x60", "SAS data", "pd.read_sas(…).to_csv(…)"),
    (rb"SQLite format 3\0", "an SQLite database", ""),
    (rb"MATLAB \d", "MATLAB data", ""),
    (rb"\x93NUMPY", "a NumPy array", "np.savetxt(…)"),
)
PACKED = rb"\x1f\x8b\x08|BZh\d1AY|\xfd7zXZ|7z\xbc\xaf|Rar!\x1a"
ZIPPED = {
    "word/": "a Word document",
    "ppt/": "a PowerPoint presentation",
    "Index/": "an Apple Numbers or Pages document",
}


def refuse_other_format(content: bytes) -> None:
    start = content[:100_000].removeprefix(b"\xef\xbb\xbf").lstrip()
    if re.match(PACKED, start):
        raise InputError("This is a compressed file, or R data. Unpack it, or save it as CSV.")
    for pattern, name, how in OTHERS:
        if re.match(pattern, start):
            raise InputError(f"This is {name}. {TABLE}{f': in Python, {how}' if how else ''}.")


def refuse_other_archive(archive: zipfile.ZipFile) -> None:
    names = [name for name in archive.namelist() if not name.startswith("__MACOSX")]
    if "content.xml" in names or any(
        name.lower().startswith("xl") and "workbook" in name.lower() for name in names
    ):
        return
    for folder, what in ZIPPED.items():
        if any(name.startswith(folder) for name in names):
            raise InputError(f"This is {what}. {TABLE}.")
    files = listed([f"“{name[-60:]}”" for name in names if not name.endswith("/")], 3)
    raise InputError(
        f"This is a zip archive of {files or 'nothing'}. Unzip it, and use the table inside."
    )
