"""Writes an R script that reproduces one fit: with `glm` if it has no penalty, or else glmnet."""

import textwrap
from collections import Counter
from itertools import groupby
from math import prod

from logreg_core.assessing.statistics import MOST_TESTS, droppable, objection
from logreg_core.data.dataset import Dataset
from logreg_core.data.design import Design, Input, common_levels
from logreg_core.fitting.model import Model, Recipe
from logreg_core.fitting.objective import Penalty
from logreg_core.scripts.loading import Loading, amount_columns
from logreg_core.scripts.r_loading import literal, symbols, vector

POOLED = "rare levels"
BALANCE = "data$v <- data$v * sum(data$v) / {classes} / ave(data$v, data${y}, FUN = sum)  # balance"

MULTINOM = """\
# multinom stops short on columns of very different sizes, so it starts from a fit to scaled ones.
fit_to <- function(formula) {{
  run <- function(formula, ...) multinom(formula, data{weighing}, reltol = 1e-16, abstol = 0,
    maxit = 10000, MaxNWts = 1e6, trace = FALSE, ...)
  x <- scale(model.matrix(formula, data)[, -1, drop = FALSE])
  if (!ncol(x)) return(run(formula))
  x[is.nan(x)] <- 0  # a constant column
  data$scaled.columns <- x
  start <- t(coef(run({y} ~ scaled.columns)))
  start[-1, ] <- start[-1, ] / pmax(attr(x, "scaled:scale"), 1e-300)
  start[1, ] <- start[1, ] - attr(x, "scaled:center") %*% start[-1, , drop = FALSE]
  run(formula, Wts = c(rbind(0, cbind(0, start))), Hess = TRUE)
}}"""

GLM_ERRORS = """\
print(summary(fit), digits = 6)
estimate <- weights
error <- sqrt(diag(vcov(fit)))"""

MULTINOM_ERRORS = """\
estimate <- c(weights)
# Not summary(fit) or vcov(fit), which are far out if the columns' sizes differ much.
error <- sqrt(diag(solve(fit$Hessian, tol = 0)))"""

SUMMARY = """\
margin <- qnorm(0.975) * error
summary_table <- data.frame(
  estimate, error, z = estimate / error, p = 2 * pnorm(-abs(estimate / error)),
  odds_ratio = exp(estimate), from = exp(estimate - margin), to = exp(estimate + margin),
  row.names = names(error)
)
print(summary_table, digits = 6)

n <- {cases}
size <- function(model) attr(logLik(model), "df")
null <- deviance(fit_to(update(formula, . ~ 1)))
figures <- c(
  n = n, deviance = deviance(fit), null_deviance = null, AIC = deviance(fit) + 2 * size(fit),
  BIC = deviance(fit) + log(n) * size(fit), McFadden = 1 - deviance(fit) / null
)
print(round(figures, 4))"""

TESTS = """\
tests <- t(sapply(dropped, function(terms) {
  smaller <- fit_to(update(formula, paste(". ~ . -", terms)))
  df <- size(fit) - size(smaller)
  ratio <- deviance(smaller) - deviance(fit)
  c(df = df, likelihood_ratio = ratio, p = pchisq(ratio, df, lower.tail = FALSE))
}))
print(tests, digits = 6)"""


def write_script(
    loading: Loading, dataset: Dataset, model: Model, recipe: Recipe, reference: int = 0
) -> str:
    """For a model with one λ. The script leaves `fit`, and `weights` by R's names for the terms."""
    design, penalty = model.design, Penalty(float(model.path.lambdas[0]), recipe.mix)
    own = symbols(dataset)
    numbers, variables = _numbers(design, dataset, own)
    labels = _labels(design, variables)
    formula = f"formula <- {own[dataset.target]} ~ {' + '.join(dict.fromkeys(labels))}"
    blocks = [
        loading.lines,
        _classes(loading, dataset, own[dataset.target], 0 if penalty.lam else reference),
        [*numbers, *_factors(loading, design, dataset, own)],
        [formula if '"' in formula else _wrapped(formula)],
        _glmnet(dataset, design, labels, penalty, recipe, own[dataset.target])
        if penalty.lam
        else _unpenalised(dataset, model, labels),
    ]
    package = "glmnet" if penalty.lam else "nnet" if len(dataset.classes) > 2 else ""
    needs = f'\n# It needs: install.packages("{package}")\nlibrary({package})' * bool(package)
    body = "\n\n".join("\n".join(block) for block in blocks if block)
    return f"# A fit from LogReg Lab. {loading.needs}{needs}\n\n{body}\n"


def _wrapped(formula: str) -> str:
    """R goes on to the next line only after an operator."""
    lines = textwrap.wrap(
        formula.replace(" + ", "\0+ ").replace(" ~", "\0~"),
        98,
        break_long_words=False,
        break_on_hyphens=False,
    )
    return "\n  ".join(lines).replace("\0", " ")


def _classes(loading: Loading, dataset: Dataset, y: str, first: int) -> list[str]:
    """Also leaves how much each row counts in `v`."""
    lines, classes = [], list(dataset.classes)
    if len(classes) > 2:
        classes.insert(0, classes.pop(first))
        cells = vector(loading.spellings[dataset.target][name] for name in classes)
        lines.append(_factor(y, cells, vector(classes)))
    if dataset.loss_weights is not None:
        given = " * ".join(f"data${name}" for name in amount_columns(dataset))
        lines.append(f"data$v <- {f'as.numeric({given})' if given else 1}")
        lines += [BALANCE.format(classes=len(classes), y=y)] * dataset.balanced
    return lines


def _factor(symbol: str, cells: str, labels: str) -> str:
    named = f", {labels}" * (labels.replace('"', "") != cells.replace('"', ""))
    return f"data${symbol} <- factor(data${symbol}, {cells}{named})"


def _filling(symbol: str, value: str | float) -> str:
    return f"data${symbol}[is.na(data${symbol})] <- {literal(value)}"


def _numbers(design: Design, dataset: Dataset, own: dict[str, str]) -> tuple[list[str], list[str]]:
    """Lines that prepare them, and the variable of each input and of each logarithm beside one."""
    variables, beside, lines = [own[item.column] for item in design.inputs], {}, []
    for j, item in enumerate(design.inputs):
        if item.levels:
            continue
        if dataset.features[item.column].hasnans:
            lines.append(f"{_filling(variables[j], item.fill)}  # the median")
        if log := design.logs.get(j):
            name = f"log.{variables[j]}"  # no feature's symbol has a dot
            lines.append(f"data${name} <- log(data${variables[j]}{' + 1' * log.shift})")
            beside[j], variables[j] = name, name if log.alone else variables[j]
        if design.rescales:
            x, centre, spread = f"data${variables[j]}", design.centre[j], design.spread[j]
            lines.append(f"{x} <- ({x} - {literal(centre)}) / {literal(spread)}  # standardise")
    return lines, variables + [beside[j] for j in design.logs_beside]


def _level(item: Input) -> str:
    return item.levels[0] if len(item.levels) == 1 else POOLED


def _factors(loading: Loading, design: Design, dataset: Dataset, own: dict[str, str]) -> list[str]:
    """The first level of each is its reference."""
    lines = []
    for column, group in groupby((i for i in design.inputs if i.levels), lambda i: i.column):
        items, cell, symbol = list(group), loading.spellings[column], own[column]
        if dataset.features[column].hasnans:
            lines.append(f"{_filling(symbol, cell[str(items[0].fill)])}  # the commonest level")
        levels = common_levels(design, dataset, column)
        if len(items[-1].levels) > 1:
            x, common = f"data${symbol}", vector(cell[level] for level in levels)
            lines.append(f"{x}[!{x} %in% {common}] <- {literal(POOLED)}")
            levels.append(POOLED)
        lines.append(_factor(symbol, vector(cell.get(x, x) for x in levels), vector(levels)))
    return lines


def _labels(design: Design, variables: list[str]) -> list[str]:
    """For each term, the part of the formula that gives it. A category's terms share one."""
    inputs, levels = design.inputs, Counter(item.column for item in design.inputs)
    products = [
        ":".join(
            variables[j] if power == 1 else f"I({variables[j]}^{power})"
            for j, power in Counter(term).items()
        )
        for term in design.products
    ]
    sizes = Counter(products)
    for k, term in enumerate(design.products):
        if sizes[products[k]] < prod(
            levels[inputs[j].column] for j in term
        ):  # some pairs never occur
            tests = (f"({variables[j]} == {literal(_level(inputs[j]))})" for j in term)
            products[k] = f"I({' * '.join(tests)})"
    return [*variables[: len(inputs)], *products, *variables[len(inputs) :]]


def _unpenalised(dataset: Dataset, model: Model, labels: list[str]) -> list[str]:
    weighing, reason = (
        ", weights = v" * (dataset.loss_weights is not None),
        objection(dataset, model),
    )
    if len(dataset.classes) == 2:
        family = (
            "quasibinomial" if reason else "binomial"
        )  # the same fit, but weights need not be whole
        fit = f"glm(formula, {family}, data{weighing}, epsilon = 1e-11, maxit = 100)"
        fit, weights, errors = f"fit_to <- function(formula) {fit}", "coef(fit)", GLM_ERRORS
    else:
        fit = MULTINOM.format(y=symbols(dataset)[dataset.target], weighing=weighing)
        weights, errors = "t(coef(fit))  # against the first class", MULTINOM_ERRORS
    lines = [fit, "fit <- fit_to(formula)", f"weights <- {weights}"]
    if reason:
        return [*lines, "print(weights, digits = 7)"]
    cases = "nrow(data)" if dataset.counts is None else "sum(data$v)"
    lines += [errors, SUMMARY.format(cases=cases)]
    if len(groups := droppable(dataset, model.design)) > MOST_TESTS:
        return lines
    dropped = (" - ".join(dict.fromkeys(labels[k] for k in own)) for own in groups.values())
    return [*lines, "", "# Likelihood-ratio tests.", f"dropped <- {vector(dropped)}", TESTS]


def _glmnet(
    dataset: Dataset, design: Design, labels: list[str], penalty: Penalty, recipe: Recipe, y: str
) -> list[str]:
    family = "binomial" if len(dataset.classes) == 2 else "multinomial"
    options = f'family = "{family}", alpha = alpha, standardize = {str(recipe.standardize).upper()}'
    options += ", weights = data$v" * (dataset.loss_weights is not None)
    lines = [
        "terms <- model.matrix(terms(formula, keep.order = TRUE), data)",
        "x <- terms[, -1, drop = FALSE]",
        *["x <- cbind(x, 0)  # glmnet wants two columns"] * (len(labels) == 1),
        f"# The app's lambda is {penalty.lam:.6g} and its mix {penalty.mix:.6g}. "
        "glmnet halves the L2 part, hence these.",
        f"lambda <- {literal(penalty.glmnet_lambda)}",
        f"alpha <- {literal(penalty.l1_ratio)}",
    ]
    if (factors := design.factors(dataset.unpenalised)) is not None:
        parts = dict(zip(labels, factors.tolist(), strict=True))
        lines += [
            f'factors <- {vector(parts.values())}[attr(terms, "assign")]  # 0 is never penalised',
            *["factors <- c(factors, 1)"] * (len(labels) == 1 or not factors.any()),
            *["x <- cbind(x, 0)"] * (len(labels) > 1 and not factors.any()),
            "lambda <- lambda * mean(factors)  # glmnet rescales them to a mean of 1",
        ]
        options += ", penalty.factor = factors"
    if penalty.mix == 1 and len(dataset.classes) in range(4, 100, 2):
        lines.append("# With L1 and an even number of classes, other weights can fit equally well.")
    weights = (
        "coef(fit)[, 40]" if family == "binomial" else "sapply(coef(fit), function(w) w[, 40])"
    )
    return [
        *lines,
        "# It converges best along a path that ends at that lambda.",
        f"fit <- glmnet(x, data${y}, {options},",
        "  lambda = lambda * 10^seq(4, 0, length.out = 40), thresh = 1e-16, maxit = 1e8)",
        f"weights <- {weights}",
        "print(weights, digits = 7)",
    ]
