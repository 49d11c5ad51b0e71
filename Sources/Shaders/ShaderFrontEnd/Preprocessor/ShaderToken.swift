import FlipbookCore

enum Dialect {
  case metal, glsl

  /// `nil` for a file that is not compiled on its own.
  init?(path: String) {
    let path = path.lowercased()
    guard path.hasSuffix(".metal") || path.hasSuffix(".glsl") else { return nil }
    self = path.hasSuffix(".glsl") ? .glsl : .metal
  }
}

struct ShaderToken {
  enum Kind {
    case word, number, quoted, symbol, end
  }

  var kind: Kind
  var text: String
  /// For a token of a macro's body, the place where the macro was used.
  var span: SourceSpan
  var startsLine: Bool = false
  var followsSpace: Bool = true
  /// The macros that it came out of, which it must not start again.
  var origins: Set<String> = []
  /// The words of the `[[attributes]]` before it.
  var attributes: [String] = []

  var described: String { kind == .end ? text : "`\(text)`" }
}

extension Sequence<ShaderToken> {
  var spelled: String { enumerated().map { ($0 > 0 && $1.followsSpace ? " " : "") + $1.text }.joined() }
}
