extension Program {
  var zshCompletions: String {
    let cases = commands.map { command in
      let specifications = command.parameters.flatMap(zshSpecifications).map { " \\\n        " + $0.singleQuoted }
      return "    \(command.name))\n      _arguments -S\(specifications.joined())\n      ;;"
    }
    let first = commands.map { "\($0.name):\($0.summary)" } + Self.options.map { "--\($0.long):\($0.help)" }
    return """
      #compdef \(name)

      _\(name)() {
        local -a commands=(
      \(first.map { "    " + $0.singleQuoted }.joined(separator: "\n"))
        )
        if ((CURRENT == 2)); then
          _describe command commands
          return
        fi
        shift words
        ((CURRENT--))
        case $words[1] in
          help) _describe command commands ;;
      \(cases.joined(separator: "\n"))
        esac
      }

      # The file is either found in fpath and run as the function, or sourced.
      if [[ $funcstack[1] == _\(name) ]]; then
        _\(name) "$@"
      else
        compdef _\(name) \(name)
      fi

      """
  }

  private func zshSpecifications(of parameter: ParameterDescription) -> [String] {
    let action =
      switch parameter.completion {
      case .nothing: " "
      case .files: "_files"
      case .words(let words): "(\(words().joined(separator: " ")))"
      }
    let help = "[\(parameter.help.escaping("[]\\"))]"
    switch parameter.kind {
    case .argument:
      return ["\(parameter.isRepeatable ? "*" : parameter.isRequired ? "" : ":"):\(parameter.name):\(action)"]
    case .flag: return parameter.spellings.map { $0 + help }
    case .option:
      let rivals = parameter.isRepeatable ? "*" : "(\(parameter.spellings.joined(separator: " ")))"
      return parameter.spellings.map {
        "\(rivals)\($0)\($0.hasPrefix("--") ? "=" : "+")\(help):\(parameter.valueName.escaping(":")):\(action)"
      }
    }
  }
}
