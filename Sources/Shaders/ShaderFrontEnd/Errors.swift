import FlipbookCore

/// How many errors are worth finding in one run.
enum Patience {
  /// In one entry point.
  static let errors: Int = 50
  /// In one unit.
  static let syntaxErrors: Int = 200
}

extension Diagnostic {
  static func syntax(_ message: String, hint: String, at span: SourceSpan) -> Diagnostic {
    Diagnostic(rule: "shader-syntax", message, hint: hint, at: span)
  }

  static func type(_ message: String, hint: String, at span: SourceSpan) -> Diagnostic {
    Diagnostic(rule: "shader-type", message, hint: hint, at: span)
  }

  static func name(_ message: String, hint: String, at span: SourceSpan) -> Diagnostic {
    Diagnostic(rule: "shader-name", message, hint: hint, at: span)
  }

  /// For source that may well be valid, but that we cannot run.
  static func unsupported(_ feature: String, hint: String, at span: SourceSpan) -> Diagnostic {
    Diagnostic(rule: "shader-unsupported", "flipbook does not support \(feature)", hint: hint, at: span)
  }

  static func limit(_ message: String, hint: String, at span: SourceSpan) -> Diagnostic {
    Diagnostic(rule: "shader-limit", message, hint: hint, at: span)
  }

  static func redefinition(_ again: NameSyntax, of first: NameSyntax) -> Diagnostic {
    let place = first.span.file === again.span.file ? "on line " : "at \(first.span.file.path):"
    return .name(
      "`\(again.text)` is already defined \(place)\(first.span.line)", hint: "rename or remove one", at: again.span)
  }

  var isLimit: Bool { rule == "shader-limit" }
  var isUnsupported: Bool { rule == "shader-unsupported" }

  /// The phases throw only diagnostics, but untyped, so that they can throw through closures.
  init(caught error: any Error) {
    self = error as? Diagnostic ?? Diagnostic(rule: "shader-limit", "\(error)", hint: nil)
  }
}

func counted(_ count: Int, _ noun: String) -> String { "\(count) \(noun)\(count == 1 ? "" : "s")" }
