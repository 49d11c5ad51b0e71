extension Program {
  func help(width: Int) -> String {
    let options = [
      ("-h, --help", "Show this help, or after a command, its own"), ("-V, --version", "Show the version"),
    ]
    let examples = commands.flatMap { $0.exampleLines(of: name, width: width).prefix(1) }
    return sections([
      wrapped(summary, width: width),
      "Usage: \(name) COMMAND [OPTIONS]\n",
      titled("Commands", table(commands.map { ($0.name, $0.summary) }, width: width)),
      titled("Options", table(options, width: width)),
      titled("Examples", examples.joined()),
    ])
  }
}

extension Command {
  var synopsis: String {
    ([name] + (arguments + options.filter(\.isRequired)).map(\.synopsis) + ["[OPTIONS]"]).joined(separator: " ")
  }

  func help(of program: String, width: Int) -> String {
    let optionRows = options.map { option in
      let names = (option.shortSpelling.map { $0 + ", " } ?? "    ") + option.spelling
      guard option.kind == .option else { return (names, option.help) }
      return (names + " " + option.valueName, option.help + (option.isRepeatable ? " (may be repeated)" : ""))
    }
    return sections(
      [wrapped(summary, width: width), "Usage: \(program) \(synopsis)\n"]
        + details.split(separator: "\n").map { wrapped(String($0), width: width) } + [
          titled("Arguments", table(arguments.map { ($0.synopsis, $0.help) }, width: width)),
          titled("Options", table(optionRows, width: width)),
          titled("Examples", exampleLines(of: program, width: width).joined()),
        ])
  }

  fileprivate func exampleLines(of program: String, width: Int) -> [String] {
    examples.map { "  \(program) \(name) \($0.arguments)\n      " + wrapped($0.explanation, width: width, indent: 6) }
  }
}

extension ParameterDescription {
  var shortSpelling: String? { short.map { "-\($0)" } }

  var synopsis: String {
    kind == .argument ? name + (isRepeatable ? "..." : "") : (shortSpelling ?? spelling) + " " + valueName
  }
}

private func sections(_ texts: [String]) -> String { texts.filter { !$0.isEmpty }.joined(separator: "\n") }

private func titled(_ title: String, _ body: String) -> String { body.isEmpty ? "" : "\(title):\n\(body)" }

private func table(_ rows: [(String, String)], width: Int) -> String {
  let indent = (rows.map(\.0.count).max() ?? 0) + 4
  return rows.map { term, meaning in
    "  " + term + spaces(indent - term.count - 2) + wrapped(meaning, width: width, indent: indent)
  }.joined()
}

/// The first line is taken to start at column `indent` already. Ends in a line break.
private func wrapped(_ text: String, width: Int, indent: Int = 0) -> String {
  var lines: [String] = []
  for word in text.split(separator: " ") {
    if let last = lines.last, last.count + 1 + word.count <= max(width - indent, 20) {
      lines[lines.count - 1] += " " + word
    } else {
      lines.append(String(word))
    }
  }
  return lines.joined(separator: "\n" + spaces(indent)) + "\n"
}
