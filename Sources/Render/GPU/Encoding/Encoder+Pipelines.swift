import FlipbookCPU
import FlipbookCore
import FlipbookRaster
import FlipbookShaderGLSL
import FlipbookShaderIR

// Vertices are shaded and triangles set up on the processor, as other geometry is. The device does all that is by pixel.
extension Encoder {
  func texture(of plan: PipelinePlan) throws(Diagnostic) -> DeviceSurface {
    try once(for: plan) { () throws(Diagnostic) in
      var pictures: [DeviceSurface] = []
      for target in plan.targets { pictures.append(try picture(of: target, in: plan, after: pictures)) }
      return pictures[pictures.count - 1]
    }
  }

  /// The record is laid out as triangles.glsl reads it.
  private func picture(of target: PipelineTarget, in plan: PipelinePlan, after pictures: [DeviceSurface])
    throws(Diagnostic) -> DeviceSurface
  {
    let shader = shaders.kernel(for: target)
    var parts: [Int32] = []
    var level: Int = 0
    for (pass, function) in zip(target.passes, shader.functions) {
      var images: [DeviceSurface] = []
      for (source, isPyramid) in pass.fragment.textures {
        images.append(try image(source, isPyramid: isPyramid, in: plan, pictures))
      }
      level = images.reduce(level) { max($0, $1.level) }
      let geometry = try listBuilder.geometry(of: pass, in: plan, isOnOpaque: dither == 1)
      let call = try call(function.words(for: plan.arguments(of: pass.fragment, geometry: geometry)), images: images)
      let triangles = geometry.triangles
      let stride = MemoryLayout<ScreenTriangle>.stride / 4
      try words.checkRoom(for: triangles.count * stride)
      let first = words.record { $0.add(all: triangles) }
      let list = try TileGrid(over: plan.bounds).list(triangles.count, from: first, stride: stride, in: words) {
        triangles[$0].bounds
      }
      let error = firstErrorCode(of: pass.fragment.program) { code in
        code < TargetKernel.firstStrayCode
          ? function.error(code) : pass.strayWrite(verdict: Float(code - TargetKernel.firstStrayCode))
      }
      parts += [
        call, list, first, Int32(truncatingIfNeeded: error), pass.depthTest.number, pass.writesDepth ? 1 : 0,
        pass.blend.number,
      ]
    }
    let record = words.record {
      $0.add(bits: target.clear.pixel)
      $0.add(all: parts)
    }
    return schedule(shader.kernel, record: record, over: plan.bounds, as: .bytes, after: level)
  }

  /// The parts in call.glsl up to the steps, which is all that a stage reads.
  private func call(_ values: [UInt32], images: [DeviceSurface]) throws(Diagnostic) -> Record {
    let (arguments, list) = try records(arguments: values, images: images)
    return words.record {
      $0.add(all: [arguments, list, nothing.record, 0, 0])
      $0.add(floats: [0, 0, 1, 0, 0, 1])
    }
  }

  private func image(_ source: StageCall.Source, isPyramid: Bool, in plan: PipelinePlan, _ pictures: [DeviceSurface])
    throws(Diagnostic) -> DeviceSurface
  {
    let whole: DeviceSurface =
      switch source {
      case .image(let bitmap): surface(of: bitmap)
      case .view(let index): try texture(of: plan.view(index, isPyramid: isPyramid).picture)
      case .target(let index): pictures[index]
      }
    guard isPyramid else { return whole }
    let pyramid = plan.pyramid(of: source, isPyramid: true)
    let levels = pyramid.levels.map { level($0, of: whole) }
    let record = words.record { words in
      words.add(int: levels.count)
      for index in pyramid.levels {
        words.add(levels[index].record)
        words.add(bits: SIMD2<Int32>(truncatingIfNeeded: pyramid.origin(of: index)))
      }
    }
    let bounds = PixelRect(minX: 0, minY: 0, maxX: pyramid.size.x, maxY: pyramid.size.y)
    return schedule(.pyramid, record: record, over: bounds, as: .bytes, after: levels.reduce(0) { max($0, $1.level) })
  }
}

extension CaseIterable where Self: Equatable {
  /// Its place among the cases, which is how the kernel numbers them.
  var number: Int32 { Int32(Self.allCases.prefix { $0 != self }.count) }
}
