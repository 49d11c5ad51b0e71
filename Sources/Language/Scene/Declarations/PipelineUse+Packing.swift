import FlipbookCore
import FlipbookExpression
import FlipbookShaderFrontEnd
import FlipbookShaderIR

extension PipelineUse {
  /// A texture's pyramid is half as wide again, and must fit in what any back end can hold.
  private static let longestImageSide: Int = Limit.textureSide.most

  /// The passes, with the values packed as their programs read them. The last target is the view's own picture.
  package static func targets(_ arguments: Arguments, assets: Assets) throws -> [PipelineTarget] {
    guard let passes: [Pass] = arguments[source].unwrapped() else {
      preconditionFailure("the checker compiles every pipeline")
    }
    var targets: [PipelineTarget] = []
    for (compiled, value) in zip(passes, arguments[values]?.list ?? []) {
      let parts = (value.list ?? []).map { $0.list ?? [] }
      let given = Arguments(settings, values: parts[0])
      if compiled.startsTarget { targets.append(PipelineTarget(clear: given[clear])) }
      var pass = PipelinePass(fragment: try compiled.fragment.call(parts[2], assets), at: compiled.span)
      pass.mayDiscard = compiled.function.mayDiscard
      pass.writes = compiled.function.writes
      if let vertex = compiled.vertex {
        pass.primitive = given[primitive]
        pass.cull = given[cull]
        pass.winding = given[winding]
        pass.depthTest = given[depth]
        pass.blend = given[blend]
        pass.writesDepth = given[depthWrite] && pass.depthTest != .none
        try count(&pass, given, list: vertex.vertexList(in: parts[1]))
        pass.vertex = try vertex.call(parts[1], assets)
      }
      targets[targets.count - 1].passes.append(pass)
    }
    return targets
  }

  private static func count(_ pass: inout PipelinePass, _ given: Arguments, list: (name: String, count: Int)?) throws {
    func error(_ rule: String, _ message: String, hint: String) -> Diagnostic {
      Diagnostic(rule: rule, message, hint: hint, at: pass.span)
    }
    let most = PipelinePass.mostVertices
    pass.indices = try given[indices]?.map { index in
      if let whole = UInt32(exactly: index), whole < most { return whole }
      throw error("out-of-range", "\(index.plainText) is no index", hint: "use whole numbers from 0 to \(most - 1)")
    }
    pass.vertexCount = pass.indices.map { $0.max().map { Int($0) + 1 } ?? 0 } ?? given[vertices] ?? list?.count ?? 0
    pass.instanceCount = given[instances]
    if let list, list.count < pass.vertexCount {
      throw error(
        "shader-arguments", "the pass draws vertex \(pass.vertexCount - 1), but `\(list.name)` has \(list.count) items",
        hint: "vertices count from 0: add items, or lower `\(pass.indices == nil ? "vertices" : "indices")`")
    }
    let total = max(pass.vertexCount, pass.indices?.count ?? 0) * pass.instanceCount
    guard total <= most else {
      throw error(
        "limit", "the pass has \(total) vertices in all, and the limit is \(most)",
        hint: "lower `vertices` or `instances`")
    }
  }

  fileprivate static func image(at path: String, _ assets: Assets) throws -> Bitmap {
    let image = try assets.drawings.texture(at: path)
    guard max(image.width, image.height) <= longestImageSide else {
      throw Diagnostic(
        rule: "limit", "`\(path)` is \(image.width) × \(image.height), and the limit is \(Limit.textureSide)",
        hint: "scale the image down")
    }
    return image
  }
}

extension PipelineUse.Stage {
  fileprivate func vertexList(in values: [Value]) -> (name: String, count: Int)? {
    for (parameter, value) in zip(parameters, values) {
      if case .vertices = parameter.content { return (parameter.name, value.list?.count ?? 0) }
    }
    return nil
  }

  fileprivate func call(_ values: [Value], _ assets: Assets) throws -> StageCall {
    var call = StageCall(linked.program)
    for (parameter, value) in zip(parameters, values) {
      switch parameter.content {
      case .value(let shape): call.addBuffer(of: [value], shape)
      case .list(let shape), .vertices(let shape): call.addBuffer(of: value.list ?? [], shape)
      case .sampler: break
      case .texture:
        let source: StageCall.Source =
          switch textures[call.textures.count] {
          case .image: .image(try PipelineUse.image(at: value.text, assets))
          case .view(let index): .view(index)
          case .target(let index): .target(index)
          }
        call.textures.append((source, linked.pyramids.contains(call.textures.count)))
      }
    }
    return call
  }
}

extension StageCall {
  fileprivate mutating func addBuffer(of items: [Value], _ shape: DataShape) {
    var words: [UInt32] = []
    func add(_ value: Value, _ shape: DataShape) {
      switch shape {
      case .numbers(let type, _, _) where value.string != nil:
        sizePlaces.append(SizePlace(buffer: buffers.count, word: words.count, type: type))
        words += [0, 0]
      case .numbers(let type, let count, _): words += ShaderUse.words(of: value, as: type, count: count)
      case .array(let item, _): for value in value.list ?? [] { add(value, item) }
      case .record(let fields, _): for (field, value) in zip(fields, value.list ?? []) { add(value, field.shape) }
      }
    }
    for item in items { add(item, shape) }
    buffers.append(words)
  }
}
