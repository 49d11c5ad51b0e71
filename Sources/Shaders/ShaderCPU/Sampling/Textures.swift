import FlipbookCore
import FlipbookRaster
import FlipbookShaderIR

/// The pictures of one call.
struct Textures<L: ShaderLanes> {
  private let call: ShaderInvocation

  init(_ call: ShaderInvocation) { self.call = call }

  func size(of texture: Texture) -> SIMD2<Int> {
    if let image = image(texture) { return SIMD2(image.width, image.height) }
    return layer(texture)?.placement.textureSize ?? .zero
  }

  func reader(_ texture: Texture, _ sampler: Sampler) -> TextureReader<L> {
    if let image = image(texture), image.width > 0, image.height > 0 { return .image(image, sampler) }
    if let layer = layer(texture), let reader = LayerReader<L>(layer, sampler) { return .layer(reader) }
    return .transparent
  }

  private func image(_ texture: Texture) -> Bitmap? {
    guard case .image(let index) = texture, call.arguments.images.indices.contains(index) else { return nil }
    return call.arguments.images[index]
  }

  private func layer(_ texture: Texture) -> ShaderLayer? {
    texture == .layer ? call.layer : texture == .destination ? call.destination : nil
  }
}

protocol Reader {
  associatedtype Found: SampleFootprint

  func footprint(x: Floats, y: Floats) -> Found
}

/// The pixels around eight points, and their weights.
protocol SampleFootprint {
  /// Premultiplied red, green, blue or alpha, by its index.
  func value(of channel: Int) -> Floats
}

enum TextureReader<L: ShaderLanes> {
  case transparent
  case layer(LayerReader<L>)
  case image(Bitmap, Sampler)
}
