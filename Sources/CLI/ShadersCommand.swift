import FlipbookCore
import FlipbookPlatform
import FlipbookShaderFrontEnd
import FlipbookShaderIR
import FlipbookTerminal

enum ShadersCommand {
  private static let paths: Argument = Argument(
    "PATH", repeatable: true, help: ".metal or .glsl files, or folders of them")
  private static let format: Option<ReportFormat> = Option(
    "format", value: "FORMAT", .choice, help: "text (the default) or json")

  static let command: Command = Command(
    "shaders", summary: "Check shader files, and list their entry points",
    details:
      "Each file is its own unit, and Metal files are linked. Entry points that compile are listed even when others fail.",
    parameters: [paths, format],
    examples: [Command.Example("Shaders/ --format json", "What a scene must pass to each")], run: run)

  private static func run(_ invocation: Invocation) throws -> ExitStatus {
    let library = ShaderLibrary(paths: invocation.all(paths))
    let lines =
      invocation[format] == .json
      ? [JSON.array(library.entryPoints.map(json)).text] : library.entryPoints.map(signature)
    try OutputStream.standardOutput.write(lines.map { $0 + "\n" }.joined())
    try DiagnosticPrinter(to: .standardError).print(library.diagnostics)
    return library.diagnostics.contains { $0.severity == .error } ? .fault : .success
  }

  private static func signature(of entry: EntryPoint) -> String {
    let parameters = (entry.parameters(as: entry.kind) ?? []).map { parameter in
      "\(parameter.typeName) \(parameter.name)"
        + (parameter.defaultValue == nil ? "" : " = " + defaultValue(of: parameter).text)
    }
    return
      "\(entry.file):\(entry.span.line): \(entry.kind.rawValue) \(entry.name)(\(parameters.joined(separator: ", ")))"
  }

  private static func json(of entry: EntryPoint) -> JSON {
    let parameters = (entry.parameters(as: entry.kind) ?? []).map {
      JSON.object([("name", .string($0.name)), ("type", .string($0.typeName)), ("default", defaultValue(of: $0))])
    }
    return .object([
      ("file", .string(entry.file)), ("name", .string(entry.name)), ("kind", .string(entry.kind.rawValue)),
      ("parameters", .array(parameters)),
    ])
  }

  private static func defaultValue(of parameter: ShaderParameter) -> JSON {
    guard let numbers = parameter.defaultValue, case .numbers(let type, _) = parameter.layout else { return .null }
    // Defaults have been through 32 bits, and 0.1 should not read 0.100000001.
    let values: [JSON] = numbers.map {
      type == .bool ? .bool($0 != 0) : .number(type == .int ? $0 : Double(Float($0).description) ?? $0)
    }
    return values.count == 1 ? values[0] : .array(values)
  }
}
