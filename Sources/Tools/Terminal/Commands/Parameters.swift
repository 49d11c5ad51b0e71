import FlipbookPlatform

/// All that is known of an argument, option or flag: the parser, the help and the completions read this.
package struct ParameterDescription: Sendable {
  package enum Kind: Sendable {
    case argument, option, flag
  }

  package var kind: Kind
  /// `SCENE` for an argument; `jobs`, without dashes, for the others.
  package var name: String
  package var short: Character?
  /// What stands for an option's value in the help.
  package var valueName: String = ""
  package var help: String
  package var isRequired: Bool = false
  package var isRepeatable: Bool = false
  /// In words, such as "a whole number from 1 to 8".
  package var expected: String = ""
  /// Whether its value is another program's options, and so may start with `--`.
  var takesOptions: Bool = false
  var completion: Completion = .nothing
  var accepts: @Sendable (String) -> Bool = { _ in true }

  /// As it is typed, without its value.
  package var spelling: String { kind == .argument ? name : "--" + name }
}

/// What a shell offers for a value.
package enum Completion: Sendable {
  case nothing, files
  /// Worked out only when a script is written. The words need no quoting.
  case words(@Sendable () -> [String])
}

package protocol CommandParameter: Sendable {
  var description: ParameterDescription { get }
}

/// A word that is known by its place. Only the last of a command's may repeat or be left out.
package struct Argument: CommandParameter {
  package let description: ParameterDescription

  package init(
    _ name: String, required: Bool = true, repeatable: Bool = false, completion: Completion = .files, help: String
  ) {
    description = ParameterDescription(
      kind: .argument, name: name, help: help, isRequired: required, isRepeatable: repeatable, completion: completion)
  }
}

/// `--name VALUE`, `--name=VALUE`, `-n VALUE` or `-nVALUE`.
package struct Option<Value: Sendable>: CommandParameter {
  package let description: ParameterDescription
  fileprivate let type: OptionType<Value>

  package init(
    _ name: String, short: Character? = nil, value valueName: String, _ type: OptionType<Value>,
    required: Bool = false, repeatable: Bool = false, takesOptions: Bool = false, help: String
  ) {
    self.type = type
    description = ParameterDescription(
      kind: .option, name: name, short: short, valueName: valueName, help: help, isRequired: required,
      isRepeatable: repeatable, expected: type.expected, takesOptions: takesOptions, completion: type.completion,
      accepts: { type.parse($0) != nil })
  }
}

package struct Flag: CommandParameter {
  package let description: ParameterDescription

  package init(_ name: String, short: Character? = nil, help: String) {
    description = ParameterDescription(kind: .flag, name: name, short: short, help: help, isRepeatable: true)
  }
}

/// What was typed for one command, already checked against its description.
package struct Invocation: Sendable {
  var words: [String: [String]] = [:]

  package subscript(argument: Argument) -> String { all(argument).first ?? "" }
  package subscript<Value>(option: Option<Value>) -> Value? { all(option).last }
  package subscript(flag: Flag) -> Bool { words[flag.description.name] != nil }

  package func all(_ argument: Argument) -> [String] { words[argument.description.name] ?? [] }

  package func all<Value>(_ option: Option<Value>) -> [Value] {
    (words[option.description.name] ?? []).compactMap(option.type.parse)
  }

  /// A copy in which the option has this value, in place of any that was typed.
  package func setting(_ option: Option<String>, to value: String) -> Invocation {
    var copy = self
    copy.words[option.description.name] = [value]
    return copy
  }

  /// What gives these options and flags the same values again.
  package func words(for options: [any CommandParameter]) -> [String] {
    options.map(\.description).flatMap { option -> [String] in
      guard let values = words[option.name] else { return [] }
      return option.kind == .flag ? [option.spelling] : values.map { option.spelling + "=" + $0 }
    }
  }

  /// Refuses more than one of these together.
  package func allowOnlyOne(of parameters: any CommandParameter...) throws(UsageError) {
    let given = parameters.map(\.description).filter { words[$0.name] != nil }.map { "`\($0.spelling)`" }
    if given.count > 1 {
      throw UsageError(given.joined(separator: " and ") + " cannot go together", hint: "choose one")
    }
  }
}
