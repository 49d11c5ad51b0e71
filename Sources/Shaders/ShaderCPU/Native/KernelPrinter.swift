import FlipbookShaderIR

/// Prints the loops over an area's pixels, with each stage of the program in its place.
struct KernelPrinter {
  typealias Step = LaneProgram.Step

  let program: LaneProgram
  /// Whether its inputs and outputs are `LanePlanes`, in place of pixels.
  let usesPlanes: Bool
  var kernel: KernelSource
  /// Where each mutable array starts in the scratch memory.
  private(set) var arrayStarts: [Int: Int] = [:]
  /// The registers of earlier passes over the strip, by their place among the values that each column keeps.
  private(set) var kept: [Register: Int] = [:]
  private var keptCount: Int = 0
  private var freeIndices: [Int] = []
  private(set) var constants: Set<Register> = []
  /// Inlining more than a few reads takes longer to compile than it saves.
  let inlinesReads: Bool
  private var places: [KernelSource.Parameter: Int] = [:]
  private var wordCount: Int = 0
  /// The functions for reads that are not inlined, by name.
  var readers: [String: String] = [:]

  static func print(_ program: LaneProgram, name: String = "shade", usesPlanes: Bool = false) -> KernelSource {
    var printer = KernelPrinter(program, name: name, usesPlanes: usesPlanes)
    printer.printFunction()
    return printer.kernel
  }

  private init(_ program: LaneProgram, name: String, usesPlanes: Bool) {
    self.program = program
    kernel = KernelSource(name: name)
    self.usesPlanes = usesPlanes
    let steps = (program.setup + program.columns + program.pixels).flatMap(\.flattened)
    inlinesReads = steps.count(where: \.isSample) <= 2
    for case .define(let register, .constant) in program.setup { constants.insert(register) }
    for array in program.mutableArrays.sorted() {
      arrayStarts[array] = kernel.scratchVectors
      kernel.scratchVectors += program.arrays[array].count
    }
  }

  mutating func line(_ text: String) { kernel.text += text + "\n" }

  mutating func place(of parameter: KernelSource.Parameter) -> Int {
    if let place = places[parameter] { return place }
    places[parameter] = wordCount
    kernel.parameters.append(parameter)
    defer { wordCount += parameter.wordCount }
    return wordCount
  }

  private mutating func printFunction() {
    let stages = Stages(program)
    let passes = stages.passes(of: program)
    let readInPixels = Set(stages.pixels.flatMap(\.reads) + program.outputs)
    line("int \(kernel.name)(const Area *restrict area, const int *restrict words, I *restrict scratch) {")
    printTables()
    line("{ const long x = 0, y = 0; const int count = 1;")
    // What a branch that is never taken would have set may still be read.
    let steps = program.setup + program.columns + program.pixels
    declare(Set(steps.flatMap(\.reads) + program.outputs).subtracting(steps.flatMap(\.writes)))
    declareAndPrint(program.setup)
    line("for (long left = 0; left < area->width; left += \(KernelSource.stripWidth)) {")
    line("long right = MIN(left + \(KernelSource.stripWidth), area->width);")
    printPass(program.columns, keeping: readInPixels.union(stages.runs.flatMap(\.reads)).contains)
    for stair in stages.stairs { line("int last\(stair.index) = 0;") }
    line("for (long y = 0; y < area->height; y++) {")
    declareAndPrint(stages.rows)
    let bits = stages.stairs.map { ("last\($0.index)", value($0, as: .int, isVarying: false) + "[0]") }
    line("if (y == 0\(bits.map { " || \($0) != \($1)" }.joined())) {")
    for (last, now) in bits { line("\(last) = \(now);") }
    printPass(stages.runs, keeping: readInPixels.contains)
    line("}")
    line("const short *source = area->source.first + y * area->source.rowStride;")
    line("short *target = area->target.first + y * area->target.rowStride;")
    printPixels(passes)
    line("}}}\nreturn 0;\n}")
    let readers = readers.sorted(by: <).map(\.value).joined()
    kernel.text = "#undef KEPT\n#define KEPT \(keptCount)\n" + readers + kernel.text
    kernel.scratchVectors += keptCount * KernelSource.stripWidth / 16
  }

  private mutating func printPixels(_ passes: [[Step]]) {
    var lastReaders: [Register: Int] = [:]
    for (index, pass) in passes.enumerated() { for register in pass.flatMap(\.reads) { lastReaders[register] = index } }
    for register in program.outputs { lastReaders[register] = passes.count }
    var waiting: [Register] = []
    for (index, pass) in passes.dropLast().enumerated() {
      let isReadLater = { lastReaders[$0, default: index] > index }
      printPass(pass, keeping: isReadLater)
      freeIndices += waiting.filter { !isReadLater($0) }.compactMap { kept[$0] }
      waiting = (waiting + pass.flatMap(\.writes)).filter(isReadLater)
    }
    openPass()
    line("I ownTurns = 0; int sharedTurns = 0, turns = 0;")
    for (array, start) in arrayStarts.sorted(by: <) {
      line("for (int n = 0; n < \(program.arrays[array].count); n++) scratch[\(start) + n] = table\(array)[n];")
    }
    declareAndPrint(passes.last ?? [])
    if usesPlanes {
      for (plane, output) in program.outputs.enumerated() {
        line("AT(I, target + 2 * x + \(plane) * area->target.planeStride) = \(ints(output));")
      }
      return line("}")
    }
    let outputs = program.outputs.map { value($0, as: .float, isVarying: true) }.joined(separator: ", ")
    line("storeColor(target + x, area->target.planeStride, count, \(outputs));\n}")
  }

  private mutating func openPass() {
    line("for (long x = left; x < right; x += 16) {")
    line("I *k = scratch + \(kernel.scratchVectors) + ((x - left) >> 4) * KEPT;")
    line("int count = MIN(right - x, 16);")
  }

  private mutating func printPass(_ steps: [Step], keeping isReadLater: (Register) -> Bool) {
    openPass()
    declareAndPrint(steps)
    for register in steps.flatMap(\.writes).filter(isReadLater) {
      let place = freeIndices.popLast() ?? keptCount
      line("k[\(place)] = \(ints(register));")
      kept[register] = place
      keptCount = max(keptCount, place + 1)
    }
    line("}")
  }

  private mutating func printTables() {
    for (index, array) in program.arrays.enumerated() {
      let words = (0..<array.count).map { "\(Int32(bitPattern: array.type.word(array.initialBits(at: $0))))" }
      line("static const int table\(index)[] = {\(words.joined(separator: ","))};")
    }
  }

  /// A skipped step may leave any bits in its registers, but C must not read one that was never set.
  private mutating func declare(_ registers: Set<Register>) {
    for index in registers.map(\.index).sorted() {
      line("\(Self.name(of: program.types[index], isVarying: program.isVarying[index])) r\(index) = 0;")
    }
  }

  private mutating func declareAndPrint(_ steps: [Step]) {
    declare(Set(steps.flatMap(\.writes)))
    print(steps)
  }
}
