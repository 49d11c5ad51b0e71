import FlipbookCore
import FlipbookPlatform

/// A command-line program made of commands.
package struct Program: Sendable {
  enum Request {
    case print(String)
    case run(Command, Invocation)
  }

  package let name: String
  package let version: String
  package let summary: String
  package let commands: [Command]

  package init(_ name: String, version: String, summary: String, commands: [Command]) {
    self.name = name
    self.version = version
    self.summary = summary
    self.commands = commands
  }

  /// Runs the command that the process's arguments name, on a deep stack, and exits with its status.
  package func main() -> Never {
    runAsProgram {
      run(Array(CommandLine.arguments.dropFirst()), output: .standardOutput, errors: .standardError).rawValue
    }
  }

  /// Whatever a command throws is shown on `errors` and decides the status.
  func run(_ words: [String], output: OutputStream, errors: OutputStream) -> ExitStatus {
    guard !words.isEmpty else {
      try? errors.write(help(on: TextPage(for: errors)))
      return .usage
    }
    func report(_ diagnostic: Diagnostic) { try? DiagnosticPrinter(to: errors).print([diagnostic]) }
    do {
      switch try parse(words, helpOn: TextPage(for: output)) {
      case .print(let text): try output.write(text)
      case .run(let command, let invocation): return try onDeepStack { try command.run(invocation) }
      }
      return .success
    } catch let error as UsageError {
      report(error.diagnostic)
      return .usage
    } catch is Interrupted {
      try? errors.write("interrupted\n")
      return .interrupted
    } catch {
      report(error as? Diagnostic ?? Diagnostic(rule: "internal-error", "\(error)", hint: nil))
      return .error
    }
  }

  func parse(_ words: [String], helpOn page: TextPage) throws(UsageError) -> Request {
    let rest = words.dropFirst()
    switch words.first ?? "help" {
    case "--version", "-V": return .print("\(name) \(version)\n")
    case "--help", "-h", "help":
      guard let topic = rest.first, !topic.hasPrefix("-") else { return .print(help(on: page)) }
      return .print(try command(named: topic).help(of: name, on: page))
    case let first:
      let command = try command(named: first)
      // Help is given even when the rest of the line is wrong: that is when it is wanted.
      if rest.prefix(while: { $0 != "--" }).contains(where: ["--help", "-h"].contains) {
        return .print(command.help(of: name, on: page))
      }
      var parser = CommandParser(command, of: name, words: rest)
      return .run(command, try parser.parse())
    }
  }

  private func command(named word: String) throws(UsageError) -> Command {
    if let command = commands.first(where: { $0.name == word }) { return command }
    let names = commands.map(\.name)
    if let near = nearestSpelling(to: word, in: names + ["--help", "--version"]) {
      throw UsageError("there is no command `\(word)`", hint: "did you mean `\(near)`?")
    }
    throw UsageError(
      "there is no command `\(word)`",
      hint: "a command comes first: " + names.map { "`\($0)`" }.joined(separator: ", ") + "; see `\(name) --help`")
  }
}
