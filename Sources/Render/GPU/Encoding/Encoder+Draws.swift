import FlipbookCPU
import FlipbookCore
import FlipbookRaster
import FlipbookRenderTree

extension Encoder {
  /// How many groups the paint kernel keeps open without the heap.
  private static var stackDepth: Int { 8 }

  func painted(_ draws: [Draw], over bounds: PixelRect, as format: DeviceSurface.Format = .deep) throws(Diagnostic)
    -> DeviceSurface
  {
    try painted(over: bounds, as: format) { commands throws(Diagnostic) in try add(draws, to: commands) }
  }

  func painted(
    over bounds: PixelRect, as format: DeviceSurface.Format = .deep, by write: (CommandLists) throws(Diagnostic) -> Void
  ) throws(Diagnostic) -> DeviceSurface {
    guard !bounds.isEmpty else { return nothing }
    let commands = CommandLists(over: bounds)
    try write(commands)
    return schedule(
      painter(for: commands), record: try finish(commands), over: bounds, as: format, after: commands.level)
  }

  func painter(for commands: CommandLists) -> Kernel {
    .paint(knowing: isSoftware ? commands.kinds(in: words).widened : .all)
  }

  /// The record of the pass that runs them.
  func finish(_ commands: CommandLists) throws(Diagnostic) -> Record {
    let table = try commands.write(to: words)
    let tiles = commands.grid.count
    let spill = allocate(words: max(commands.greatestDepth - Self.stackDepth, 0) * tiles * 512)
    return words.record {
      $0.add(table)
      $0.add(int: spill.lowerBound)
      $0.add(int: tiles)
    }
  }

  func add(_ draws: [Draw], to commands: CommandLists) throws(Diagnostic) {
    let region = commands.bounds
    let first = draws.indices.last { draws[$0].opaque.contains(region) } ?? 0
    for index in first..<draws.count where draws[index].bounds.overlaps(region) {
      do {
        try add(draws[index].operation, within: draws[index].bounds, to: commands)
        try words.checkRoom(for: commands.wordCount)
      } catch {
        throw draws[index].span.map(error.located) ?? error
      }
    }
  }

  /// A record that starts with the command and its number.
  func record(_ command: PaintCommand, _ number: Int32, rest: (WordBuffer) -> Void = { _ in }) -> Record {
    words.record {
      $0.add(command.rawValue)
      $0.add(number)
      rest($0)
    }
  }

  private func add(_ operation: Draw.Operation, within bounds: PixelRect, to commands: CommandLists) throws(Diagnostic)
  {
    let depth = commands.depth
    func group(_ opening: PaintCommand, _ content: [Draw], clip: CoverageTable? = nil, closing: Record)
      throws(Diagnostic)
    {
      commands.open(with: record(opening, depth), clip: clip)
      try add(content, to: commands)
      commands.close(with: closing)
    }
    switch operation {
    case .fill(let fill): try add(fill, to: commands)
    case .shaded(let area):
      let result = try shaded(area, over: bounds)
      commands.add(layerInk(result, as: .light, for: commands), in: try tiler.runs(of: Shape(blocksOf: bounds)))
    case .faded(let opacity, let content):
      try group(.save, content, closing: record(.keep, depth) { $0.add(float: opacity) })
    case .clipped(let shape, let content):
      let clip = try tiler.table(of: shape, over: bounds.intersection(commands.bounds))
      try group(.save, content, clip: clip, closing: record(.keep, depth) { $0.add(float: 1) })
    case .masked(let mask, let content):
      commands.open(with: record(.save, depth))
      try add(content, to: commands)
      commands.openWherePainted(with: record(.begin, depth + 1))
      try add(mask, to: commands)
      commands.close(with: record(.mask, depth + 1))
      commands.close(with: nil)
    case .blended(let mode, let content):
      try group(.begin, content, closing: record(.blend, depth) { $0.add(int: Int(mode.number)) })
    case .filtered(let matrix, let content):
      try group(.begin, content, closing: record(.filter, depth) { $0.add(matrix) })
    }
  }
}

extension WordBuffer {
  func add(_ matrix: ColorMatrix) {
    for row in [matrix.red, matrix.green, matrix.blue] { add(bits: SIMD4<Float>(row)) }
  }
}
