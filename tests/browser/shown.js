// All that a tab shows, but for messages about the last action and what the pointer brings up.

// biome-ignore lint/correctness/noUnusedVariables: test_walk.py calls it
function shown() {
  const roots = ["stSidebarUserContent", "stMain"].map((id) =>
    document.querySelector(`[data-testid=${id}]`),
  );
  const all = (selector, within = roots) =>
    within.flatMap((root) => [...root.querySelectorAll(selector)]);
  const visible = (selector) => all(selector).filter((element) => element.offsetParent);
  const passing = `.ll-refusal, .ll-tip, .ll-keys, .ll-tools .ll-opener, .ll-classes, .ll-hint, .ll-lesson details, .ll-plot, style, [hidden], [aria-live],
    [role=status], [data-testid=stDataFrame], [data-testid=stIconMaterial]`;
  const copies = roots.map((root) => root.cloneNode(true));
  for (const part of all(passing, copies)) part.remove();
  const isPainted = (layer) =>
    layer.width &&
    layer.getContext("2d").getImageData(0, 0, layer.width, layer.height).data.some(Boolean);
  return {
    title: document.title,
    address: location.href,
    texts: copies.map((copy) => copy.textContent),
    axes: visible(".ll-plot").map((plot) =>
      all("text:not(.hoverlayer *)", [plot])
        .map((text) => text.textContent)
        .sort()
        .join(),
    ),
    values: all(":is(input, select):not([type=file], .ll-view [hidden] *)").map((input) => [
      input.ariaLabel,
      input.type === "checkbox" ? input.checked : input.value,
    ]),
    pictures: visible(".ll-stage").map((stage) =>
      all("canvas", [stage])
        .filter(isPainted)
        .map((layer) => layer.toDataURL())
        .join(),
    ),
  };
}
