/// One thing the program does: what it takes, how the help presents it, and the work itself.
package struct Command: Sendable {
  package struct Example: Sendable {
    /// What follows the command's name.
    package let arguments: String
    package let explanation: String

    package init(_ arguments: String, _ explanation: String) {
      self.arguments = arguments
      self.explanation = explanation
    }
  }

  package let name: String
  package let summary: String
  /// Paragraphs for the command's own help, one to a line.
  package let details: String
  package let parameters: [ParameterDescription]
  package let examples: [Example]
  let run: @Sendable (Invocation) throws -> ExitStatus

  package init(
    _ name: String, summary: String, details: String = "", parameters: [any CommandParameter], examples: [Example] = [],
    run: @escaping @Sendable (Invocation) throws -> ExitStatus
  ) {
    self.name = name
    self.summary = summary
    self.details = details
    self.examples = examples
    self.run = run
    self.parameters = (parameters + [Self.help]).map(\.description)
  }

  static let help: Flag = Flag("help", short: "h", help: "Show this help")

  var arguments: [ParameterDescription] { parameters.filter { $0.kind == .argument } }
  var options: [ParameterDescription] { parameters.filter { $0.kind != .argument } }
}

package enum ExitStatus: Int32, CaseIterable, Sendable {
  case success = 0
  /// In the scene or the run.
  case error = 1
  case usage = 2
  case interrupted = 130
}
