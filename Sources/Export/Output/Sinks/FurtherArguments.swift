import FlipbookCore
import FlipbookPlatform

/// The user's arguments for ffmpeg. It obeys only the last `-vf`, so theirs is taken out to be joined to ours.
package struct FurtherArguments {
  private static let fileOptions: Set<Substring> = [
    "-i", "-attach", "-filter_script", "-filter_complex_script", "-fpre",
  ]
  private static let filterOptions: Set<Substring> = ["-vf", "-af", "-filter", "-filter_complex", "-lavfi"]

  private var filters: [String] = []
  private(set) var others: [String] = []

  init(_ arguments: [String]) {
    var rest = arguments[...]
    while let word = rest.popFirst() {
      if ["-vf", "-filter:v"].contains(word), let filter = rest.popFirst() {
        filters.append(filter)
      } else {
        others.append(word)
      }
    }
  }

  var hasFilters: Bool { !filters.isEmpty }
  var videoCodec: String? { value(of: "-c:v", "-codec:v", "-vcodec", "-c", "-codec") }

  /// The last that they give one of these options.
  func value(of names: String...) -> String? {
    Array(zip(others, others.dropFirst())).last { option, _ in names.contains { option == $0 || option == $0 + ":0" } }?
      .1
  }

  /// Those that change how sound is encoded, with their values.
  var soundOptions: [String] {
    zip(others, others.dropFirst()).filter { option, _ in
      option.hasPrefix("-") && option.hasSuffix(":a") || ["-acodec", "-ab", "-aq", "-ar", "-ac"].contains(option)
    }.flatMap { [$0, $1] }
  }

  /// `first`, their filters, then `ours`.
  func filter(after first: String? = nil, before ours: String?) -> [String] {
    let chain = ([first] + filters + [ours]).compactMap { $0 }
    return chain.isEmpty ? [] : ["-vf", chain.joined(separator: ",")]
  }

  /// The files that they make ffmpeg read: further inputs, and those that filters name, such as LUTs and subtitles.
  /// Other options may name files that it writes, which differ after every run.
  package static func inputPaths(in arguments: [String]) -> [String] {
    zip(arguments, arguments.dropFirst()).flatMap { option, value -> [String] in
      let name = option.prefix { $0 != ":" }
      if fileOptions.contains(name) || name.hasPrefix("-/") {
        return [value.hasPrefix("file:") ? String(value.dropFirst(5)) : value]
      }
      return filterOptions.contains(name) ? values(inFilters: value) : []
    }.filter { if case .regular = fileKind(at: $0) { true } else { false } }
  }

  /// Without quotes and backslashes. Each value comes whole and cut at its colons, since escapes nest. Logs that
  /// filters write are left out.
  private static func values(inFilters graph: String) -> [String] {
    var values = [""]
    var isQuoted = false
    var isEscaped = false
    for character in graph {
      if character == "\\" {
        isEscaped = true
        continue
      }
      if character == "'", !isEscaped {
        isQuoted.toggle()
      } else if "=:,;[]".contains(character), !isQuoted, !isEscaped {
        values.append("")
      } else {
        values[values.count - 1].append(character)
      }
      isEscaped = false
    }
    let logs = ["stats_file", "log_path", "result"] + (values.contains { $0.hasSuffix("metadata") } ? ["file"] : [])
    let read = zip([""] + values, values).filter { !logs.contains($0.0) }.map(\.1)
    return (read + read.flatMap { $0.split { $0 == ":" || $0 == "=" }.map(String.init) }).withoutRepeats
  }
}
