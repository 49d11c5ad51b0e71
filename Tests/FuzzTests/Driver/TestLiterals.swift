import Foundation

extension TargetName {
  /// The strings in the tests of its reader, which use features and make mistakes that no example does.
  func seedsFromTests() throws -> [String] {
    switch self {
    case .scene:
      try literals(in: "SceneTests", "LanguageTests", "LintTests").filter { $0.contains(": ") }.map {
        ($0.contains("canvas:") ? "" : "canvas: {width: 200, height: 100}\n") + ($0.hasPrefix("{") ? "body: " : "") + $0
      }
    case .expression: try literals(in: "LanguageTests", ending: "ExpressionTests.swift")
    case .metal:
      try functions("[[stitchable]] float4 test(float2 p)", from: literals(in: "ShaderFrontEndTests"))
        + literals(in: "SceneTests").filter { $0.contains("[[") }
    case .glsl: try functions("vec4 transition(vec2 p)", from: literals(in: "ShaderFrontEndTests"))
    case .path: try literals(in: "CoreTests", ending: "PathDataTests.swift")
    case .table: try literals(in: "AssetsTests", ending: "TableTests.swift")
    case .workbook: []
    case .subtitles: try literals(in: "AssetsTests", ending: "SubtitleTests.swift")
    }
  }

  /// A test gives a body and then, maybe, the declarations that go before it.
  private func functions(_ signature: String, from literals: [String]) -> [String] {
    zip(literals, literals.dropFirst()).filter { $0.0.contains(";") }.flatMap { body, next in
      [
        body,
        (next.contains(";") || next.contains("#") ? next : "") + "\n\(signature) { float x = p.x, y = p.y;\n\(body)\n}",
      ]
    }
  }

  private func literals(in folders: String..., ending: String = "Tests.swift") throws -> [String] {
    let pattern = try NSRegularExpression(pattern: #"(?s)"{3}\n( *)(.*?)\n *"{3}|"()((?:[^"\\\n]|\\.)*)""#)
    return try folders.flatMap { try projectFiles(in: "Tests/" + $0, ending: ending) }.flatMap { _, source in
      let text = NSString(string: source)
      return pattern.matches(in: source, range: NSRange(location: 0, length: text.length)).map { match in
        let first = match.range(at: 1).location == NSNotFound ? 3 : 1
        let escapes = [
          ("\n" + text.substring(with: match.range(at: first)), "\n"), ("\\\n", ""), ("\\n", "\n"), ("\\\"", "\""),
        ]
        return escapes.reduce(text.substring(with: match.range(at: first + 1))) {
          $0.replacingOccurrences(of: $1.0, with: $1.1)
        }
      }
    }
  }
}
