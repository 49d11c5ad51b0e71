import FlipbookCPU
import FlipbookCore
import FlipbookRaster
import FlipbookRenderTree

extension Encoder {
  func add(_ fill: Fill, to commands: CommandLists) throws(Diagnostic) {
    let bounds = fill.shape.bounds
    let opacity = fill.opacity
    let ink: Record
    switch fill.ink {
    case .color(let color): ink = record(.color, opacity: opacity) { $0.add(bits: color.pixel) }
    case .gradient(let gradient): ink = gradientInk(gradient, near: bounds, opacity: opacity)
    case .image(let image, let map): return try add(fill, with: surface(of: image.bitmap), through: map, to: commands)
    case .projection(let projection, let map):
      return try add(fill, with: try texture(of: projection), through: map, to: commands)
    case .pipeline(let plan, let map): return try add(fill, with: try texture(of: plan), through: map, to: commands)
    case .mesh(let mesh):
      ink = layerInk(try shaded(mesh, over: bounds), opacity: opacity, isDithered: true, for: commands)
    case .blur(let layer):
      ink = layerInk(
        try blurred(layer), opacity: opacity, blur: layer.blur, isDithered: layer.isDithered, for: commands)
    case .shadow(let layer, let color):
      ink = layerInk(try blurred(layer), opacity: opacity, blur: layer.blur, tint: color, for: commands)
    case .particles(let cloud): ink = layerInk(try dust(of: cloud), opacity: opacity, for: commands)
    }
    commands.add(ink, in: try tiler.runs(of: fill.shape), hides: fill.hides)
  }

  /// The layer that `make` gives for a part of the display list, which is asked once a frame.
  func once(for part: AnyObject, make: () throws(Diagnostic) -> DeviceSurface) throws(Diagnostic) -> DeviceSurface {
    if let layer = layers[ObjectIdentifier(part)] { return layer }
    let layer = try make()
    layers[ObjectIdentifier(part)] = layer
    return layer
  }

  func record(_ command: PaintCommand, opacity: Double, rest: (WordBuffer) -> Void) -> Record {
    record(command, Int32(bitPattern: Float(opacity).bitPattern), rest: rest)
  }

  /// Lays a deep surface pixel for pixel, or enlarged as the last step of `blur`. With a tint, only its alpha counts.
  func layerInk(
    _ layer: DeviceSurface, as command: PaintCommand = .layer, opacity: Double = 1, blur: BlurPlan? = nil,
    isDithered: Bool = false, tint: Color? = nil, for commands: CommandLists
  ) -> Record {
    commands.read(layer)
    return record(command, opacity: opacity) {
      $0.add(layer.record)
      $0.add(int: blur?.x.doublings ?? 0)
      $0.add(int: blur?.y.doublings ?? 0)
      $0.add(isDithered ? dither : 0)
      $0.add(tint != nil)
      $0.add(bits: (tint ?? .clear).pixel)
    }
  }

  private func gradientInk(_ gradient: GradientInk, near bounds: PixelRect, opacity: Double) -> Record {
    let (form, scale, offset): (Int32, Float, Float) =
      switch gradient.form {
      case .linear: (0, 1, 0)
      case .radial(let scale, let offset): (1, scale, offset)
      case .angular: (2, 1, 0)
      case .focal(let shift, let radius): (3, shift, radius)
      }
    let ramp = record(of: gradient.ramp)
    return record(.gradient, opacity: opacity) {
      $0.add(gradient.fromPixels, near: bounds)
      $0.add(form)
      for number in [gradient.pixelStep, scale, offset] { $0.add(bits: number) }
      $0.add(ramp)
      $0.add(dither)
      $0.add(int: gradient.spread == .pad ? 0 : gradient.spread == .repeat ? 1 : 2)
    }
  }

  private func record(of ramp: ColorRamp) -> Record {
    if let known = ramps[ObjectIdentifier(ramp)] { return known }
    let record = words.record {
      $0.add(int: ramp.pixels.count - 1)
      $0.add(int: ramp.hardEdges.count)
      $0.add(all: ramp.pixels)
      for edge in ramp.hardEdges {
        $0.add(bits: edge.position)
        $0.add(bits: edge.before)
        $0.add(bits: edge.after)
      }
    }
    ramps[ObjectIdentifier(ramp)] = record
    return record
  }
}

extension WordBuffer {
  /// A map of the centres of pixels. Single precision serves it, since it counts from the middle of `area`.
  func add(_ homography: Homography, near area: PixelRect) {
    let map = homography.affine.map(Homography.init) ?? homography
    let x = (area.minX + area.maxX) >> 1
    let y = (area.minY + area.maxY) >> 1
    let center = Point(x: Double(x) + 0.5, y: Double(y) + 0.5)
    let scale = 1 / max(abs(map.w.x), abs(map.w.y), abs(map.w.value(at: center)))
    add(int: x)
    add(int: y)
    for row in [map.x, map.y, map.w] {
      add(float: row.x * scale)
      add(float: row.y * scale)
      add(float: row.value(at: center) * scale)
    }
  }
}
