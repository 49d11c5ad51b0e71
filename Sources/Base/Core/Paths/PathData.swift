extension Path {
  /// Reads the `d` attribute of an SVG path. Arcs become cubics.
  package init(svgData: String) throws(Diagnostic) {
    var reader = PathDataReader(scanner: PathDataScanner(svgData))
    self.init(try reader.read())
  }

  /// As a browser reads it, with the index of the last segment of each command.
  package static func upToError(svgData: String) -> (path: Path, commandEnds: [Int]) {
    var reader = PathDataReader(scanner: PathDataScanner(svgData), limit: .max)
    _ = try? reader.read()
    return (Path(reader.segments), reader.commandEnds)
  }
}

private struct PathDataReader {
  var scanner: PathDataScanner
  var limit: Int = Limit.pathSegments.most
  var segments: [Path.Segment] = []
  var commandEnds: [Int] = []
  var start: Point = .zero
  var current: Point = .zero
  /// The control points that `S` and `T` mirror. Each lasts for one command.
  var mirrored: (cubic: Point?, quadratic: Point?)

  mutating func read() throws(Diagnostic) -> [Path.Segment] {
    while !scanner.isAtEnd {
      var command = try scanner.command(among: segments.isEmpty ? "Mm" : "MmLlHhVvCcSsQqTtAaZz")
      repeat {
        try draw(command)
        if commandEnds.last != segments.count - 1 { commandEnds.append(segments.count - 1) }
        guard segments.count <= limit else {
          throw scanner.failure("the path passes the limit of \(Limit.pathSegments)", hint: "simplify the path")
        }
        command = command == "M" ? "L" : command == "m" ? "l" : command
      } while command != "Z" && command != "z" && scanner.hasArgument
    }
    return segments
  }

  private mutating func draw(_ command: Unicode.Scalar) throws(Diagnostic) {
    let origin = command >= "a" ? current : .zero
    let previous = mirrored
    mirrored = (nil, nil)
    switch command {
    case "M", "m":
      start = try origin + scanner.point()
      segments.append(.move(start))
      current = start
    case "L", "l": addLine(to: try origin + scanner.point())
    case "H", "h": addLine(to: Point(x: try origin.x + scanner.number(), y: current.y))
    case "V", "v": addLine(to: Point(x: current.x, y: try origin.y + scanner.number()))
    case "C", "c", "S", "s":
      let first = command == "C" || command == "c" ? try origin + scanner.point() : mirror(previous.cubic)
      let (second, end) = try (origin + scanner.point(), origin + scanner.point())
      add([.cubic(first, second, end)], endingAt: end)
      mirrored.cubic = second
    case "Q", "q", "T", "t":
      let control = command == "Q" || command == "q" ? try origin + scanner.point() : mirror(previous.quadratic)
      let end = try origin + scanner.point()
      add([.quadratic(control, end)], endingAt: end)
      mirrored.quadratic = control
    case "A", "a":
      let arc = try EllipticalArc(
        start: current, radii: scanner.point(), degrees: scanner.number(), isLarge: scanner.flag(),
        isClockwise: scanner.flag(), end: origin + scanner.point())
      add(arc.segments, endingAt: arc.end)
    default:
      if segments.last != .close { segments.append(.close) }
      current = start
    }
  }

  private func mirror(_ control: Point?) -> Point { current * 2 - (control ?? current) }

  private mutating func addLine(to end: Point) { add([.line(end)], endingAt: end) }

  /// Drawing on after `Z` starts a new subpath. The move is spelt out, so that no reader of paths need know the rule.
  private mutating func add(_ drawn: [Path.Segment], endingAt end: Point) {
    if segments.last == .close { segments.append(.move(start)) }
    segments += drawn
    current = end
  }
}
