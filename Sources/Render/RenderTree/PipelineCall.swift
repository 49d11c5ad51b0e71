import FlipbookCore
import FlipbookShaderIR

/// One use of a pipeline. Each target has a pixel for each pixel that the view covers.
package struct PipelineCall: Sendable {
  /// The last is the picture, and the others are textures for those after them.
  package var targets: [PipelineTarget]
  /// The view's rectangle in the node's space.
  package var bounds: Rect
  /// Of the node's views, each of which is drawn from its own origin.
  package var viewSizes: [Size]

  package init(targets: [PipelineTarget], bounds: Rect, viewSizes: [Size]) {
    self.targets = targets
    self.bounds = bounds
    self.viewSizes = viewSizes
  }
}

extension Fingerprint {
  package mutating func add(_ targets: [PipelineTarget]) {
    add(tag: targets.count)
    for target in targets {
      add(tag: target.passes.count)
      add(target.clear)
      for pass in target.passes { add(pass) }
    }
  }

  private mutating func add(_ pass: PipelinePass) {
    add(pass.fragment)
    guard let vertex = pass.vertex else { return }
    add(vertex)
    add(pass.vertexCount, pass.instanceCount)
    add(pass.indices == nil ? 0 : 1, pass.writesDepth ? 1 : 0)
    add(words: pass.indices ?? [])
    let choices = [
      pass.primitive.rawValue, pass.cull.rawValue, pass.winding.rawValue, pass.depthTest.rawValue, pass.blend.rawValue,
    ]
    for choice in choices { add(name: choice) }
  }

  private mutating func add(_ call: StageCall) {
    add(call.program.digest)
    add(call.buffers.count, call.sizePlaces.count)
    for buffer in call.buffers { add(words: buffer) }
    for place in call.sizePlaces { add(place.buffer, place.word) }
    add(tag: call.textures.count)
    for texture in call.textures {
      switch texture.source {
      case .image(let bitmap): add(bitmap.digest)
      case .view(let index): add(0, index)
      case .target(let index): add(1, index)
      }
    }
  }
}
