import FlipbookCore
import FlipbookShaderIR

/// What a stage does besides returning: it may discard its pixel, or write it.
final class StageEffects {
  let kind: ShaderKind
  /// Of the block that holds the function's body.
  let label: Int
  var samplerUses: [Register: Int] = [:]
  /// The first registers of the samples that name a `level`, and so ask for no filtering over the pixel's footprint.
  var pointSamples: Set<Register> = []
  private(set) var mayDiscard: Bool
  private(set) var written: Texture?
  private(set) var writes: [SourceSpan] = []
  private let ir: Emitter
  /// The first of six variables: the colour's channels, the verdict, and the mark of the texture that has been written.
  private let first: Int

  init(_ kind: ShaderKind, in ir: Emitter) {
    self.kind = kind
    self.ir = ir
    label = ir.newLabel()
    first = ir.variables.count
    mayDiscard = kind == .kernel
    ir.variables += repeatElement(ShaderVariable(.float), count: 6)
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
    let marked = Statement.store(variable: first + 5, index: nil, mark(of: texture))
    ir.branch(isOwn(pixel), then: ir.capture { keep(color) }.statements + [marked], else: strayed)
    written = texture
    writes.append(span)
  }

  /// A kernel finds what it has written itself, but nothing that other threads have.
  func reading(_ color: [Register], of texture: Texture, at pixel: [Register]) -> [Register] {
    guard kind == .kernel, written ?? texture == texture else { return color }
    // In a loop, a write further down may have come first.
    let isWritten = ir.apply(.equal, ir.define(.load(variable: first + 5, index: nil)), mark(of: texture))
    let isFresh = ir.apply(.and, isWritten, isOwn(pixel))
    return zip(outputs, color).map { ir.select(isFresh, $0, $1) }
  }

  private func mark(of texture: Texture) -> Register {
    guard case .image(let image) = texture else { return ir.real(-1) }
    return ir.real(Float(image + 1))
  }

  private func isOwn(_ pixel: [Register]) -> Register {
    ir.fold(
      .and, zip(pixel, [Input.x, .y]).map { ir.apply(.intEqual, $0, ir.apply(.floatToInt, ir.fixed(.input($1)))) })
  }
}
