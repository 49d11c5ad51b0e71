import FlipbookCore
import FlipbookPlatform
import FlipbookShaderFrontEnd
import FlipbookShaderIR
import FlipbookTerminal

enum ShadersCommand {
  private enum Format: String, CaseIterable {
    case text, json
  }

  private static let paths: Argument = Argument(
    "PATH", repeatable: true, help: ".metal or .glsl files, or folders of them")
  private static let format: Option<Format> = Option(
    "format", value: "FORMAT", .choice, help: "text (the default) or json")

  static let command: Command = Command(
    "shaders", summary: "Check shader files, and list their entry points",
    details:
      "Each file is its own unit, and Metal files are linked. Entry points that compile are listed even when others fail.",
    parameters: [paths, format, SceneArguments.root],
    examples: [Command.Example("Shaders/ --format json", "What a scene must pass to each")], run: run)

  private static func run(_ invocation: Invocation) throws -> ExitStatus {
    let library = ShaderLibrary(paths: invocation.all(paths), root: invocation[SceneArguments.root] ?? .project)
    let entries = library.entryPoints.map(Entry.init) + library.stages.map(Entry.init)
    let lines =
      invocation[format] == .json
      ? [JSON.array(entries.map(json)).text] : entries.map(signature)
    try OutputStream.standardOutput.write(lines.map { $0 + "\n" }.joined())
    try DiagnosticPrinter(to: .standardError).print(library.diagnostics)
    return library.diagnostics.contains { $0.severity == .error } ? .error : .success
  }

  private static func signature(of entry: Entry) -> String {
    let parameters = entry.parameters.map { "\($0.type) \($0.name)" + ($0.fallback.map { " = " + $0.text } ?? "") }
    return
      "\(entry.span.file.path):\(entry.span.line): \(entry.kind.rawValue) \(entry.name)(\(parameters.joined(separator: ", ")))"
  }

  private static func json(of entry: Entry) -> JSON {
    let parameters = entry.parameters.map {
      JSON.object([("name", .string($0.name)), ("type", .string($0.type)), ("default", $0.fallback ?? .null)])
    }
    return .object([
      ("file", .string(entry.span.file.path)), ("name", .string(entry.name)), ("kind", .string(entry.kind.rawValue)),
      ("parameters", .array(parameters)),
    ])
  }
}

/// An effect's entry point, or a stage of a pipeline.
private struct Entry {
  let name: String
  let kind: ShaderKind
  let span: SourceSpan
  let parameters: [(name: String, type: String, fallback: JSON?)]

  init(_ entry: EntryPoint) {
    name = entry.name
    kind = entry.kind
    span = entry.span
    parameters = (entry.parameters(as: entry.kind) ?? []).map { ($0.name, $0.typeName, Self.defaultValue(of: $0)) }
  }

  init(_ stage: StageFunction) {
    name = stage.name
    kind = stage.kind
    span = stage.span
    parameters = stage.parameters.map { ($0.name, $0.typeName, nil) }
  }

  private static func defaultValue(of parameter: ShaderParameter) -> JSON? {
    guard let numbers = parameter.defaultValue, case .numbers(let type, _) = parameter.layout else { return nil }
    // Defaults have been through 32 bits, and 0.1 should not read 0.100000001.
    let values: [JSON] = numbers.map {
      type == .bool ? .bool($0 != 0) : .number(type == .int ? $0 : Double(Float($0).description) ?? $0)
    }
    return values.count == 1 ? values[0] : .array(values)
  }
}
