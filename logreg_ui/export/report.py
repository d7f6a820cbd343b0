"""The report: one HTML file with a whole analysis, to print or to hand in.

It has no script. Each figure is a view in a `data-figure` attribute, which the browser turns into
a picture before it saves the file, so that plots are drawn by one piece of code.
"""

import json
from collections.abc import Callable, Iterator
from html import escape

from logreg_core import InputError
from logreg_core.assessing.statistics import objection
from logreg_ui.export import csv_files
from logreg_ui.export.script import MOST_HELD, python_script, r_script
from logreg_ui.results import estimates, fits, reduced, scores
from logreg_ui.results.samples import Samples
from logreg_ui.scene import links
from logreg_ui.scene.state import Scene
from logreg_ui.sharing import public
from logreg_ui.views import account, analysis_figures, sentences, tables
from logreg_ui.views.figures import FigureView, selection_figure
from logreg_ui.views.tables import TableView

TEMPLATE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
  content="default-src 'none'; style-src 'unsafe-inline'; img-src data:">
<title>{title}</title>
<style>
body {{max-width: 48rem; margin: 2rem auto; padding: 0 1rem; color: #222; background: #fff;
  font: 11pt/1.45 system-ui, sans-serif; overflow-wrap: break-word}}
h2, h3, caption {{break-after: avoid}}
h2 {{margin: 1.5em 0 0.4em; border-bottom: 1px solid #bbb}}
.table {{overflow-x: auto; margin: 1em 0}}
table {{width: 100%; border-collapse: collapse; font-size: 9.5pt;
  font-variant-numeric: tabular-nums}}
caption {{font-size: 11pt; font-weight: 600; text-align: left}}
th, td {{padding: 0.15em 0.45em; border-bottom: 1px solid #ddd; text-align: right}}
td {{white-space: nowrap}}
.name {{text-align: left; overflow-wrap: anywhere; min-width: 7em}}
tbody .name {{font-weight: 400}}
tr, figure, .short {{break-inside: avoid}}
figure {{margin: 1em 0}}
img {{display: block; width: 100%; max-width: 40rem}}
pre {{font-size: 8pt; white-space: pre-wrap; overflow-wrap: anywhere}}
a {{font-size: 8pt; word-break: break-all}}
@page {{margin: 18mm}}
@media print {{body {{max-width: none; margin: 0; padding: 0}} .table {{overflow: visible}}}}
</style>
<h1>{title}</h1>
{body}
</html>
"""

Parts = Iterator[str]  # of HTML


def _text(text: str) -> str:
    return f"<p>{escape(text)}</p>" * bool(text)


def _list(items: list[str]) -> str:
    return f"<ul>{''.join(f'<li>{escape(item)}</li>' for item in items)}</ul>"


def _table(view: TableView) -> str:
    def line(cells: list[str], tag: str) -> str:
        names = (f'<th class="name">{escape(cell)}</th>' for cell in cells[: view["labels"]])
        values = (f"<{tag}>{escape(cell)}</{tag}>" for cell in cells[view["labels"] :])
        return f"<tr>{''.join([*names, *values])}</tr>"

    header, *rows = view["rows"]
    return (
        f'<div class="table{" short" * (len(rows) < 25)}"><table>'
        f"<caption>{escape(view['title'])}</caption><thead>{line(header, 'th')}</thead>"
        f"<tbody>{''.join(line(row, 'td') for row in rows)}</tbody></table></div>"
    ) + _text(view["note"])


def _figure(view: FigureView | None) -> str:
    return f'<figure data-figure="{escape(json.dumps(view))}"></figure>' if view else ""


def _lambda(scene: Scene, samples: Samples) -> Parts:
    yield _text(account.about_lambda(scene, samples))
    if lam := scene.strength.lam:
        lambdas, classes = fits.lambdas(scene, samples), samples.train.classes
        cv, _ = scores.in_folds(samples, scene.recipe, lambdas, scene.folds, scene.shuffle)
        yield _figure(analysis_figures.validation_figure(cv, lam))
        path = fits.model(samples, scene.recipe, lambdas).path
        titles = (
            [f"Weight paths of {name}" for name in classes] if classes[2:] else ["Weight paths"]
        )
        for score, title in enumerate(titles):
            yield _figure(analysis_figures.paths_figure(path, score, lam, title))


def _weights(scene: Scene, samples: Samples) -> Parts:
    model = estimates.model_of(scene, samples)
    yield _text(sentences.how_to_read(scene, samples))
    yield _table(tables.weights_table(scene, samples))
    if summary := estimates.summary_of(scene, samples):
        yield _table(tables.fit_table(summary, samples))
    yield _text(sentences.read_aloud(scene, samples))
    yield _text(objection(samples.train, model))
    if summary:
        yield _figure(analysis_figures.forest_figure(estimates.weights(scene, samples)))
        yield _table(tables.tests_table(estimates.drop_tests(samples, scene.recipe)))
    elif scene.strength.lambda1:
        rates = fits.selection_rates(samples, scene.recipe, scene.lam, scene.shuffle)
        yield _figure(selection_figure(model.path.names, rates))


def _scores(scene: Scene, samples: Samples) -> Parts:
    training, test = scores.of_the_fit(samples, scene.recipe, scene.strength.lam)
    try:
        folded = scores.held_out(scene, samples)
    except InputError as error:
        folded = None
        yield _text(f"There are no cross-validated scores. {error}")
    yield _table(tables.scores_table(scene, samples, in_folds=bool(folded)))
    if folded:
        yield _text(f"Up to {scene.folds} folds were dealt with seed {scene.shuffle}.")
    if folded and scene.strength.lam:
        yield _text("If the folds chose λ, their scores flatter the model a little.")
    where = "On the test set." if test else "Held out in the folds." if folded else "Training rows."
    tally, classes = (test or folded or training).tally, samples.train.classes
    yield from map(_figure, analysis_figures.ranking_figures(tally, classes, where))
    if folded and len(classes) == 2 and scene.costs != (1, 1):
        yield _text("A false positive costs {:g}, and a false negative {:g}.".format(*scene.costs))
        yield _figure(analysis_figures.cost_figure(folded.tally, scene.costs, scene.threshold))


def _link(scene: Scene, samples: Samples, page: str, with_rows: bool) -> Parts:
    scene = reduced.for_a_file(scene.but(row=(), pin=None), samples)
    if (scene.table or scene.drawing) and not with_rows:
        yield _text("The link to this analysis holds rows of its data, so it is left out.")
        return
    if scene.data == "store" and public.needs_consent(scene.but(test_file="")):
        yield _text("The link would open columns or rows that are not in use, so it is left out.")
        return
    link = escape(page + links.after_page(links.encode(scene)))
    yield f'<p><a href="{link}">{link}</a></p>'
    if scene.uploads:
        yield _text(
            "The link holds no rows. Whoever uploads the same file there gets this analysis."
        )
    if scene.data == "store":
        yield _text("Whoever opens the link can read the shared table.")


def _code(script: str) -> Parts:
    if csv_files.POINTS_FILE in script.partition("\n")[0]:
        yield _text(
            f"It reads {csv_files.POINTS_FILE}, the rows that were fitted. Points, on the app's "
            "Weights page, gives that file."
        )
    yield f"<pre>{escape(script)}</pre>"


def _rows(samples: Samples) -> Parts:
    frame = csv_files.points(samples.train)
    shown = frame.iloc[: max(MOST_HELD // frame.shape[1], 1)]
    cells = {str(name): column.astype("str").fillna("").tolist() for name, column in shown.items()}
    note = f"These are the first {len(shown):,} of {len(frame):,}. The points file has all."
    yield _table(
        tables.table("The rows that were fitted", cells, 0, note * (len(shown) < len(frame)))
    )


def report(scene: Scene, samples: Samples, page: str, with_rows: bool = False) -> str:
    """`page` is the address that the link starts with."""
    sections: dict[str, Callable[[], Parts | list[str]]] = {
        "Data": lambda: [_list(account.about_the_data(scene, samples))],
        "Model": lambda: [_list(account.about_the_model(scene, samples))],
        "How λ was chosen": lambda: _lambda(scene, samples),
        "Weights": lambda: _weights(scene, samples),
        "Scores": lambda: _scores(scene, samples),
        "Link": lambda: _link(scene, samples, page, with_rows),
        "Python code": lambda: _code(python_script(scene, samples, may_hold=False)),
        "R code": lambda: _code(r_script(scene, samples, may_hold=False)),
    }
    if with_rows:
        sections["Rows"] = lambda: _rows(samples)
    try:
        estimates.model_of(scene, samples)
    except InputError:  # Weights then says why there is no fit
        for heading in ("Scores", "Python code", "R code"):
            del sections[heading]
    body = []
    for heading, parts in sections.items():
        body.append(f"<h2>{heading}</h2>")
        try:
            for part in parts():
                body.append(part)
        except InputError as error:  # the rest still holds
            body.append(_text(str(error)))
    title = f"Logistic regression of {samples.train.target}"
    return TEMPLATE.format(title=escape(title), body="\n".join(filter(None, body)))
