import FlipbookCore
import FlipbookRaster
import FlipbookRenderTree

/// What a digest of the display list stands for, so that two kinds never share one.
enum DigestDomain: Int {
  case outline, stroke, flatFill, flatStroke, glyphs, glyphMasks, gradient, gradientLines, mesh, rim, texture, opacity,
    projection, blur,
    cloud, sprites, shader,
    shaderLayer
  case pipeline, pyramid, stageImage
  case color, image, projected, blurred, shadow, fill
  case faded, clipped, masked, blended, filtered, strip, canvas, layerOnOpaque, layerOnClear
}

extension Digest {
  @inline(__always) init(of subject: DigestDomain, parts: (inout Fingerprint) -> Void) {
    var hasher = Fingerprint()
    hasher.add(tag: subject.rawValue)
    parts(&hasher)
    self = hasher.digest
  }
}

extension Fingerprint {
  mutating func add(_ rect: PixelRect) {
    add(rect.minX, rect.minY)
    add(rect.maxX, rect.maxY)
  }

  mutating func add(_ draws: [Draw]) {
    add(tag: draws.count)
    for index in draws.indices { add(draws[index].digest) }
  }

  mutating func add(_ view: Viewport) {
    add(view.visible)
    add(view.toPixels)
    add(view.horizons.count, view.affine == nil ? 0 : 1)
    if let map = view.affine { add(map) }
    for horizon in view.horizons {
      add(horizon.x, horizon.y)
      add(horizon.z, 0)
    }
  }

  mutating func add(_ axis: BlurAxis) {
    add(axis.doublings, axis.halvings)
    add(axis.firstTap, axis.taps.count)
    for tap in axis.taps { add(tap, 0) }
  }
}

extension DevicePaint {
  var digest: Digest {
    switch self {
    case .color(let color): Digest(of: .color) { $0.add(color) }
    case .gradient(let gradient): gradient.digest
    case .mesh(let mesh): mesh.digest
    case .image(let image, let map):
      Digest(of: .image) {
        $0.add(image.bitmap.digest)
        $0.add(map)
      }
    case .projection(let projection, let map):
      Digest(of: .projected) {
        $0.add(projection.digest)
        $0.add(map)
      }
    case .blur(let layer): Digest(of: .blurred) { $0.add(layer.digest) }
    case .shadow(let layer, let color):
      Digest(of: .shadow) {
        $0.add(layer.digest)
        $0.add(color)
      }
    case .pipeline(let plan, let map):
      Digest(of: .projected) {
        $0.add(plan.digest)
        $0.add(map)
      }
    case .particles(let cloud): cloud.digest
    }
  }
}

extension Draw.Operation {
  /// Without the draws that it treats pixel by pixel, which are `parts`.
  var ownDigest: Digest {
    switch self {
    case .fill(let fill):
      Digest(of: .fill) {
        $0.add(fill.shape.digest)
        if case .color(let color) = fill.ink {
          $0.add(tag: 0, fill.opacity)
          $0.add(color)
        } else {
          $0.add(tag: 1, fill.opacity)
          $0.add(fill.ink.digest)
        }
      }
    case .shaded(let area): Digest(of: .shader) { area.describe(to: &$0) }
    case .faded(let opacity, _): Digest(of: .faded) { $0.add(opacity, 0) }
    case .clipped(let shape, _): Digest(of: .clipped) { $0.add(shape.digest) }
    case .masked: Digest(of: .masked) { _ in }
    case .blended(let mode, _): Digest(of: .blended) { $0.add(mode) }
    case .filtered(let matrix, _): Digest(of: .filtered) { $0.add(matrix) }
    }
  }

  /// `nil` if it paints by itself.
  var parts: (mask: [Draw], content: [Draw])? {
    switch self {
    case .fill, .shaded: nil
    case .masked(let mask, let content): (mask, content)
    case .faded(_, let content), .clipped(_, let content), .blended(_, let content), .filtered(_, let content):
      ([], content)
    }
  }
}

extension ShadedArea {
  fileprivate func describe(to hasher: inout Fingerprint) {
    func add(_ layer: Layer) {
      hasher.add(layer.content)
      hasher.add(layer.bounds)
    }
    hasher.add(call)
    hasher.add(shape.digest)
    hasher.add(toPixels)
    switch source {
    case .nothing: hasher.add(tag: 0)
    case .color(let content):
      hasher.add(tag: 1)
      hasher.add(content)
    case .layer(let layer, let rim):
      hasher.add(tag: 2)
      add(layer)
      hasher.add(rim?.digest ?? Digest())
    case .transition(let old, let new, let progress):
      hasher.add(tag: 3, progress)
      add(old)
      add(new)
    }
  }
}
