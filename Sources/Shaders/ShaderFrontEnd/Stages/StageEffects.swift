import FlipbookCore
import FlipbookShaderIR

/// What a stage does besides returning: it may discard its pixel, or write it.
final class StageEffects {
  let kind: ShaderKind
  /// Of the block that holds the function's body.
  let label: Int
  var samplerUses: [Register: Int] = [:]
  private(set) var mayDiscard: Bool
  private(set) var written: Texture?
  private(set) var writes: [SourceSpan] = []
  private let ir: Emitter
  /// The first of five variables: the colour's channels, and the verdict.
  private let first: Int

  init(_ kind: ShaderKind, in ir: Emitter) {
    (self.kind, self.ir, label, first, mayDiscard) = (kind, ir, ir.newLabel(), ir.variables.count, kind == .kernel)
    ir.variables += repeatElement(ShaderVariable(.float), count: 5)
  }

  var outputs: [Register] { (0..<5).map { ir.define(.load(variable: first + $0, index: nil)) } }

  func keep(_ color: [Register]) {
    for (place, value) in (color + [ir.real(Verdict.kept)]).enumerated() {
      ir.emit(.store(variable: first + place, index: nil, value))
    }
  }

  func discard() {
    mayDiscard = true
    ir.emit(.exit(label: label))
  }

  func write(_ color: [Register], to texture: Texture, at pixel: [Register], _ span: SourceSpan) throws {
    guard written ?? texture == texture else {
      throw Diagnostic.unsupported("a kernel that writes two textures", hint: "use a pass for each", at: span)
    }
    let verdict = ir.real(Verdict.strayed + Float(writes.count))
    let strayed: [Statement] = [.store(variable: first + 4, index: nil, verdict), .exit(label: label)]
    ir.branch(isOwn(pixel), then: ir.capture { keep(color) }.statements, else: strayed)
    written = texture
    writes.append(span)
  }

  /// A kernel finds what it has written itself, but nothing that other threads have.
  func reading(_ color: [Register], of texture: Texture, at pixel: [Register]) -> [Register] {
    guard texture == written else { return color }
    let isOwn = isOwn(pixel)
    return zip(outputs, color).map { ir.select(isOwn, $0, $1) }
  }

  private func isOwn(_ pixel: [Register]) -> Register {
    ir.fold(
      .and, zip(pixel, [Input.x, .y]).map { ir.apply(.intEqual, $0, ir.apply(.floatToInt, ir.fixed(.input($1)))) })
  }
}
