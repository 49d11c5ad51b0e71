import FlipbookCore
import FlipbookRaster
import FlipbookShaderCPU
import FlipbookShaderIR

/// A pass's triangles in pixels, in the order in which they are drawn. Both back ends take them from here.
package struct PassGeometry {
  /// The outputs of the vertex program, vertex by vertex.
  private(set) var vertices: [UInt32] = []
  package private(set) var triangles: [ScreenTriangle] = []
  /// A `TriangleRecord` for each.
  private(set) var records: [UInt32] = []

  /// `images` are the textures of the vertex program.
  init(_ pass: PipelinePass, of plan: PipelinePlan, images: [Bitmap]) throws(Diagnostic) {
    guard let vertex = pass.vertex else {
      triangles = [ScreenTriangle(covering: plan.bounds)]
      return
    }
    var arguments = plan.arguments(of: vertex)
    arguments.images = images
    let outputs = vertex.program.outputs.count
    vertices = try Self.run(ShaderInvocation(vertex.program, arguments: arguments, position: .identity), of: pass)
    var setup = TriangleSetup(pass, bounds: plan.bounds)
    vertices.withUnsafeBytes { setup.addAll(vertices: $0, words: outputs) }
    triangles = setup.triangles
    records = setup.records
    guard triangles.reduce(0, { $0 + $1.tiles(shift: 4).area }) <= 1 << 24 else {
      throw Diagnostic(
        rule: "too-much-overdraw", "the triangles of this pass cover more than 4 billion pixels in all",
        hint: "make them smaller, or draw fewer", at: pass.span)
    }
  }

  /// Roughly, what a pass will hold.
  static func byteCount(of pass: PipelinePass) -> Int {
    let vertices = pass.vertexCount * (pass.vertex?.program.outputs.count ?? 0) * 4
    let triangles = pass.triangleCount * (MemoryLayout<ScreenTriangle>.stride + 4 * TriangleRecord.words)
    return (vertices + triangles) * pass.instanceCount
  }

  private static func run(_ call: ShaderInvocation, of pass: PipelinePass) throws(Diagnostic) -> [UInt32] {
    let runner = ShaderRunner(call)
    let outputs = call.program.outputs.count
    let batch = 512
    let memory = UnsafeMutableRawPointer.allocate(
      byteCount: LanePlanes.byteCount(stride: batch, outputs: outputs), alignment: 64)
    defer { memory.deallocate() }
    let planes = LanePlanes(stride: batch, in: memory)
    let total = pass.vertexCount * pass.instanceCount
    var words = [UInt32](repeating: 0, count: total * outputs)
    var vertex = 0
    var instance = 0
    for first in stride(from: 0, to: total, by: batch) {
      let count = min(batch, total - first)
      for lane in 0..<count {
        planes.inputs[lane] = Float(vertex)
        planes.inputs[batch + lane] = Float(instance)
        (vertex, instance) = vertex + 1 == pass.vertexCount ? (0, instance + 1) : (vertex + 1, instance)
      }
      try runner.run(planes, count: count)
      words.withUnsafeMutableBufferPointer { words in
        for plane in 0..<outputs {
          for lane in 0..<count {
            words[(first &+ lane) &* outputs &+ plane] = planes.outputs[plane &* batch &+ lane].bitPattern
          }
        }
      }
    }
    return words
  }
}

extension PipelinePass {
  /// Of one instance.
  var triangleCount: Int {
    let corners = indices?.count ?? vertexCount
    return primitive == .triangle ? corners / 3 : max(corners - 2, 0)
  }
}
