import FlipbookCPU
import FlipbookCore
import FlipbookRaster
import FlipbookShaderCPU
import FlipbookShaderIR

extension Encoder {
  /// The surfaces that a shaded area reads.
  private struct Sources {
    /// Each pixel's own colour, which has a say in its share too.
    var content: DeviceSurface
    var layer: DeviceSurface
    var rimLayer: DeviceSurface
    var destination: DeviceSurface
    var progress: Double = 0
  }

  /// An error's code counts this much for each function before its own.
  private static var codesPerFunction: Int { 1 << 16 }

  /// What the shader returns, times each pixel's share of it.
  func shaded(_ area: ShadedArea, over bounds: PixelRect) throws(Diagnostic) -> DeviceSurface {
    try once(for: area) { () throws(Diagnostic) in
      let shader = shaders.kernel(for: area.call.program)
      let sources = try sources(of: area, over: bounds)
      let shares = try tiler.table(of: area.shape, over: bounds)
      let call = try call(of: area, by: shader, sources)
      let table = words.record { $0.add(all: shares.records) }
      let surfaces = [sources.content, sources.layer, sources.rimLayer]
      let record = words.record {
        $0.add(table)
        for surface in surfaces { $0.add(surface.record) }
        $0.add(call)
        $0.add(int: firstErrorCode(of: area.call.program, meaning: shader.function.error))
        $0.add(area.call.program.kind == .style ? dither : 0)
      }
      let level = surfaces.reduce(sources.destination.level) { max($0, $1.level) }
      return schedule(shader.kernel, record: record, over: bounds, after: level)
    }
  }

  /// What a kernel adds to a code that the function returns.
  func firstErrorCode(of program: ShaderProgram, meaning error: @escaping (UInt32) -> Diagnostic?) -> Int {
    if !functions.contains(where: { $0.program === program }) { functions.append((program, error)) }
    return functions.prefix { $0.program !== program }.count * Self.codesPerFunction
  }

  func error(_ code: UInt32) -> Diagnostic? {
    let (index, own) = Int(code).quotientAndRemainder(dividingBy: Self.codesPerFunction)
    return code == 0 ? nil : functions[index].error(UInt32(own))
  }

  private func sources(of area: ShadedArea, over bounds: PixelRect) throws(Diagnostic) -> Sources {
    var sources = Sources(content: nothing, layer: nothing, rimLayer: nothing, destination: nothing)
    switch area.source {
    case .nothing: break
    case .color(let draws): sources.content = try painted(draws, over: bounds)
    case .layer(let layer, let rim):
      let surface = try painted(layer.content, over: layer.bounds)
      sources.content = surface
      sources.layer = surface
      sources.rimLayer = surface
      guard let rim, !area.shape.interior.contains(bounds) else { break }
      sources.rimLayer = try painted(over: layer.bounds) { commands throws(Diagnostic) in
        commands.add(layerInk(surface, for: commands), in: try tiler.runs(of: Shape(blocksOf: layer.bounds)))
        try fillRim(of: rim, in: commands)
      }
    case .transition(let old, let new, let progress):
      // Lookups clamp to the edge, so a rim left as it is would be smeared over the picture.
      func filled(_ layer: ShadedArea.Layer) throws(Diagnostic) -> DeviceSurface {
        try painted(over: layer.bounds) { commands throws(Diagnostic) in
          try add(layer.content, to: commands)
          try fillRim(of: area.shape, in: commands)
        }
      }
      (sources.layer, sources.destination, sources.progress) = (try filled(old), try filled(new), progress)
      sources.rimLayer = sources.layer
    }
    return sources
  }

  private func fillRim(of shape: Shape, in commands: CommandLists) throws(Diagnostic) {
    commands.add(record(.rim, 0), outside: try tiler.table(of: shape, over: commands.bounds))
  }

  /// The first two parts of a call.
  func records(arguments values: [UInt32], images: [DeviceSurface]) throws(Diagnostic) -> (Record, Record) {
    try words.checkRoom(for: values.count)
    let arguments = words.record { $0.add(all: values) }
    let list = words.record {
      $0.add(int: images.count)
      $0.add(all: (images + [nothing]).map(\.record))
    }
    return (arguments, list)
  }

  /// In the order of the parts in call.glsl.
  private func call(of area: ShadedArea, by shader: ShaderKernel, _ sources: Sources) throws(Diagnostic) -> Record {
    let (arguments, images) = try records(
      arguments: shader.function.words(for: area.call.arguments), images: area.call.arguments.images.map(surface))
    let map = area.toPosition
    let size = area.call.bounds.size
    let placement = LayerPlacement(pointsToPixels: area.toPixels, viewSize: size)
    return words.record {
      $0.add(all: [arguments, images, sources.destination.record])
      $0.add(bits: SIMD2<Int32>(clamping: placement.textureSize))
      $0.add(floats: [sources.progress, size.width / size.height, map.a, map.b, map.c, map.d])
      $0.add(all: [map.a, map.c, map.tx, map.b, map.d, map.ty])
      for units in ShaderHost.units { $0.add(all: LayerMap(placement, units).numbers) }
    }
  }
}
