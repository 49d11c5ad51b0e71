package enum Shell: String, CaseIterable, Sendable {
  case bash, zsh, fish
}

extension Program {
  /// A script that completes commands, options and their values.
  package func completions(for shell: Shell) -> String {
    switch shell {
    case .bash: bashCompletions
    case .zsh: zshCompletions
    case .fish: fishCompletions
    }
  }
}

extension String {
  /// As one word of bash or zsh.
  var singleQuoted: String { "'" + flatMap { $0 == "'" ? "'\\''" : String($0) } + "'" }

  func escaping(_ special: String) -> String { String(flatMap { special.contains($0) ? ["\\", $0] : [$0] }) }
}
