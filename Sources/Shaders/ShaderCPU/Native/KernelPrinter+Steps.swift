import FlipbookShaderIR

extension KernelPrinter {
  static func name(of type: ScalarType, isVarying: Bool) -> String {
    type == .float ? (isVarying ? "F" : "f") : (isVarying ? "I" : "i")
  }

  /// The register's bits, in as many lanes as are wanted.
  func value(_ register: Register, as type: ScalarType, isVarying: Bool) -> String {
    var text = kept[register].map { "k[\($0)]" } ?? "r\(register.index)"
    if (kept[register] != nil || varies(register)) != isVarying {
      let own = kept[register] == nil ? program.types[register.index] : .int
      text = "(\(Self.name(of: own, isVarying: isVarying)))\(text)[0]"
    }
    return "((\(Self.name(of: type, isVarying: isVarying)))\(text))"
  }

  func varies(_ register: Register) -> Bool { program.isVarying[register.index] }

  mutating func print(_ steps: [Step]) {
    for step in steps {
      switch step {
      case .define(let register, let operation):
        set(register, to: expression(for: operation, isVarying: varies(register)))
      case .copy(let register, let source):
        set(register, to: value(source, as: .int, isVarying: varies(register)))
      case .sample(let channels, let texture, let sampler, let x, let y):
        line("{ Color color = \(read(texture, sampler, x: x, y: y));")
        for case (let channel, let register?) in channels.enumerated() {
          set(register, to: narrowed("color.channel[\(channel)]", isVarying: varies(register)))
        }
        line("}")
      case .store(let array, let index, let stored, let mask):
        let word = ints(stored)
        let mask = mask.map(ints) ?? "(I)-1"
        if varies(index) {
          line(
            "storeElement(\(elements(of: array)), \(program.arrays[array].count), \(ints(index)), \(word), \(mask));")
        } else {
          let element = element(index, in: elements(of: array), count: "\(program.arrays[array].count)")
          line("{ I *element = &\(element); *element = \(mask) ? \(word) : *element; }")
        }
      case .when(let condition, let body):
        line("if (\(holdsAnywhere(condition))) {")
        print(body)
        line("}")
      case .loop(let body, let condition):
        line("do {")
        print(body)
        line("} while (\(holdsAnywhere(condition)));")
      case .spendFuel(let mask, let span):
        kernel.loops.append(span)
        line(mask.map { "ownTurns -= \(ints($0));" } ?? "sharedTurns++;")
        let fuel = ShaderProgram.fuel
        line("if (RARELY(++turns > \(fuel)) && any(ownTurns > \(fuel) - sharedTurns)) return \(kernel.loops.count);")
      }
    }
  }

  func ints(_ register: Register) -> String { value(register, as: .int, isVarying: true) }

  func elements(of array: Int) -> String { arrayStarts[array].map { "(scratch + \($0))" } ?? "table\(array)" }

  /// For an index on which all lanes agree.
  func element(_ index: Register, in elements: String, count: String) -> String {
    "\(elements)[CLAMP(int, \(value(index, as: .int, isVarying: false))[0], 0, \(count) - 1)]"
  }

  /// `text` has sixteen floats.
  func narrowed(_ text: String, isVarying: Bool) -> String { isVarying ? text : "(f)\(text)[0]" }

  private mutating func set(_ register: Register, to text: String) {
    let type = Self.name(of: program.types[register.index], isVarying: varies(register))
    line("r\(register.index) = (\(type))(\(text));")
  }

  private func holdsAnywhere(_ condition: Register) -> String {
    varies(condition) ? "any(\(ints(condition)))" : value(condition, as: .int, isVarying: false) + "[0]"
  }

  private mutating func read(_ texture: Texture, _ sampler: Sampler, x: Register, y: Register) -> String {
    let coordinates =
      switch sampler.coordinates {
      case .points: "POINTS"
      case .normalized: "NORMALIZED"
      case .pixels: "PIXELS"
      }
    let address =
      switch sampler.address {
      case .clampToZero: "CLAMP_TO_ZERO"
      case .clampToEdge: "CLAMP_TO_EDGE"
      case .repeat: "REPEAT"
      case .mirroredRepeat: "MIRRORED_REPEAT"
      }
    let function = if case .image = texture { "readImage" } else { "readLayer" }
    let modes = [coordinates, address, sampler.isLinear ? "1" : "0"]
    let point = [x, y].map { value($0, as: .float, isVarying: true) }.joined(separator: ", ")
    let arguments = "(const Picture *)(words + \(place(of: .picture(texture, sampler)))), \(point)"
    let list = modes.joined(separator: ", ")
    if inlinesReads { return "\(function)(\(arguments), \(list))" }
    let name = ([kernel.name, function] + modes).joined(separator: "_")
    readers[name] = "OUTLINE Color \(name)(const Picture *p, F x, F y) { return \(function)(p, x, y, \(list)); }\n"
    return "\(name)(\(arguments))"
  }
}
