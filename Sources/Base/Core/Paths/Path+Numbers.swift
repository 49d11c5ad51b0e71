// A path as its commands and its numbers, which is how two of one build are interpolated.
extension Path {
  /// A letter for each segment, as in SVG.
  package var commands: String {
    String(
      segments.map { segment in
        switch segment {
        case .move: "M"
        case .line: "L"
        case .quadratic: "Q"
        case .cubic: "C"
        case .close: "Z"
        }
      })
  }

  package var points: [Point] {
    segments.flatMap { segment -> [Point] in
      switch segment {
      case .move(let end), .line(let end): [end]
      case .quadratic(let control, let end): [control, end]
      case .cubic(let leaving, let arriving, let end): [leaving, arriving, end]
      case .close: []
      }
    }
  }

  /// The same area, with each contour the other way round. All must be closed.
  package var reversedOutline: Path {
    let backward = commands.reversed().map { $0 == "Z" ? "M" : $0 == "M" ? "Z" : $0 }
    return Path(commands: String(backward), points: points.reversed(), fillRule: fillRule)
  }

  package init(commands: String, points: [Point], fillRule: FillRule = .nonZero) {
    var rest = points[...]
    func next() -> Point { rest.popFirst() ?? .zero }
    self.init(
      commands.map { command in
        switch command {
        case "M": .move(next())
        case "L": .line(next())
        case "Q": .quadratic(next(), next())
        case "C": .cubic(next(), next(), next())
        default: .close
        }
      }, fillRule: fillRule)
  }
}
