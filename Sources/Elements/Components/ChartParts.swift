/// Lines of YAML that the charts and the counter share.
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
    format: {type: string, default: "", doc: "A format such as `,.1f` or `.0%`. Without one, as many decimals show as are needed."}
    """

  /// Options for an axis.
  static let spelling: String = #"prefix: "${prefix}", suffix: "${suffix}", format: "${format}""#
  /// Labels keep their type if there is one for each value. An empty one would be a gap.
  static let names: String = """
    "[labels, [join(slice(labels, i, i + 1), '') + ' ' for i in range(count(values))]]\
    [0 if count(labels) == count(values) and '' not in [join([l], '') for l in labels] else 1]"
    """
  static let font: String = "modifiers: [{font: {size: fontSize * 1.1}}]"
}
