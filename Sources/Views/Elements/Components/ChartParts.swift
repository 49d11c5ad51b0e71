/// Lines of YAML that the charts share.
enum ChartParts {
  static let values: String = "values: {type: list, doc: Numbers. They animate.}"
  static let labels: String = "labels: {type: list, default: [], doc: A name for each value.}"
  static let progress: String = "progress: {type: number, default: 1, doc: Take it from 0 to 1 to draw the chart in.}"
  static let prefix: String = "prefix: {type: string, default: '', doc: Goes before each number.}"
  static let suffix: String = "suffix: {type: string, default: '', doc: Goes after each number.}"
  static let fontSize: String = """
    fontSize: {type: number, default: "min(canvas.width, canvas.height) / 24", doc: Sizes the text and the gaps.}
    """

  static let format: String = """
    format: {type: string, default: "", doc: "A format such as `,.1f` or `.0%`. Without one, up to two decimals show."}
    """

  /// A `let`: as many as the values have, and fewer for large ones.
  static let decimals: String = """
    decimals: "0 if max([abs(v) for v in values] + [0]) >= 1000 or sum([fract(v) for v in values]) == 0 else \
    1 if max([abs(v) for v in values]) >= 100 or sum([abs(v - round(v, 1)) for v in values]) < 1e-9 else 2"
    """

  /// Arguments for a `counter`. The decimals change in flight, since a change at an event would cross-fade the text.
  static let spelling: String = """
    prefix: "${prefix}", suffix: "${suffix}", \
    format: "${format if format != '' else ',.' + format(clamp(animated(decimals), 0, 2), 'd') + 'f'}"
    """

  /// Inside a `forEach` over `values`. Repeated labels are told apart by their order.
  static let key: String = """
    key: "[labels[index], count([1 for i in range(index) if labels[i] == labels[index]])] \
    if index < count(labels) else [index]"
    """
}
