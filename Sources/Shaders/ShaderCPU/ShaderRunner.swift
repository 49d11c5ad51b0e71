import FlipbookCore
import FlipbookRaster

/// Shades pixels for one call, on one thread.
///
///     var call = ShaderInvocation(program, arguments: arguments, position: pixelsToPoints)
///     call.layer = ShaderLayer(content, pointsToPixels: pointsToPixels, viewSize: size)
///     let runner = ShaderRunner(call)
///     for tile in tiles { try runner.shade(tile, into: scratch) }
///
/// `ShaderEngines` decides whether the interpreter or native code runs, which changes no pixel. Making a runner takes
/// microseconds; keep it for all the tiles of a draw. Any number of runners can be alive at once.
package final class ShaderRunner {
  private let call: ShaderInvocation
  private let shader: PreparedShader
  private var interpreter: Interpreter<NativeLanes>?
  private var native: NativeMachine?

  package init(_ call: ShaderInvocation, engines: ShaderEngines = .shared) {
    self.call = call
    shader = engines.shader(for: call)
  }

  /// Replaces the pixels of `area` in `target`, and no others, with the shader's premultiplied result: NaN is 0 and
  /// each channel is clamped to 0...1, so a colour may exceed its alpha. A distortion gives the layer, read bilinearly.
  ///
  /// A colour effect reads its input from `source`, or from `target` itself when that is `nil`. Both have four planes,
  /// and what they do not cover of `area` is left out. `target` must not be a layer of the call.
  ///
  /// A pixel's result does not depend on how the picture is cut into areas. Any alignment works; areas 128 pixels wide
  /// or more and many rows tall are the fastest. Throws when a loop does not end, and leaves `area` partly shaded.
  package func shade(_ area: PixelRect, from source: Surface? = nil, into target: Surface) throws(Diagnostic) {
    let source = source ?? target
    let area = area.intersection(target.bounds).intersection(source.bounds)
    guard !area.isEmpty else { return }
    if let native = try nativeMachine() { return try native.shade(area, from: source, into: target) }
    let machine = readyInterpreter()
    try machine.shade(area, from: source) { machine.store(into: target) }
    shader.count(work: machine.work)
  }

  /// Runs a stage of a pipeline for the first `count` lanes.
  package func run(_ planes: LanePlanes, count: Int) throws(Diagnostic) {
    guard count > 0 else { return }
    planes.pad(after: count)
    if let native = try nativeMachine() { return try native.run(planes, count: count) }
    let machine = readyInterpreter()
    try machine.run(planes, count: count)
    shader.count(work: machine.work)
  }

  private func nativeMachine() throws(Diagnostic) -> NativeMachine? {
    if native == nil, let kernel = try shader.kernel(for: call) { native = NativeMachine(call, kernel) }
    return native
  }

  private func readyInterpreter() -> Interpreter<NativeLanes> {
    let machine = interpreter ?? Interpreter(call, shader.bytecode)
    interpreter = machine
    machine.work = 0
    return machine
  }
}
