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

  /// A `let` for the numbers of that name. A price has two decimals or none.
  static func places(of numbers: String) -> String {
    "places: 2 if decimals(\(numbers)) == 1 and prefix in ['$', '€', '£'] and suffix == '' else decimals(\(numbers))"
  }

  /// The decimals change in flight, since a change at an event would cross-fade the text.
  static let spec: String = "(format if format != '' else ',.' + format(clamp(animated(places), 0, 12), 'd') + 'f')"
  /// Arguments for a `counter`.
  static let spelling: String = #"prefix: "${prefix}", suffix: "${suffix}", format: "${\#(spec)}""#

  /// Inside a `forEach` whose `index` is a place in `values`. Repeated labels are told apart by their order.
  static let key: String = """
    key: "[labels[index], count([1 for i in range(index) if labels[i] == labels[index]])] \
    if index < count(labels) else [index]"
    """
}
