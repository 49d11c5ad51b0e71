import FlipbookCore
import FlipbookShaderIR

/// A `[[stitchable]]` function or a GL transition that compiled.
package struct EntryPoint: Sendable {
  struct Form {
    let parameters: [ShaderParameter]
    let program: ShaderProgram
  }

  package let name: String
  package let span: SourceSpan
  /// What its signature suggests. A colour effect may also be a style whose first argument is a colour.
  package let kind: ShaderKind
  private let forms: [Form]

  init(_ natural: Form, alternative: Form? = nil, at span: SourceSpan) {
    name = natural.program.name
    kind = natural.program.kind
    self.span = span
    forms = [natural] + (alternative.map { [$0] } ?? [])
  }

  package var file: String { span.file.path }

  /// Returns what a scene passes to it; `nil` if it cannot be used as that kind.
  package func parameters(as kind: ShaderKind) -> [ShaderParameter]? { form(kind)?.parameters }

  /// The same object each time.
  package func program(as kind: ShaderKind) throws(Diagnostic) -> ShaderProgram {
    if let form = form(kind) { return form.program }
    throw Diagnostic(
      rule: "shader-kind", "`\(name)` is \(self.kind.title), not \(kind.title)",
      hint: "\(kind.title) is declared as `\(kind.signature)`", at: span)
  }

  private func form(_ kind: ShaderKind) -> Form? { forms.first { $0.program.kind == kind } }
}

extension ShaderKind {
  fileprivate var title: String {
    switch self {
    case .color: "a colour effect"
    case .distortion: "a distortion effect"
    case .layer: "a layer effect"
    case .style: "a shape style"
    case .transition: "a GL transition"
    case .vertex, .fragment, .kernel: "a \(rawValue) function"
    }
  }

  var signature: String {
    switch self {
    case .color: "half4 name(float2 position, half4 color, …)"
    case .distortion: "float2 name(float2 position, …)"
    case .layer: "half4 name(float2 position, SwiftUI::Layer layer, …)"
    case .style: "half4 name(float2 position, …)"
    case .transition: "vec4 transition(vec2 uv)"
    case .vertex, .fragment, .kernel: "\(rawValue) … name(…)"
    }
  }
}
