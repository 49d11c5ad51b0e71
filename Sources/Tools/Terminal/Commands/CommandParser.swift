import FlipbookCore
import FlipbookPlatform

/// Reads the words that follow a command's name.
struct CommandParser {
  private let command: Command
  private let programName: String
  private var remaining: ArraySlice<String>
  private var invocation: Invocation = Invocation()

  init(_ command: Command, of programName: String, words: ArraySlice<String>) {
    self.command = command
    self.programName = programName
    remaining = words
  }

  private var usageHint: String { "usage: \(programName) \(command.synopsis)" }

  mutating func parse() throws(UsageError) -> Invocation {
    var optionsHaveEnded = false
    while let word = remaining.popFirst() {
      if optionsHaveEnded || word == "-" || !word.hasPrefix("-") {
        try takeArgument(word)
      } else if word == "--" {
        optionsHaveEnded = true
      } else {
        try takeOption(word)
      }
    }
    if let missing = command.parameters.first(where: { $0.isRequired && invocation.words[$0.name] == nil }) {
      throw UsageError("`\(command.name)` needs `\(missing.synopsis)`", hint: usageHint)
    }
    return invocation
  }

  private mutating func takeArgument(_ word: String) throws(UsageError) {
    guard let argument = command.arguments.first(where: { $0.isRepeatable || invocation.words[$0.name] == nil }) else {
      throw UsageError("unexpected argument `\(word)`", hint: usageHint)
    }
    invocation.words[argument.name, default: []].append(word)
  }

  private mutating func takeOption(_ word: String) throws(UsageError) {
    let (option, attached) = try option(in: word)
    guard option.isRepeatable || invocation.words[option.name] == nil else {
      throw UsageError("`\(option.spelling)` is given twice", hint: "keep one")
    }
    if option.kind == .flag {
      guard attached == nil else {
        throw UsageError("`\(option.spelling)` takes no value", hint: "write just `\(option.spelling)`")
      }
      invocation.words[option.name] = []
      return
    }
    // `-` and `-1` can be values, but in `-o --stats` the value was forgotten.
    let isForgotten = remaining.first.map { next in
      !option.takesOptions && (next.hasPrefix("--") || command.options.contains { $0.shortSpelling == next })
    }
    guard let value = attached ?? (isForgotten == false ? remaining.popFirst() : nil) else {
      throw UsageError("`\(option.spelling)` needs a value", hint: "write `\(option.synopsis)`: \(option.help)")
    }
    guard option.accepts(value) else {
      throw UsageError(
        "`\(option.spelling)` cannot be " + (value.isEmpty ? "empty" : "`\(value)`"),
        hint: "expected " + option.expected)
    }
    invocation.words[option.name, default: []].append(value)
  }

  private func option(in word: String) throws(UsageError) -> (ParameterDescription, attached: String?) {
    let parts = word.unicodeScalars.split(separator: "=", maxSplits: 1, omittingEmptySubsequences: false).map(
      String.init)
    if let option = command.options.first(where: { $0.spelling == parts[0] || $0.shortSpelling == parts[0] }) {
      return (option, parts.dropFirst().first)
    }
    // `-output` is a slip for `--output`, not `-o utput`.
    if !command.options.contains(where: { $0.spelling == "-" + parts[0] }),
      let option = command.options.first(where: { $0.kind == .option && $0.shortSpelling == String(word.prefix(2)) })
    {
      return (option, String(word.dropFirst(2)))
    }
    let spellings = command.options.map(\.spelling)
    let near = nearestSpelling(to: parts[0], in: spellings) ?? spellings.first { $0.hasPrefix(parts[0]) }
    throw UsageError(
      "`\(command.name)` has no option `\(parts[0])`",
      hint: near.map { "did you mean `\($0)`?" } ?? "`\(programName) \(command.name) --help` lists the options")
  }
}
