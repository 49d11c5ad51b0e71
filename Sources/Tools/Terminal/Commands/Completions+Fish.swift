extension Program {
  var fishCompletions: String {
    func quoted(_ text: String) -> String { "'\(text.escaping("'\\"))'" }
    let atStart = "complete -c \(name) -n __fish_use_subcommand"
    var lines = [
      "function __\(name)_is", "    set -l words (commandline -opc)", "    test \"$words[2]\" = $argv[1]", "end", "",
      "complete -c \(name) -f",
    ]
    lines += Self.options.map { "\(atStart) -s \($0.short) -l \($0.long) -d \(quoted($0.help))" }
    lines += commands.map { "\(atStart) -a \($0.name) -d \(quoted($0.summary))" }
    for command in commands {
      for parameter in command.parameters {
        var words = ["complete -c \(name) -n '__\(name)_is \(command.name)'"]
        if parameter.kind != .argument {
          words += (parameter.short.map { ["-s \($0)"] } ?? []) + ["-l \(parameter.name) -d \(quoted(parameter.help))"]
        }
        if parameter.kind == .option { words.append("-r") }
        switch parameter.completion {
        case .nothing: words.append("-f")
        case .files: words.append("-F")
        case .words(let choices): words.append("-f -a " + quoted(choices().joined(separator: " ")))
        }
        lines.append(words.joined(separator: " "))
      }
    }
    return lines.joined(separator: "\n") + "\n"
  }
}
