import FlipbookCore
import FlipbookRaster
import FlipbookRenderTree
import FlipbookShaderIR

/// A pipeline in pixels.
package final class PipelinePlan {
  /// A view, drawn to be a texture.
  package final class View {
    package let picture: Projection
    /// 1 if it is drawn twice as fine as the targets, so that it stays sharp when it is turned.
    package let baseLevel: Int

    init(picture: Projection, baseLevel: Int) {
      self.picture = picture
      self.baseLevel = baseLevel
    }
  }

  /// Which view, and whether for a pyramid.
  struct ViewUse: Hashable {
    let index: Int
    let isPyramid: Bool
  }

  /// Edge functions of a larger target would not fit in 32 bits.
  static let longestSide: Int = 8192

  package let targets: [PipelineTarget]
  /// Of every target. It starts at the origin.
  package let bounds: PixelRect
  package let digest: Digest
  private let views: [ViewUse: View]

  init(_ targets: [PipelineTarget], bounds: PixelRect, views: [ViewUse: View]) {
    self.targets = targets
    self.bounds = bounds
    self.views = views
    digest = Digest(of: .pipeline) { hasher in
      hasher.add(targets)
      hasher.add(bounds)
      for view in targets.viewUses.compactMap({ views[$0] }) {
        hasher.add(view.picture.digest)
        hasher.add(tag: view.baseLevel)
      }
    }
  }

  /// The pipeline whose picture is one of this one's targets.
  func ending(at target: Int) -> PipelinePlan { PipelinePlan(Array(targets[...target]), bounds: bounds, views: views) }

  package func view(_ index: Int, isPyramid: Bool) -> View {
    guard let view = views[ViewUse(index: index, isPyramid: isPyramid)] else {
      preconditionFailure("every view that a pass reads is planned")
    }
    return view
  }

  /// The layout of a texture's levels, if it were a pyramid.
  package func pyramid(of source: StageCall.Source, isPyramid: Bool) -> Pyramid {
    switch source {
    case .image(let bitmap): return Pyramid(width: bitmap.width, height: bitmap.height, baseLevel: 0)
    case .target: return Pyramid(width: bounds.width, height: bounds.height, baseLevel: 0)
    case .view(let index):
      let view = view(index, isPyramid: isPyramid)
      return Pyramid(width: view.picture.bounds.width, height: view.picture.bounds.height, baseLevel: view.baseLevel)
    }
  }

  /// Returns all that a stage reads, but for its images.
  package func arguments(of call: StageCall, geometry: PassGeometry? = nil) -> ShaderArguments {
    var arguments = ShaderArguments()
    let size = [bounds.width, bounds.height]
    arguments.uniforms = size.map { UInt32($0) } + call.textures.flatMap { pyramid(of: $0, isPyramid: $1).words }
    arguments.buffers = call.buffers + (geometry.map { [$0.vertices, $0.records] } ?? [])
    for place in call.sizePlaces {
      for (axis, length) in size.enumerated() {
        arguments.buffers[place.buffer][place.word + axis] =
          place.type == .float ? Float(length).bitPattern : UInt32(length)
      }
    }
    return arguments
  }
}

extension [PipelineTarget] {
  var stages: [StageCall] { flatMap(\.passes).flatMap { [$0.vertex, $0.fragment].compactMap(\.self) } }

  var viewUses: [PipelinePlan.ViewUse] {
    stages.flatMap(\.textures).compactMap { texture in
      guard case .view(let index) = texture.source else { return nil }
      return PipelinePlan.ViewUse(index: index, isPyramid: texture.isPyramid)
    }.withoutRepeats
  }
}
