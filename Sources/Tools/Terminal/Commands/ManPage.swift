extension Program {
  /// Returns the manual page in roff, with the `man` macros. `environment` names the variables that the program reads.
  package func manPage(environment: [(term: String, meaning: String)]) -> String {
    var lines = [
      ".TH \(name.uppercased()) 1 \"\" \"\(name) \(version)\" \"User Commands\"", ".nh", ".ad l",
      ".SH NAME", "\(name) \\- \(roff(summary))",
      ".SH SYNOPSIS", ".B \(name)", "COMMAND [OPTIONS]",
      ".SH OPTIONS",
    ]
    lines += tagged(Self.options.map { ("-\($0.short), --\($0.long)", $0.help) }) + [".SH COMMANDS"]
    for command in commands {
      lines += [".SS " + roff("\(name) \(command.synopsis)"), roff(command.summary + ".")]
      lines += command.paragraphs.flatMap { [".PP", roff($0)] }
      lines += tagged(
        command.parameters.filter { $0.name != Command.help.description.name }.map { ($0.term, $0.meaning) })
    }
    lines += [".SH EXAMPLES"] + tagged(commands.flatMap { $0.exampleRows(of: name) })
    lines += [".SH ENVIRONMENT"] + tagged(environment)
    lines += [".SH EXIT STATUS"] + tagged(ExitStatus.allCases.map { (String($0.rawValue), $0.meaning) })
    return lines.joined(separator: "\n") + "\n"
  }
}

extension ExitStatus {
  fileprivate var meaning: String {
    switch self {
    case .success: "Success"
    case .error: "A fault in the scene or the run"
    case .usage: "Wrong usage"
    case .interrupted: "Interrupted"
    }
  }
}

private func tagged(_ rows: [(term: String, meaning: String)]) -> [String] {
  rows.flatMap { [".TP", "\\fB\(roff($0.term))\\fR", roff($0.meaning)] }
}

/// Code in backticks turns bold. The leading `\&` keeps a full stop from being read as a request.
private func roff(_ text: String) -> String {
  var result = text.hasPrefix(".") ? "\\&" : ""
  var isCode = false
  for scalar in text.unicodeScalars {
    switch scalar {
    case "`":
      isCode.toggle()
      result += isCode ? "\\fB" : "\\fR"
    case "\\": result += "\\e"
    case "-": result += "\\-"
    case "'": result += "\\(aq"
    case "\"": result += "\\(dq"
    case "~": result += "\\(ti"
    case _ where scalar.isASCII: result.unicodeScalars.append(scalar)
    default:
      let digits = String(scalar.value, radix: 16, uppercase: true)
      result += "\\[u" + String(repeating: "0", count: max(0, 4 - digits.count)) + digits + "]"
    }
  }
  return result
}
