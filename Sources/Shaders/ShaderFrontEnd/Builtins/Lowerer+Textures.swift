import FlipbookCore
import FlipbookShaderIR

extension Lowerer {
  private static let addresses: [String: Sampler.Address] = [
    "clamp_to_edge": .clampToEdge, "clamp_to_zero": .clampToZero, "clamp_to_border": .clampToZero, "repeat": .repeat,
    "mirrored_repeat": .mirroredRepeat,
  ]

  static let samplerOptions: [String: [String]] = [
    "coord": ["normalized", "pixel"], "address": Array(addresses.keys), "s_address": Array(addresses.keys),
    "t_address": Array(addresses.keys), "r_address": Array(addresses.keys), "filter": ["nearest", "linear", "bicubic"],
    "mag_filter": ["nearest", "linear"], "min_filter": ["nearest", "linear"],
    "mip_filter": ["none", "nearest", "linear"], "border_color": ["transparent_black"],
  ]

  func sampler(from options: [Operand]) throws -> Operand {
    var sampler = Sampler(coordinates: .normalized, address: .clampToEdge, isLinear: false)
    var vertical = sampler.address
    for option in options {
      guard case .option(let group, let choice) = option.type else {
        throw typeError("\(quoted(option.type)) is no option of a sampler", hint: "write such as `filter::linear`")
      }
      if group == "coord" { sampler.coordinates = choice == "pixel" ? .pixels : .normalized }
      if group == "filter" || group == "mag_filter" { sampler.isLinear = choice != "nearest" }
      guard let address = Self.addresses[choice] else { continue }
      if group == "address" || group == "s_address" { sampler.address = address }
      if group == "address" || group == "t_address" { vertical = address }
    }
    guard vertical == sampler.address else {
      throw Diagnostic.unsupported("a different address mode for each axis", hint: "use `address::`", at: span)
    }
    return Operand(.sampler, .sampler(sampler))
  }

  func libraryMethod(_ name: String, of object: Operand, _ arguments: [Operand]) throws -> Operand {
    switch (object.type, name, arguments.count) {
    case (.layer, "sample", 1):
      let point = try scalars(of: arguments[0], as: .of(.float, 2))
      let sampler = Sampler(coordinates: .points, address: .clampToZero, isLinear: true)
      return Operand(Numeric(.half, 4), ir.sample(.layer, sampler, x: point[0], y: point[1]))
    case (.layer, "sample", _):
      throw typeError("a layer's `sample` takes one `float2`", hint: "write `layer.sample(position)`")
    case (.array(_, let count), dialect == .metal ? "size" : "length", 0):
      return Operand(dialect == .metal ? .uint : .int, ir.integer(count))
    case (.array, "data", 0) where dialect == .metal: return decayed(object)
    case (.texture(let scalar), _, _) where dialect == .metal:
      return try textureMethod(name, texture(of: object), Numeric(scalar, 4), arguments)
    default:
      let known = object.type.record?.scope.entities.filter { $0.value.first?.function != nil }.keys.sorted()
      throw noMember(name, of: object.type, among: object.type == .layer ? ["sample"] : known ?? [])
    }
  }

  /// In a function that is only being checked, a texture stands for no picture in particular.
  func texture(of operand: Operand) -> Texture {
    if case .texture(let texture) = ir.handle(of: operand) { texture } else { .layer }
  }

  func size(of texture: Texture) -> [Register] { [false, true].map { ir.fixed(.textureSize(texture, isHeight: $0)) } }

  private func textureMethod(_ name: String, _ texture: Texture, _ color: Numeric, _ arguments: [Operand]) throws
    -> Operand
  {
    switch name {
    case "get_width", "get_height": return Operand(.uint, size(of: texture)[name == "get_width" ? 0 : 1])
    case "get_num_mip_levels": return Operand(.uint, ir.integer(1))
    case "read":
      guard let first = arguments.first, let type = first.type.numeric, type.of(.int) == Numeric(.int, 2),
        !type.scalar.isReal
      else { throw typeError("`read` takes a `uint2`", hint: "write `image.read(uint2(x, y))`") }
      let centre = spread(first, to: Numeric(.float, 2)).map { ir.add($0, ir.real(0.5)) }
      let sampler = Sampler(coordinates: .pixels, address: .clampToZero, isLinear: false)
      let found = ir.sample(texture, sampler, x: centre[0], y: centre[1])
      return Operand(color, stage?.reading(found, of: texture, at: ir.scalars(of: first)) ?? found)
    case "write" where stage?.kind == .kernel:
      guard arguments.count >= 2, let type = arguments[1].type.numeric, type.rows == 2, type.scalar.stored == .int
      else {
        throw typeError("`write` takes a colour and a `uint2`", hint: "write `output.write(color, gid)`")
      }
      try stage?.write(
        scalars(of: arguments[0], as: .numeric(color)), to: texture, at: ir.scalars(of: arguments[1]), span)
      return .void
    case "sample":
      guard arguments.count >= 2 else {
        throw typeError(
          "a texture's `sample` takes a sampler and a `float2`",
          hint: "write `image.sample(sampler(filter::linear), uv)`")
      }
      var sampler = Sampler(coordinates: .normalized, address: .clampToEdge, isLinear: false)
      let handle = ir.handle(of: try convert(arguments[0], to: .sampler))
      if case .sampler(let given) = handle { sampler = given }
      var point = try scalars(of: arguments[1], as: .of(.float, 2))
      // Pictures have one level of detail, so of the further arguments only an offset in pixels matters.
      if let offset = arguments.dropFirst(2).first(where: { $0.type.numeric != nil }) {
        var shift = try scalars(of: offset, as: .of(.int, 2)).map { ir.apply(.intToFloat, $0) }
        if sampler.coordinates == .normalized {
          shift = zip(shift, size(of: texture)).map { ir.divide($0, ir.apply(.intToFloat, $1)) }
        }
        point = zip(point, shift).map(ir.add)
      }
      let found = ir.sample(texture, sampler, x: point[0], y: point[1])
      if case .samplerParameter(let place) = handle { stage?.samplerUses[found[0]] = place }
      if arguments.contains(where: { $0.type == .option("level", "") }) { stage?.pointSamples.insert(found[0]) }
      return Operand(color, found)
    case "write":
      throw Diagnostic.unsupported("a texture's `write` outside a `kernel`", hint: "return the colour", at: span)
    case "gather", "sample_compare":
      throw Diagnostic.unsupported("a texture's `\(name)`", hint: "use `sample` or `read`", at: span)
    default: throw noMember(name, of: .texture(color.scalar), among: ["sample", "read", "get_width", "get_height"])
    }
  }
}
