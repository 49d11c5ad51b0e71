extension Program {
  var bashCompletions: String {
    let first = commands.map(\.name) + Self.options.map { "--" + $0.long }
    return """
      # shellcheck shell=bash
      _\(name)_words() { mapfile -t COMPREPLY < <(compgen -W "$1" -- "$current"); }

      # With no answer from us, the shell completes file names, and quotes them itself.
      _\(name)_files() { compopt -o default 2>/dev/null; }

      _\(name)() {
        local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]}
        COMPREPLY=()
        # The shell splits --option=value at the equals sign.
        if [[ $current == = ]]; then
          current=
        elif [[ $previous == = ]]; then
          previous=${COMP_WORDS[COMP_CWORD - 2]}
        fi
        if ((COMP_CWORD == 1)); then
          _\(name)_words '\(first.joined(separator: " "))'
          return
        fi
        case ${COMP_WORDS[1]} in
          help) _\(name)_words '\(commands.map(\.name).joined(separator: " "))' ;;
      \(commands.map(bashCase).joined(separator: "\n"))
        esac
      }

      complete -F _\(name) \(name)

      """
  }

  private func bashCase(_ command: Command) -> String {
    let values = command.options.filter { $0.kind == .option }.map { option in
      "        \(option.spellings.map { $0 + ":*" }.joined(separator: " | "))) \(bashAction(option.completion)) ;;"
    }
    let options = bashAction(.words { command.options.map(\.spelling) })
    let argument = command.arguments.last.map { bashAction($0.completion) } ?? options
    return
      (["    \(command.name))", "      case $previous:$current in"] + values
      + ["        *:-*) \(options) ;;", "        *) \(argument) ;;", "      esac", "      ;;"]).joined(separator: "\n")
  }

  private func bashAction(_ completion: Completion) -> String {
    switch completion {
    case .nothing: ":"
    case .files: "_\(name)_files"
    case .words(let words): "_\(name)_words " + words().joined(separator: " ").singleQuoted
    }
  }
}
