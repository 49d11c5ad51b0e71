import Foundation
import Testing

/// What a module promises its clients, as lines of which a compatible change loses none.
struct PublicAPI: Decodable {
  private struct Symbol: Decodable {
    struct Fragment: Decodable { let spelling: String }

    let identifier: [String: String]
    let kind: [String: String]
    let pathComponents: [String]
    let declarationFragments: [Fragment]
  }

  private struct Relationship: Decodable {
    let kind: String
    let source: String
    let targetFallback: String?
  }

  private let symbols: [Symbol]
  private let relationships: [Relationship]

  /// Reads the symbol graph of a module that has been built. `options` say where it and its dependencies are.
  static func facts(of module: String, options: String, in space: Workspace) throws -> Set<String> {
    try space.succeed(
      """
      swiftc=$(readlink -f "$(command -v swiftc)"); target=$(swiftc -print-target-info | grep -m 1 '"triple"' | cut -d '"' -f 4)
      "${swiftc%/*}/swift-symbolgraph-extract" -module-name \(module) -target "$target" -output-dir . \
        -skip-synthesized-members \(options)
      """)
    return try JSONDecoder().decode(PublicAPI.self, from: Data(space.files.bytes(module + ".symbols.json"))).facts
  }

  private var facts: Set<String> {
    var facts: Set<String> = []
    for symbol in symbols {
      let (path, text) = (symbol.pathComponents, symbol.declarationFragments.map(\.spelling).joined())
      let name = path.map { $0.prefix { $0 != "(" } }.joined(separator: ".")
      facts.formUnion(Self.promises(of: text, isCall: path.last?.hasSuffix(")") == true).map { "\(name): \($0)" })
      for link in relationships where link.kind == "conformsTo" && link.source == symbol.identifier["precise"] {
        // The compiler adds others by itself, and they vary with its version.
        let known = ["Error", "Equatable", "Hashable", "Sendable", "CustomStringConvertible", "RawRepresentable"]
        let ancestor = String(link.targetFallback?.split(separator: ".").last ?? "")
        if known.contains(ancestor) || ancestor.hasSuffix("odable") { facts.insert("\(name): is \(ancestor)") }
      }
      // A client's `switch` needs to know all cases.
      if symbol.kind["identifier"] == "swift.enum" {
        let cases = symbols.count {
          $0.kind["identifier"] == "swift.enum.case" && $0.pathComponents.dropLast() == path[...]
        }
        facts.insert("\(name): has \(cases) cases")
      }
    }
    return facts
  }

  /// A parameter with a default has a line to itself, so one more at the end is growth.
  private static func promises(of declaration: String, isCall: Bool) -> [String] {
    guard isCall, let opening = declaration.firstIndex(of: "(") else { return [declaration] }
    var (parameters, depth, rest) = ([""], 0, declaration[opening...].dropFirst())
    while let character = rest.popFirst(), character != ")" || depth > 0 {
      depth += "([".contains(character) ? 1 : ")]".contains(character) ? -1 : 0
      if character == ",", depth == 0 {
        parameters.append("")
        rest = rest.drop { $0 == " " }
      } else {
        parameters[parameters.count - 1].append(character)
      }
    }
    let required = parameters.filter { !$0.contains(" = ") }.joined(separator: ", ")
    return ["\(declaration[...opening])\(required))\(rest)"]
      + parameters.enumerated().filter { $1.contains(" = ") }.map { "parameter \($0 + 1) is \($1)" }
  }
}
