extension Program {
  static let options: [(short: String, long: String, help: String)] = [
    ("h", "help", "Show this help, or after a command, its own"), ("V", "version", "Show the version"),
  ]

  func help(on blank: TextPage) -> String {
    var page = blank
    page.paragraph(summary)
    page.line("\(name) COMMAND [OPTIONS]", label: "Usage")
    page.table(commands.map { ($0.name, $0.summary) }, heading: "Commands")
    page.table(Self.options.map { ("-\($0.short), --\($0.long)", $0.help) }, heading: "Options")
    page.list(commands.flatMap { $0.exampleRows(of: name).prefix(1) }, heading: "Examples")
    return page.text
  }
}

extension Command {
  var synopsis: String {
    ([name] + (arguments + options.filter(\.isRequired)).map(\.synopsis) + ["[OPTIONS]"]).joined(separator: " ")
  }

  var paragraphs: [String] { details.split(separator: "\n").map(String.init) }

  func help(of program: String, on blank: TextPage) -> String {
    var page = blank
    page.paragraph(summary)
    page.line("\(program) \(synopsis)", label: "Usage")
    for paragraph in paragraphs { page.paragraph(paragraph) }
    page.table(arguments.map { ($0.term, $0.meaning) }, heading: "Arguments")
    page.table(options.map { (spaces($0.short == nil ? 4 : 0) + $0.term, $0.meaning) }, heading: "Options")
    page.list(exampleRows(of: program), heading: "Examples")
    return page.text
  }

  func exampleRows(of program: String) -> [(term: String, meaning: String)] {
    examples.map { ([program, name, $0.arguments].filter { !$0.isEmpty }.joined(separator: " "), $0.explanation) }
  }
}

extension ParameterDescription {
  var shortSpelling: String? { short.map { "-\($0)" } }
  var spellings: [String] { [shortSpelling, spelling].compactMap { $0 } }

  var synopsis: String {
    guard kind == .argument else { return (shortSpelling ?? spelling) + " " + valueName }
    return (isRequired ? name : "[\(name)]") + (isRepeatable ? "..." : "")
  }

  var term: String {
    kind == .argument ? synopsis : spellings.joined(separator: ", ") + (kind == .option ? " " + valueName : "")
  }

  var meaning: String { help + (kind == .option && isRepeatable ? " (may be repeated)" : "") }
}
